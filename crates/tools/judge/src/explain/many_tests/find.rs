//! The failing test of an input, with as much as can be observed of it.

use super::counted::Counted;
use super::runs::Runs;
use super::{alone, lines, number};
use crate::explain::investigation::{Failure, Investigation};
use crate::inputs::Input;
use crate::reference::Reference;
use crate::run::spent;
use anyhow::Result;
use judge_core::Verdict;
use std::cell::RefCell;
use std::time::Duration;

/// The search takes dozens of runs, so a reference serves only if it answers the input in this time.
const QUICK_REFERENCES_TIME: Duration = Duration::from_millis(200);

/// Nothing could stop one of our own models, so they count as quick up to this many bytes.
const QUICK_MODELS_INPUT: usize = 50_000;

pub(crate) struct FailingTest {
    /// From 1.
    pub number: usize,
    pub count: usize,
    pub lines: Option<TestLines>,
    /// For those lines alone, the solution prints something else than in their place.
    pub differs_alone: bool,
}

pub(crate) struct TestLines {
    /// The lines, after a count of 1. Nothing has shown that this is a valid input.
    pub input: Input,
    pub read_by: ReadBy,
}

#[derive(Clone, Copy)]
pub(crate) enum ReadBy {
    Reference,
    Solution,
    /// It has crashed or has been stopped, perhaps before the end of the test.
    SolutionSoFar,
}

/// Returns `None` unless experiments show that the input holds many tests, and which of them fails.
pub(crate) fn failing_test(
    investigation: &Investigation,
    failure: &Failure,
    budget: Duration,
) -> Result<Option<FailingTest>> {
    let verdict = failure.verdict();
    // White space is wrong in the same way in every test, and a dialogue has another input.
    let may_be_one_tests = matches!(verdict, Verdict::WA | Verdict::RE) || verdict.is_over_limit();
    if !may_be_one_tests
        || failure.trial.dialogue.is_some()
        || failure.is_large()
        || investigation.has_waited(failure)
    {
        return Ok(None);
    }
    let Some(tests) = Counted::parse(&failure.input.text) else { return Ok(None) };
    let mut time = investigation.cut_off();
    if verdict != Verdict::TLE {
        time += 3 * failure.trial.run.usage.cpu;
    }
    let runs = Runs {
        investigation,
        deadline: spent() + budget,
        reference: quick_reference(investigation, failure),
        tests,
        time,
        earlier: RefCell::default(),
    };

    let Some(number) = number::find(&runs, failure)? else { return Ok(None) };
    let mut test =
        FailingTest { number, count: runs.tests.count, lines: None, differs_alone: false };
    if let Err(error) = add_lines(&mut test, &runs, verdict) {
        investigation.note_error("the search for the test's lines", &error);
    }
    Ok(Some(test))
}

fn add_lines(test: &mut FailingTest, runs: &Runs, verdict: Verdict) -> Result<()> {
    let Some(lines) = lines::of_test(runs, test.number)? else { return Ok(()) };
    let read_by = match (&runs.reference, verdict) {
        (Some(_), _) => ReadBy::Reference,
        (None, Verdict::WA) => ReadBy::Solution,
        (None, _) => ReadBy::SolutionSoFar,
    };
    let input = runs.tests.part(1, lines);
    test.lines = Some(TestLines { input: input.clone(), read_by });
    if verdict == Verdict::WA && test.number > 1 {
        test.differs_alone = alone::prints_something_else(runs, test.number, &input)?;
    }
    Ok(())
}

fn quick_reference(investigation: &Investigation, failure: &Failure) -> Option<Reference> {
    let reference = investigation.helpers.reference.as_ref()?.within(QUICK_REFERENCES_TIME);
    if matches!(reference, Reference::Model(_)) && failure.input.text.len() > QUICK_MODELS_INPUT {
        return None;
    }
    if let Err(error) = reference.answer(&failure.input) {
        investigation.note_error("the search with the reference", &error);
        return None;
    }
    Some(reference)
}
