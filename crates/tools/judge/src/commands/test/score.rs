//! Running one program on a suite's cases.

use super::plan::Plan;
use super::suite::{Entry, Readiness, Suite, Unjudged};
use crate::explain::{self, KnownMistakes};
use crate::failed_case::FailedCase;
use crate::subject::Subject;
use anyhow::Result;
use judge_core::cases::{Case, Kind};
use judge_core::{Limits, Trial, Verdict, megabytes, unchecked};
use std::time::Duration;

/// Once a program's time-outs have taken this long, its other cases get only its cut-off.
const TIME_FOR_TIME_OUTS: Duration = Duration::from_secs(2);

/// How one program did on a suite.
pub(super) struct Score<'a> {
    pub suite: &'a Suite,
    pub entry: &'a Entry,
    /// One for each case that was judged, or a lone CE.
    pub results: Vec<CaseResult<'a>>,
    pub skipped: Vec<(&'a Case, Skip)>,
    /// The cases whose output nothing could judge.
    pub unchecked: Vec<Unjudged>,
    pub known_mistakes: KnownMistakes,
}

pub(super) struct CaseResult<'a> {
    /// `None` for a CE.
    pub case: Option<&'a Case>,
    /// It is [`Trial::brief`].
    pub trial: Trial,
}

/// Why a case has no verdict.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Skip {
    FailFast,
    CutOff,
}

impl Skip {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Skip::FailFast => "an earlier case failed",
            Skip::CutOff => "it was cut off early, after other cases had timed out",
        }
    }
}

impl<'a> Score<'a> {
    pub(super) fn new(suite: &'a Suite, entry: &'a Entry) -> Score<'a> {
        let known_mistakes = KnownMistakes::default();
        Score {
            suite,
            entry,
            results: Vec::new(),
            skipped: Vec::new(),
            unchecked: Vec::new(),
            known_mistakes,
        }
    }

    pub(super) fn count_passed(&self) -> usize {
        self.results.iter().filter(|result| result.trial.passed()).count()
    }

    /// Whether there were cases, and every one was judged and passed.
    pub(super) fn passed(&self) -> bool {
        !self.suite.cases.is_empty() && self.count_passed() == self.suite.cases.len()
    }

    /// Judges each case, and calls `show` on each trial. Returns the failure that will tell most.
    pub(super) fn fill(
        &mut self,
        plan: &Plan,
        show: impl Fn(Option<&Case>, &Trial) -> Result<()>,
    ) -> Result<Option<FailedCase<'a>>> {
        let subject = match &self.entry.readiness {
            Readiness::Ready(subject) => subject,
            Readiness::Rejected(trial) => {
                show(None, trial)?;
                self.results.push(CaseResult { case: None, trial: trial.brief() });
                return Ok(None);
            }
            Readiness::Unfit(_) | Readiness::Unsupported(_) => return Ok(None),
        };
        let judge = &self.suite.judge;
        let mut pace = Pace { subject, limits: judge.limits, lost: Duration::ZERO, fastest: None };
        let mut most_telling: Option<FailedCase> = None;
        for case in &self.suite.cases {
            if plan.fails_fast && most_telling.is_some() {
                self.skipped.push((case, Skip::FailFast));
                continue;
            }
            let cut_off = if plan.is_verbose { None } else { pace.cut_off() };
            let judge = judge.cut_off_at(cut_off.unwrap_or(Duration::MAX));
            let trial = match judge.case(&subject.program, case) {
                Ok(trial) => trial,
                Err(error) => {
                    let Some(reason) = unchecked(&error) else { return Err(error) };
                    self.unchecked.push(Unjudged::case(self.suite.name(), &case.name, reason));
                    continue;
                }
            };
            if cut_off.is_some() && trial.verdict == Verdict::TLE {
                self.skipped.push((case, Skip::CutOff));
                continue;
            }
            pace.record(&trial);
            show(Some(case), &trial)?;
            self.results.push(CaseResult { case: Some(case), trial: trial.brief() });
            if trial.passed() {
                continue;
            }
            let failed = FailedCase { case, trial };
            if most_telling.as_ref().is_none_or(|best| difficulty(&failed) < difficulty(best)) {
                most_telling = Some(failed);
            }
        }
        Ok(most_telling)
    }

    /// Each case that has a verdict, with its trial.
    pub(super) fn judged(&self) -> Vec<(&Case, &Trial)> {
        self.results.iter().filter_map(|result| Some((result.case?, &result.trial))).collect()
    }

    /// The verdicts other than AC, each once.
    pub(super) fn failing_verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        for CaseResult { trial, .. } in &self.results {
            if !trial.passed() && !verdicts.contains(&trial.verdict) {
                verdicts.push(trial.verdict);
            }
        }
        verdicts
    }

    pub(super) fn look_for_known_mistakes(&mut self) {
        let Readiness::Ready(subject) = &self.entry.readiness else { return };
        let Suite { problem, judge, .. } = self.suite;
        let cases: Vec<&Case> = self.results.iter().filter_map(|result| result.case).collect();
        let verdicts = self.failing_verdicts();
        self.known_mistakes =
            explain::known_mistakes(problem.as_ref(), judge, subject, &cases, &verdicts);
    }
}

/// Valid input is easier to reason about, then a program that ended, then a short input.
fn difficulty(FailedCase { case, trial }: &FailedCase) -> (bool, bool, u64) {
    (case.kind != Kind::Statement, trial.verdict.is_over_limit(), case.size())
}

/// Keeps a slow program from costing its whole limit on every case.
struct Pace<'a> {
    subject: &'a Subject,
    limits: Limits,
    /// What its time-outs have taken.
    lost: Duration,
    fastest: Option<Duration>,
}

impl Pace<'_> {
    /// The time for the next case, if that is less than the limit.
    fn cut_off(&self) -> Option<Duration> {
        // A small case must not be cut off by the mere start of an interpreter.
        let cut_off = self.subject.cut_off(None).max(self.subject.cut_off(self.fastest));
        if self.lost < TIME_FOR_TIME_OUTS || cut_off >= self.limits.time {
            return None;
        }
        Some(cut_off)
    }

    fn record(&mut self, trial: &Trial) {
        let cpu = trial.run.usage.cpu;
        if trial.verdict != Verdict::TLE {
            self.fastest = Some(cpu.min(self.fastest.unwrap_or(cpu)));
        } else if cpu < self.limits.time {
            // One that waits has cost far more than its limit.
            self.lost += self.limits.clock();
        } else {
            self.lost += self.subject.program.allowance(self.limits).time;
        }
    }
}

pub(super) fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub(super) fn cpu_ms(trial: &Trial) -> f64 {
    millis(trial.run.usage.cpu)
}

pub(super) fn memory_mb(trial: &Trial) -> f64 {
    megabytes(trial.run.usage.memory)
}
