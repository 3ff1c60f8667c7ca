use clap::Parser;
use judge::{commands::Command, interrupt};
use std::io::{Error, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        supervisor @ Command::Supervise { .. } => supervisor.run(),
        command => interrupt::with_clean_end(|| command.run()),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            if error.downcast_ref().map(Error::kind) != Some(ErrorKind::BrokenPipe) {
                eprintln!("error: {}", format!("{error:#}").trim_end());
            }
            ExitCode::from(2)
        }
    }
}
