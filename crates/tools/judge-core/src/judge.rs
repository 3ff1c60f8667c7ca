//! Running a program on an input, and deciding its verdict.

use crate::cases::{Case, Expected};
use crate::checker::{self, Opinion};
use crate::compare::{Comparison, Difference};
use crate::dialogue::{CATCH_UP, STALL};
use crate::helper::Helper;
use crate::interactor::Interaction;
use crate::job::{Job, Starter};
use crate::problem::Problem;
use crate::program::{Limits, Program};
use crate::run::{OutputLimit, Run};
use crate::settings::Settings;
use crate::text::{preview, shown};
use crate::trial::Trial;
use anyhow::{Context, Result, bail};
use std::time::Duration;

/// A problem's rule for a right output, its limits, and how to start a program. An error from it is
/// a fault of the set-up, and never of the program.
#[derive(Clone)]
pub struct Judge {
    /// The rule, unless there is a checker.
    pub comparison: Comparison,
    /// It is called as `checker INPUT OUTPUT ANSWER`.
    pub checker: Option<Helper>,
    /// It is called as `interactor INPUT OUTPUT [ANSWER]`.
    pub interactor: Option<Helper>,
    /// Time and memory count only if `start` measures them.
    pub limits: Limits,
    /// How long both sides of a dialogue may be idle.
    patience: Duration,
    start: Starter,
}

impl Judge {
    /// Builds the checker and the interactor, with the problem's dependencies if they need them.
    pub fn new(settings: &Settings, problem: Option<&Problem>, start: Starter) -> Result<Judge> {
        Ok(Judge {
            comparison: settings.comparison,
            checker: Helper::new("checker", settings.checker.as_deref(), problem, start)?,
            interactor: Helper::new("interactor", settings.interactor.as_deref(), problem, start)?,
            limits: settings.limits(),
            patience: STALL,
            start,
        })
    }

    /// Whether a checker or an interactor decides, so that an input may need no answer.
    pub fn works_without_answers(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// The same judge, under other limits.
    pub fn under(&self, limits: Limits) -> Judge {
        Judge { limits, ..self.clone() }
    }

    /// The same judge, but it gives up on a program after `time` of computing or of deadlock, if
    /// that is below the limit.
    pub fn cut_off_at(&self, time: Duration) -> Judge {
        let mut judge = self.clone();
        if time < self.limits.time {
            judge.limits.time = time;
            judge.patience = time.clamp(CATCH_UP, STALL);
        }
        judge
    }

    /// Judges `program` on a stored case.
    pub fn case(&self, program: &Program, case: &Case) -> Result<Trial> {
        let trial = self.input(program, &case.stdin()?, &case.expected()?);
        let trial = trial.with_context(|| format!("on {}", shown(&case.input)))?;
        if !trial.passed() {
            case.ensure_text()?;
        }
        Ok(trial)
    }

    /// Judges `program` on any input.
    pub fn input(&self, program: &Program, input: &[u8], expected: &Expected) -> Result<Trial> {
        let answer = expected.answer.as_deref();
        let Some(interactor) = &self.interactor else {
            let trial = self.run_alone(program, input, expected)?;
            return self.check(trial, input, expected);
        };
        let interaction = Interaction { interactor, input, answer, patience: self.patience };
        let (trial, output) = interaction.run(Job::new(program, self.limits)?)?;
        if !trial.passed() || (output.is_none() && self.checker.is_none()) {
            return Ok(trial);
        }
        let output = output.unwrap_or_default();
        if answer.is_none() && self.checker.is_none() {
            bail!(
                "nothing judges what the interactor {} wrote to OUTPUT; give the case an answer, \
                 or the problem a checker. It wrote:\n{}",
                interactor.name,
                preview(&output)
            );
        }
        match self.opinion(input, &output, answer)? {
            Opinion::Right(message) => Ok(trial.accepted_with(&message)),
            Opinion::Wrong(mut difference) => {
                if difference.line.take().is_some() {
                    difference.detail.insert_str(0, "in the interactor's OUTPUT, ");
                }
                Ok(trial.rejected_for(difference))
            }
        }
    }

    /// Runs `program` and leaves its output unchecked. AC then says only that it ended well.
    pub fn unchecked(&self, program: &Program, input: &[u8]) -> Result<Trial> {
        let Some(interactor) = &self.interactor else {
            return self.run_alone(program, input, &Expected::of_valid_input(None));
        };
        let interaction = Interaction { interactor, input, answer: None, patience: self.patience };
        let (trial, _output) = interaction.run(Job::new(program, self.limits)?)?;
        Ok(trial)
    }

    fn run_alone(&self, program: &Program, input: &[u8], expected: &Expected) -> Result<Trial> {
        let limit = match &expected.answer {
            Some(answer) => OutputLimit::ForAnswer(answer.len() as u64),
            None => OutputLimit::Maximum,
        };
        let run = Job::new(program, self.limits)?.run(self.start, input, limit)?;
        Ok(Trial::by_ending(run, program, self.limits, expected.status))
    }

    /// Checks the output of a trial that ended well, and that was no dialogue.
    pub fn check(&self, trial: Trial, input: &[u8], expected: &Expected) -> Result<Trial> {
        if !trial.passed() {
            return Ok(trial);
        }
        match self.opinion_of_run(&trial.run, input, expected)? {
            Opinion::Right(message) => Ok(trial.accepted_with(&message)),
            Opinion::Wrong(difference) => Ok(trial.rejected_for(difference)),
        }
    }

    /// What is wrong with a run's output, if anything.
    pub fn difference(
        &self,
        run: &Run,
        input: &[u8],
        expected: &Expected,
    ) -> Result<Option<Difference>> {
        match self.opinion_of_run(run, input, expected)? {
            Opinion::Right(_) => Ok(None),
            Opinion::Wrong(difference) => Ok(Some(difference)),
        }
    }

    fn opinion_of_run(&self, run: &Run, input: &[u8], expected: &Expected) -> Result<Opinion> {
        let answer = expected.answer.as_deref();
        let exact = Comparison::default();
        let of_stdout = if expected.status == 0 {
            self.opinion(input, &run.stdout, answer)?
        } else if run.status == Some(0) {
            wrong("took an input that it should refuse with status 1".into())
        } else {
            // A checker cannot read an input that is there to be refused.
            let rule = if self.checker.is_some() { exact } else { self.comparison };
            by_rule(rule, answer.unwrap_or_default(), &run.stdout)
        };
        if let Opinion::Right(_) = of_stdout
            && let Some(stderr) = &expected.stderr
            && let Some(difference) = exact.difference(stderr, &run.stderr)
        {
            return Ok(wrong(format!("on stderr, {}", difference.detail)));
        }
        Ok(of_stdout)
    }

    /// The checker's opinion of an output, or else the rule's.
    fn opinion(&self, input: &[u8], output: &[u8], answer: Option<&[u8]>) -> Result<Opinion> {
        if let Some(checker) = &self.checker {
            let opinion = checker::opinion(checker, input, output, answer);
            return opinion.with_context(|| format!("the checker {} failed", checker.name));
        }
        let answer = answer.context("there is no answer to compare the output with")?;
        Ok(by_rule(self.comparison, answer, output))
    }

    /// Whether there is a checker whose reply to this output changes with its ANSWER file.
    pub fn needs_the_answer(&self, input: &[u8], output: &[u8]) -> Result<bool> {
        match &self.checker {
            Some(checker) => checker::reads_the_answer(checker, input, output),
            None => Ok(false),
        }
    }
}

fn by_rule(rule: Comparison, answer: &[u8], output: &[u8]) -> Opinion {
    match rule.difference(answer, output) {
        Some(difference) => Opinion::Wrong(difference),
        None => Opinion::Right(String::new()),
    }
}

fn wrong(detail: String) -> Opinion {
    Opinion::Wrong(Difference { is_presentation: false, line: None, detail })
}
