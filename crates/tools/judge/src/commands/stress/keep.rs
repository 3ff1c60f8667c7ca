//! Storing the failure of a stress test as a case, or giving the command that does.

use crate::explain::{Failure, Investigation};
use crate::new_case::NewCase;
use crate::reference::is_over_limit;
use crate::subject::Candidate;
use crate::unsaved_case::UnsavedCase;
use anyhow::Result;
use judge_core::Problem;
use std::path::PathBuf;

/// What becomes of the input that the report has shown.
pub(super) enum Keeper<'a> {
    /// For `--save`. The path that is printed starts from `root`.
    Stores { case: NewCase, root: PathBuf },
    /// It waits in a file, since a generator need not print it again.
    Advises(Option<&'a Problem>, &'a Candidate),
}

impl<'a> Keeper<'a> {
    /// It is an error if `name` cannot be that of a new case.
    pub(super) fn new(
        problem: Option<&'a Problem>,
        candidate: &'a Candidate,
        name: Option<&str>,
    ) -> Result<Keeper<'a>> {
        if name.is_none() {
            return Ok(Keeper::Advises(problem, candidate));
        }
        let (folder, root) = match problem {
            Some(problem) => (problem.cases.clone(), problem.folders.root.clone()),
            None => (std::env::current_dir()?, std::env::current_dir()?),
        };
        Ok(Keeper::Stores { case: NewCase::new(&folder, name)?, root })
    }

    /// Returns the last lines of the report.
    pub(super) fn keep(&self, failure: &Failure, investigation: &Investigation) -> Result<String> {
        let input = failure.input.bytes();
        let answer = answer_to_store(failure, investigation);
        let (problem, candidate) = match self {
            Keeper::Stores { case, root } => {
                return Ok(case.store(input, answer?.as_deref(), root)?.message);
            }
            Keeper::Advises(..) if answer.as_ref().is_err_and(is_over_limit) => {
                return Ok("The reference cannot answer this input, so it makes no case.".into());
            }
            Keeper::Advises(problem, candidate) => (problem, candidate),
        };
        let answer = answer?;
        let unsaved = UnsavedCase { input, answer: answer.as_deref() };
        let command = match problem {
            Some(problem) => unsaved.command_to_add(problem, candidate)?,
            None => unsaved.command_to_copy()?,
        };
        Ok(format!("To store it as a case:\n  {command}"))
    }
}

fn answer_to_store(failure: &Failure, investigation: &Investigation) -> Result<Option<Vec<u8>>> {
    // The layout tests hold a stored answer to our own model, whatever --reference said.
    if let Some(model) = investigation.helpers.model {
        return Ok(Some(model.answer(&failure.input.text)?.into()));
    }
    if let Some(answer) = &failure.expected.answer {
        return Ok(Some(answer.clone()));
    }
    match &investigation.helpers.reference {
        Some(reference) => Ok(Some(reference.answer(&failure.input)?)),
        None => Ok(None),
    }
}
