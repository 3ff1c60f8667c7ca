//! `cargo judge test --input` and `--size`: one input that has no stored answer.

use super::plan::{LoneInput, Plan};
use super::score::{cpu_ms, memory_mb};
use super::suite::Suite;
use crate::commands::outcome::Outcome;
use crate::explain::{
    self, DebugRun, Explanation, Failure, Investigation, KnownMistakes, LARGE, Occasion, Shown,
    USUAL_BUDGET, VERBOSE_LINES,
};
use crate::helpers::{HOW_TO_ADD_A_GENERATOR, Helpers};
use crate::inputs::{Generator, Input, model_of};
use crate::reference::{Reference, is_over_limit};
use crate::subject::Subject;
use crate::terminal::{coloured, or_warn, read_file_or_stdin, say};
use anyhow::{Result, bail};
use judge_core::cases::Expected;
use judge_core::text::{excerpt, shown};
use judge_core::{Decider, IF_IT_NEEDS_NO_ANSWER, Trial, Verdict, megabytes, unchecked};
use judge_reference::Rng;
use std::time::Duration;

/// How much of the output is shown without `--verbose`.
const OUTPUT_LINES: usize = 20;

/// Nothing could stop one of our own models, so they get no larger input.
const LARGEST_FOR_A_MODEL: usize = 8 * LARGE;

/// A brute force is seldom meant for the largest size, and the user is waiting.
const REFERENCES_TIME_FOR_A_SIZE: Duration = Duration::from_secs(2);

pub(super) fn run(
    plan: &Plan,
    suite: &Suite,
    subject: &Subject,
    source: &LoneInput,
) -> Result<Outcome> {
    let problem = suite.problem.as_ref();
    let mut helpers = Helpers { model: model_of(problem), ..Helpers::default() };
    let (name, input) = match source {
        LoneInput::File(file) => {
            (shown(file), Input::from_saved(&read_file_or_stdin(file)?, &shown(file))?)
        }
        LoneInput::Generated(size) => {
            let Some(generator) = Generator::new(plan.helpers.generator.as_deref(), problem)?
            else {
                bail!("--size needs a generator. {HOW_TO_ADD_A_GENERATOR}");
            };
            let input = generator.generate(&mut Rng::with_seed(1), *size)?;
            helpers.generator = Some(generator);
            (format!("size {size}"), input)
        }
    };
    let is_generated = matches!(source, LoneInput::Generated(_));
    let test = Test { plan, suite, subject, helpers, name, input, is_generated };
    test.run()
}

struct Test<'a> {
    plan: &'a Plan,
    suite: &'a Suite,
    subject: &'a Subject,
    /// Each is built only when it is needed, so that the solution's figures come first.
    helpers: Helpers,
    name: String,
    input: Input,
    is_generated: bool,
}

/// What the reference makes of the input.
enum Answer {
    Known(Vec<u8>),
    /// With the reason.
    Unknown(String),
}

impl Answer {
    fn expected(&self) -> Expected {
        match self {
            Answer::Known(answer) => Expected::of_valid_input(Some(answer.clone())),
            Answer::Unknown(_) => Expected::without_answer(),
        }
    }
}

impl Test<'_> {
    fn run(mut self) -> Result<Outcome> {
        let judge = &self.suite.judge;
        // An interactor needs any answer from the start. Otherwise the solution's figures come first.
        let mut answer = None;
        if judge.interactor.is_some() {
            answer = Some(self.ask_the_reference()?);
        }
        let expected = answer.as_ref().map_or(Expected::without_answer(), Answer::expected);
        let trial = judge.run(&self.subject.program, self.input.bytes(), &expected)?;
        self.show(&trial)?;
        if !trial.passed() {
            // Only a crash is shrunk by comparing answers.
            if answer.is_none() && !trial.verdict.is_over_limit() {
                self.helpers.reference = or_warn("no smaller input", self.build_reference());
            }
            let has_shown_output = self.shows_output(trial.verdict);
            return self.explain(trial, expected, has_shown_output);
        }
        let answer = match answer {
            Some(answer) => answer,
            None => self.ask_the_reference()?,
        };
        let expected = answer.expected();
        let decider = match (judge.decider(&trial, &expected), &answer) {
            (Ok(decider), _) => decider,
            (Err(error), Answer::Unknown(why)) if unchecked(&error).is_some() => {
                return self.run_debug_build(why);
            }
            (Err(error), _) => return Err(error),
        };
        let trial = judge.check(trial, self.input.bytes(), &expected)?;
        self.conclude(trial, expected, decider)
    }

    /// Where nothing can judge the output, a build with checks may still find an overflow.
    fn run_debug_build(&self, why_unchecked: &str) -> Result<Outcome> {
        let mut not_checked = format!("The output was not checked: {}", why_unchecked.trim_end());
        if self.suite.judge.checker.is_some() {
            not_checked += &format!(". {IF_IT_NEEDS_NO_ANSWER}");
        }
        match explain::run_debug_build(self.subject, &self.suite.judge, &self.input)? {
            DebugRun::NotMade => {}
            DebugRun::Clean => say("A build with checks (--debug) runs to its end too.")?,
            DebugRun::Unfinished(verdict) => {
                say(format!(
                    "A build with checks (--debug) ends with {verdict:?}, and names no line."
                ))?;
            }
            DebugRun::Finding(finding) => {
                say(not_checked)?;
                say(format!(
                    "On {}, a build with checks (--debug) stops here:\n{finding}",
                    self.label()
                ))?;
                return Ok(Outcome::Failed);
            }
        }
        say(not_checked)?;
        Ok(Outcome::Passed)
    }

    /// Prints the figures and, if the run has ended well, what it printed.
    fn show(&self, trial: &Trial) -> Result<()> {
        let figures = format!("{}: {}", self.name, self.figures(trial));
        // A failure's report takes its time.
        if trial.passed() {
            say(figures)?;
        } else {
            say(format!("{} {figures}", coloured(trial.verdict)))?;
        }
        if !self.shows_output(trial.verdict) {
            return Ok(());
        }
        let max_lines = if self.plan.is_verbose { VERBOSE_LINES } else { OUTPUT_LINES };
        match trial.dialogue_within(max_lines) {
            Some(dialogue) => say(dialogue)?,
            None => say(format!("output:\n{}", excerpt(&trial.run.stdout, max_lines, None)))?,
        }
        if let Some(stderr) = explain::stderr_of(&trial.run.stderr, self.plan.is_verbose) {
            say(stderr)?;
        }
        Ok(())
    }

    /// Whether [`Test::show`] prints the output of a run that has this verdict before any check.
    fn shows_output(&self, verdict: Verdict) -> bool {
        self.plan.is_verbose || (verdict == Verdict::AC && !self.is_generated)
    }

    /// The input and, if there is one, the problem.
    fn label(&self) -> String {
        match &self.suite.problem {
            Some(problem) => format!("{} for {}", self.name, problem.name),
            None => self.name.clone(),
        }
    }

    fn figures(&self, trial: &Trial) -> String {
        let time = format!("{:.0} ms", cpu_ms(trial));
        let memory = format!("{:.1} MB", memory_mb(trial));
        if !self.is_generated {
            return format!("{time}, {memory}");
        }
        let limits = self.subject.program.allowance(self.suite.judge.limits);
        format!(
            "{time} of {} ms, {memory} of {:.0} MB, on {} bytes of input",
            limits.time.as_millis(),
            megabytes(limits.memory),
            self.input.text.len()
        )
    }

    fn build_reference(&self) -> Result<Option<Reference>> {
        let file = self.plan.helpers.reference.as_deref();
        Reference::new(
            file,
            self.suite.problem.as_ref(),
            &self.suite.judge,
            self.subject.file.as_deref(),
        )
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
        let answer = if self.is_generated {
            reference.within(REFERENCES_TIME_FOR_A_SIZE).answer(&self.input)
        } else {
            reference.answer(&self.input)
        };
        match answer {
            Ok(answer) => Ok(Answer::Known(answer)),
            Err(error) if is_model => {
                Ok(Answer::Unknown(format!("the reference gave no answer: {}", error.root_cause())))
            }
            Err(error) if is_over_limit(&error) => {
                Ok(Answer::Unknown("the reference needs too much time or memory for it".into()))
            }
            Err(_) if self.answers_the_smallest_size(reference)? => Ok(Answer::Unknown(
                "the reference crashes at this size, though not at size 1".into(),
            )),
            Err(error) => Err(error),
        }
    }

    /// If so, its stack or its arrays may just be too small for this size.
    fn answers_the_smallest_size(&self, reference: &Reference) -> Result<bool> {
        let Some(generator) = &self.helpers.generator else { return Ok(false) };
        let smallest = generator.generate(&mut Rng::with_seed(1), 1)?;
        Ok(self.input.size > 1 && reference.answer(&smallest).is_ok())
    }

    fn conclude(self, trial: Trial, expected: Expected, decider: Decider) -> Result<Outcome> {
        if !trial.passed() {
            let has_shown_output = self.shows_output(Verdict::AC);
            return self.explain(trial, expected, has_shown_output);
        }
        let decider = match decider {
            Decider::Answer => "the reference's answer",
            Decider::Checker if expected.answer.is_some() => {
                "the checker, with the reference's answer"
            }
            Decider::Checker => "the checker",
            Decider::Interactor => "the interactor",
        };
        say(format!("{} by {decider}", coloured(Verdict::AC)))?;
        if self.plan.is_verbose && !trial.message.is_empty() {
            say(format!("accepted with: {}", trial.message))?;
        }
        Ok(Outcome::Passed)
    }

    fn explain(
        mut self,
        trial: Trial,
        expected: Expected,
        has_shown_output: bool,
    ) -> Result<Outcome> {
        let name = self.label();
        let origin = self.input.origin.clone();
        let failure = Failure { input: self.input, expected, trial };
        let explanation = if self.is_generated && failure.verdict().is_over_limit() {
            // The size is the cause.
            Explanation::as_it_stands(failure, None)
        } else {
            if self.helpers.generator.is_none() {
                let file = self.plan.helpers.generator.as_deref();
                let generator = Generator::new(file, self.suite.problem.as_ref());
                self.helpers.generator = or_warn("no smaller input", generator);
            }
            let mut investigation =
                Investigation::new(&self.helpers, &self.suite.judge, self.subject);
            investigation.is_verbose = self.plan.is_verbose;
            explain::explain(&mut investigation, failure, &KnownMistakes::default(), USUAL_BUDGET)
        };
        let shown = if has_shown_output { Shown::Output } else { Shown::Nothing };
        let occasion = Occasion { name: &name, origin: origin.as_deref(), shown };
        say(format!("\n{}", explain::report(&explanation, &occasion)))?;
        Ok(Outcome::Failed)
    }
}
