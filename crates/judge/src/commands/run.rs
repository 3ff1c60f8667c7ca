//! `cargo judge run`

use super::problems::{find, workspace};
use crate::{run::at_terminal, subject::Entrant};
use anyhow::Result;
use judge_core::Settings;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A crate's name or a judge's number [default: the problem of this folder]
    problem: Option<String>,
    /// Run this C, C++, Rust, Python or Java file instead of the problem's crate
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// Build with overflow checks, and with sanitizers for C and C++
    #[arg(long)]
    debug: bool,
}

pub(super) fn run(args: Args) -> Result<bool> {
    let word = args.problem.as_deref().unwrap_or(".");
    let problem = match workspace().and_then(|it| Ok((find(&it, word)?.to_string(), it))) {
        Err(_) if args.problem.is_none() && args.source.is_some() => None,
        found => Some(found.and_then(|(name, workspace)| workspace.problem(&name))?),
    };
    let limits = problem.as_ref().map_or(&Settings::usual(""), |it| &it.settings).limits();
    let entrant = args.source.map_or(Entrant::Solution, Entrant::File);
    let failure = match entrant.build(problem.as_ref(), limits, args.debug)? {
        Ok(subject) => Some(at_terminal(&subject.program, limits)?)
            .filter(|status| !status.success())
            .map(|status| format!("error: the program ended with {status}")),
        Err(trial) => Some(entrant.rejection(problem.as_ref(), &trial)),
    };
    Ok(failure.inspect(|report| eprintln!("{report}")).is_none())
}
