//! The command line. Each command returns whether all that it checked passed.

mod problems; // which problems a command is for
mod units; // times and sizes, as people type them
mod flags; // what to judge, and by which rule and limits
mod list; // `cargo judge list`, and so on
mod show;
mod test;
mod run;
mod stress;
mod bundle;
mod bench;
mod new;

use anyhow::Result;
use problems::workspace;

/// Test, run, stress, draw, bundle, time and add the problems of this workspace.
///
/// Exit status: 0 if all is well, 1 if a solution fails, 2 for a wrong call or set-up.
#[derive(clap::Parser)]
#[command(name = "judge", version)]
pub enum Subcommand {
    /// Show the problems, their limits, and which file goes to which judge
    List,
    /// Judge a solution on stored cases
    Test(test::Args),
    /// Run a solution at the terminal, with the judge's stack and no limit on time
    Run(run::Args),
    /// Compare a solution with the reference on random inputs, and shrink a failure
    Stress(stress::Args),
    /// Write single files to submit, each compiled alone and tested first
    Bundle(bundle::Args),
    /// Time each binary beside its bundle, its C twin and a plain copy of the same bytes
    Bench(bench::Args),
    /// Add a problem, or a whole contest: a crate and a case folder for each
    New(new::Args),
    /// Draw the right steps for an input
    Show(show::Args),
}

impl Subcommand {
    pub fn run(self) -> Result<bool> {
        match self {
            Subcommand::List => list::run(&workspace()?),
            Subcommand::Test(args) => test::run(args),
            Subcommand::Stress(args) => stress::run(&workspace()?, &args),
            Subcommand::Bundle(args) => bundle::run(&workspace()?, &args),
            Subcommand::Bench(args) => bench::run(&workspace()?, &args),
            Subcommand::New(args) => new::run(args),
            Subcommand::Run(args) => run::run(args),
            Subcommand::Show(args) => show::run(&workspace()?, &args),
        }
    }
}
