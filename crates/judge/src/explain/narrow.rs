//! From a wrong output or a crash to the smallest input that has the same verdict.

use super::hunt::{Failure, Hunt};
use super::model::Probe;
use super::shrink::{self, Try};
use anyhow::Result;
use judge_core::Trial;
use judge_core::text::line_breaks;
use std::time::Duration;

/// What came of looking for a smaller failure.
#[derive(Default)]
pub(super) struct Narrowed {
    pub smaller: Option<Failure>,
    /// Nothing was left to try.
    pub is_complete: bool,
    pub cause: Option<String>,
    /// The failure comes by degrees as the input grows, so the point where it begins means nothing.
    pub is_gradual: bool,
}

/// The smallest failure with the same verdict that turns up in time, and that repeats.
pub(super) fn narrow(hunt: &mut Hunt, first: &Failure, budget: Duration) -> Result<Narrowed> {
    if let Some(again) = hunt.other_verdict(first)? {
        let cause = format!(
            "The program does not behave the same on every run: the input below gave {:?}, and then {again:?}.",
            first.verdict()
        );
        return Ok(Narrowed { cause: Some(cause), ..Narrowed::default() });
    }
    let (model, mut smaller) = (hunt.model, Vec::new());
    if !model.has_answers() && !hunt.judge.works_without_answers() {
        return Ok(Narrowed::default());
    }
    // A smaller input on which it hangs must not take the whole budget.
    let time = hunt.cut_off() + 3 * first.trial.run.usage.cpu;
    let mut attempt = |probe: &Probe| {
        let failure = hunt.failure_on(probe.clone(), time)?;
        let Some(failure) = failure.filter(|it| it.verdict() == first.verdict()) else {
            return Ok(Try::Passes);
        };
        smaller.push(failure);
        Ok(Try::Fails)
    };
    // The query whose answer went wrong saves a slow program many tries.
    let trial @ Trial { run, .. } = &first.trial;
    let line = trial.line.unwrap_or(line_breaks(&run.stdout) + 1) as u64;
    let alone =
        model.format.and_then(|it| it.step_alone(&first.probe.input, it.step_of_line(line)?));
    let start = match alone.map(Probe::of) {
        Some(alone) if attempt(&alone)? == Try::Fails => alone,
        _ => first.probe.clone(),
    };
    let mut is_complete = shrink::shrink(model, &start, budget, attempt)?;
    while let Some(failure) = smaller.pop() {
        if hunt.other_verdict(&failure)?.is_none() {
            return Ok(Narrowed { smaller: Some(failure), is_complete, ..Narrowed::default() });
        }
        is_complete = false;
    }
    Ok(Narrowed::default())
}
