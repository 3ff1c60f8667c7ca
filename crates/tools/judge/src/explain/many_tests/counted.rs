//! An input that starts with a count of tests, its output, and the test in it that fails.

use crate::explain::investigation::Failure;
use crate::inputs::Input;
use anyhow::Result;
use std::ops::Range;

pub(crate) struct FailingTest {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// The test alone, after a count of 1.
    pub input: Input,
    pub alone: Alone,
}

/// How the program does on that test alone.
pub(crate) enum Alone {
    /// It gets the same verdict.
    Fails(Box<Failure>),
    /// It prints the same wrong output. Only the whole input has an answer.
    PrintsTheSame,
    /// It prints the same, but the fault may instead be a line that the test before it leaves out.
    PrintsTheSameAfterAGap,
    /// It prints something else than after the other tests, and that is right.
    PassesWithFreshState,
    /// It passes, though the fault is not in what it prints for this test.
    Passes,
}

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
    pub(super) fn input(&self, count: usize, lines: Range<usize>) -> Input {
        Input::new(format!("{count}\n{}\n", self.lines[lines].join("\n")))
    }

    /// This count, and all the lines from `start` on. A program stops reading when it has had enough.
    pub(super) fn input_from(&self, count: usize, start: usize) -> Input {
        self.input(count, start..self.end())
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

/// The lines of an output that are not blank.
pub(super) fn lines_of(output: &str) -> Vec<&str> {
    output.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

/// The words before the number of each test in an output, such as `Case #`, if it has any.
pub(super) struct Numbering(Option<String>);

impl Numbering {
    /// The output is that of `count` tests.
    pub(super) fn of(output: &str, count: usize) -> Numbering {
        let (label, _) = output.split_once('1').unwrap_or_default();
        let is_label =
            !label.is_empty() && !label.contains(|c: char| c.is_ascii_digit() || c == '\n');
        let last = format!("\n{label}{count}");
        Numbering((is_label && output.contains(&last)).then(|| label.into()))
    }

    /// The output as it would be after `earlier` more tests.
    pub(super) fn shifted(&self, output: &str, earlier: usize) -> String {
        let Some(label) = &self.0 else { return output.into() };
        let mut shifted = String::new();
        for line in output.lines() {
            let numbered = line.strip_prefix(label).unwrap_or_default();
            let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
            match numbered[..numbered.len() - rest.len()].parse::<usize>() {
                Ok(number) => {
                    shifted += &format!("{label}{}{rest}\n", number.saturating_add(earlier))
                }
                Err(_) => shifted += &format!("{line}\n"),
            }
        }
        shifted
    }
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

    #[rstest]
    #[case("Case #1: 7\nCase #2: 1\n", "Case #1: 1\nYES\n", "Case #10: 1\nYES\n")]
    #[case("1\n2\n", "1\n", "1\n")]
    #[case("NO 1\nYES 2\n", "NO 1\n", "NO 1\n")]
    fn only_the_number_of_a_test_is_shifted(
        #[case] of_two_tests: &str,
        #[case] output: &str,
        #[case] shifted: &str,
    ) {
        assert_eq!(Numbering::of(of_two_tests, 2).shifted(output, 9), shifted);
    }
}
