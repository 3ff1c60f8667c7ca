//! TLE and MLE: a smaller input that passes the limit, and what the inputs below it took.
//!
//! Each try at the real limit would cost all of it. So the input is shrunk under a low cut-off, and
//! then grown again under the real limit, until that is passed.

use super::hunt::{CUT_OFF, Failure, Hunt, Seen, with_time};
use super::model::Sample;
use super::narrow::Narrowed;
use super::shrink::{Try, shrink};
use anyhow::Result;
use judge_core::cases::Expected;
use judge_core::program::{MB, megabytes};
use judge_core::verdict::{Judge, Verdict};
use judge_core::{rule::Rule, settings::Compare};
use std::time::Instant;

const MEMORY_CUT_OFF: u64 = 32 * MB;
const ROWS: usize = 4;

pub fn narrow(hunt: &Hunt, first: &Failure, deadline: Instant) -> Result<Narrowed> {
    let (verdict, program, model) = (first.verdict(), &hunt.subject.program, hunt.model);
    if verdict == Verdict::TLE && first.trial.judgement.usage.cpu < hunt.judge.limits.time / 10 {
        // It waits, which its verdict says, and each try would take seconds by the clock.
        return Ok(Narrowed::default());
    }
    // No answers are asked for, since a brute force may be slower still.
    let real = Judge { rule: Rule::Text(Compare::Exact), ..hunt.judge.clone() };
    let mut seen = hunt.seen.clone();
    // What it takes just to start must stay well below the cut-off.
    let usages = seen.iter().filter(|it| it.has_ended()).map(|it| it.usage);
    let least = usages.min_by_key(|usage| usage.cpu).unwrap_or_default();
    let mut quick = with_time(&real, CUT_OFF.max(3 * least.cpu));
    if verdict == Verdict::MLE {
        quick.limits.time = real.limits.time.min(2 * quick.limits.time);
        quick.limits.memory = real.limits.memory.min(MEMORY_CUT_OFF.max(3 * least.memory));
    }
    let mut run = |judge: &Judge, sample: &Sample| {
        let trial = judge.input(program, sample.input.as_bytes(), &Expected::answer(""), None)?;
        seen.push(Seen::new(sample, &trial.judgement));
        anyhow::Ok((seen[seen.len() - 1].has_ended(), trial))
    };

    let (mut sample, cut_off) = (first.sample.clone(), program.allowance(quick.limits));
    let is_complete = shrink(model, &first.sample, deadline, |smaller| {
        let (has_ended, trial) = run(&quick, smaller)?;
        let usage = trial.judgement.usage;
        // From here on it only has to grow.
        let is_near = has_ended
            && smaller.is_short()
            && (2 * usage.cpu > cut_off.time || 2 * usage.memory > cut_off.memory);
        if trial.judgement.verdict != verdict && !is_near {
            return Ok(Try::Passes);
        }
        sample = smaller.clone();
        Ok(if is_near { Try::Enough } else { Try::Fails })
    })?;

    let (mut smaller, mut steps) = (None, 0);
    let deadline = Instant::now() + 4 * program.allowance(real.limits).time;
    while sample.input != first.sample.input && Instant::now() < deadline {
        let (has_ended, trial) = run(&real, &sample)?;
        if !has_ended {
            let failure = Failure { expected: Expected::answer(""), sample, trial };
            smaller = Some(failure).filter(|it| it.verdict() == verdict);
            break;
        }
        steps += 1;
        sample = model.larger(&sample)?.unwrap_or(first.sample.clone());
    }
    let failure = smaller.as_ref().unwrap_or(first);
    let (cause, is_gradual) = (what_each_took(seen, failure), steps > 0 || smaller.is_none());
    Ok(Narrowed { smaller, is_complete, cause, is_gradual })
}

/// The runs on the largest inputs below the failing one. They are evidence, and no law is drawn.
fn what_each_took(mut seen: Vec<Seen>, failure: &Failure) -> Option<String> {
    let failing = Seen::new(&failure.sample, &failure.trial.judgement);
    let (verdict, is_time) = (failing.verdict, failing.verdict == Verdict::TLE);
    if is_time && failure.sample.is_short() && failing.largest_number <= 10 {
        let advice = "Look for a loop that never ends.";
        return Some(format!("It runs out of time on the input below, small as it is. {advice}"));
    }
    let size = |it: &Seen| (it.bytes, it.largest_number);
    seen.retain(|it| it.has_ended() && size(it) < size(&failing));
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
