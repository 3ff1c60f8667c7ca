//! `cargo judge test`: judging programs on stored cases, or on one other input.

mod args; // its arguments
mod suite; // one problem's cases and programs
mod plan; // the arguments -> the suites, and how to report on them
mod score; // one program on those cases
mod lone_input; // --input and --size
mod class; // the table for several files
mod machine_readable; // JSON, and the job summary
mod report; // what is printed, and when

use super::outcome::Outcome;
use crate::failed_case::FailedCase;
use crate::manifest::unpark;
use crate::terminal::{is_closed, progress};
use anyhow::{Result, bail};
pub(super) use args::Args;
use plan::{Form, Plan};
use report::Reporter;
use score::Score;
use suite::{Readiness, Unjudged};

pub(super) fn run(args: Args) -> Result<Outcome> {
    let plan = Plan::new(args)?;
    if let Some(input) = &plan.input
        && let [suite] = &plan.suites[..]
        && let [entry] = &suite.entries[..]
        && let Readiness::Ready(subject) = &entry.readiness
    {
        return lone_input::run(&plan, suite, subject, input);
    }
    let reporter = Reporter::new(&plan);
    let mut unjudged = plan.unjudged.clone();
    let scores = judge_all(&plan, &reporter, &mut unjudged)?;
    reporter.summary(&scores, &unjudged)?;
    if plan.may_unpark {
        unpark_those_that_pass(&scores)?;
    }
    ensure_all_were_judged(&plan, &scores, &unjudged)?;
    if scores.iter().all(Score::passed) { Ok(Outcome::Passed) } else { Ok(Outcome::Failed) }
}

/// Among several problems, one whose set-up fails is added to `unjudged`, and the others go on.
fn judge_all<'a>(
    plan: &'a Plan,
    reporter: &Reporter,
    unjudged: &mut Vec<Unjudged>,
) -> Result<Vec<Score<'a>>> {
    let is_alone = plan.suites.len() == 1 && unjudged.is_empty();
    let bar =
        progress(plan.suites.iter().map(|suite| suite.cases.len() * suite.entries.len()).sum());
    let mut scores = Vec::new();
    // Each has the place of its score.
    let mut failed_cases: Vec<(usize, FailedCase)> = Vec::new();
    for suite in &plan.suites {
        for entry in &suite.entries {
            let mut score = Score::new(suite, entry);
            let failure = score.fill(plan, |case, trial| {
                bar.inc(1);
                bar.suspend(|| reporter.trial(suite, entry, case, trial))
            });
            match failure {
                Ok(Some(failed)) => {
                    bar.suspend(|| score.look_for_known_mistakes());
                    if plan.form == Form::Lines {
                        failed_cases.push((scores.len(), failed));
                    }
                }
                Ok(None) => {}
                Err(error) if is_alone || is_closed(&error) || suite.problem.is_none() => {
                    return Err(error);
                }
                Err(error) => unjudged.push(Unjudged::problem(suite.name(), &error)),
            }
            unjudged.append(&mut score.unchecked);
            scores.push(score);
        }
        if plan.fails_fast && !scores.iter().all(Score::passed) {
            break;
        }
    }
    bar.finish_and_clear();
    // The cases of a later problem would push a report off the screen.
    for (place, failed) in failed_cases {
        reporter.explain(&scores[place], failed)?;
    }
    Ok(scores)
}

fn unpark_those_that_pass(scores: &[Score]) -> Result<()> {
    for score in scores {
        if let Some(problem) = &score.suite.problem
            && score.passed()
            && score.suite.unfinished.is_empty()
        {
            unpark(problem)?;
        }
    }
    Ok(())
}

fn ensure_all_were_judged(plan: &Plan, scores: &[Score], unjudged: &[Unjudged]) -> Result<()> {
    if !unjudged.is_empty() {
        let labels: Vec<String> = unjudged.iter().map(Unjudged::label).collect();
        let mut complaint = format!("could not judge {}", labels.join(", "));
        if plan.skips_parked && unjudged.iter().any(Unjudged::could_be_parked) {
            complaint += "; `unsolved = true` in its metadata parks a problem";
        }
        bail!(complaint);
    }
    if scores.iter().any(|score| matches!(score.entry.readiness, Readiness::Unsupported(_))) {
        bail!("this machine cannot build some of the files");
    }
    Ok(())
}
