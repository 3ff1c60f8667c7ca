//! An output that is right but for the exit status, the letter case or the way a number is written.
//!
//! A looser rule could let a wrong program pass, so it is offered only as far as the statement
//! allows it, and never for a number that the answer has as an integer.

use crate::explain::hunt::{Failure, Hunt};
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::{Comparison, Verdict};

/// Numbers that need more room than 10 to this power differ in more than their late decimals.
const WIDEST_TOLERANCE: i32 = -4;

const LETTER_CASE: &str = "the outputs differ only in letter case.\n\
    Print the letters as the statement does. Only if it allows any case, pass --ignore-case or set \
    `ignore-case = true`.";

pub(crate) fn near_miss(Hunt { judge, .. }: &Hunt, failure: &Failure) -> Result<Option<String>> {
    let (run, expected) = (&failure.trial.run, &failure.expected);
    let is_right =
        || judge.difference(run, failure.probe.input.as_bytes(), expected).map(|it| it.is_none());
    let in_any_case = Comparison { ignore_case: true, ..judge.comparison };
    let (answer, output) = (expected.answer_or_empty(), &run.stdout);
    let observed = match (failure.verdict(), run.status) {
        (Verdict::RE, _) if expected.answer_or_empty().is_empty() || !is_right()? => None,
        (Verdict::RE, Some(status)) if !failure.trial.failed_with_stderr() => Some(format!(
            "the output is right, but the exit status is {status}.\n\
             It must be 0, so `main` has to return 0."
        )),
        (Verdict::RE, _) => Some("the output is right, but the program then ends badly.".into()),
        _ if failure.verdict() != Verdict::WA || judge.checker.is_some() => None,
        _ if in_any_case.difference(answer, output).is_none() => Some(LETTER_CASE.into()),
        _ => numbers(judge.comparison.tolerance, &answer.to_str_lossy(), &output.to_str_lossy()),
    };
    Ok(observed.map(|it| format!("On the input below, {it}")))
}

/// What there is to say if the two differ only in numbers that are close.
fn numbers(tolerance: Option<f64>, answer: &str, output: &str) -> Option<String> {
    let [answer, output] = [answer, output].map(|text| Vec::from_iter(text.split_whitespace()));
    let unlike = answer.iter().zip(&output).filter(|(expected, found)| expected != found);
    let errors = unlike.map(|(&expected, &found)| {
        let (right, printed) = (expected.parse::<f64>().ok()?, found.parse::<f64>().ok()?);
        Some((expected, found, (printed - right).abs() / right.abs().max(1.0)))
    });
    let errors: Vec<_> = errors.collect::<Option<_>>().filter(|_| answer.len() == output.len())?;
    let is_within = |power: &i32| errors.iter().all(|it| it.2 <= 10_f64.powi(*power) + 1e-15);
    let power = (-9..=WIDEST_TOLERANCE).find(is_within).filter(|_| !errors.is_empty())?;

    let is_integer =
        |token: &str| token.trim_start_matches(['-', '+']).bytes().all(|it| it.is_ascii_digit());
    let shown = |token: &str| token.chars().take(40).collect::<String>();
    if let Some(tolerance) = tolerance {
        let is_refused = |it: &&(&str, &str, f64)| {
            is_integer(it.0) && is_integer(it.1) && it.0.parse() != it.1.parse::<i128>()
        };
        return Some(match errors.iter().find(is_refused) {
            Some((expected, found, _)) => format!(
                "the answer has {} and the output has {}.\nTwo integers must be equal, whatever the tolerance.",
                shown(expected),
                shown(found)
            ),
            None if errors.iter().all(|it| it.2 <= tolerance) => return None,
            None => format!(
                "the numbers agree to within 1e{power}, but must agree to within {tolerance:e}."
            ),
        });
    }
    Some(match errors.iter().find(|it| is_integer(it.0)) {
        Some((_, found, _)) if is_integer(found) => return None,
        Some((expected, found, _)) => format!(
            "the format differs: an integer, {}, was expected, and the output has {}.",
            shown(expected),
            shown(found)
        ),
        None => format!(
            "the outputs differ only in late decimals: the numbers agree to within 1e{power}.\n\
             Print as many decimals as the statement asks for. Only if it allows an error, give its \
             own figure with --tolerance, or with the key `tolerance`."
        ),
    })
}
