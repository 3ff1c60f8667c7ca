//! Finding the failing test where only the whole input has an answer.

use super::counted::{Alone, FailingTest, Numbering, bisect, lines_of};
use super::ends::Ends;
use super::reader::Reader;
use crate::explain::investigation::{Failure, Investigation};
use crate::inputs::Input;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use judge_core::cases::Expected;
use judge_core::run::Run;
use judge_core::text::as_clean_file;
use judge_core::{Compare, Comparison, Verdict};
use std::ops::Range;

/// How many tests on each side of the failing one are tried alone.
const NEIGHBOURS: usize = 2;

pub(super) fn find(reader: &Reader, failure: &Failure) -> Result<Option<FailingTest>> {
    let answer = as_clean_file(failure.expected.answer_or_empty()).to_str_lossy().into_owned();
    let search = Search { reader, failure, answer: &answer, ends: Ends::new(reader, &answer)? };
    if failure.verdict() == Verdict::WA {
        search.wrong_test()
    } else {
        search.test_that_ends_badly()
    }
}

struct Search<'a> {
    reader: &'a Reader<'a>,
    failure: &'a Failure,
    /// It is empty if a checker does without.
    answer: &'a str,
    /// It confirms an end by the answer.
    ends: Ends<'a>,
}

impl Search<'_> {
    fn wrong_test(&self) -> Result<Option<FailingTest>> {
        let tests = self.reader.tests;
        let number =
            bisect(1..tests.count, |count| Ok(!self.is_right(count, &self.output_of(count)?)?))?;
        let with_it = self.output_of(number)?;
        // An output that is right as far as it goes may lack a line of any test.
        if self.is_right(number, &with_it)?
            || (number == 1 && !self.may_judge_one_test(&with_it)?)
        {
            return Ok(None);
        }
        let whole_output =
            as_clean_file(&self.failure.trial.run.stdout).to_str_lossy().into_owned();
        let before = lines_of(&self.output_of(number - 1)?).len();
        let in_company = lines_of(&with_it).split_off(before.min(lines_of(&with_it).len()));

        if let Some(lines) = Ends::new(self.reader, &whole_output)?.confirmed_lines_of(number)? {
            let input = tests.input(1, lines);
            let numbering = Numbering::of(&whole_output, tests.count);
            let alone = numbering.shifted(&self.reader.run(&input)?.output, number - 1);
            if !in_company.is_empty() && lines_of(&alone) == in_company {
                let alone = match self.judged_by_the_checker_alone(&input)? {
                    Some(failure) => Alone::Fails(Box::new(failure)),
                    None => self.blame(before, &whole_output),
                };
                return Ok(Some(FailingTest { number, count: tests.count, input, alone }));
            }
        }
        let Some(lines) = self.lines_among_right_neighbours(number)? else { return Ok(None) };
        self.tried_alone(number, tests.input(1, lines))
    }

    fn test_that_ends_badly(&self) -> Result<Option<FailingTest>> {
        let tests = self.reader.tests;
        let number = bisect(1..tests.count, |count| {
            Ok(self.reader.run(&tests.input_from(count, 0))?.ending == self.failure.verdict())
        })?;
        // The lines that it needs for its crash may be only the first of the test.
        let mut end = None;
        if number < tests.count {
            end = self.ends.confirmed(number, number)?;
        }
        let lines = match (self.lines_among_right_neighbours(number)?, end) {
            (Some(lines), _) if number == tests.count => lines.start..tests.end(),
            (Some(lines), end) => lines.start..end.unwrap_or(lines.end),
            (None, Some(end)) if number == 1 => 0..end,
            (None, Some(end)) if self.ends.are_clear()? => self.ends.needed(number - 1, 0)?..end,
            (None, _) => return Ok(None),
        };
        if lines.is_empty() {
            return Ok(None);
        }
        self.tried_alone(number, tests.input(1, lines))
    }

    /// A checker that has needed no answer for the whole input needs none for one test.
    fn judged_by_the_checker_alone(&self, input: &Input) -> Result<Option<Failure>> {
        if self.failure.expected.answer.is_some() {
            return Ok(None);
        }
        let Investigation { judge, subject, .. } = self.reader.investigation;
        let expected = Expected::without_answer();
        let trial = judge.input(&subject.program, input.bytes(), &expected)?;
        ensure!(trial.verdict == Verdict::WA, "the checker takes the same output alone");
        Ok(Some(Failure { input: input.clone(), expected, trial }))
    }

    /// For a test that prints alone what it printed after the first `lines_before` lines.
    fn blame(&self, lines_before: usize, whole_output: &str) -> Alone {
        let answer = lines_of(self.answer);
        let output = lines_of(whole_output);
        let starts_wrongly = answer.get(lines_before) != output.get(lines_before);
        let is_compared = self.reader.investigation.judge.checker.is_none();
        if is_compared && lines_before > 0 && starts_wrongly && output.len() < answer.len() {
            return Alone::PrintsTheSameAfterAGap;
        }
        Alone::PrintsTheSame
    }

    /// Runs the test alone, under the real limits.
    fn tried_alone(&self, number: usize, input: Input) -> Result<Option<FailingTest>> {
        let verdict = self.failure.verdict();
        let investigation = self.reader.investigation;
        let trial = investigation.run_unchecked(investigation.judge.limits, &input)?;
        let alone = if trial.verdict == verdict {
            let expected = Expected::without_answer();
            Alone::Fails(Box::new(Failure { input: input.clone(), expected, trial }))
        } else if number > 1 && !verdict.is_over_limit() && self.passes_alone(number, &input)? {
            Alone::PassesWithFreshState
        } else {
            return Ok(None);
        };
        Ok(Some(FailingTest { number, count: self.reader.tests.count, input, alone }))
    }

    /// Whether its output would be right after that of the tests before it, and is not what it printed there.
    fn passes_alone(&self, number: usize, input: &Input) -> Result<bool> {
        let alone = self.reader.run(input)?;
        if lines_of(&alone.output).is_empty() {
            return Ok(false);
        }
        let before = self.output_of(number - 1)?;
        let in_company = self.output_of(number)?;
        let is_the_same = lines_of(&in_company) == lines_of(&format!("{before}{}", alone.output))
            || in_company == format!("{}{}", before.trim_end(), alone.output);
        let numbering = Numbering::of(self.answer, self.reader.tests.count);
        Ok(!is_the_same
            && self.is_right(number, &(before + &numbering.shifted(&alone.output, number - 1)))?)
    }

    /// The lines of the test `number`, if the tests around it print the right output when each is
    /// run alone. That shows them to be tests where one run of many would carry the fault along.
    fn lines_among_right_neighbours(&self, number: usize) -> Result<Option<Range<usize>>> {
        if !self.ends.are_clear()? {
            return Ok(None);
        }
        let tests = self.reader.tests;
        let numbering = Numbering::of(self.answer, tests.count);
        let first = number.saturating_sub(NEIGHBOURS).max(1);
        let mut start = if first == 1 { 0 } else { self.ends.needed(first - 1, 0)? };
        let mut output = self.output_of(first - 1)?;
        let mut lines_of_the_test = None;
        let mut right_neighbours = 0;

        for current in first..=tests.count.min(number + NEIGHBOURS) {
            let lines = start..self.ends.needed(1, start)?;
            start = lines.end;
            if current == number {
                lines_of_the_test = Some(lines.clone());
            }
            let alone = self.reader.run(&tests.input(1, lines))?;
            if current >= number && alone.ending == self.failure.verdict() {
                let Some(share) = self.share_of_the_answer(current) else { break };
                output += &share;
                continue;
            }
            output += &numbering.shifted(&alone.output, current - 1);
            if lines_of(&alone.output).is_empty() || !self.is_right(current, &output)? {
                // After a crash, the next test may not have been started at its first line.
                let may_be_out_of_step = current > number && self.failure.verdict() != Verdict::WA;
                if may_be_out_of_step && number > 2 {
                    break;
                }
                return Ok(None);
            }
            // The first test proves nothing, as any input has a first part.
            right_neighbours += usize::from(current > 1);
        }
        Ok(lines_of_the_test.filter(|_| right_neighbours > 0))
    }

    /// The lines of the answer for this test, if there may be as many for each test.
    fn share_of_the_answer(&self, number: usize) -> Option<String> {
        let lines = lines_of(self.answer);
        let count = self.reader.tests.count;
        if lines.is_empty() || !lines.len().is_multiple_of(count) {
            return None;
        }
        Some(lines.chunks(lines.len() / count).nth(number - 1)?.join("\n") + "\n")
    }

    /// What the solution prints for the first `count` tests.
    fn output_of(&self, count: usize) -> Result<String> {
        if count == 0 {
            return Ok(String::new());
        }
        Ok(self.reader.run(&self.reader.tests.input_from(count, 0))?.output)
    }

    /// Whether this output for the first `count` tests is right, as far as it goes.
    fn is_right(&self, count: usize, output: &str) -> Result<bool> {
        let judge = self.reader.investigation.judge;
        if judge.checker.is_some() {
            let mut run = Run::default();
            run.stdout = output.into();
            let input = self.reader.tests.input_from(count, 0);
            return Ok(judge.difference(&run, input.bytes(), &self.failure.expected)?.is_none());
        }
        let mut answer = lines_of(self.answer);
        answer.truncate(lines_of(output).len());
        let by_tokens = Comparison { compare: Compare::Tokens, ..judge.comparison };
        Ok(by_tokens.difference(answer.join("\n").as_bytes(), output.as_bytes()).is_none())
    }

    /// A checker may reject the output of one test only because the answer is to all of them.
    fn may_judge_one_test(&self, output: &str) -> Result<bool> {
        let has_checker = self.reader.investigation.judge.checker.is_some();
        if !has_checker || self.answer.is_empty() {
            return Ok(true);
        }
        let lines: Vec<&str> = self.answer.lines().take(output.lines().count()).collect();
        self.is_right(1, &(lines.join("\n") + "\n"))
    }
}
