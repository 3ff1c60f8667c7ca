//! Trying one program on new inputs, and remembering how each run went.

use crate::helpers::Helpers;
use crate::inputs::Input;
use crate::subject::Subject;
use anyhow::{Context, Result};
use judge_core::cases::Expected;
use judge_core::run::Usage;
use judge_core::text::one_line;
use judge_core::{Judge, Limits, Program, Trial, Verdict, tell};
use std::time::Duration;

/// A case with more bytes than this is reported as it stands, since each experiment on it would
/// take as long as judging it did.
pub(crate) const LARGE: usize = 4 << 20;

/// A counterexample: an input, and the trial that the program failed on it.
pub(crate) struct Failure {
    pub input: Input,
    pub expected: Expected,
    pub trial: Trial,
}

impl Failure {
    pub(crate) fn is_large(&self) -> bool {
        self.input.text.len() + self.expected.answer_or_empty().len() > LARGE
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.trial.verdict
    }

    /// Runs a program on the same input. After a crash or a time-out there may be no answer to go by.
    pub(super) fn rerun(&self, judge: &Judge, program: &Program) -> Result<Trial> {
        if self.expected.answer.is_none() && !self.verdict().is_wrong_output() {
            return judge.run(program, self.input.bytes(), &self.expected);
        }
        judge.input(program, self.input.bytes(), &self.expected)
    }
}

/// What is remembered of a run.
#[derive(Clone)]
pub(crate) struct Observation {
    /// The input, as a row of a table shows it.
    pub label: String,
    pub bytes: usize,
    /// For a [`LARGE`] input, which is not searched, it is the largest that there is.
    pub largest_number: u128,
    pub verdict: Verdict,
    pub usage: Usage,
}

impl Observation {
    pub(crate) fn new(input: &Input, trial: &Trial) -> Observation {
        let bytes = input.text.len();
        let label = if input.is_short() {
            let lines: Vec<String> = input.text.lines().map(one_line).collect();
            lines.join(" / ")
        } else if let Some(origin) = &input.origin {
            format!("{bytes} bytes, from {origin}")
        } else {
            format!("{bytes} bytes")
        };
        let largest_number = if bytes > LARGE { u128::MAX } else { largest_number(&input.text) };
        Observation { label, bytes, largest_number, verdict: trial.verdict, usage: trial.run.usage }
    }
}

/// The largest integer in a text, without its sign.
pub(super) fn largest_number(text: &str) -> u128 {
    let numbers = text.split_whitespace().filter_map(|token| token.parse::<i128>().ok());
    numbers.map(i128::unsigned_abs).max().unwrap_or(0)
}

pub(crate) struct Investigation<'a> {
    pub helpers: &'a Helpers,
    pub judge: &'a Judge,
    pub subject: &'a Subject,
    pub observations: Vec<Observation>,
    /// Whether to list every warning of the compiler, and to say why a search has given up.
    pub is_verbose: bool,
}

impl<'a> Investigation<'a> {
    pub(crate) fn new(
        helpers: &'a Helpers,
        judge: &'a Judge,
        subject: &'a Subject,
    ) -> Investigation<'a> {
        Investigation { helpers, judge, subject, observations: Vec::new(), is_verbose: false }
    }

    /// A search for a test feeds programs inputs that may not be valid, so its errors are common.
    pub(super) fn note_error(&self, search: &str, error: &anyhow::Error) {
        if self.is_verbose {
            tell!("note: {search} gave up: {error:#}");
        }
    }

    /// Whether it ran out of time by waiting. Its verdict says that, and each try would take seconds.
    pub(crate) fn has_waited(&self, failure: &Failure) -> bool {
        let cpu = failure.trial.run.usage.cpu;
        failure.verdict() == Verdict::TLE && cpu < self.judge.limits.time / 10
    }

    /// What the runs that ended well have used.
    pub(super) fn usages(&self) -> impl Iterator<Item = Usage> {
        let ended = self.observations.iter().filter(|run| run.verdict.has_ended_well());
        ended.map(|run| run.usage)
    }

    /// See [`Subject::cut_off`].
    pub(crate) fn cut_off(&self) -> Duration {
        self.subject.cut_off(self.usages().map(|usage| usage.cpu).min())
    }

    /// A run whose output is not judged, as a brute force may be slower than the program.
    pub(crate) fn run_unchecked(&self, limits: Limits, input: &Input) -> Result<Trial> {
        self.judge.under(limits).run(
            &self.subject.program,
            input.bytes(),
            &Expected::without_answer(),
        )
    }

    /// Judges a run by the reference's answer, and cuts it off at `time`.
    pub(crate) fn failure_on(&mut self, input: Input, time: Duration) -> Result<Option<Failure>> {
        let answer = match &self.helpers.reference {
            Some(reference) => Some(reference.answer(&input)?),
            None => None,
        };
        self.failure_against(input, Expected::of_valid_input(answer), time)
    }

    /// The same, where the reference has been asked already.
    pub(crate) fn failure_against(
        &mut self,
        input: Input,
        expected: Expected,
        time: Duration,
    ) -> Result<Option<Failure>> {
        let judge = self.judge.cut_off_at(time);
        let trial = judge.input(&self.subject.program, input.bytes(), &expected);
        let trial = trial.with_context(|| format!("on {}", input.describe()))?;
        // A run that was cut off shows nothing of its input.
        let was_cut_off = trial.verdict == Verdict::TLE && time < self.judge.limits.time;
        if !was_cut_off {
            self.observations.push(Observation::new(&input, &trial));
        }
        if trial.passed() {
            return Ok(None);
        }
        Ok(Some(Failure { input, expected, trial }))
    }

    /// The verdict of a second run on the same input.
    pub(crate) fn repeat(&self, failure: &Failure) -> Result<Verdict> {
        Ok(failure.rerun(self.judge, &self.subject.program)?.verdict)
    }
}
