//! The command line, with a module for each command.

mod outcome; // how a command ends
mod problems; // which problems a command is for
mod units; // times and sizes, as people type them
mod flags; // what to judge, and by which rule and limits
mod list; // `cargo judge list`, and so on
mod show;
mod test;
mod add;
mod run;
mod stress;
mod bundle;
mod bench;
mod new;

use anyhow::Result;
pub use outcome::Outcome;
use problems::workspace;

/// A local judge: it tests a solution, explains a failure, and makes the single file to submit.
///
/// Exit status: 0 if all is well, 1 if a solution fails, 2 for a wrong call or set-up.
#[derive(clap::Parser)]
#[command(name = "judge", version)]
pub enum Subcommand {
    /// Show the problems, their limits, and which file goes to which judge
    List,
    /// Judge a solution on stored cases, and explain a failure
    ///
    /// A program that you give with --source or --run gets only the cases with valid input. It needs
    /// no workspace if you also give --cases, --input or --size.
    ///
    /// Once a program's time-outs have taken 2 s, its other cases get only a moment each, and count as
    /// skipped if they need more. Under GitHub Actions, a table of the results goes to the job summary.
    ///
    /// Each of --compare, --tolerance and --checker replaces the problem's whole rule for a right output.
    Test(test::Args),
    /// Store a case of your own, and judge the solution on it
    ///
    /// At a terminal it asks for the input and then for the answer. With no answer it takes the
    /// reference's. The answer never comes from the solution, and no file is overwritten.
    Add(add::Args),
    /// Run a solution at the terminal, with the judge's stack and no limit on time
    Run(run::Args),
    /// Compare a solution with the reference on random inputs, and shrink a failure
    ///
    /// The problem needs a generator, such as gen.py, and a reference, which is a slow solution such as
    /// brute.py. An interactor, or a checker that needs no answer, can stand in for the reference.
    /// Small inputs come first. A TLE or MLE counts only if a second run fails too.
    /// Shrinking takes up to a minute of CPU time.
    Stress(stress::Args),
    /// Write single files to submit, each compiled alone and tested first
    ///
    /// The files of an earlier run are removed once cargo has read the workspace. One that you have edited,
    /// or that this tool did not write, is kept as NAME.kept-1.rs or the like.
    Bundle(bundle::Args),
    /// Time each binary beside its bundle, its C twin and a plain copy of the same bytes
    ///
    /// The programs take turns on one seeded input, from a file to a file, and their outputs must agree. Times and ratios
    /// are medians. For wiki3145, a --size of N means log2(N) + 3 disks.
    Bench(bench::Args),
    /// Add a problem, or a whole contest: a crate and a case folder for each
    ///
    /// It works in any Cargo workspace, and makes one in an empty folder. A contest's problems are named
    /// by their letters, or else by what tells their addresses apart, and start parked. A second run adds
    /// only those that are missing.
    New(new::Args),
    /// Make a workspace in this folder, even if it has other files
    ///
    /// No file is overwritten. In an empty folder, `new` does this by itself.
    Init,
    /// Draw the right steps for an input of the blocks problem or a Hanoi problem
    Show(show::Args),
}

impl Subcommand {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Subcommand::List => list::run(&workspace()?),
            Subcommand::Test(args) => test::run(args),
            Subcommand::Add(args) => add::run(&args),
            Subcommand::Stress(args) => stress::run(&args),
            Subcommand::Bundle(args) => bundle::run(&args),
            Subcommand::Bench(args) => bench::run(&workspace()?, &args),
            Subcommand::New(args) => new::run(args),
            Subcommand::Init => new::init(),
            Subcommand::Run(args) => run::run(args),
            Subcommand::Show(args) => show::run(&workspace()?, &args),
        }
    }
}
