//! An output that is right but for the exit status, the letter case or the way a number is written.
//!
//! A looser rule could let a wrong program pass, so it is offered only as far as the statement
//! allows it, and never for a number that the answer has as an integer.

use crate::explain::investigation::Failure;
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::{Comparison, Judge, Verdict};

/// Numbers that need more room than 10 to this power differ in more than their late decimals.
const WIDEST_TOLERANCE: i32 = -4;

const LETTER_CASE: &str = "The outputs differ only in letter case.\n\
    Print the letters as the statement does. Only if it allows any case,\n\
    pass --ignore-case or set `ignore-case = true`.";

pub(crate) fn near_miss(judge: &Judge, failure: &Failure) -> Result<Option<String>> {
    let observed = match failure.verdict() {
        Verdict::RE => right_but_for_the_ending(judge, failure)?,
        Verdict::WA if judge.checker.is_none() => right_but_for_the_form(judge.comparison, failure),
        _ => None,
    };
    Ok(observed)
}

fn right_but_for_the_ending(judge: &Judge, failure: &Failure) -> Result<Option<String>> {
    let Failure { input, expected, trial } = failure;
    if expected.answer_or_empty().is_empty()
        || judge.difference(&trial.run, input.bytes(), expected)?.is_some()
    {
        return Ok(None);
    }
    match trial.run.status {
        Some(status) if !trial.failed_with_stderr() => Ok(Some(format!(
            "The output is right, but the exit status is {status}.\n\
             It must be 0, so `main` has to return 0."
        ))),
        _ => Ok(Some("The output is right, but the program then ends badly.".into())),
    }
}

fn right_but_for_the_form(rule: Comparison, failure: &Failure) -> Option<String> {
    let answer = failure.expected.answer_or_empty();
    let output = &failure.trial.run.stdout;
    let in_any_case = Comparison { ignore_case: true, ..rule };
    if in_any_case.difference(answer, output).is_none() {
        return Some(LETTER_CASE.into());
    }
    let answer = answer.to_str_lossy();
    let output = output.to_str_lossy();
    let pairs = unequal_numbers(&answer, &output)?;
    let largest_error = pairs.iter().map(|pair| pair.error).reduce(f64::max)?;
    let power =
        (-9..=WIDEST_TOLERANCE).find(|&power| largest_error <= 10_f64.powi(power) + 1e-15)?;
    let agreement = format!("agree to within 1e{power}");

    let Some(tolerance) = rule.tolerance else {
        return without_a_tolerance(&pairs, &agreement);
    };
    if let Some(pair) = pairs.iter().find(|pair| pair.are_unequal_integers()) {
        return Some(format!(
            "The answer has {:.40} and the output has {:.40}.\n\
             Two integers must be equal, whatever the tolerance.",
            pair.expected, pair.found
        ));
    }
    if largest_error <= tolerance {
        return None;
    }
    Some(format!("The numbers {agreement}, but must agree to within {tolerance:e}."))
}

fn without_a_tolerance(pairs: &[Numbers], agreement: &str) -> Option<String> {
    let Some(pair) = pairs.iter().find(|pair| is_integer(pair.expected)) else {
        return Some(format!(
            "The outputs differ only in late decimals: the numbers {agreement}.\n\
             Print as many decimals as the statement asks for. Only if it allows an error,\n\
             give its own figure with --tolerance, or with the key `tolerance`."
        ));
    };
    if is_integer(pair.found) {
        return None;
    }
    Some(format!(
        "The format differs: an integer, {:.40}, was expected, and the output has {:.40}.",
        pair.expected, pair.found
    ))
}

/// A number of the answer, and another that the output has in its place.
struct Numbers<'a> {
    expected: &'a str,
    found: &'a str,
    /// Absolute or relative, whichever is less.
    error: f64,
}

impl Numbers<'_> {
    fn are_unequal_integers(&self) -> bool {
        is_integer(self.expected)
            && is_integer(self.found)
            && self.expected.parse::<i128>() != self.found.parse::<i128>()
    }
}

/// `None` if the two texts differ in anything but finite numbers.
fn unequal_numbers<'a>(answer: &'a str, output: &'a str) -> Option<Vec<Numbers<'a>>> {
    if answer.split_whitespace().count() != output.split_whitespace().count() {
        return None;
    }
    let mut pairs = Vec::new();
    for (expected, found) in answer.split_whitespace().zip(output.split_whitespace()) {
        if expected == found {
            continue;
        }
        let right: f64 = expected.parse().ok()?;
        let printed: f64 = found.parse().ok()?;
        let error = (printed - right).abs() / right.abs().max(1.0);
        if !error.is_finite() {
            return None;
        }
        pairs.push(Numbers { expected, found, error });
    }
    Some(pairs)
}

fn is_integer(token: &str) -> bool {
    token.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit())
}
