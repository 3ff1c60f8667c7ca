use clap::{CommandFactory, FromArgMatches};
use judge::{commands::Subcommand, interrupt};
use judge_core::text::tool;
use std::io::{Error, ErrorKind};
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = match &Vec::from_iter(std::env::args_os())[..] {
        // There is one for each run of a program, and clap would be a good part of its time.
        [_, name, job] if name == "supervise" => {
            judge::supervise(&job.to_string_lossy()).map(|()| true)
        }
        _ => {
            let command =
                Subcommand::from_arg_matches(&Subcommand::command().bin_name(tool()).get_matches());
            let command = command.unwrap_or_else(|error| error.exit());
            interrupt::with_clean_end(|| command.run())
        }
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
