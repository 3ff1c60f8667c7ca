//! Running a program on an input, and deciding its verdict.

use crate::cases::{Case, Expected};
use crate::checker::{self, Opinion};
use crate::compare::{Comparison, Difference};
use crate::dialogue::{CATCH_UP, STALL};
use crate::helper::Helper;
use crate::interactor::Interaction;
use crate::job::{Job, Starter};
use crate::problem::{DIALOGUE, Problem};
use crate::program::{Limits, Program};
use crate::run::{OutputLimit, Run};
use crate::settings::Settings;
use crate::text::{preview, shown, tool};
use crate::trial::Trial;
use anyhow::{Context, Result, bail};
use std::fmt;
use std::time::Duration;

/// The way out for a checker that has no answer to go by.
pub const IF_IT_NEEDS_NO_ANSWER: &str = "If the checker never reads ANSWER, set `needs-answer = false` in the metadata, or \
    give `test` or `stress` the flag --no-answer.";

/// What decides whether an output is right.
#[derive(Clone, Copy, PartialEq)]
pub enum Decider {
    /// The output is compared with the answer.
    Answer,
    /// The checker has the answer, or needs none.
    Checker,
    /// The interactor has accepted, and has left nothing more to judge.
    Interactor,
}

/// The error for an output that nothing can judge, with the reason.
#[derive(Debug)]
pub struct Unchecked(pub String);

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unchecked {}

/// The reason, if `error` says that nothing can judge an output.
pub fn unchecked(error: &anyhow::Error) -> Option<&str> {
    error.downcast_ref().map(|Unchecked(reason)| reason.as_str())
}

/// A problem's rule for a right output, its limits, and how to start a program. An error from it is
/// a fault of the set-up, and never of the program.
#[derive(Clone)]
pub struct Judge {
    /// The rule, unless there is a checker.
    pub comparison: Comparison,
    /// It is called as `checker INPUT OUTPUT ANSWER`.
    pub checker: Option<Helper>,
    /// Only the user can know that the checker needs none: no experiment shows that.
    needs_answer: bool,
    /// It is called as `interactor INPUT OUTPUT [ANSWER]`.
    pub interactor: Option<Helper>,
    /// Time and memory count only if `start` measures them.
    pub limits: Limits,
    /// How long both sides of a dialogue may be idle.
    patience: Duration,
    start: Starter,
}

impl Judge {
    /// Builds the checker and the interactor, with the problem's dependencies if they need them. For an
    /// interactive problem with no interactor, the error is [`Unchecked`].
    pub fn new(settings: &Settings, problem: Option<&Problem>, start: Starter) -> Result<Judge> {
        if let Some(problem) = problem
            && settings.interactor.is_none()
            && problem.folder().join(DIALOGUE).exists()
        {
            bail!(Unchecked(format!(
                "{name} has a {DIALOGUE}, and no `interactor` to test it with. You can still talk to \
                 it with `{tool} run {name}`, and get its file with `{tool} bundle --force {name}`",
                name = problem.name,
                tool = tool()
            )));
        }
        Ok(Judge {
            comparison: settings.comparison,
            checker: Helper::new("checker", settings.checker.as_deref(), problem, start)?,
            needs_answer: settings.needs_answer.unwrap_or(true),
            interactor: Helper::new("interactor", settings.interactor.as_deref(), problem, start)?,
            limits: settings.limits(),
            patience: STALL,
            start,
        })
    }

    /// Whether there is a checker or an interactor.
    pub fn is_custom(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    /// If not, [`Judge::decider`] surely needs an answer.
    pub fn may_do_without_answers(&self) -> bool {
        match self.checker {
            Some(_) => !self.needs_answer,
            None => self.interactor.is_some(),
        }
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
        let trial = self.run(program, input, expected)?;
        self.check(trial, input, expected)
    }

    /// Runs `program` and leaves its output unchecked. AC then says only that it ended well, and that
    /// any interactor had no complaint.
    pub fn run(&self, program: &Program, input: &[u8], expected: &Expected) -> Result<Trial> {
        let job = Job::new(program, self.limits)?;
        let answer = expected.answer.as_deref();
        if let Some(interactor) = &self.interactor {
            return Interaction { interactor, input, answer, patience: self.patience }.run(job);
        }
        let limit = match answer {
            Some(answer) => OutputLimit::ForAnswer(answer.len() as u64),
            None => OutputLimit::Maximum,
        };
        let run = job.run(self.start, input, limit)?;
        Ok(Trial::by_ending(run, program, self.limits, expected.status))
    }

    /// What can judge the output of this trial. If nothing can, the error is [`Unchecked`]. No output
    /// gets a verdict without this function's word, whichever command asks.
    pub fn decider(&self, trial: &Trial, expected: &Expected) -> Result<Decider> {
        let has_answer = expected.answer.is_some();
        if let Some(checker) = &self.checker {
            if self.needs_answer && !has_answer {
                bail!(Unchecked(format!(
                    "there is no answer for the checker {}. {IF_IT_NEEDS_NO_ANSWER}",
                    checker.name
                )));
            }
            return Ok(Decider::Checker);
        }
        let Some(output) = trial.output() else { return Ok(Decider::Interactor) };
        if has_answer {
            return Ok(Decider::Answer);
        }
        let Some(interactor) = &self.interactor else {
            bail!(Unchecked("there is no answer to compare the output with".into()));
        };
        bail!(Unchecked(format!(
            "there is no answer or checker, so nothing judges what the interactor {} wrote to \
             OUTPUT:\n{}",
            interactor.name,
            preview(output)
        )))
    }

    /// Checks the output of a trial from [`Judge::run`], if that ended well.
    pub fn check(&self, trial: Trial, input: &[u8], expected: &Expected) -> Result<Trial> {
        if !trial.passed() || self.decider(&trial, expected)? == Decider::Interactor {
            return Ok(trial);
        }
        let opinion = if self.interactor.is_some() {
            self.opinion(input, trial.output().unwrap_or_default(), expected.answer.as_deref())?
        } else {
            self.opinion_of_run(&trial.run, input, expected)?
        };
        match opinion {
            Opinion::Right(message) => Ok(trial.accepted_with(&message)),
            Opinion::Wrong(mut difference) => {
                // A line of the interactor's OUTPUT is none of the program's.
                if self.interactor.is_some() && difference.line.take().is_some() {
                    difference.detail.insert_str(0, "in the interactor's OUTPUT, ");
                }
                Ok(trial.rejected_for(difference))
            }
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
}

fn by_rule(rule: Comparison, answer: &[u8], output: &[u8]) -> Opinion {
    match rule.difference(answer, output) {
        Some(difference) => Opinion::Wrong(difference),
        None => Opinion::Right(String::new()),
    }
}

fn wrong(detail: String) -> Opinion {
    Opinion::Wrong(Difference { is_presentation: false, line: None, answer_line: None, detail })
}
