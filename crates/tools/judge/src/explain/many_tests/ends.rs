//! Finding where a test ends, by what a program needs to read.

use super::counted::{Numbering, bisect, lines_of};
use super::reader::{BLANKS, Behaviour, Reader};
use crate::inputs::Input;
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

/// How many lines a test may have beyond those that a program seems to need.
const MORE_LINES: usize = 6;

/// A program that lacks a line may print `NO` all the same. How it reads decides what gives it away.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// As `scanf` does. It reads on through any blanks that follow.
    AsItGoes,
    /// It crashes at the end of the input, or else on a word that is no number.
    AllAtOnce,
    /// It takes every word for a number at once, so only the end of the input can stop it.
    AllAsNumbers,
}

impl Reading {
    fn of(reader: &Reader) -> Result<Reading> {
        let one_test = |filler: &str| run(reader, 1, 0..reader.tests.end(), filler);
        if !one_test(&blanks())?.has_read_far_ahead && !reader.is_a_model() {
            return Ok(Reading::AsItGoes);
        }
        if one_test(&words())? == one_test("")? {
            return Ok(Reading::AllAtOnce);
        }
        Ok(Reading::AllAsNumbers)
    }

    /// What to put after a part of the input, in one run each.
    fn fillers(self) -> Vec<String> {
        match self {
            Reading::AsItGoes => vec![blanks()],
            Reading::AllAtOnce => vec![String::new(), words()],
            Reading::AllAsNumbers => vec![String::new()],
        }
    }
}

fn blanks() -> String {
    " ".repeat(BLANKS)
}

fn words() -> String {
    "#\n".repeat(64)
}

fn run(reader: &Reader, count: usize, lines: Range<usize>, filler: &str) -> Result<Behaviour> {
    reader.run(&Input::new(reader.tests.input(count, lines).text + filler))
}

/// The search for the ends of tests. An end is the place after a test's last line.
pub(super) struct Ends<'a> {
    reader: &'a Reader<'a>,
    reading: Reading,
    /// What all the tests should print, or have printed.
    whole_output: &'a str,
}

impl<'a> Ends<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, whole_output: &'a str) -> Result<Ends<'a>> {
        Ok(Ends { reader, reading: Reading::of(reader)?, whole_output })
    }

    /// Whether [`Ends::needed`] can be relied on. It cannot if a missing line shows only in the
    /// output, and most lines of that are the same few words.
    pub(super) fn are_clear(&self) -> Result<bool> {
        let lines = lines_of(self.whole_output);
        let distinct: HashSet<&&str> = lines.iter().collect();
        if self.reading != Reading::AllAsNumbers || 4 * distinct.len() > 3 * lines.len() {
            return Ok(true);
        }
        let tests = self.reader.tests;
        let whole = run(self.reader, tests.count, 0..tests.end(), "")?;
        let cut = run(self.reader, tests.count, 0..tests.end() - 1, "")?;
        Ok(whole.has_ended_well() && !cut.has_ended_well())
    }

    /// The end of the lines that the program needs for `count` tests from the line `start` on.
    pub(super) fn needed(&self, count: usize, start: usize) -> Result<usize> {
        let least = self.reader.tests.end().min(start + count);
        self.needed_beyond(least, count, start)
    }

    /// The same, where it needs the lines up to `least` for sure.
    fn needed_beyond(&self, least: usize, count: usize, start: usize) -> Result<usize> {
        let last = self.reader.tests.end();
        let mut end = least;
        // The first guess is that the tests are of one length, and after that the end is near.
        let mut step =
            (last / self.reader.tests.count * count).saturating_sub(least - start).max(1);
        for filler in self.reading.fillers() {
            let usual = run(self.reader, count, start..last, &filler)?;
            let is_enough = |end| Ok(run(self.reader, count, start..end, &filler)? == usual);
            let mut too_few = end;
            while end < last && !is_enough(end)? {
                too_few = end + 1;
                end = last.min(end + step);
                step *= 2;
            }
            end = bisect(too_few..end, is_enough)?;
            step = 1;
        }
        Ok(end)
    }

    /// The end of the first `count` tests, if a run from there prints the end of the whole output.
    /// That end is not before `least`.
    pub(super) fn confirmed(&self, count: usize, least: usize) -> Result<Option<usize>> {
        let tests = self.reader.tests;
        let needed = self.needed_beyond(least.min(tests.end()), count, 0)?;
        let are_clear = self.are_clear()?;
        // A crash may come before the last lines of its test are read.
        let has_crashed = !self.reader.run(&tests.input_from(count, 0))?.has_ended_well();
        let candidates = if are_clear && !has_crashed { 1 } else { MORE_LINES };
        let mut confirmed = Vec::new();
        for end in needed..tests.end().min(needed + candidates) {
            if self.prints_the_rest(count, end)? {
                confirmed.push(end);
                if are_clear {
                    break;
                }
            }
        }
        match confirmed[..] {
            [end] => Ok(Some(end)),
            _ => Ok(None),
        }
    }

    fn prints_the_rest(&self, tests_before: usize, start: usize) -> Result<bool> {
        let tests = self.reader.tests;
        let tests_left = tests.count - tests_before;
        let head = self.reader.run(&tests.input_from(tests_before, 0))?;
        let tail = self.reader.run(&tests.input_from(tests_left, start))?;
        let tail =
            Numbering::of(self.whole_output, tests.count).shifted(&tail.output, tests_before);
        let tail = lines_of(&tail);
        let whole = lines_of(self.whole_output);
        if tail.len() < tests_left {
            return Ok(false);
        }
        // A run that has crashed has no output to join the rest to.
        if !head.has_ended_well() {
            return Ok(whole.ends_with(&tail));
        }
        Ok([lines_of(&head.output), tail].concat() == whole)
    }

    /// The lines of the test `number`, if both its ends are confirmed.
    pub(super) fn confirmed_lines_of(&self, number: usize) -> Result<Option<Range<usize>>> {
        let mut lines = 0..self.reader.tests.end();
        if number > 1 {
            let Some(start) = self.confirmed(number - 1, number - 1)? else { return Ok(None) };
            lines.start = start;
        }
        if number < self.reader.tests.count {
            let Some(end) = self.confirmed(number, lines.start + 1)? else { return Ok(None) };
            lines.end = end;
        }
        Ok((!lines.is_empty()).then_some(lines))
    }
}
