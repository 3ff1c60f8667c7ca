//! Running one program on a suite's cases.

use super::args::Args;
use super::suite::{Build, Entry, Suite};
use crate::explain::{Known, with_time};
use crate::terminal::shown;
use anyhow::Result;
use judge_core::cases::{Case, Kind};
use judge_core::verdict::{Judgement, Trial, Verdict};
use judge_core::{program::megabytes, text::one_line};
use std::time::Duration;

/// Once a program's time-outs have taken this long, its other cases get only its cut-off.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(2);

/// How one program did on a suite.
pub struct Score<'a> {
    pub suite: &'a Suite<'a>,
    pub entry: &'a Entry<'a>,
    /// One for each case that was judged, or a lone CE.
    pub outcomes: Vec<Outcome<'a>>,
    /// The cases that were cut off, or that came after a failure under `--fail-fast`.
    pub skipped: Vec<&'a Case>,
    pub known_mistakes: Known,
}

pub struct Outcome<'a> {
    pub case: Option<&'a Case>,
    pub judgement: Judgement,
}

impl Outcome<'_> {
    pub fn passed(&self) -> bool {
        self.judgement.verdict == Verdict::AC
    }
}

impl<'a> Score<'a> {
    pub fn new(suite: &'a Suite, entry: &'a Entry) -> Score<'a> {
        let (outcomes, skipped, known_mistakes) = Default::default();
        Score { suite, entry, outcomes, skipped, known_mistakes }
    }

    pub fn passed(&self) -> bool {
        self.entry.subject().is_some() && self.outcomes.iter().all(Outcome::passed)
    }

    /// Judges each case, and calls `show` on each outcome. Returns the failure that will tell most.
    pub fn fill(
        &mut self,
        args: &Args,
        mut show: impl FnMut(&Score, &Outcome) -> Result<()>,
    ) -> Result<Option<(&'a Case, Trial)>> {
        let mut add = |score: &mut Score<'a>, outcome: Outcome<'a>| {
            show(score, &outcome).map(|()| score.outcomes.push(outcome))
        };
        let subject = match &self.entry.build {
            Build::Ready(subject) => subject,
            Build::Rejected(report) => {
                return add(
                    self,
                    Outcome { case: None, judgement: Judgement::compile_error(report) },
                )
                .map(|()| None);
            }
            Build::Unfit(_) | Build::Unsupported(_) => return Ok(None),
        };
        let judge = &self.suite.judge;
        let (mut lost, mut least, mut telling) = (Duration::ZERO, None, None);
        for case in &self.suite.cases {
            if args.fail_fast && telling.is_some() {
                self.skipped.push(case);
                continue;
            }
            // A small case must not be cut off by the mere start of an interpreter.
            let cut_off = subject.cut_off(None).max(subject.cut_off(least));
            let is_hasty =
                lost >= TIME_FOR_TIME_OUTS && !args.verbose && judge.limits.time > cut_off;
            let time = if is_hasty { cut_off } else { Duration::MAX };
            let trial = with_time(judge, time).case(&subject.program, case)?;
            let Judgement { verdict, usage, .. } = trial.judgement;
            match verdict {
                Verdict::TLE if is_hasty => {
                    self.skipped.push(case);
                    continue;
                }
                // One that waits has cost far more than its limit.
                Verdict::TLE if usage.cpu < judge.limits.time => lost += judge.limits.clock(),
                Verdict::TLE => lost += subject.program.allowance(judge.limits).time,
                _ => least = Some(usage.cpu.min(least.unwrap_or(Duration::MAX))),
            }
            add(self, Outcome { case: Some(case), judgement: trial.judgement.clone() })?;
            if verdict != Verdict::AC {
                // Valid input is easier to reason about, then a program that ended, then a short input.
                let is_stopped = matches!(verdict, Verdict::TLE | Verdict::MLE);
                let rank = (case.kind != Kind::Statement, is_stopped, case.input.metadata()?.len());
                if telling.as_ref().is_none_or(|(best, _)| rank < *best) {
                    telling = Some((rank, (case, trial)));
                }
            }
        }
        Ok(telling.map(|(_, failure)| failure))
    }
}

pub fn label(suite: &Suite, case: &Case) -> String {
    let problem = suite.problem.map(|problem| format!("{}/", problem.name));
    one_line(&(problem.unwrap_or_default() + &case.name))
}

pub fn file_of(score: &Score) -> String {
    score.entry.source.map(shown).unwrap_or_default()
}

pub fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub fn cpu_ms(judgement: &Judgement) -> f64 {
    millis(judgement.usage.cpu)
}

pub fn memory_mb(judgement: &Judgement) -> f64 {
    megabytes(judgement.usage.memory)
}
