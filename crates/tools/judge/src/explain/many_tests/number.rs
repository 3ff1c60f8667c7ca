//! The number of the failing test: the least count with which the solution fails.

use super::counted::bisect;
use super::runs::Runs;
use crate::explain::investigation::Failure;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use judge_core::Verdict;
use judge_core::cases::Expected;
use judge_core::run::Run;
use judge_core::text::as_clean_file;

/// How the solution does with a smaller count.
#[derive(PartialEq)]
enum Outcome {
    Passes,
    /// With the first wrong line, unless a checker has decided.
    Differs(Option<usize>),
    EndsWith(Verdict),
}

/// Returns `None` unless that count gives the very failure that was met, and is a count of tests.
pub(super) fn find(runs: &Runs, failure: &Failure) -> Result<Option<usize>> {
    let search = Search { runs, failure };
    let number =
        bisect(1..runs.tests.count, |count| Ok(search.outcome(count)? != Outcome::Passes))?;
    if number == 1 && !search.passes_with_no_tests()? {
        return Ok(None);
    }
    if !search.is_the_same_failure(number)? || !search.is_a_count_of_tests(number)? {
        return Ok(None);
    }
    Ok(Some(number))
}

struct Search<'a> {
    runs: &'a Runs<'a>,
    failure: &'a Failure,
}

impl Search<'_> {
    fn outcome(&self, count: usize) -> Result<Outcome> {
        let input = self.runs.tests.with_count(count);
        let behaviour = self.runs.solution(&input)?;
        if !behaviour.has_ended_well() {
            return Ok(Outcome::EndsWith(behaviour.manner.ending));
        }
        let judge = self.runs.investigation.judge;
        let expected = Expected::of_valid_input(self.answer_for(count, &behaviour.output)?);
        if expected.answer.is_none() && !judge.may_do_without_answers() {
            return Ok(Outcome::Passes);
        }
        let mut run = Run::default();
        run.stdout = behaviour.output.into();
        match judge.difference(&run, input.bytes(), &expected)? {
            Some(difference) => Ok(Outcome::Differs(difference.line)),
            None => Ok(Outcome::Passes),
        }
    }

    /// With no reference, an output is held against as many lines of the answer as it has. A checker
    /// reads as much of the answer as it needs.
    fn answer_for(&self, count: usize, output: &str) -> Result<Option<Vec<u8>>> {
        if self.runs.reference.is_some() {
            let answer = self.runs.reader(&self.runs.tests.with_count(count))?;
            ensure!(answer.has_ended_well(), "the reference fails with a count of {count}");
            return Ok(Some(answer.output.into()));
        }
        let Some(answer) = &self.failure.expected.answer else { return Ok(None) };
        if self.runs.investigation.judge.checker.is_some() {
            return Ok(Some(answer.clone()));
        }
        let answer = as_clean_file(answer);
        let lines = answer.lines_with_terminator().take(output.lines().count());
        Ok(Some(lines.flatten().copied().collect()))
    }

    /// If not, the failure has nothing to do with the first test, or the checker takes no smaller count.
    fn passes_with_no_tests(&self) -> Result<bool> {
        match self.outcome(0)? {
            Outcome::Passes => Ok(true),
            // A program that joins its answers prints a blank line for none.
            Outcome::Differs(line) => Ok(line.is_some()),
            Outcome::EndsWith(_) => Ok(false),
        }
    }

    fn is_the_same_failure(&self, count: usize) -> Result<bool> {
        let verdict = self.failure.verdict();
        match self.outcome(count)? {
            Outcome::Passes => Ok(false),
            Outcome::Differs(line) => Ok(verdict == Verdict::WA && line == self.failure.trial.line),
            // The search has cut it off before the real limit.
            Outcome::EndsWith(Verdict::TLE) if verdict == Verdict::TLE => {
                let investigation = self.runs.investigation;
                let input = self.runs.tests.with_count(count);
                let trial = investigation.run_unchecked(investigation.judge.limits, &input)?;
                Ok(trial.verdict == verdict)
            }
            Outcome::EndsWith(ending) => Ok(ending == verdict),
        }
    }

    /// With a count of tests, the reader's outputs for the counts around `number` are starts of its
    /// whole output, and each test has a line of output.
    fn is_a_count_of_tests(&self, number: usize) -> Result<bool> {
        let tests = &self.runs.tests;
        let reader_ends_well =
            self.runs.reference.is_some() || self.failure.verdict() == Verdict::WA;
        let most = if reader_ends_well { tests.count } else { number - 1 };
        let whole = self.runs.reader(&tests.with_count(most))?.output;
        let last = most.min(number + 1);
        for count in last.saturating_sub(2).max(1)..=last {
            let part = self.runs.reader(&tests.with_count(count))?;
            if !part.has_ended_well() || !whole.starts_with(&part.output) {
                return Ok(false);
            }
        }
        // Any input has one line of output, so it takes two tests to show anything.
        let output_has_enough = most >= 2 && whole.lines().count() >= most;
        let answer = as_clean_file(self.failure.expected.answer_or_empty());
        Ok(output_has_enough || answer.lines().count() >= tests.count)
    }
}
