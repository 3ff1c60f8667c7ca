//! An input that starts with a count of tests.

use crate::inputs::Input;
use anyhow::Result;
use std::ops::Range;

pub(super) struct Counted<'a> {
    pub count: usize,
    /// Those after the count.
    lines: Vec<&'a str>,
}

impl<'a> Counted<'a> {
    /// Returns `None` unless the first line is a number above 1, and at least that many lines follow.
    pub(super) fn parse(input: &'a str) -> Option<Counted<'a>> {
        let mut lines = input.trim_end().lines();
        let count = lines.next()?.trim().parse().ok()?;
        let lines: Vec<&str> = lines.collect();
        (2..=lines.len()).contains(&count).then_some(Counted { count, lines })
    }

    /// The place after the last line.
    pub(super) fn end(&self) -> usize {
        self.lines.len()
    }

    /// These lines, after this count.
    pub(super) fn part(&self, count: usize, lines: Range<usize>) -> Input {
        let mut text = format!("{count}\n");
        for line in &self.lines[lines] {
            text += line;
            text += "\n";
        }
        Input::new(text)
    }

    /// All the lines, after this count. A program stops reading when it has had enough.
    pub(super) fn with_count(&self, count: usize) -> Input {
        self.part(count, 0..self.end())
    }
}

/// The least number in `range` for which `holds` does, or else the end of the range.
pub(super) fn bisect(
    mut range: Range<usize>,
    mut holds: impl FnMut(usize) -> Result<bool>,
) -> Result<usize> {
    while !range.is_empty() {
        let middle = range.start + range.len() / 2;
        if holds(middle)? {
            range.end = middle;
        } else {
            range.start = middle + 1;
        }
    }
    Ok(range.start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case::one_test("1\n5\n")]
    #[case::two_numbers("2 2\n1\n2\n")]
    #[case::the_length_of_one_line("3\n1 2 3\n")]
    #[case::a_word("yes\n1\n2\n")]
    fn some_first_lines_can_be_no_count_of_several_tests(#[case] input: &str) {
        assert!(Counted::parse(input).is_none());
    }
}
