//! `cargo judge run`: running a solution on the terminal's own input and output.

use super::outcome::Outcome;
use super::problems;
use crate::run::at_terminal;
use crate::subject::{Build, Candidate};
use anyhow::Result;
use judge_core::{Problem, Runtime, Settings, tell};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, such as hdu2184. Inside a contest, a letter will do
    /// [default: the problem of this folder]
    problem: Option<String>,
    /// Run this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Build as the judge does. Otherwise Rust gets overflow checks and debug assertions
    #[arg(long, conflicts_with = "debug")]
    release: bool,
    /// Build C and C++ with sanitizers too, and allow a larger stack for that
    #[arg(long)]
    debug: bool,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    let problem = problem_of(&args)?;
    let limits = match &problem {
        Some(problem) => problem.settings.limits(),
        None => Settings::usual("").limits(),
    };
    let is_rust = args.source.as_ref().is_none_or(|file| file.extension() == Some("rs".as_ref()));
    let is_debug = args.debug || (is_rust && !args.release);
    let candidate = args.source.map_or(Candidate::Solution, Candidate::File);
    let mut subject = match candidate.build(problem.as_ref(), limits, is_debug)? {
        Build::Ready(subject) => subject,
        Build::Rejected(trial) => {
            tell!("{}", candidate.rejection(problem.as_ref(), &trial));
            return Ok(Outcome::Failed);
        }
    };
    if is_debug && !args.debug {
        // A recursion that is too deep for the judge should show here.
        subject.program.runtime = Runtime::Plain;
    }
    subject.program.rust_backtrace = std::env::var("RUST_BACKTRACE").ok();
    let status = at_terminal(&subject.program, limits)?;
    if !status.success() {
        tell!("error: the program ended with {status}");
        return Ok(Outcome::Failed);
    }
    Ok(Outcome::Passed)
}

/// A file needs none, but gets that of this folder if there is one.
fn problem_of(args: &Args) -> Result<Option<Problem>> {
    if args.problem.is_some() || args.source.is_none() {
        return Ok(Some(problems::open(args.problem.as_deref().unwrap_or("."))?));
    }
    let Ok(workspace) = problems::workspace() else { return Ok(None) };
    match problems::current(&workspace) {
        Some(name) => Ok(Some(workspace.problem(name)?)),
        None => Ok(None),
    }
}
