//! What `cargo judge test` adds after a failure: its causes, and the evidence.

use super::plan::Plan;
use super::score::{FailedCase, Score};
use super::suite::Readiness;
use crate::explain::{
    self, Explanation, Failure, Investigation, KnownMistakes, LARGE, Observation, Shrunk,
};
use crate::helpers::Helpers;
use crate::inputs::{Input, Model, model_of};
use crate::terminal::or_warn;
use anyhow::Result;
use judge_core::cases::{Expected, Kind};
use judge_core::text::shown;
use judge_core::{Comparison, Trial};
use std::time::Duration;

pub(super) const SHRINK_FOR: Duration = Duration::from_secs(10);

pub(super) fn known_mistakes(score: &Score) -> KnownMistakes {
    let mut judged = Vec::new();
    let mut verdicts = Vec::new();
    for result in &score.results {
        judged.extend(result.case);
        if !result.trial.passed() {
            verdicts.push(result.trial.verdict);
        }
    }
    match &score.entry.readiness {
        Readiness::Ready(subject) if !verdicts.is_empty() => {
            let problem = score.suite.problem.as_ref();
            explain::known_mistakes(problem, &score.suite.judge, subject, &judged, &verdicts)
        }
        _ => KnownMistakes::default(),
    }
}

/// The causes of this failure and its evidence, in `room` lines if possible.
pub(super) fn report(
    plan: &Plan,
    score: &Score,
    failed: FailedCase,
    room: usize,
) -> Result<String> {
    let FailedCase { case, trial } = failed;
    let input = case.stdin()?;
    let expected = case.expected()?;
    // With --verbose, both stand in the list of cases already.
    let mut as_stored = String::new();
    let mut unexplained = String::new();
    if !plan.is_verbose {
        let evidence = explain::of_case(&shown(&case.input), &input, &expected, &trial, false);
        as_stored = under_heading(&case.name, &trial, &evidence);
        unexplained = match explain::ending(&trial) {
            Some(ending) => format!("{ending}\n\n{as_stored}"),
            None => as_stored.clone(),
        };
    }
    let Readiness::Ready(subject) = &score.entry.readiness else { return Ok(unexplained) };
    if case.kind != Kind::Statement {
        return Ok(unexplained);
    }
    let input = Input::new(String::from_utf8(input)?);
    let problem = score.suite.problem.as_ref();
    if let Some(model) = model_of(problem)
        && let Some(flaw) = flaw_in_the_case(model, &input.text, &expected)?
    {
        return Ok(format!("{flaw}\n\n{unexplained}"));
    }

    let judge = &score.suite.judge;
    let helpers = or_warn(
        "no smaller input",
        Helpers::new(&plan.helpers, problem, judge, subject.file.as_deref()),
    );
    let mut investigation = Investigation::new(&helpers, judge, subject);
    investigation.observations = observations(score)?;
    let failure = Failure { input, expected, trial };
    let known = &score.known_mistakes;
    let explanation =
        explain::explain(&mut investigation, failure, known, SHRINK_FOR, plan.is_verbose);
    Ok(in_words(&explanation, &case.name, &as_stored, room, plan.is_verbose))
}

/// What the small valid cases have shown.
fn observations(score: &Score) -> Result<Vec<Observation>> {
    let mut observations = Vec::new();
    for result in &score.results {
        if let Some(case) = result.case
            && case.kind == Kind::Statement
            && case.size() <= LARGE as u64
        {
            let mut input = Input::new(String::from_utf8_lossy(&case.stdin()?).into());
            input.origin = Some(case.name.clone());
            observations.push(Observation::new(&input, &result.trial));
        }
    }
    Ok(observations)
}

/// `name` is that of the input that failed first, and `as_stored` is the evidence of that failure.
pub(super) fn in_words(
    explanation: &Explanation,
    name: &str,
    as_stored: &str,
    room: usize,
    is_verbose: bool,
) -> String {
    let input = match (explanation.shrunk, &explanation.failure.input.origin) {
        (Shrunk::No, _) if explanation.may_have_a_picture() && !is_verbose => {
            format!("the input of {name}")
        }
        (Shrunk::No, _) => return explanation.causes_before(as_stored),
        (_, Some(origin)) => format!("this smaller input, from {origin}"),
        (Shrunk::Fully, None) => format!("this input, shrunk from {name}"),
        (Shrunk::Partly, None) => {
            format!("this input, partly shrunk from {name} (`stress` goes further)")
        }
    };
    explanation.report(&format!("{:?} on {input}:", explanation.failure.verdict()), room)
}

pub(super) fn under_heading(name: &str, trial: &Trial, evidence: &str) -> String {
    format!("{:?} on {name}:\n{evidence}", trial.verdict)
}

/// What our own model of the problem finds wrong with a stored case.
fn flaw_in_the_case(
    model: Model,
    input: &str,
    expected: &Expected,
) -> Result<Option<&'static str>> {
    if input.len() > LARGE {
        return Ok(None);
    }
    if !model.within_statement(input) {
        return Ok(Some("The input of this case is not valid by the problem's statement."));
    }
    let answer = model.answer(input)?;
    if Comparison::default().difference(expected.answer_or_empty(), answer.as_bytes()).is_some() {
        return Ok(Some("The stored answer of this case is not the reference's."));
    }
    Ok(None)
}
