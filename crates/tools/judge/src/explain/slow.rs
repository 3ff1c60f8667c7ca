//! TLE and MLE: a smaller input that is still over the limit, and what the inputs below it took.
//!
//! Each try at the real limit would cost all of it. So the input is shrunk under a low cut-off, and
//! then grown again under the real limit, until it goes over that.

use super::investigation::{Failure, Investigation, Observation};
use super::narrow::Narrowed;
use super::shrink::{Attempt, shrink};
use crate::helpers::Helpers;
use crate::inputs::Input;
use crate::run::spent;
use anyhow::Result;
use judge_core::cases::Expected;
use judge_core::{Limits, MB, Trial, Verdict, megabytes};
use judge_reference::{FULL_SIZE, Rng};
use std::time::Duration;

const MEMORY_CUT_OFF: u64 = 32 * MB;
const ROWS: usize = 4;

pub(super) fn narrow(
    investigation: &Investigation,
    first: &Failure,
    budget: Duration,
) -> Result<Narrowed> {
    if investigation.has_waited(first) {
        return Ok(Narrowed::default());
    }
    let mut search = Search {
        investigation,
        first,
        input: first.input.clone(),
        observations: investigation.observations.clone(),
        has_grown: false,
    };
    let is_complete = search.shrink_under_cut_off(budget)?;
    let smaller = search.grow_to_the_limit()?;
    let cause = what_each_took(search.observations, smaller.as_ref().unwrap_or(first));
    let is_gradual = search.has_grown || smaller.is_none();
    Ok(Narrowed { smaller, is_complete, cause, is_gradual })
}

struct Search<'a> {
    investigation: &'a Investigation<'a>,
    first: &'a Failure,
    /// The one that the search has come to.
    input: Input,
    observations: Vec<Observation>,
    has_grown: bool,
}

impl Search<'_> {
    fn run(&mut self, limits: Limits, input: &Input) -> Result<Trial> {
        let trial = self.investigation.run_unchecked(limits, input)?;
        self.observations.push(Observation::new(input, &trial));
        Ok(trial)
    }

    fn cut_off(&self) -> Limits {
        let real = self.investigation.judge.limits;
        let time = real.time.min(self.investigation.cut_off());
        if self.first.verdict() == Verdict::TLE {
            return Limits { time, ..real };
        }
        // What it takes just to start must stay well below the cut-off.
        let least = self.investigation.usages().map(|usage| usage.memory).min().unwrap_or(0);
        let memory = MEMORY_CUT_OFF.max(3 * least);
        Limits { time: real.time.min(2 * time), memory: real.memory.min(memory) }
    }

    /// Returns whether nothing was left to try.
    fn shrink_under_cut_off(&mut self, budget: Duration) -> Result<bool> {
        let cut_off = self.cut_off();
        let allowed = self.investigation.subject.program.allowance(cut_off);
        let first = self.first;
        shrink(self.investigation.helpers, &first.input, budget, |smaller| {
            let trial = self.run(cut_off, smaller)?;
            if trial.verdict == first.verdict() {
                self.input = smaller.clone();
                return Ok(Attempt::Fails);
            }
            let usage = trial.run.usage;
            let is_near = 2 * usage.cpu > allowed.time || 2 * usage.memory > allowed.memory;
            if trial.verdict.has_ended_well() && smaller.is_short() && is_near {
                // From here on it only has to grow.
                self.input = smaller.clone();
                return Ok(Attempt::Enough);
            }
            Ok(Attempt::Passes)
        })
    }

    /// The first larger input that gets the same verdict under the real limits.
    fn grow_to_the_limit(&mut self) -> Result<Option<Failure>> {
        let limits = self.investigation.judge.limits;
        let deadline = spent() + 4 * self.investigation.subject.program.allowance(limits).time;
        let mut input = self.input.clone();
        while input.text != self.first.input.text && spent() < deadline {
            let trial = self.run(limits, &input)?;
            if trial.verdict == self.first.verdict() {
                return Ok(Some(Failure { input, expected: Expected::without_answer(), trial }));
            }
            if !trial.verdict.has_ended_well() {
                break;
            }
            self.has_grown = true;
            match larger(self.investigation.helpers, &input)? {
                Some(next) => input = next,
                None => break,
            }
        }
        Ok(None)
    }
}

/// An input a step larger than this one, if there is any.
fn larger(helpers: &Helpers, input: &Input) -> Result<Option<Input>> {
    if let Some(model) = helpers.model {
        let text = model.larger(&input.text).filter(|text| model.within_statement(text));
        return Ok(text.map(Input::new));
    }
    let size = FULL_SIZE.min(input.size + input.size.div_ceil(8));
    match &helpers.generator {
        Some(generator) if size > input.size => {
            Ok(Some(generator.generate(&mut Rng::with_seed(1), size)?))
        }
        _ => Ok(None),
    }
}

/// The runs on the largest inputs below the failing one. They are evidence, and no law is drawn.
fn what_each_took(mut runs: Vec<Observation>, failure: &Failure) -> Option<String> {
    let failing = Observation::new(&failure.input, &failure.trial);
    let is_time = failing.verdict == Verdict::TLE;
    if failure.input.is_short() && failing.largest_number <= 10 {
        let likely = if is_time {
            "a loop that never ends"
        } else {
            "a recursion or a loop that never ends,\nor for an array that is too large"
        };
        return Some(format!("The input is tiny, so look for {likely}."));
    }
    let size = |run: &Observation| (run.bytes, run.largest_number);
    runs.retain(|run| run.verdict.has_ended_well() && size(run) < size(&failing));
    runs.sort_by_key(size);
    runs.dedup_by(|run, before| run.label == before.label);
    if runs.is_empty() {
        return None;
    }

    let measure = if is_time { "CPU time" } else { "memory" };
    let mut lines = vec![format!("Its {measure} on smaller inputs:")];
    for run in &runs[runs.len().saturating_sub(ROWS)..] {
        if is_time {
            lines.push(format!("{:>9} ms   {}", run.usage.cpu.as_millis(), run.label));
        } else {
            lines.push(format!("{:>9.0} MB   {}", megabytes(run.usage.memory), run.label));
        }
    }
    lines.push(format!("{:>12}   {}", "too much", failing.label));
    Some(lines.join("\n"))
}
