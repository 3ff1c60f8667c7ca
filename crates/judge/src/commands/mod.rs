//! The command line. Each command returns whether all that it checked passed.

mod bench;
mod bundle;
mod flags;
mod limit_flags;
mod list;
mod new;
mod show;
mod stress;
mod test;

use crate::terminal::say;
use anyhow::{Context, Result};
use judge_core::workspace::{Problem, Workspace};
use std::path::Path;

/// Test, stress, draw, bundle, time and add the problems of this workspace.
///
/// Exit status: 0 if all is well, 1 if a solution fails, 2 for a wrong call or set-up.
#[derive(clap::Parser)]
#[command(name = "cargo judge", bin_name = "cargo judge", version)]
pub enum Command {
    /// Show the problems, their limits, and which file goes to which judge
    List,
    /// Judge a solution on stored cases
    Test(test::Args),
    /// Compare a solution with the reference on random inputs, and shrink a failure
    Stress(stress::Args),
    /// Write single files to submit, each compiled alone and tested first
    Bundle(bundle::Args),
    /// Time each binary beside its bundle, its C twin and a plain copy of the same bytes
    Bench(bench::Args),
    /// Add a problem: its crate and its case folder
    New(new::Args),
    /// Draw the right steps for an input
    Show(show::Args),
    #[command(hide = true)]
    Supervise { job: String },
}

impl Command {
    pub fn run(self) -> Result<bool> {
        match self {
            Command::List => list::run(&workspace()?),
            Command::Test(args) => test::run(args),
            Command::Stress(args) => stress::run(&workspace()?, &args),
            Command::Bundle(args) => bundle::run(&workspace()?, &args),
            Command::Bench(args) => bench::run(&workspace()?, &args),
            Command::New(args) => new::run(&workspace()?, &args),
            Command::Show(args) => show::run(&workspace()?, &args),
            Command::Supervise { job } => say(crate::run::supervise(&job)?).map(|()| true),
        }
    }
}

fn workspace() -> Result<Workspace> {
    let workspace = Workspace::open(Path::new(".")).context(
        "cannot read the problems; only `test --cases DIR` with --run or --source needs no workspace",
    )?;
    workspace.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(workspace)
}

/// The named problems or, for no names, all that are not parked.
fn unparked<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<&'a Problem>> {
    let mut problems = workspace.select(names)?;
    for Problem { name, .. } in problems.extract_if(.., |it| names.is_empty() && it.is_parked()) {
        let is_ours = judge_reference::find(name).is_some();
        anyhow::ensure!(!is_ours, "{name} is marked unsolved, but our five cannot be parked");
        eprintln!("note: {name} is skipped, as it is marked unsolved");
    }
    anyhow::ensure!(!problems.is_empty(), "every problem is marked unsolved; name one");
    Ok(problems)
}
