use clap::{CommandFactory, FromArgMatches};
use judge::commands::{Outcome, Subcommand};
use judge_core::tell;
use judge_core::text::tool;
use std::process::ExitCode;

fn main() -> ExitCode {
    match run() {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::FAILURE,
        Err(error) => {
            if !judge::is_closed(&error) {
                tell!("error: {}", format!("{error:#}").trim_end());
            }
            ExitCode::from(2)
        }
    }
}

fn run() -> anyhow::Result<Outcome> {
    let args: Vec<_> = std::env::args_os().collect();
    // There is a supervisor for each run of a program, and clap would be a good part of its time.
    if let [_, name, job] = &args[..]
        && name == "supervise"
    {
        judge::supervise(&job.to_string_lossy())?;
        return Ok(Outcome::Passed);
    }
    if args.len() == 2 && args[1] == judge::clipboard::HOLDER {
        judge::clipboard::hold()?;
        return Ok(Outcome::Passed);
    }
    let matches = Subcommand::command().bin_name(tool()).get_matches();
    let command = Subcommand::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    judge::interrupt::with_clean_end(|| command.run())
}
