//! What `cargo judge test` adds after a failure.

use super::{score::Score, suite::Readiness};
use crate::explain::{self, Explanation, Failure, Hunt, Known, LARGE, Model, Probe, Seen, Shrunk};
use crate::terminal::or_warn;
use anyhow::Result;
use judge_core::cases::{Case, Expected, Kind};
use judge_core::{Comparison, Trial};
use std::path::Path;
use std::time::Duration;

pub(super) const SHRINK_FOR: Duration = Duration::from_secs(10);

pub(super) fn known_mistakes(Score { suite, readiness, trials, .. }: &Score) -> Known {
    let verdicts: Vec<_> =
        trials.iter().filter(|it| !it.1.passed()).map(|it| it.1.verdict).collect();
    let (Readiness::Ready(subject), false) = (readiness, verdicts.is_empty()) else {
        return Known::default();
    };
    let judged: Vec<&Case> = trials.iter().filter_map(|(case, _)| *case).collect();
    explain::known_mistakes(suite.problem.as_ref(), &suite.judge, subject, &judged, &verdicts)
}

/// The causes of this failure and its evidence, in `room` lines if possible.
pub(super) fn report(
    score: &Score,
    case: &Case,
    trial: Trial,
    room: usize,
    is_verbose: bool,
) -> Result<String> {
    let (name, input, expected) = (&case.name, case.stdin()?, case.expected()?);
    let stored = |trial: &Trial| match is_verbose {
        // It stands in the list of cases already.
        true => String::new(),
        false => as_stored(name, &case.input, [&input, expected.answer_or_empty()], trial, false),
    };
    let unexplained = |trial: &Trial| match explain::ending(trial).filter(|_| !is_verbose) {
        Some(ending) => format!("{ending}\n\n{}", stored(trial)),
        None => stored(trial),
    };
    let (Readiness::Ready(subject), Kind::Statement) = (score.readiness, case.kind) else {
        return Ok(unexplained(&trial));
    };
    let input = str::from_utf8(&input)?;
    let model = score.suite.problem.as_ref().map(Model::new);
    let model = or_warn("no smaller input", model.transpose()).unwrap_or_default();
    if let Some(flaw) = flaw_in_the_case(&model, input, &expected)? {
        return Ok(format!("{flaw}\n\n{}", unexplained(&trial)));
    }

    let is_small = |case: &Case| case.input.metadata().is_ok_and(|it| it.len() <= LARGE as u64);
    let mut hunt = Hunt::new(&model, &score.suite.judge, subject);
    for (case, trial) in &score.trials {
        if let Some(case) = case.filter(|case| case.kind == Kind::Statement && is_small(case)) {
            let probe = Probe::of(String::from_utf8_lossy(&case.stdin()?).into());
            hunt.seen.push(Seen::new(&Probe { origin: Some(case.name.clone()), ..probe }, trial));
        }
    }
    let (evidence, expected) = (stored(&trial), case.expected()?);
    let failure = Failure { probe: Probe::of(input.into()), expected, trial };
    let why = explain::explain(&mut hunt, failure, &score.known_mistakes, SHRINK_FOR, is_verbose);
    Ok(in_words(&why, &model, name, room, is_verbose).unwrap_or_else(|| why.with(&evidence)))
}

/// `name` is that of the input that failed first. `None` if its own file is the best evidence.
pub(super) fn in_words(
    why: &Explanation,
    model: &Model,
    name: &str,
    room: usize,
    is_verbose: bool,
) -> Option<String> {
    let (verdict, input) = (why.failure.verdict(), why.failure.probe.input.as_bytes());
    let heading = match (&why.failure.probe.origin, why.shrunk) {
        (Some(origin), _) => format!("this smaller input, from {origin}"),
        (_, Shrunk::Fully) => format!("this input, shrunk from {name}"),
        (_, Shrunk::Partly) => {
            format!("this input, partly shrunk from {name} (`stress` goes further)")
        }
        (_, Shrunk::No) if model.format.is_some() && input.len() <= LARGE && !is_verbose => {
            format!("the input of {name}")
        }
        (_, Shrunk::No) => return None,
    };
    Some(why.report(&format!("{verdict:?} on {heading}:"), model, room))
}

pub(super) fn as_stored(
    name: &str,
    path: &Path,
    case: [&[u8]; 2],
    trial: &Trial,
    is_verbose: bool,
) -> String {
    format!("{:?} on {name}:\n{}", trial.verdict, explain::of_case(path, case, trial, is_verbose))
}

/// A brute force may never finish a stored case, so only our own models are asked about one.
fn flaw_in_the_case(
    model: &Model,
    input: &str,
    expected: &Expected,
) -> Result<Option<&'static str>> {
    let Some(reference) = model.format.filter(|_| input.len() <= LARGE) else { return Ok(None) };
    if !reference.within_statement(input) {
        return Ok(Some("The input of this case is not valid by the problem's statement."));
    }
    let answer = reference.answer(input)?;
    let is_wrong =
        Comparison::default().difference(expected.answer_or_empty(), answer.as_bytes()).is_some();
    Ok(is_wrong.then_some("The stored answer of this case is not the reference's."))
}
