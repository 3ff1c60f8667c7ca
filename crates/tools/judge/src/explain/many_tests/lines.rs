//! The lines of a test: those that the reader needs for that many tests, and not for one fewer.
//!
//! A program that lacks a line may print `NO` all the same, so only its manner counts. A part of the
//! input is tried with each of several fillers after it, to which a program that has had enough is deaf.

use super::counted::bisect;
use super::runs::{Behaviour, Runs, ZEROS};
use crate::inputs::Input;
use anyhow::Result;
use std::ops::Range;

/// What follows a part of the input.
#[derive(Clone, Copy)]
enum Filler {
    /// A program may crash at the end of its input.
    Nothing,
    /// One very long number. A program that reads as it goes reads through it, and one that only skips
    /// white space, as `scanf("%d\n")` does, stops before it.
    Zeros,
    /// They are no numbers, and so crash a program that has read all at once.
    Words,
}

/// Returns `None` if the reader's manner does not show them.
pub(super) fn of_test(runs: &Runs, number: usize) -> Result<Option<Range<usize>>> {
    let mut start = 0;
    if number > 1 {
        let Some(end_before) = end_of(runs, number - 1, 0)? else { return Ok(None) };
        start = end_before;
    }
    let Some(end) = end_of(runs, number, 0)? else { return Ok(None) };
    if end <= start {
        return Ok(None);
    }
    // A program may show that it lacks one kind of line, and not another. Its ends are then too early.
    let is_confirmed = if number > 1 {
        end_of(runs, 1, start)? == Some(end)
    } else if runs.reader(&runs.tests.with_count(1))?.has_ended_well() {
        let second_end = end_of(runs, 2, 0)?;
        second_end.is_some() && end_of(runs, 1, end)? == second_end
    } else {
        // After a crash there is no second test to go by.
        takes_up_a_filler(runs, 1, 0..0)?
    };
    Ok(is_confirmed.then_some(start..end))
}

/// The place after the last line that the reader needs for `count` tests from the line `start` on.
fn end_of(runs: &Runs, count: usize, start: usize) -> Result<Option<usize>> {
    let last = runs.tests.end();
    let up_to = |end: usize, filler: Filler| run(runs, count, start..end, filler);
    // A program that is out of step may want more than the input has.
    if takes_up_a_filler(runs, count, start..last)? {
        return Ok(Some(last));
    }
    let end = bisect(start..last, |end| {
        for filler in [Filler::Zeros, Filler::Words, Filler::Nothing] {
            if up_to(end, filler)?.manner != up_to(last, filler)?.manner {
                return Ok(false);
            }
        }
        Ok(true)
    })?;
    if end == start || up_to(end, Filler::Nothing)? != up_to(last, Filler::Nothing)? {
        return Ok(None);
    }
    Ok(Some(end))
}

/// Whether the reader, for `count` tests, goes past these lines into a filler that it leaves alone for none.
fn takes_up_a_filler(runs: &Runs, count: usize, lines: Range<usize>) -> Result<bool> {
    let notices = |count: usize, filler: Filler| -> Result<bool> {
        let without = run(runs, count, lines.clone(), Filler::Nothing)?;
        Ok(run(runs, count, lines.clone(), filler)?.manner != without.manner)
    };
    for filler in [Filler::Zeros, Filler::Words] {
        if notices(count, filler)? && !notices(0, filler)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn run(runs: &Runs, count: usize, lines: Range<usize>, filler: Filler) -> Result<Behaviour> {
    let filler = match filler {
        Filler::Nothing => String::new(),
        Filler::Zeros => "0".repeat(ZEROS),
        Filler::Words => "#\n".repeat(64),
    };
    runs.reader(&Input::new(runs.tests.part(count, lines).text + &filler))
}
