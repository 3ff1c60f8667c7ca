//! Running a program on the inputs of an inquiry, and remembering how each run went.

use super::model::{Model, Probe};
use crate::subject::Subject;
use anyhow::{Context, Result, ensure};
use judge_core::{Judge, Limits, Trial, Verdict, cases::Expected, run::Usage, text::one_line};
use std::time::Duration;

/// A case with more bytes than this is reported as it stands, since each experiment on it would
/// take as long as judging it did.
pub(crate) const LARGE: usize = 4 << 20;

pub(crate) struct Failure {
    pub probe: Probe,
    pub expected: Expected,
    pub trial: Trial,
}

impl Failure {
    pub(crate) fn is_large(&self) -> bool {
        self.probe.input.len() + self.expected.answer_or_empty().len() > LARGE
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.trial.verdict
    }
}

/// What is remembered of a run.
#[derive(Clone)]
pub(crate) struct Seen {
    /// The input, as a row of a table shows it.
    pub label: String,
    pub bytes: usize,
    pub largest_number: u128,
    pub verdict: Verdict,
    pub usage: Usage,
}

impl Seen {
    pub(crate) fn new(probe: &Probe, trial: &Trial) -> Seen {
        let (input, bytes) = (&probe.input, probe.input.len());
        let label = match &probe.origin {
            _ if probe.is_short() => Vec::from_iter(input.lines().map(one_line)).join(" / "),
            Some(origin) => format!("{bytes} bytes, from {origin}"),
            None => format!("{bytes} bytes"),
        };
        let largest_number = if bytes > LARGE { u128::MAX } else { largest_number(input) };
        Seen { label, bytes, largest_number, verdict: trial.verdict, usage: trial.run.usage }
    }
}

pub(crate) struct Hunt<'a> {
    pub model: &'a Model,
    pub judge: &'a Judge,
    pub subject: &'a Subject,
    pub seen: Vec<Seen>,
}

/// The largest integer in a text, without its sign.
pub(super) fn largest_number(input: &str) -> u128 {
    let numbers = input.split_whitespace().filter_map(|token| token.parse::<i128>().ok());
    numbers.map(i128::unsigned_abs).max().unwrap_or(0)
}

/// Whether the program ended well, whatever it printed.
pub(super) fn has_ended(verdict: Verdict) -> bool {
    verdict == Verdict::AC || verdict.is_wrong_output()
}

impl<'a> Hunt<'a> {
    pub(crate) fn new(model: &'a Model, judge: &'a Judge, subject: &'a Subject) -> Hunt<'a> {
        Hunt { model, judge, subject, seen: Vec::new() }
    }

    /// Whether it ran out of time by waiting. Its verdict says that, and each try would take seconds.
    pub(crate) fn has_waited(&self, Failure { trial, .. }: &Failure) -> bool {
        trial.verdict == Verdict::TLE && trial.run.usage.cpu < self.judge.limits.time / 10
    }

    /// See [`Subject::cut_off`].
    pub(crate) fn cut_off(&self) -> Duration {
        self.subject.cut_off(
            self.seen.iter().filter(|it| has_ended(it.verdict)).map(|it| it.usage.cpu).min(),
        )
    }

    /// A run whose output is not judged, as a brute force may be slower than the program.
    pub(crate) fn unjudged(&self, limits: Limits, probe: &Probe) -> Result<Trial> {
        self.judge.under(limits).unchecked(&self.subject.program, probe.input.as_bytes())
    }

    /// Judges a run by the model's answer, with no more than `time` of CPU time.
    pub(crate) fn failure_on(&mut self, probe: Probe, time: Duration) -> Result<Option<Failure>> {
        let (input, expected) =
            (probe.input.as_bytes(), Expected::of_valid_input(self.model.answer(&probe)?));
        let judge = self.judge.cut_off_at(time);
        let trial = judge.input(&self.subject.program, input, &expected);
        let is_in_doubt =
            self.seen.is_empty() || !trial.as_ref().is_ok_and(|it| it.verdict == Verdict::AC);
        if is_in_doubt && !self.model.has_answers() && judge.checker.is_some() {
            let output = self.unjudged(judge.limits, &probe)?.run.stdout;
            ensure!(
                !judge.needs_the_answer(input, &output)?,
                "this checker needs a reference, as its reply depends on the ANSWER file"
            );
        }
        let trial = trial.with_context(|| format!("on {}", probe.describe()))?;
        // A run that was cut off shows nothing of its input.
        if trial.verdict != Verdict::TLE || time >= self.judge.limits.time {
            self.seen.push(Seen::new(&probe, &trial));
        }
        Ok(Some(Failure { probe, expected, trial }).filter(|it| it.verdict() != Verdict::AC))
    }

    /// The verdict of a second run, unless it is the same.
    pub(crate) fn other_verdict(&self, failure: &Failure) -> Result<Option<Verdict>> {
        let input = failure.probe.input.as_bytes();
        let again = self.judge.input(&self.subject.program, input, &failure.expected)?;
        Ok(Some(again.verdict).filter(|&again| again != failure.verdict()))
    }
}
