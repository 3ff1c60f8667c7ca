//! Whether the solution prints something else for a test's lines alone than after the tests before them.

use super::runs::Runs;
use crate::inputs::Input;
use anyhow::Result;

/// A program that depends on chance may print one thing twice.
const REPEATS: usize = 2;

/// `lines` are those of the test `number`, after a count of 1.
pub(super) fn prints_something_else(runs: &Runs, number: usize, lines: &Input) -> Result<bool> {
    let before = runs.solution(&runs.tests.with_count(number - 1))?.output;
    let with_it = runs.solution(&runs.tests.with_count(number))?.output;
    let Some(in_place) = with_it.strip_prefix(&before) else { return Ok(false) };
    let alone = runs.solution(lines)?;
    if !alone.has_ended_well() {
        return Ok(false);
    }
    // An answer may start with the number of its test, as in `Case #3`.
    let may_be_numbered =
        matches!(first_number(&before), "1" | "") && first_number(&alone.output) == "1";
    let renumbered = alone.output.replacen('1', &number.to_string(), 1);
    if are_alike(&alone.output, in_place) || (may_be_numbered && are_alike(&renumbered, in_place)) {
        return Ok(false);
    }
    for _ in 0..REPEATS {
        if runs.solution_afresh(lines)? != alone {
            return Ok(false);
        }
    }
    Ok(true)
}

fn first_number(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()).unwrap_or_default()
}

/// One may have more lines at its start: a heading of the whole output, or a line between two tests.
fn are_alike(alone: &str, in_place: &str) -> bool {
    let alone: Vec<&str> = alone.trim().lines().collect();
    let in_place: Vec<&str> = in_place.trim().lines().collect();
    alone.ends_with(&in_place) || in_place.ends_with(&alone)
}
