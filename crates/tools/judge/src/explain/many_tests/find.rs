//! Choosing the program that shows where the tests end.

use super::counted::{Counted, FailingTest};
use super::reader::Reader;
use super::{with_reference, without_reference};
use crate::explain::investigation::{Failure, Investigation};
use crate::reference::Reference;
use crate::run::spent;
use judge_core::Verdict;
use std::cell::RefCell;
use std::time::Duration;

/// The search takes dozens of runs, so a reference serves only if it answers the input in this time.
const REFERENCES_TIME: Duration = Duration::from_millis(200);

/// Nothing could stop one of our own models, so they get no larger input.
const LARGEST_FOR_A_MODEL: usize = 50_000;

/// Returns `None` unless experiments show that the input holds many tests, and which of them fails.
pub(crate) fn failing_test(
    investigation: &Investigation,
    failure: &Failure,
    budget: Duration,
) -> Option<FailingTest> {
    let verdict = failure.verdict();
    // White space is wrong in the same way in every test, and a dialogue has another input.
    let may_be_one_tests = matches!(verdict, Verdict::WA | Verdict::RE) || verdict.is_over_limit();
    if !may_be_one_tests
        || failure.trial.dialogue.is_some()
        || failure.is_large()
        || investigation.has_waited(failure)
    {
        return None;
    }
    let tests = Counted::parse(&failure.input.text)?;
    let mut time = investigation.cut_off();
    if verdict != Verdict::TLE {
        time += 3 * failure.trial.run.usage.cpu;
    }
    let deadline = spent() + budget;
    let mut reader = Reader {
        investigation,
        reference: None,
        tests: &tests,
        time,
        deadline,
        earlier_runs: RefCell::default(),
    };

    // An input of another kind gets parts that are not valid, so an error here is to be expected.
    if let Some(reference) = quick_reference(investigation, failure)
        && let Ok(answer) = reference.answer(&failure.input)
    {
        reader.reference = Some(&reference);
        return with_reference::find(&reader, verdict, &String::from_utf8_lossy(&answer)).ok()?;
    }
    without_reference::find(&reader, failure).ok()?
}

fn quick_reference(investigation: &Investigation, failure: &Failure) -> Option<Reference> {
    match investigation.helpers.reference.as_ref()? {
        Reference::Model(_) if failure.input.text.len() > LARGEST_FOR_A_MODEL => None,
        reference => Some(reference.within(REFERENCES_TIME)),
    }
}
