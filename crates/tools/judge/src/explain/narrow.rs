//! From a wrong output or a crash to the smallest input that has the same verdict.

use super::investigation::{Failure, Investigation};
use super::shrink::{Attempt, shrink};
use crate::inputs::Input;
use anyhow::Result;
use judge_core::text::line_breaks;
use judge_core::unchecked;
use judge_reference::Model;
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
pub(super) fn narrow(
    investigation: &mut Investigation,
    first: &Failure,
    budget: Duration,
) -> Result<Narrowed> {
    let verdict = first.verdict();
    let helpers = investigation.helpers;
    if helpers.reference.is_none() && !investigation.judge.may_do_without_answers() {
        return Ok(Narrowed::default());
    }

    // A smaller input on which it hangs must not take the whole budget.
    let time = investigation.cut_off() + 3 * first.trial.run.usage.cpu;
    let mut failures = Vec::new();
    let mut attempt = |input: &Input| match investigation.failure_on(input.clone(), time) {
        Ok(Some(failure)) if failure.verdict() == verdict => {
            failures.push(failure);
            Ok(Attempt::Fails)
        }
        Ok(_) => Ok(Attempt::Passes),
        Err(error) if unchecked(&error).is_some() => Ok(Attempt::Enough),
        Err(error) => Err(error),
    };
    // Starting from the query whose answer went wrong saves a slow program many tries.
    let mut start = first.input.clone();
    if let Some(model) = helpers.model
        && let Some(query) = wrong_query_alone(model, first)
        && attempt(&query)? == Attempt::Fails
    {
        start = query;
    }
    let mut is_complete = shrink(helpers, &start, budget, attempt)?;

    while let Some(failure) = failures.pop() {
        if investigation.repeat(&failure)? == verdict {
            return Ok(Narrowed { smaller: Some(failure), is_complete, ..Narrowed::default() });
        }
        is_complete = false;
    }
    Ok(Narrowed::default())
}

fn wrong_query_alone(model: &dyn Model, failure: &Failure) -> Option<Input> {
    let first_missing_line = line_breaks(&failure.trial.run.stdout) + 1;
    let line = failure.trial.line.unwrap_or(first_missing_line);
    let step = model.step_of_line(line as u64)?;
    model.step_alone(&failure.input.text, step).map(Input::new)
}
