//! `cargo judge test`

mod args; // its arguments
mod suite; // what to judge: the cases, and the programs
mod score; // one program on those cases
mod why; // what is added after a failure
mod lone_input; // --input
mod class; // the table for several files
mod machine_readable; // JSON, and the job summary
mod report; // what is printed, and when

use super::problems::{find, unparked, workspace};
use crate::terminal::{progress, shown};
use anyhow::{Result, bail, ensure};
pub use args::Args;
use judge_core::workspace::{Problem, Workspace};
use report::Reporter;
use score::Score;
use suite::{Build, Sources, Suite};

pub fn run(args: Args) -> Result<bool> {
    let args = &args.with_problem_set_apart();
    let stands_alone =
        args.problems.is_empty() && args.cases.is_some() && args.is_for_another_program();
    let workspace = if stands_alone { None } else { Some(workspace()?) };
    let sources = Sources::new(&args.source)?;

    // Every case is found and every program built first, so that a wrong set-up shows before any AC.
    let problems = problems(workspace.as_ref(), args)?;
    if let (Some(file), [Some(problem)]) = (&args.input, &problems[..]) {
        ensure!(!sources.is_class, "--input is for one program");
        return lone_input::run(problem, file, args);
    }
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
                score.known_mistakes =
                    why::known_mistakes(&score, workspace.as_ref().map(|it| &*it.target));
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
    let is_whole = !args.is_for_another_program() && args.case.is_none() && args.cases.is_none();
    let solved =
        scores.iter().filter(|it| is_whole && it.passed()).filter_map(|it| it.suite.problem);
    for problem in solved.filter(|it| it.is_parked()) {
        let manifest = shown(problem.package.manifest_path.as_ref());
        eprintln!(
            "note: {} passes; to unpark it, remove `unsolved = true` from {manifest}",
            problem.name
        );
    }
    unjudged.ensure_none()?;
    let is_unsupported = |score: &Score| matches!(score.entry.build, Build::Unsupported(_));
    ensure!(!scores.iter().any(is_unsupported), "this machine cannot build some of the files");
    Ok(scores.iter().all(Score::passed))
}

fn problems<'a>(workspace: Option<&'a Workspace>, args: &Args) -> Result<Vec<Option<&'a Problem>>> {
    let Some(workspace) = workspace else { return Ok(vec![None]) };
    let for_one_problem =
        args.is_for_another_program() || args.cases.is_some() || args.input.is_some();
    let problems = match find(workspace, ".") {
        Ok(current) if for_one_problem && args.problems.is_empty() => vec![current],
        _ => unparked(workspace, &args.problems)?,
    };
    ensure!(
        !for_one_problem || problems.len() == 1,
        "--run, --source, --cases and --input are for one problem: name it"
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
