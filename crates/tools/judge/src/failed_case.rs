//! The report on a stored case that a program fails, whichever command has run it.

use crate::explain::{
    self, Explanation, Failure, Investigation, KnownMistakes, LARGE, Observation, Occasion, Shown,
    USUAL_BUDGET,
};
use crate::helpers::{HelperFiles, Helpers};
use crate::inputs::{Input, model_of};
use crate::subject::Subject;
use crate::terminal::or_warn;
use anyhow::Result;
use judge_core::cases::{Case, Kind};
use judge_core::text::shown;
use judge_core::{Comparison, Judge, Problem, Trial};
use judge_reference::Model;

/// A case that a program failed, with the whole trial.
pub(crate) struct FailedCase<'a> {
    pub case: &'a Case,
    pub trial: Trial,
}

/// What is needed to look into a failed case.
pub(crate) struct Inquiry<'a> {
    pub problem: Option<&'a Problem>,
    pub judge: &'a Judge,
    pub subject: &'a Subject,
    pub helper_files: &'a HelperFiles,
    pub known_mistakes: &'a KnownMistakes,
    /// Every case that the program has been run on.
    pub judged: Vec<(&'a Case, &'a Trial)>,
    /// If so, the case has been printed in full.
    pub is_verbose: bool,
}

/// The name under which a case is listed.
pub(crate) fn label(problem: Option<&Problem>, case: &Case) -> String {
    match problem {
        Some(problem) => format!("{}/{}", problem.name, case.name),
        None => case.name.clone(),
    }
}

impl Inquiry<'_> {
    pub(crate) fn report(&self, FailedCase { case, trial }: FailedCase) -> Result<String> {
        let failure = Failure { input: input_of(case)?, expected: case.expected()?, trial };
        let explanation = self.explain(case, failure)?;
        let occasion = Occasion {
            name: &label(self.problem, case),
            origin: Some(&shown(&case.input)),
            shown: if self.is_verbose { Shown::Everything } else { Shown::Nothing },
        };
        Ok(explain::report(&explanation, &occasion))
    }

    fn explain(&self, case: &Case, failure: Failure) -> Result<Explanation> {
        // Every experiment takes the input to be valid.
        if case.kind != Kind::Statement {
            return Ok(Explanation::as_it_stands(failure, None));
        }
        if let Some(model) = model_of(self.problem)
            && let Some(flaw) = flaw_in_the_case(model, &failure)?
        {
            return Ok(Explanation::as_it_stands(failure, Some(flaw)));
        }
        let tested = self.subject.file.as_deref();
        let helpers = Helpers::new(self.helper_files, self.problem, self.judge, tested);
        let helpers = or_warn("no smaller input", helpers);
        let mut investigation = Investigation::new(&helpers, self.judge, self.subject);
        investigation.observations = self.observations()?;
        investigation.is_verbose = self.is_verbose;
        Ok(explain::explain(&mut investigation, failure, self.known_mistakes, USUAL_BUDGET))
    }

    /// What the small valid cases have shown.
    fn observations(&self) -> Result<Vec<Observation>> {
        let mut observations = Vec::new();
        for (case, trial) in &self.judged {
            if case.kind == Kind::Statement && case.size() <= LARGE as u64 {
                let input = Input { origin: Some(case.name.clone()), ..input_of(case)? };
                observations.push(Observation::new(&input, trial));
            }
        }
        Ok(observations)
    }
}

fn input_of(case: &Case) -> Result<Input> {
    Ok(Input::new(String::from_utf8_lossy(&case.stdin()?).into()))
}

/// What our own model of the problem finds wrong with a stored case.
fn flaw_in_the_case(model: &dyn Model, failure: &Failure) -> Result<Option<&'static str>> {
    let input = &failure.input.text;
    if input.len() > LARGE {
        return Ok(None);
    }
    if !model.within_statement(input) {
        return Ok(Some("The input of this case is not valid by the problem's statement."));
    }
    let stored = failure.expected.answer_or_empty();
    if Comparison::default().difference(stored, model.answer(input)?.as_bytes()).is_some() {
        return Ok(Some("The stored answer of this case is not the reference's."));
    }
    Ok(None)
}
