//! `cargo judge test`

mod args; // its arguments
mod suite; // one problem's cases and programs
mod plan; // the arguments -> the suites, and how to report on them
mod score; // one program on those cases
mod why; // what is added after a failure
mod lone_input; // --input
mod class; // the table for several files
mod machine_readable; // JSON, and the job summary
mod report; // what is printed, and when

use crate::manifest::unpark;
use crate::terminal::{is_closed, progress};
use anyhow::{Result, ensure};
pub(super) use args::Args;
use plan::{Plan, Unjudged};
use report::Reporter;
use score::Score;
use suite::Readiness;

pub(super) fn run(args: Args) -> Result<bool> {
    let plan = &Plan::new(args)?;
    let (reporter, mut unjudged, mut scores) = (Reporter::new(plan), plan.unjudged.clone(), vec![]);
    let is_alone = plan.suites.len() == 1 && unjudged.is_empty();
    let bar = progress(plan.suites.iter().map(|it| it.cases.len() * it.entries.len()).sum());
    for suite in &plan.suites {
        for (entrant, readiness) in &suite.entries {
            if let (Some(file), Readiness::Ready(subject)) = (&plan.input, readiness) {
                return lone_input::run(suite, subject, file, plan.is_verbose);
            }
            let mut score = Score::new(suite, entrant, readiness);
            let failure = score.fill(plan, |score, case, trial| {
                bar.inc(1);
                bar.suspend(|| reporter.trial(score, case, trial))
            });
            match (failure, &suite.problem) {
                (Err(error), Some(problem)) if !is_alone && !is_closed(&error) => {
                    unjudged.push(Unjudged::new(&problem.name, "", &error))
                }
                (failure, _) => bar.suspend(|| {
                    score.known_mistakes = why::known_mistakes(&score);
                    reporter.explain(&score, failure?)
                })?,
            }
            scores.push(score);
        }
        if plan.fails_fast && !scores.iter().all(Score::passed) {
            break;
        }
    }
    bar.finish_and_clear();
    reporter.summary(&scores, &unjudged)?;
    let solved = scores
        .iter()
        .filter(|score| plan.is_whole && score.passed() && score.suite.unfinished.is_empty());
    solved.flat_map(|score| &score.suite.problem).try_for_each(unpark)?;
    let names = Vec::from_iter(unjudged.iter().map(Unjudged::label)).join(", ");
    let is_problem = unjudged.iter().any(|it| it.case.is_empty());
    let advice =
        if is_problem { "; `unsolved = true` in its metadata parks a problem" } else { "" };
    ensure!(names.is_empty(), "could not judge {names}{advice}");
    let is_unsupported = |score: &Score| matches!(score.readiness, Readiness::Unsupported(_));
    ensure!(!scores.iter().any(is_unsupported), "this machine cannot build some of the files");
    Ok(scores.iter().all(Score::passed))
}
