//! TLE and MLE: a smaller input that passes the limit, and what the inputs below it took.
//!
//! Each try at the real limit would cost all of it. So the input is shrunk under a low cut-off, and
//! then grown again under the real limit, until that is passed.

use super::hunt::{Failure, Hunt, Seen, has_ended};
use super::model::Probe;
use super::narrow::Narrowed;
use super::shrink::{Try, shrink};
use crate::run::spent;
use anyhow::Result;
use judge_core::cases::Expected;
use judge_core::{Limits, MB, Verdict, megabytes};
use std::time::Duration;

const MEMORY_CUT_OFF: u64 = 32 * MB;
const ROWS: usize = 4;

pub(super) fn narrow(hunt: &Hunt, first: &Failure, budget: Duration) -> Result<Narrowed> {
    let (verdict, program, model) = (first.verdict(), &hunt.subject.program, hunt.model);
    if hunt.has_waited(first) {
        return Ok(Narrowed::default());
    }
    let (real, mut seen) = (hunt.judge.limits, hunt.seen.clone());
    let mut quick = Limits { time: real.time.min(hunt.cut_off()), ..real };
    if verdict == Verdict::MLE {
        // What it takes just to start must stay well below the cut-off.
        let least = seen.iter().filter(|it| has_ended(it.verdict)).map(|it| it.usage.memory).min();
        quick.time = real.time.min(2 * quick.time);
        quick.memory = real.memory.min(MEMORY_CUT_OFF.max(3 * least.unwrap_or(0)));
    }
    let mut run = |limits: Limits, probe: &Probe| {
        let trial = hunt.unjudged(limits, probe)?;
        seen.push(Seen::new(probe, &trial));
        anyhow::Ok(trial)
    };

    let (mut probe, cut_off) = (first.probe.clone(), program.allowance(quick));
    let is_complete = shrink(model, &first.probe, budget, |smaller| {
        let trial = run(quick, smaller)?;
        let usage = trial.run.usage;
        // From here on it only has to grow.
        let is_near = has_ended(trial.verdict)
            && smaller.is_short()
            && (2 * usage.cpu > cut_off.time || 2 * usage.memory > cut_off.memory);
        if trial.verdict != verdict && !is_near {
            return Ok(Try::Passes);
        }
        probe = smaller.clone();
        Ok(if is_near { Try::Enough } else { Try::Fails })
    })?;

    let (mut smaller, mut steps) = (None, 0);
    let deadline = spent() + 4 * program.allowance(real).time;
    while probe.input != first.probe.input && spent() < deadline {
        let trial = run(real, &probe)?;
        if !has_ended(trial.verdict) {
            let failure = Failure { expected: Expected::of_valid_input(None), probe, trial };
            smaller = Some(failure).filter(|it| it.verdict() == verdict);
            break;
        }
        steps += 1;
        probe = model.larger(&probe)?.unwrap_or(first.probe.clone());
    }
    let failure = smaller.as_ref().unwrap_or(first);
    let (cause, is_gradual) = (what_each_took(seen, failure), steps > 0 || smaller.is_none());
    Ok(Narrowed { smaller, is_complete, cause, is_gradual })
}

/// The runs on the largest inputs below the failing one. They are evidence, and no law is drawn.
fn what_each_took(mut seen: Vec<Seen>, failure: &Failure) -> Option<String> {
    let failing = Seen::new(&failure.probe, &failure.trial);
    let (verdict, is_time) = (failing.verdict, failing.verdict == Verdict::TLE);
    if is_time && failure.probe.is_short() && failing.largest_number <= 10 {
        let advice = "Look for a loop that never ends.";
        return Some(format!("It runs out of time on the input below, small as it is. {advice}"));
    }
    let size = |it: &Seen| (it.bytes, it.largest_number);
    seen.retain(|it| has_ended(it.verdict) && size(it) < size(&failing));
    seen.sort_by_key(size);
    seen.dedup_by(|a, b| a.label == b.label);
    let row = |it: &Seen| match is_time {
        true => format!("{:>9} ms   {}\n", it.usage.cpu.as_millis(), it.label),
        false => format!("{:>9.0} MB   {}\n", megabytes(it.usage.memory), it.label),
    };
    let rows: String = seen[seen.len().saturating_sub(ROWS)..].iter().map(row).collect();
    let (what, verdict) = (if is_time { "CPU time" } else { "memory" }, format!("{verdict:?}"));
    let heading = format!("Its {what} on smaller inputs, and on the one below:");
    (!rows.is_empty()).then(|| format!("{heading}\n{rows}{verdict:>12}   {}", failing.label))
}
