//! The program that gives the answers to new inputs, once it has been tried on the stored cases.

use crate::inputs::{Input, model_of};
use crate::run::measured;
use anyhow::{Context, Result, bail};
use judge_core::cases::{Case, Kind, scan};
use judge_core::text::{indented, shown};
use judge_core::{Helper, Judge, Problem, Stopped, Verdict, tell};
use judge_reference::Model;
use std::path::Path;
use std::time::Duration;

/// The CPU time for a stored case. Once a reference has been too slow, it gets far less for the others.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(1);
const TIME_AFTER_A_SLOW_CASE: Duration = Duration::from_millis(100);

pub(crate) enum Reference {
    Model(&'static dyn Model),
    /// It reads an input, and prints the answer.
    Program(Helper),
}

impl Reference {
    /// The program in `file`, or else the problem's own, or else our model of the problem. It is an
    /// error if the program finishes one of the problem's cases with an output that `judge` rejects, or if
    /// it is the same as `tested`, the source of the program whose answers it is to check.
    pub(crate) fn new(
        file: Option<&Path>,
        problem: Option<&Problem>,
        judge: &Judge,
        tested: Option<&Path>,
    ) -> Result<Option<Reference>> {
        let file = match (file, problem) {
            (None, Some(problem)) => problem.reference()?,
            _ => file.map(Path::to_owned),
        };
        if let (Some(file), Some(tested)) = (&file, tested)
            && have_same_contents(file, tested)
        {
            bail!(
                "the reference {} is the solution itself, which cannot check itself",
                shown(file)
            );
        }
        let Some(helper) = Helper::new("reference", file.as_deref(), problem, measured)? else {
            return Ok(model_of(problem).map(Reference::Model));
        };
        if let Some(problem) = problem {
            try_on_cases(&helper, &cases_of(problem)?, judge)?;
        }
        Ok(Some(Reference::Program(helper)))
    }

    /// The same reference, with this much CPU time if it is a program.
    pub(crate) fn within(&self, time: Duration) -> Reference {
        match self {
            Reference::Model(model) => Reference::Model(*model),
            Reference::Program(helper) => Reference::Program(helper.within(time)),
        }
    }

    pub(crate) fn answer(&self, input: &Input) -> Result<Vec<u8>> {
        match self {
            Reference::Model(model) => Ok(model.answer(&input.text)?.into()),
            Reference::Program(helper) => {
                let run = helper.run_to_success(&[], input.bytes()).with_context(|| {
                    format!("the reference {} failed on {}", helper.name, input.describe())
                })?;
                Ok(run.stdout)
            }
        }
    }
}

/// So a link and a copy count too.
fn have_same_contents(file: &Path, other: &Path) -> bool {
    match (std::fs::read(file), std::fs::read(other)) {
        (Ok(contents), Ok(others)) => contents == others,
        _ => false,
    }
}

/// Whether this error says that a helper needed too much time or memory.
pub(crate) fn is_over_limit(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Stopped>().is_some_and(|stopped| stopped.verdict.is_over_limit())
}

/// The cases with valid input, the smallest first.
fn cases_of(problem: &Problem) -> Result<Vec<Case>> {
    if !problem.cases.exists() {
        return Ok(Vec::new());
    }
    let mut cases = scan(&problem.cases, false)?.cases;
    cases.retain(|case| case.kind == Kind::Statement);
    cases.sort_by_cached_key(Case::size);
    Ok(cases)
}

/// A brute force is not wrong for being too slow or too small for a case, so those are left out.
fn try_on_cases(reference: &Helper, cases: &[Case], judge: &Judge) -> Result<()> {
    let mut unfinished = Vec::new();
    let mut fastest = TIME_FOR_A_CASE;
    let mut was_too_slow = false;
    for case in cases {
        let mut time = TIME_FOR_A_CASE;
        if was_too_slow {
            time = time.min(TIME_AFTER_A_SLOW_CASE + 3 * fastest);
        }
        let input = case.stdin()?;
        let run = match reference.within(time).run_to_success(&[], &input) {
            Ok(run) => run,
            Err(error) => {
                let stopped = error.downcast_ref::<Stopped>();
                was_too_slow |= stopped.is_some_and(|stopped| stopped.verdict == Verdict::TLE);
                unfinished.push(case.name.as_str());
                continue;
            }
        };
        fastest = fastest.min(run.usage.cpu);
        let mut expected = case.expected()?;
        expected.stderr = None;
        if let Some(difference) = judge.difference(&run, &input, &expected)? {
            bail!(
                "the reference {} fails the case {}, so one of the two is wrong:\n{}",
                reference.name,
                shown(&case.input),
                indented(&difference.detail)
            );
        }
    }
    if !unfinished.is_empty() {
        let names = unfinished.join(", ");
        tell!("note: the reference {} did not finish these cases: {names}", reference.name);
    }
    Ok(())
}
