//! What `cargo judge test` adds after a failure.

use super::{score::Score, suite::Readiness};
use crate::explain::{self, Explanation, Failure, Hunt, Known, LARGE, Model, Probe, Seen, Shrunk};
use crate::terminal::or_warn;
use anyhow::Result;
use judge_core::cases::{Case, Expected, Kind};
use judge_core::{Comparison, Trial, Verdict};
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
    let (name, verdict, input) = (&case.name, trial.verdict, case.stdin()?);
    let as_stored = || stored_case(verdict, name, &case.input, &input, &trial.detail());
    let (Readiness::Ready(subject), Kind::Statement) = (score.readiness, case.kind) else {
        return Ok(as_stored());
    };
    let (input, expected) = (str::from_utf8(&input)?, case.expected()?);
    let model = score.suite.problem.as_ref().map(Model::new);
    let model = or_warn("no smaller input", model.transpose()).unwrap_or_default();
    if let Some(flaw) = flaw_in_the_case(&model, input, &expected)? {
        return Ok(format!("{flaw}\n\n{}", as_stored()));
    }

    let is_small = |case: &Case| case.input.metadata().is_ok_and(|it| it.len() <= LARGE as u64);
    let mut hunt = Hunt::new(&model, &score.suite.judge, subject);
    for (case, trial) in &score.trials {
        if let Some(case) = case.filter(|case| case.kind == Kind::Statement && is_small(case)) {
            let probe = Probe::of(String::from_utf8_lossy(&case.stdin()?).into());
            hunt.seen.push(Seen::new(&Probe { origin: Some(case.name.clone()), ..probe }, trial));
        }
    }
    let failure = Failure { probe: Probe::of(input.into()), expected, trial };
    let why = explain::explain(&mut hunt, failure, &score.known_mistakes, SHRINK_FOR, is_verbose);
    Ok(in_words(&why, &model, name, &case.input, room))
}

/// `name` and `path` are those of the input that failed first.
pub(super) fn in_words(
    why: &Explanation,
    model: &Model,
    name: &str,
    path: &Path,
    room: usize,
) -> String {
    let (verdict, input) = (why.failure.verdict(), why.failure.probe.input.as_bytes());
    let heading = match (&why.failure.probe.origin, why.shrunk) {
        (Some(origin), _) => format!("this smaller input, from {origin}"),
        (_, Shrunk::Fully) => format!("this input, shrunk from {name}"),
        (_, Shrunk::Partly) => {
            format!("this input, partly shrunk from {name} (`stress` goes further)")
        }
        (_, Shrunk::No) if model.format.is_some() && input.len() <= LARGE => {
            format!("the input of {name}")
        }
        (_, Shrunk::No) => {
            return why.with(&stored_case(verdict, name, path, input, &why.failure.difference()));
        }
    };
    why.report(&format!("{verdict:?} on {heading}:"), model, room)
}

fn stored_case(verdict: Verdict, name: &str, path: &Path, input: &[u8], detail: &str) -> String {
    format!("{verdict:?} on {name}:\n{}", explain::of_case(path, input, detail))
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
    let is_wrong = Comparison::default().difference(&expected.stdout, answer.as_bytes()).is_some();
    Ok(is_wrong.then_some("The stored answer of this case is not the reference's."))
}
