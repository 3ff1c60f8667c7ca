//! `cargo judge test`

mod report;
mod why;

use super::flags::{JudgeFlags, ProgramFlags};
use crate::mistakes::Mistake;
use crate::run::{Judge, Judgement, Verdict};
use crate::terminal::{progress, with_short_paths};
use anyhow::{Result, ensure};
use judge_core::cases::{self, Case};
use judge_core::compile::Failure;
use judge_core::program::Program;
use judge_core::workspace::{Problem, Workspace};
use report::Reporter;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A crate's name or a judge's number, such as hdu2184 [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge these C, C++, Rust, Python or Java files instead of the problem's crate
    #[arg(long, value_name = "FILE", num_args = 1..)]
    source: Vec<PathBuf>,
    #[command(flatten)]
    program: ProgramFlags,
    /// Take the cases from this folder instead
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run only the cases whose names contain this
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    judge: JudgeFlags,
    /// Print one JSON document instead
    #[arg(long)]
    json: bool,
    /// Show every failure in full, not only the first
    #[arg(long)]
    verbose: bool,
}

/// A problem's cases, and the programs to judge on them.
struct Suite<'a> {
    problem: Option<&'a Problem>,
    judge: Judge,
    cases: Vec<Case>,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    source: Option<&'a Path>,
    /// Or the compiler's report.
    program: Result<Program, String>,
}

/// How one program did on a suite.
struct Score<'a> {
    suite: &'a Suite<'a>,
    entry: &'a Entry<'a>,
    /// One for each case, or a lone CE.
    outcomes: Vec<Outcome<'a>>,
    known_mistakes: Vec<Mistake>,
}

struct Outcome<'a> {
    case: Option<&'a Case>,
    judgement: Judgement,
}

impl Outcome<'_> {
    fn passed(&self) -> bool {
        self.judgement.verdict == Verdict::AC
    }
}

impl Args {
    fn is_for_another_program(&self) -> bool {
        self.program.run.is_some() || !self.source.is_empty()
    }
}

pub fn run(args: &Args) -> Result<bool> {
    let stands_alone =
        args.problems.is_empty() && args.cases.is_some() && args.is_for_another_program();
    let workspace = if stands_alone { None } else { Some(super::workspace()?) };
    let suites = suites(workspace.as_ref(), args)?;

    let reporter = Reporter::new(&suites, args);
    let bar = progress(suites.iter().map(|suite| suite.cases.len() * suite.entries.len()).sum());
    let mut scores = Vec::new();
    for suite in &suites {
        for entry in &suite.entries {
            let mut score =
                Score { suite, entry, outcomes: Vec::new(), known_mistakes: Vec::new() };
            match &entry.program {
                Ok(program) => {
                    for case in &suite.cases {
                        let judgement = suite.judge.case(program, case)?.judgement;
                        score.outcomes.push(Outcome { case: Some(case), judgement });
                        bar.inc(1);
                        bar.suspend(|| reporter.latest(&score))?;
                    }
                }
                Err(report) => {
                    let judgement = Judgement::compile_error(report);
                    score.outcomes.push(Outcome { case: None, judgement });
                    bar.suspend(|| reporter.latest(&score))?;
                }
            }
            if let Some(workspace) = &workspace {
                score.known_mistakes =
                    bar.suspend(|| why::known_mistakes(&score, &workspace.target));
            }
            bar.suspend(|| reporter.explain(&score))?;
            scores.push(score);
        }
    }
    bar.finish_and_clear();
    reporter.summary(&scores)?;
    Ok(scores.iter().flat_map(|score| &score.outcomes).all(Outcome::passed))
}

/// Finds every case and builds every program first, so that a wrong set-up shows before any AC.
fn suites<'a>(workspace: Option<&'a Workspace>, args: &'a Args) -> Result<Vec<Suite<'a>>> {
    let problems: Vec<Option<&Problem>> = match workspace {
        Some(workspace) => workspace.select(&args.problems)?.into_iter().map(Some).collect(),
        None => vec![None],
    };
    let for_one_problem = args.is_for_another_program() || args.cases.is_some();
    ensure!(
        !for_one_problem || problems.len() == 1,
        "--run, --source and --cases are for one problem: name it"
    );
    let mut suites = Vec::new();
    for problem in problems {
        let folder = args.cases.as_ref().or(problem.map(|problem| &problem.cases));
        let folder = folder.expect("without a problem there is --cases");
        let mut cases = match args.is_for_another_program() {
            true => cases::discover_within_statement(folder)?,
            false => cases::discover(folder)?,
        };
        if let Some(wanted) = &args.case {
            cases.retain(|case| is_named(case, problem, wanted));
        }
        if !cases.is_empty() {
            let (judge, entries) = (args.judge.judge(problem)?, entries(problem, args)?);
            suites.push(Suite { problem, judge, cases, entries });
        }
    }
    let wanted = args.case.as_deref().unwrap_or_default();
    let among = if args.is_for_another_program() { " outside lenient/ and invalid/" } else { "" };
    ensure!(!suites.is_empty(), "--case {wanted:?} matches no case{among}");
    Ok(suites)
}

/// A part of the case's name will do, and so will its label or its path as a report shows them.
fn is_named(case: &Case, problem: Option<&Problem>, wanted: &str) -> bool {
    let label = problem.map(|problem| format!("{}/{}", problem.name, case.name));
    case.name.contains(wanted) || label.as_deref() == Some(wanted) || case.input.ends_with(wanted)
}

fn entries<'a>(problem: Option<&Problem>, args: &'a Args) -> Result<Vec<Entry<'a>>> {
    if args.source.is_empty() {
        return Ok(vec![Entry { source: None, program: Ok(args.program.build(None, problem)?) }]);
    }
    let entry = |file: &'a PathBuf| {
        let program = match args.program.build(Some(file), problem) {
            Ok(program) => Ok(program),
            Err(error) => Err(Failure::rejection(&error).map(with_short_paths).ok_or(error)?),
        };
        Ok(Entry { source: Some(file), program })
    };
    args.source.iter().map(entry).collect()
}
