//! What `cargo judge test` adds after a failure. None of it changes a verdict, so what goes wrong
//! here is only a warning.

use super::{Outcome, Score};
use crate::explain::{self, Hunt, Model, Sample, fitting_mistakes};
use crate::mistakes::Mistake;
use crate::run::Verdict;
use anyhow::Result;
use judge_core::cases::{Case, Kind};
use judge_core::text::one_line;
use judge_core::workspace::Problem;
use judge_reference::{FULL_SIZE, Rng};
use std::path::Path;
use std::time::Duration;

const SHRINK_FOR: Duration = Duration::from_secs(4);
const INPUT_LINES: usize = 12;

fn or_warn<T: Default>(lost: &str, outcome: Result<T>) -> T {
    outcome.inspect_err(|error| eprintln!("warning: {lost}: {error:#}")).unwrap_or_default()
}

/// The known mistakes that fit a program that always ended well, and printed something wrong.
pub fn known_mistakes(score: &Score, target: &Path) -> Vec<Mistake> {
    let (Some(problem), Ok(program)) = (score.suite.problem, &score.entry.program) else {
        return Vec::new();
    };
    let (passed, failed): (Vec<&Outcome>, Vec<_>) =
        score.outcomes.iter().partition(|it| it.passed());
    if failed.is_empty() || !failed.iter().all(|it| it.judgement.verdict.is_wrong_output()) {
        return Vec::new();
    }
    // A failed case rules out the most.
    let judged: Vec<&Case> = failed.iter().chain(&passed).filter_map(|it| it.case).collect();
    or_warn("no hint", fitting_mistakes(problem, target, &score.suite.judge, program, &judged))
}

/// Whether this is a failure that shrinking can work on in a few seconds.
pub fn is_explained(outcome: &Outcome) -> bool {
    let verdict = outcome.judgement.verdict;
    (verdict.is_wrong_output() || verdict == Verdict::RE)
        && outcome.case.is_some_and(|case| case.kind == Kind::Statement)
}

/// The first wrong case made small, with both outputs and a picture.
pub fn small_failure(score: &Score) -> Option<String> {
    let case = score.outcomes.iter().find(|outcome| is_explained(outcome))?.case?;
    or_warn("no smaller input", shrunk(score, score.suite.problem?, case))
}

fn shrunk(score: &Score, problem: &Problem, case: &Case) -> Result<Option<String>> {
    let (model, name) = (Model::new(problem, &problem.settings()?)?, one_line(&case.name));
    let input = String::from_utf8(case.stdin()?)?;
    let is_valid = model.built_in.is_none_or(|model| model.within_statement(&input));
    let (true, true, Ok(program)) = (model.has_inputs(), model.has_answers(), &score.entry.program)
    else {
        return Ok(None);
    };
    if !is_valid {
        return Ok(Some(format!("The input of {name} is not valid by the problem's statement.")));
    }
    let hunt = Hunt { model: &model, judge: &score.suite.judge, program };
    let (original, sample) = (input.clone(), Sample { input, size: FULL_SIZE, origin: None });
    // A brute force may never finish a stored case, so only our own model is asked about it.
    let failure = match model.built_in {
        Some(_) => hunt.failure_on(sample, None)?,
        None => hunt.failure_with(sample, case.expected()?, None)?,
    };
    let Some(failure) = failure else {
        let causes = "Either the stored answer is wrong, or the program's output varies.";
        return Ok(Some(format!("A second run on {name} gives the right answer. {causes}")));
    };
    let (failure, is_complete) = hunt.shrink(failure, &mut Rng::with_seed(1), SHRINK_FOR)?;
    let verdict = failure.judgement.verdict;
    let heading = match &failure.sample.origin {
        Some(origin) => format!("{verdict:?} on this smaller input, from {origin}:"),
        None if failure.sample.input == original => {
            format!("{verdict:?} on the input of {name}:")
        }
        None if is_complete => format!("{verdict:?} on this input, shrunk from {name}:"),
        None => {
            format!("{verdict:?} on this input, partly shrunk from {name} (`stress` goes further):")
        }
    };
    Ok(Some(format!("{heading}\n{}", explain::report(&failure, &model, INPUT_LINES))))
}
