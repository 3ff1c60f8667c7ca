//! From a program and a case to a trial.

use crate::cases::{Case, Expected};
use crate::compare::{Comparison, Difference};
use crate::interactor::converse;
use crate::program::{Limits, MB, Program};
use crate::run::{Job, Run, Starter};
use crate::text::{as_clean_file, shown};
use crate::trial::{MOST_OUTPUT, Trial};
use crate::{checker, helper::Helper, problem::Problem, settings::Settings};
use anyhow::{Context, Result};
use std::time::Duration;

/// A problem's rule for a right output, its limits, and how to start a program. An error from it is
/// a fault of the set-up, and never of the program.
#[derive(Clone)]
pub struct Judge {
    /// The rule, unless there is a checker.
    pub comparison: Comparison,
    /// It is called as `checker INPUT OUTPUT ANSWER`.
    pub checker: Option<Helper>,
    /// It is called as `interactor INPUT OUTPUT [ANSWER]`, and a checker then judges its OUTPUT.
    pub interactor: Option<Helper>,
    /// Time and memory count only if `start` measures them.
    pub limits: Limits,
    start: Starter,
}

impl Judge {
    /// Builds the checker and the interactor, with the problem's dependencies if they need them.
    pub fn new(settings: &Settings, problem: Option<&Problem>, start: Starter) -> Result<Judge> {
        let checker = Helper::new("checker", settings.checker.as_deref(), problem, start)?;
        let interactor = Helper::new("interactor", settings.interactor.as_deref(), problem, start)?;
        Ok(Judge {
            comparison: settings.comparison,
            checker,
            interactor,
            limits: settings.limits(),
            start,
        })
    }

    /// Whether a program decides, so that an input may need no answer.
    pub fn has_arbiter(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// The same judge, under other limits.
    pub fn under(&self, limits: Limits) -> Judge {
        Judge { limits, ..self.clone() }
    }

    /// The same judge, with no more than this much CPU time.
    pub fn within(&self, time: Duration) -> Judge {
        self.under(Limits { time: time.min(self.limits.time), ..self.limits })
    }

    /// Judges `program` on a stored case.
    pub fn case(&self, program: &Program, case: &Case) -> Result<Trial> {
        let trial = self.input(program, &case.stdin()?, &case.expected()?);
        let trial = trial.with_context(|| format!("on {}", shown(&case.input)))?;
        if trial.passed() { Ok(trial) } else { case.ensure_text().map(|()| trial) }
    }

    /// Judges `program` on any input.
    pub fn input(&self, program: &Program, input: &[u8], expected: &Expected) -> Result<Trial> {
        self.check(self.run(program, input, Some(expected))?, input, expected)
    }

    /// Runs `program` on an input that has no answer. AC then says only that it ended well.
    pub fn unchecked(&self, program: &Program, input: &[u8]) -> Result<Trial> {
        self.run(program, input, None)
    }

    fn run(&self, program: &Program, input: &[u8], expected: Option<&Expected>) -> Result<Trial> {
        if let Some(interactor) = &self.interactor {
            let answer = expected.filter(|it| it.is_known).map(|it| as_clean_file(&it.stdout));
            return converse(interactor, (program, self.limits), input, answer.as_deref());
        }
        let bound = expected.map_or(MOST_OUTPUT, |it| 2 * it.stdout.len() as u64 + 16 * MB);
        let run = Job::new(program, self.limits)?.run(self.start, input, bound)?;
        Ok(Trial::by_ending(run, program, self.limits, expected.map_or(0, |it| it.status)))
    }

    /// Holds the output of a trial that ended well against the answer.
    pub fn check(&self, trial: Trial, input: &[u8], expected: &Expected) -> Result<Trial> {
        let difference = trial.passed().then(|| self.difference(&trial.run, input, expected));
        Ok(difference.transpose()?.flatten().into_iter().fold(trial, Trial::with))
    }

    /// What is wrong with a run's output, if anything.
    pub fn difference(
        &self,
        run: &Run,
        input: &[u8],
        expected: &Expected,
    ) -> Result<Option<Difference>> {
        let wrong = |detail| Difference { is_presentation: false, line: None, detail };
        let (answer, exact) = (&expected.stdout, Comparison::default());
        let in_stdout = match &self.checker {
            _ if expected.status != 0 && run.status == Some(0) => {
                Some(wrong("took an input that it should refuse with status 1".into()))
            }
            None if self.interactor.is_some() => None,
            None => self.comparison.difference(answer, &run.stdout),
            // A checker cannot read an input that is there to be refused.
            Some(_) if expected.status != 0 => exact.difference(answer, &run.stdout),
            Some(checker) => checker::consult(checker, [input, &run.stdout, answer])
                .with_context(|| format!("the checker {} failed", checker.name))?,
        };
        let in_stderr = || exact.difference(expected.stderr.as_ref()?, &run.stderr);
        Ok(in_stdout.or_else(|| Some(wrong(format!("on stderr, {}", in_stderr()?.detail)))))
    }

    /// Whether there is a checker whose reply to this output changes with its ANSWER file.
    pub fn needs_the_answer(&self, input: &[u8], output: &[u8]) -> Result<bool> {
        let Some(checker) = &self.checker else { return Ok(false) };
        let with = |answer| checker::reply(checker, [input, output, answer]);
        let with_none = with(b"")?;
        Ok(with(output)? != with_none || with(b"-123456789\n")? != with_none)
    }
}
