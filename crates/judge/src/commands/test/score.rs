//! Running one program on a suite's cases.

use super::plan::Plan;
use super::suite::{Readiness, Suite};
use crate::{explain::Known, subject::Entrant};
use anyhow::Result;
use judge_core::cases::{Case, Kind};
use judge_core::{Trial, Verdict, megabytes, text::shown};
use std::time::Duration;

/// Once a program's time-outs have taken this long, its other cases get only its cut-off.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(2);

/// How one program did on a suite.
pub(super) struct Score<'a> {
    pub suite: &'a Suite,
    pub entrant: &'a Entrant,
    pub readiness: &'a Readiness,
    /// A brief one for each case that was judged, or a lone CE.
    pub trials: Vec<(Option<&'a Case>, Trial)>,
    /// The cases that were cut off, or that came after a failure under `--fail-fast`.
    pub skipped: Vec<&'a Case>,
    pub known_mistakes: Known,
}

impl<'a> Score<'a> {
    pub(super) fn new(
        suite: &'a Suite,
        entrant: &'a Entrant,
        readiness: &'a Readiness,
    ) -> Score<'a> {
        let (trials, skipped, known_mistakes) = Default::default();
        Score { suite, entrant, readiness, trials, skipped, known_mistakes }
    }

    pub(super) fn count_passed(&self) -> usize {
        self.trials.iter().filter(|(_, trial)| trial.passed()).count()
    }

    /// Whether every case was judged, and passed.
    pub(super) fn passed(&self) -> bool {
        self.count_passed() == self.suite.cases.len().max(1)
    }

    /// The file that the user has named, or nothing.
    pub(super) fn file(&self) -> String {
        self.entrant.file().map(shown).unwrap_or_default()
    }

    /// Judges each case, and calls `show` on each trial. Returns the failure that will tell most.
    pub(super) fn fill(
        &mut self,
        plan: &Plan,
        show: impl Fn(&Score, Option<&Case>, &Trial) -> Result<()>,
    ) -> Result<Option<(&'a Case, Trial)>> {
        let add = |score: &mut Score<'a>, case, trial: &Trial| {
            show(score, case, trial).map(|()| score.trials.push((case, trial.brief())))
        };
        let subject = match self.readiness {
            Readiness::Ready(subject) => subject,
            Readiness::Rejected(trial) => return add(self, None, trial).map(|()| None),
            Readiness::Unfit(_) | Readiness::Unsupported(_) => return Ok(None),
        };
        let judge = &self.suite.judge;
        let (mut lost, mut least, mut telling) = (Duration::ZERO, None, None);
        for case in &self.suite.cases {
            if plan.fails_fast && telling.is_some() {
                self.skipped.push(case);
                continue;
            }
            // A small case must not be cut off by the mere start of an interpreter.
            let cut_off = subject.cut_off(None).max(subject.cut_off(least));
            let is_hasty =
                lost >= TIME_FOR_TIME_OUTS && !plan.is_verbose && judge.limits.time > cut_off;
            let time = if is_hasty { cut_off } else { Duration::MAX };
            let trial = judge.cut_off_at(time).case(&subject.program, case)?;
            match (trial.verdict, trial.run.usage.cpu) {
                (Verdict::TLE, _) if is_hasty => {
                    self.skipped.push(case);
                    continue;
                }
                // One that waits has cost far more than its limit.
                (Verdict::TLE, cpu) if cpu < judge.limits.time => lost += judge.limits.clock(),
                (Verdict::TLE, _) => lost += subject.program.allowance(judge.limits).time,
                (_, cpu) => least = Some(cpu.min(least.unwrap_or(Duration::MAX))),
            }
            add(self, Some(case), &trial)?;
            // Valid input is easier to reason about, then a program that ended, then a short input.
            let is_stopped = matches!(trial.verdict, Verdict::TLE | Verdict::MLE);
            let rank = (case.kind != Kind::Statement, is_stopped, case.input.metadata()?.len());
            if !trial.passed() && telling.as_ref().is_none_or(|(best, _)| rank < *best) {
                telling = Some((rank, (case, trial)));
            }
        }
        Ok(telling.map(|(_, failure)| failure))
    }
}

pub(super) fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// Its CPU time in milliseconds, and its memory in megabytes.
pub(super) fn usage(trial: &Trial) -> [f64; 2] {
    [millis(trial.run.usage.cpu), megabytes(trial.run.usage.memory)]
}
