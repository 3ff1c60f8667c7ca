//! Running a program on the inputs of an inquiry, and remembering how each run went.

use super::model::{Model, Sample};
use crate::subject::Subject;
use anyhow::{Context, Result};
use judge_core::cases::Expected;
use judge_core::program::Limits;
use judge_core::rule::Rule;
use judge_core::run::Usage;
use judge_core::text::one_line;
use judge_core::verdict::{Judge, Judgement, Trial, Verdict};
use std::time::{Duration, Instant};

/// A time that a program which is not stuck hardly needs for a small input.
pub const CUT_OFF: Duration = Duration::from_millis(100);

pub struct Failure {
    pub sample: Sample,
    pub expected: Expected,
    pub trial: Trial,
}

impl Failure {
    pub fn verdict(&self) -> Verdict {
        self.trial.judgement.verdict
    }
}

/// What is remembered of a run.
#[derive(Clone)]
pub struct Seen {
    /// The input, as a row of a table shows it.
    pub label: String,
    pub bytes: usize,
    pub largest_number: u128,
    pub verdict: Verdict,
    pub usage: Usage,
}

impl Seen {
    pub fn new(sample: &Sample, &Judgement { verdict, usage, .. }: &Judgement) -> Seen {
        let (input, bytes) = (&sample.input, sample.input.len());
        let label = match &sample.origin {
            _ if sample.is_short() => Vec::from_iter(input.lines().map(one_line)).join(" / "),
            Some(origin) => format!("{bytes} bytes, from {origin}"),
            None => format!("{bytes} bytes"),
        };
        Seen { label, bytes, largest_number: largest_number(input), verdict, usage }
    }

    pub fn has_ended(&self) -> bool {
        self.verdict == Verdict::AC || self.verdict.is_wrong_output()
    }
}

pub struct Hunt<'a> {
    pub model: &'a Model,
    pub judge: &'a Judge,
    pub subject: &'a Subject<'a>,
    pub seen: Vec<Seen>,
}

/// The largest integer in a text, without its sign.
pub fn largest_number(input: &str) -> u128 {
    let numbers = input.split_whitespace().filter_map(|token| token.parse::<i128>().ok());
    numbers.map(i128::unsigned_abs).max().unwrap_or(0)
}

/// The same judge, with no more than this much CPU time.
pub fn with_time(judge: &Judge, time: Duration) -> Judge {
    Judge { limits: Limits { time: time.min(judge.limits.time), ..judge.limits }, ..judge.clone() }
}

impl<'a> Hunt<'a> {
    pub fn new(model: &'a Model, judge: &'a Judge, subject: &'a Subject<'a>) -> Hunt<'a> {
        Hunt { model, judge, subject, seen: Vec::new() }
    }

    pub fn has_checker(&self) -> bool {
        matches!(self.judge.rule, Rule::Checker { .. })
    }

    /// Judges a run by the model's answer. One that lasts past `deadline` counts as TLE.
    pub fn failure_on(
        &mut self,
        sample: Sample,
        deadline: Option<Instant>,
    ) -> Result<Option<Failure>> {
        let expected = Expected::answer(self.model.answer(&sample)?);
        let time = deadline.map(|deadline| deadline - Instant::now());
        let trial =
            self.judge.input(&self.subject.program, sample.input.as_bytes(), &expected, time);
        let trial = trial.with_context(|| {
            let no_answer = ", with an empty ANSWER for want of a reference";
            format!(
                "on {}{}",
                sample.describe(),
                if self.model.has_answers() { "" } else { no_answer }
            )
        })?;
        if deadline.is_none_or(|deadline| Instant::now() < deadline) {
            self.seen.push(Seen::new(&sample, &trial.judgement));
        }
        Ok(Some(Failure { sample, expected, trial }).filter(|it| it.verdict() != Verdict::AC))
    }

    /// The verdict of a second run, unless it is the same.
    pub fn other_verdict(&self, failure: &Failure) -> Result<Option<Verdict>> {
        let input = failure.sample.input.as_bytes();
        let again = self.judge.input(&self.subject.program, input, &failure.expected, None)?;
        Ok(Some(again.judgement.verdict).filter(|&again| again != failure.verdict()))
    }
}
