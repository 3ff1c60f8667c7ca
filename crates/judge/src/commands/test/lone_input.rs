//! `cargo judge test --input`: one input that has no stored answer.

use super::plan::Plan;
use super::score::{cpu_ms, memory_mb};
use super::suite::Suite;
use super::why::{SHRINK_FOR, in_words, under_heading};
use crate::commands::outcome::Outcome;
use crate::explain::{
    self, Failure, Investigation, KnownMistakes, LARGE, REPORT_LINES, VERBOSE_LINES,
};
use crate::helpers::Helpers;
use crate::inputs::{Generator, Input, model_of};
use crate::reference::{Reference, is_over_limit};
use crate::subject::Subject;
use crate::terminal::{coloured, or_warn, read_file_or_stdin, say};
use anyhow::Result;
use judge_core::cases::Expected;
use judge_core::text::{excerpt, shown};
use judge_core::{Trial, Verdict};
use std::path::Path;

/// How much of the output is shown without `--verbose`.
const OUTPUT_LINES: usize = 20;

/// Nothing could stop one of our own models, so they get no larger input.
const LARGEST_FOR_A_MODEL: usize = 8 * LARGE;

pub(super) fn run(plan: &Plan, suite: &Suite, subject: &Subject, file: &Path) -> Result<Outcome> {
    let name = shown(file);
    let input = Input::from_saved(&read_file_or_stdin(file)?, &name)?;
    let helpers = Helpers { model: model_of(suite.problem.as_ref()), ..Helpers::default() };
    let test = LoneInput { plan, suite, subject, helpers, name, input };
    if suite.judge.interactor.is_some() { test.with_interactor() } else { test.alone() }
}

struct LoneInput<'a> {
    plan: &'a Plan,
    suite: &'a Suite,
    subject: &'a Subject,
    /// Each is built only when it is needed, so that the solution's figures come first.
    helpers: Helpers,
    name: String,
    input: Input,
}

/// What the reference makes of the input.
enum Answer {
    Known(Vec<u8>),
    /// With the reason.
    Unknown(String),
}

impl LoneInput<'_> {
    /// An interactor needs any answer from the start.
    fn with_interactor(mut self) -> Result<Outcome> {
        let expected = match self.ask_the_reference()? {
            Answer::Known(answer) => Expected::of_valid_input(Some(answer)),
            Answer::Unknown(_) => Expected::of_valid_input(None),
        };
        let mut trial =
            self.suite.judge.input(&self.subject.program, self.input.bytes(), &expected)?;
        self.show(&mut trial)?;
        self.conclude(trial, expected, "the interactor")
    }

    fn alone(mut self) -> Result<Outcome> {
        let judge = &self.suite.judge;
        let mut trial = judge.unchecked(&self.subject.program, self.input.bytes())?;
        self.show(&mut trial)?;
        if !trial.passed() {
            self.helpers.reference = or_warn("no smaller input", self.build_reference());
            return self.explain(trial, Expected::of_valid_input(None));
        }
        let (answer, decider) = match self.ask_the_reference()? {
            Answer::Known(answer) => (Some(answer), "the reference's answer"),
            Answer::Unknown(_) if self.checker_decides_alone(&trial)? => (None, "the checker"),
            Answer::Unknown(reason) => {
                say(format!("The output was not checked: {}", reason.trim_end()))?;
                return Ok(Outcome::Passed);
            }
        };
        let expected = Expected::of_valid_input(answer);
        let trial = judge.check(trial, self.input.bytes(), &expected)?;
        self.conclude(trial, expected, decider)
    }

    /// Prints the figures and the output. What is shown of stderr is taken from the trial, so that
    /// no report repeats it.
    fn show(&self, trial: &mut Trial) -> Result<()> {
        say(format!("{}: {:.0} ms, {:.1} MB", self.name, cpu_ms(trial), memory_mb(trial)))?;
        let max_lines = if self.plan.is_verbose { VERBOSE_LINES } else { OUTPUT_LINES };
        if trial.dialogue.is_none() {
            say(format!("output:\n{}", excerpt(&trial.run.stdout, max_lines, None)))?;
        }
        // A failure's report has the rest.
        if !trial.passed() {
            return Ok(());
        }
        if let Some(dialogue) = trial.dialogue_within(max_lines) {
            say(dialogue)?;
        }
        if let Some(stderr) = explain::stderr_of(trial, self.plan.is_verbose) {
            say(stderr)?;
        }
        trial.run.stderr.clear();
        Ok(())
    }

    fn build_reference(&self) -> Result<Option<Reference>> {
        let file = self.plan.helpers.reference.as_deref();
        Reference::new(file, self.suite.problem.as_ref(), &self.suite.judge)
    }

    /// A reference that crashes is an error. One for which the input is too large is not.
    fn ask_the_reference(&mut self) -> Result<Answer> {
        self.helpers.reference = self.build_reference()?;
        let Some(reference) = &self.helpers.reference else {
            return Ok(Answer::Unknown("the problem has no reference".into()));
        };
        let is_model = matches!(reference, Reference::Model(_));
        if is_model && self.input.text.len() > LARGEST_FOR_A_MODEL {
            return Ok(Answer::Unknown("the input is too large for the reference".into()));
        }
        match reference.answer(&self.input) {
            Ok(answer) => Ok(Answer::Known(answer)),
            Err(error) if is_model => {
                Ok(Answer::Unknown(format!("the reference gave no answer: {}", error.root_cause())))
            }
            Err(error) if is_over_limit(&error) => {
                Ok(Answer::Unknown("the reference needs too much time or memory for it".into()))
            }
            Err(error) => Err(error),
        }
    }

    fn checker_decides_alone(&self, trial: &Trial) -> Result<bool> {
        let judge = &self.suite.judge;
        Ok(judge.checker.is_some()
            && !judge.needs_the_answer(self.input.bytes(), &trial.run.stdout)?)
    }

    fn conclude(self, trial: Trial, expected: Expected, decider: &str) -> Result<Outcome> {
        if !trial.passed() {
            return self.explain(trial, expected);
        }
        say(format!("{} by {decider}", coloured(Verdict::AC)))?;
        if self.plan.is_verbose && !trial.message.is_empty() {
            say(format!("accepted with: {}", trial.message))?;
        }
        Ok(Outcome::Passed)
    }

    fn explain(mut self, trial: Trial, expected: Expected) -> Result<Outcome> {
        let is_verbose = self.plan.is_verbose;
        let file = self.plan.helpers.generator.as_deref();
        let generator = Generator::new(file, self.suite.problem.as_ref());
        self.helpers.generator = or_warn("no smaller input", generator);

        let evidence =
            explain::of_case(&self.name, self.input.bytes(), &expected, &trial, is_verbose);
        let as_given = under_heading(&self.name, &trial, &evidence);
        let mut investigation = Investigation::new(&self.helpers, &self.suite.judge, self.subject);
        let failure = Failure { input: self.input, expected, trial };
        let known = KnownMistakes::default();
        let explanation =
            explain::explain(&mut investigation, failure, &known, SHRINK_FOR, is_verbose);
        let room = REPORT_LINES - OUTPUT_LINES - 4;
        say(format!("\n{}", in_words(&explanation, &self.name, &as_given, room, is_verbose)))?;
        Ok(Outcome::Failed)
    }
}
