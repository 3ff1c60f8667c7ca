//! TLE and MLE: whether a program is stuck, or takes more and more as its input grows.
//!
//! Each try at the real limit would cost all of it. So the input is shrunk under a low cut-off, and
//! then grown again under the real limit, until that is passed.

use super::hunt::{Seen, largest_number, with_time};
use super::shrink::{Try, shrink};
use super::{CUT_OFF, Failure, Hunt, Narrowed, Sample};
use anyhow::Result;
use judge_core::cases::Expected;
use judge_core::program::{Limits, MB, megabytes};
use judge_core::rule::Rule;
use judge_core::run::Usage;
use judge_core::settings::Compare;
use judge_core::text::{indented, one_line};
use judge_core::verdict::{Judge, Verdict};
use std::time::Instant;

const MEMORY_CUT_OFF: u64 = 32 * MB;

/// An input up to this size is shown in a row of the table.
const ROW_BYTES: usize = 60;
const ROWS: usize = 5;

/// What the program ran out of.
#[derive(Clone, Copy, PartialEq)]
enum Resource {
    Time,
    Memory,
}

impl Resource {
    /// In milliseconds or megabytes.
    fn used(self, usage: Usage) -> f64 {
        match self {
            Resource::Time => usage.cpu.as_secs_f64() * 1000.0,
            Resource::Memory => megabytes(usage.memory),
        }
    }

    fn allowed(self, limits: Limits) -> f64 {
        self.used(Usage { cpu: limits.time, memory: limits.memory })
    }

    fn shown(self, amount: f64) -> String {
        format!("{:.0} {}", amount.ceil(), if self == Resource::Time { "ms" } else { "MB" })
    }
}

fn has_ended(verdict: Verdict) -> bool {
    verdict == Verdict::AC || verdict.is_wrong_output()
}

pub(super) fn narrow(hunt: &Hunt, first: &Failure, deadline: Instant) -> Result<Narrowed> {
    let (verdict, program, model) = (first.verdict(), &hunt.subject.program, hunt.model);
    let resource = if verdict == Verdict::TLE { Resource::Time } else { Resource::Memory };
    let allowed = |judge: &Judge| resource.allowed(program.allowance(judge.limits));
    if resource.used(first.trial.judgement.usage) < allowed(hunt.judge) / 10.0 {
        // It waits, which its verdict says, and each try would take seconds by the clock.
        return Ok(Narrowed::default());
    }
    // No answers are asked for, since a brute force may be slower still.
    let real = Judge { rule: Rule::Text(Compare::Exact), ..hunt.judge.clone() };
    let run = |judge: &Judge, sample: &Sample| {
        judge.input(program, sample.input.as_bytes(), &Expected::answer(""), None)
    };
    // What it takes just to start must stay well below the cut-off.
    let ended: Vec<&Seen> = hunt.seen.iter().filter(|seen| has_ended(seen.verdict)).collect();
    let least =
        ended.iter().map(|seen| seen.usage).min_by_key(|usage| usage.cpu).unwrap_or_default();
    let mut quick = with_time(&real, CUT_OFF.max(3 * least.cpu));
    if resource == Resource::Memory {
        quick.limits.time = real.limits.time.min(2 * quick.limits.time);
        quick.limits.memory = real.limits.memory.min(MEMORY_CUT_OFF.max(3 * least.memory));
    }
    let noticeable = (allowed(&quick) / 3.0).max(2.0 * resource.used(least));

    let (mut sample, mut most_by_simpler) = (first.sample.clone(), None::<f64>);
    let is_complete = shrink(model, &first.sample, deadline, |smaller| {
        let judgement = run(&quick, smaller)?.judgement;
        let used = has_ended(judgement.verdict).then(|| resource.used(judgement.usage));
        let is_on_the_way = used.is_some_and(|used| used > noticeable) && label(smaller).is_some();
        if judgement.verdict != verdict && !is_on_the_way {
            most_by_simpler = most_by_simpler.into_iter().chain(used).reduce(f64::max);
            return Ok(Try::Passes);
        }
        sample = smaller.clone();
        Ok(if is_on_the_way { Try::Enough } else { Try::Fails })
    })?;

    let (mut steps, mut smaller, simplest) = (Vec::new(), None, sample.input.clone());
    let deadline = Instant::now() + 4 * program.allowance(real.limits).time;
    while sample.input != first.sample.input && Instant::now() < deadline {
        let trial = run(&real, &sample)?;
        if trial.judgement.verdict == verdict {
            smaller = Some(Failure { expected: Expected::answer(""), sample, trial });
            break;
        } else if !has_ended(trial.judgement.verdict) {
            break;
        }
        steps.push((resource.used(trial.judgement.usage), label(&sample)));
        sample = model.larger(&sample)?.unwrap_or(first.sample.clone());
    }

    let failure = smaller.as_ref().unwrap_or(first);
    let is_simplest = is_complete && model.built_in.is_some() && failure.sample.input == simplest;
    let observed = Observed { resource, failing: &failure.sample, ended: &ended, noticeable };
    let stuck = observed.stuck(is_simplest, most_by_simpler).filter(|_| steps.is_empty());
    let is_gradual = stuck.is_none();
    let cause = stuck.or_else(|| observed.growth(&steps)).or_else(|| observed.among_the_others());
    Ok(Narrowed { smaller, is_complete, cause, is_gradual })
}

/// A short input itself, or else the size that a generator was asked for.
fn label(sample: &Sample) -> Option<String> {
    let lines: Vec<_> = sample.input.lines().map(one_line).collect();
    let size = sample.origin.as_ref().map(|_| format!("size {}", sample.size));
    (sample.input.len() <= ROW_BYTES).then(|| lines.join(" / ")).or(size)
}

struct Observed<'a> {
    resource: Resource,
    failing: &'a Sample,
    /// The earlier runs in which the program ended.
    ended: &'a [&'a Seen],
    /// A run that takes less than this takes hardly more than starting does.
    noticeable: f64,
}

impl Observed<'_> {
    /// The limit is passed at a jump, on an input that gives no reason for it.
    fn stuck(&self, is_simplest: bool, most_by_simpler: Option<f64>) -> Option<String> {
        let Observed { resource, failing, ended, noticeable } = *self;
        let (bytes, largest) = (failing.input.len(), largest_number(&failing.input));
        let larger = ended.iter().filter(|it| it.bytes >= bytes && it.largest_number >= largest);
        let by_larger = larger.map(|it| resource.used(it.usage)).find(|&used| used < noticeable);
        let is_tiny = is_simplest || (bytes <= ROW_BYTES && largest <= 10);
        let contrast =
            match (most_by_simpler.filter(|&used| is_simplest && used < noticeable), by_larger) {
                (Some(used), _) => {
                    format!(", though each simpler one takes at most {}", resource.shown(used))
                }
                (_, Some(used)) => {
                    format!(
                        ", though one that is no shorter, with numbers no smaller, takes {}",
                        resource.shown(used)
                    )
                }
                // A large array would take the memory on any input.
                _ if is_tiny && most_by_simpler.is_none() && resource == Resource::Time => {
                    ", small as it is".into()
                }
                _ => return None,
            };
        Some(match resource {
            Resource::Time => format!(
                "It runs out of time on the input below{contrast}.\n\
                 That is how a loop that never ends behaves, and not a slow method."
            ),
            Resource::Memory => format!(
                "It runs out of memory on the input below{contrast}.\n\
                 That is how a loop or a recursion that never ends behaves."
            ),
        })
    }

    /// The runs that led up to the limit, if the last took more than the first.
    fn growth(&self, steps: &[(f64, Option<String>)]) -> Option<String> {
        let steps = &steps[steps.len().saturating_sub(ROWS)..];
        if steps.first()?.0 > steps.last()?.0 {
            return None;
        }
        let (heading, verdict) = match self.resource {
            Resource::Time => {
                ("The time grows with the input, as it does with a method that is too slow:", "TLE")
            }
            Resource::Memory => ("The memory grows with the input:", "MLE"),
        };
        let row = |(used, input): &(f64, Option<String>)| {
            format!(
                "{:>8}   {}\n",
                self.resource.shown(*used),
                input.as_deref().unwrap_or("a smaller input")
            )
        };
        let last = format!(
            "{verdict:>8}   {}",
            label(self.failing).as_deref().unwrap_or("the input below")
        );
        Some(format!(
            "{heading}\n{}",
            indented(&(steps.iter().map(row).collect::<String>() + &last))
        ))
    }

    /// How the input compares with the one that took most among those on which the program ended.
    fn among_the_others(&self) -> Option<String> {
        let used = |seen: &Seen| self.resource.used(seen.usage);
        let most = self.ended.iter().max_by(|a, b| used(a).total_cmp(&used(b)))?;
        Some(format!(
            "Where it ended, it took at most {}, on an input of {} bytes with numbers up to {}.\n\
             The input below has {} bytes, with numbers up to {}.",
            self.resource.shown(used(most)),
            most.bytes,
            most.largest_number,
            self.failing.input.len(),
            largest_number(&self.failing.input)
        ))
    }
}
