//! The arguments of `cargo judge test`.

use crate::commands::flags::{JudgeFlags, ProgramFlags};
use crate::helpers::HelperFiles;
use judge_core::Problem;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
pub struct Args {
    /// A problem's name or number, such as hdu2184, or a contest's name. Inside a contest, a letter will
    /// do [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Take every problem that is not parked, even inside one problem's folder
    #[arg(long, conflicts_with = "problems")]
    pub workspace: bool,
    /// Judge these C, C++, Rust, Python or Java files, or folders of them, instead of the problem's crate
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub source: Vec<PathBuf>,
    #[command(flatten)]
    pub program: ProgramFlags,
    /// Take the cases from this folder instead
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// Run this input instead of the cases, and show the output and the time; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "case", "json"])]
    pub input: Option<PathBuf>,
    /// Run the generator's input of this size instead of the cases, and show the time and the memory
    #[arg(long, value_name = "N", conflicts_with_all = ["cases", "case", "json", "input"], value_parser = clap::value_parser!(u32).range(1..))]
    pub size: Option<u32>,
    #[command(flatten)]
    pub(super) helpers: HelperFiles,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "NAME")]
    pub case: Option<String>,
    #[command(flatten)]
    pub judge: JudgeFlags,
    /// Print one JSON document instead of the report
    #[arg(long)]
    pub json: bool,
    /// Show every failure in full and every case's stderr, and give every case its full time
    #[arg(long)]
    pub verbose: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    pub fail_fast: bool,
}

impl Args {
    /// For the case whose input is this file.
    pub(crate) fn for_one_case(problem: &Problem, input: &Path) -> Args {
        let case = Some(input.display().to_string());
        Args { problems: vec![problem.name.clone()], case, ..Args::default() }
    }
}
