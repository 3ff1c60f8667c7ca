//! `cargo judge test`

mod class;
mod machine_readable;
mod report;
mod score;
mod suite;
mod why;

use super::flags::{JudgeFlags, ProgramFlags};
use crate::terminal::progress;
use anyhow::{Result, bail, ensure};
use judge_core::source::is_source;
use judge_core::workspace::{Problem, Workspace};
use report::Reporter;
use score::Score;
use std::path::{Path, PathBuf};
use suite::{Build, Sources, Suite};

#[derive(clap::Args)]
pub struct Args {
    /// A crate's name or a judge's number, such as hdu2184 [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Judge these C, C++, Rust, Python or Java files, or folders of them, instead of the problem's crate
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
    /// Show every failure, and give every case its full time
    #[arg(long)]
    verbose: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
}

impl Args {
    fn is_for_another_program(&self) -> bool {
        self.program.run.is_some() || !self.source.is_empty()
    }

    /// `--source` takes all the words after it, and so also a problem that is named last.
    fn with_problem_set_apart(mut self) -> Args {
        if let ([], [_, .., last]) = (&self.problems[..], &self.source[..])
            && !is_source(last)
            && (self.cases.is_none() || !last.exists())
            && let Some(name) = last.to_str()
            && Workspace::open(Path::new(".")).is_ok_and(|it| it.find(name).is_ok())
        {
            self.problems.push(name.to_string());
            self.source.pop();
        }
        self
    }
}

pub fn run(args: Args) -> Result<bool> {
    let args = &args.with_problem_set_apart();
    let stands_alone =
        args.problems.is_empty() && args.cases.is_some() && args.is_for_another_program();
    let workspace = if stands_alone { None } else { Some(super::workspace()?) };
    let sources = Sources::new(&args.source)?;

    // Every case is found and every program built first, so that a wrong set-up shows before any AC.
    let problems = problems(workspace.as_ref(), args)?;
    let (mut suites, mut unjudged) =
        (Vec::new(), Unjudged { is_alone: problems.len() == 1, problems: Vec::new() });
    for problem in problems {
        suites.extend(unjudged.note(problem, Suite::new(problem, args, &sources))?.flatten());
    }
    if suites.is_empty() {
        unjudged.ensure_none()?;
        let among =
            if args.is_for_another_program() { " outside lenient/ and invalid/" } else { "" };
        bail!("--case {:?} matches no case{among}", args.case.as_deref().unwrap_or_default());
    }

    let reporter = Reporter::new(&suites, args, sources.is_class);
    let bar = progress(suites.iter().map(|suite| suite.cases.len() * suite.entries.len()).sum());
    let mut scores = Vec::new();
    for suite in &suites {
        for entry in &suite.entries {
            let mut score = Score::new(suite, entry);
            let failure = score.fill(args, |score, outcome| {
                bar.inc(1);
                bar.suspend(|| reporter.outcome(score, outcome))
            });
            let failure = unjudged.note(suite.problem, failure)?.flatten();
            bar.suspend(|| {
                if let Some(workspace) = &workspace {
                    score.known_mistakes = why::known_mistakes(&score, &workspace.target);
                }
                reporter.explain(&score, failure)
            })?;
            scores.push(score);
        }
        if args.fail_fast && !scores.iter().all(Score::passed) {
            break;
        }
    }
    bar.finish_and_clear();
    reporter.summary(&scores, &unjudged.problems)?;
    unjudged.ensure_none()?;
    let is_unsupported = |score: &Score| matches!(score.entry.build, Build::Unsupported(_));
    ensure!(!scores.iter().any(is_unsupported), "this machine cannot build some of the files");
    Ok(scores.iter().all(Score::passed))
}

fn problems<'a>(workspace: Option<&'a Workspace>, args: &Args) -> Result<Vec<Option<&'a Problem>>> {
    let Some(workspace) = workspace else { return Ok(vec![None]) };
    let problems = super::unparked(workspace, &args.problems)?;
    let for_one_problem = args.is_for_another_program() || args.cases.is_some();
    ensure!(
        !for_one_problem || problems.len() == 1,
        "--run, --source and --cases are for one problem: name it"
    );
    Ok(problems.into_iter().map(Some).collect())
}

/// The problems that cannot be judged. Among several, one does not stop the others.
struct Unjudged {
    is_alone: bool,
    /// The name of each, and why.
    problems: Vec<(String, String)>,
}

impl Unjudged {
    fn note<T>(&mut self, problem: Option<&Problem>, outcome: Result<T>) -> Result<Option<T>> {
        match (outcome, problem) {
            (Err(error), Some(problem))
                if !self.is_alone && !crate::terminal::is_closed(&error) =>
            {
                crate::interrupt::stop_if_interrupted();
                eprintln!("error: {}: {error:#}", problem.name);
                self.problems.push((problem.name.clone(), format!("{error:#}")));
                Ok(None)
            }
            (outcome, _) => outcome.map(Some),
        }
    }

    fn ensure_none(&self) -> Result<()> {
        let names: Vec<&str> = self.problems.iter().map(|(name, _)| &**name).collect();
        ensure!(
            names.is_empty(),
            "could not judge {}; `unsolved = true` in its metadata parks a problem",
            names.join(", ")
        );
        Ok(())
    }
}
