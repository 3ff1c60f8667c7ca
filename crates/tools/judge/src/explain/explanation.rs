//! Looking into a failure, by one experiment after another.

use super::causes::{self, KnownMistakes, Panic, Rerun};
use super::evidence::is_short;
use super::investigation::{Failure, Investigation, LARGE};
use super::many_tests::{Alone, FailingTest, failing_test};
use super::narrow::{Narrowed, narrow};
use super::slow;
use crate::inputs::Input;
use crate::run::spent;
use crate::terminal::or_warn;
use crate::unsaved_case::UnsavedCase;
use anyhow::Result;
use judge_core::Verdict;
use judge_reference::Model;
use std::time::Duration;

/// How far to look into a failure.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The CPU time that may go into finding a smaller input.
    pub budget: Duration,
    /// Whether to list every warning of the compiler.
    pub is_verbose: bool,
}

impl Effort {
    /// The user is waiting for a verdict.
    pub(crate) const USUAL: Effort = Effort { budget: Duration::from_secs(10), is_verbose: false };
}

/// What has been observed of a failure.
pub(crate) struct Explanation {
    /// The failure that the command has met.
    pub(super) given: Failure,
    /// The test in its input that fails, if that holds many.
    pub(super) test: Option<FailingTest>,
    /// The same verdict, on a smaller input.
    pub(super) smaller: Option<Failure>,
    /// Whether the search for that ran out of time.
    pub(super) is_partly_shrunk: bool,
    /// `None` where the status and stderr of the smallest failure have to tell that.
    pub(super) ending: Option<Ending>,
    /// Paragraphs, the most telling first.
    pub(super) causes: Vec<String>,
    /// It can draw the input.
    pub(super) model: Option<&'static dyn Model>,
}

/// How a run has ended, in words.
pub(super) struct Ending {
    pub text: String,
    /// The text takes the place of stderr from this byte on.
    pub start_in_stderr: usize,
}

impl Explanation {
    /// A failure on which no experiment is made, with its cause if that is known.
    pub(crate) fn as_it_stands(given: Failure, cause: Option<&str>) -> Explanation {
        Explanation {
            given,
            test: None,
            smaller: None,
            is_partly_shrunk: false,
            ending: None,
            causes: cause.into_iter().map(String::from).collect(),
            model: None,
        }
    }

    /// The smallest input that was judged to fail.
    pub(crate) fn smallest(&self) -> &Failure {
        self.smaller.as_ref().or(self.test_alone()).unwrap_or(&self.given)
    }

    /// Whether there is evidence that is smaller than the given input.
    pub(super) fn is_narrowed(&self) -> bool {
        self.smaller.is_some() || self.test.is_some()
    }

    /// The input that a conclusion shows.
    pub(super) fn smallest_input(&self) -> &Input {
        self.unjudged_test().map_or(&self.smallest().input, |test| &test.input)
    }

    /// The failing test, where that is the smallest evidence though only the whole input has a verdict.
    pub(super) fn unjudged_test(&self) -> Option<&FailingTest> {
        self.test.as_ref().filter(|_| self.smaller.is_none() && self.test_alone().is_none())
    }

    /// The failing test, if it was judged to fail alone too.
    pub(super) fn test_alone(&self) -> Option<&Failure> {
        match &self.test.as_ref()?.alone {
            Alone::Fails(failure) => Some(failure),
            _ => None,
        }
    }
}

pub(crate) fn explain(
    investigation: &mut Investigation,
    given: Failure,
    known: &KnownMistakes,
    effort: Effort,
) -> Explanation {
    // All else that such a program does is a consequence.
    if given.trial.dialogue.is_none()
        && let Some(cause) = causes::own_files(investigation.subject, &given)
    {
        return Explanation::as_it_stands(given, Some(&cause));
    }
    let deadline = spent() + effort.budget;
    let time_left = || deadline.saturating_sub(spent());
    let mut explanation = Explanation::as_it_stands(given, None);
    explanation.model = investigation.helpers.model;
    explanation.test = failing_test(investigation, &explanation.given, time_left());
    let narrowed = find_smaller(investigation, explanation.smallest(), time_left());
    let narrowed = or_warn("no smaller input", narrowed);
    explanation.smaller =
        narrowed.smaller.map(|smaller| down_to_one_test(investigation, smaller, time_left()));
    explanation.is_partly_shrunk = !narrowed.is_complete;

    let mut causes = causes_in_the_run(investigation, &mut explanation);
    causes.extend(explanation.test.as_ref().and_then(what_the_test_alone_shows));
    causes.extend(known.in_words());
    causes.extend(causes::warnings(investigation.subject, effort.is_verbose));
    causes.extend(causes_from_more_runs(investigation, &explanation, known, narrowed.is_gradual));
    causes.extend(narrowed.cause);
    causes.extend(or_warn("the test was not kept", keep_a_long_test(investigation, &explanation)));
    explanation.causes = causes;
    explanation
}

/// A generator's input may hold many tests too.
fn down_to_one_test(investigation: &Investigation, failure: Failure, budget: Duration) -> Failure {
    let Some(origin) = &failure.input.origin else { return failure };
    match failing_test(investigation, &failure, budget) {
        Some(FailingTest { number, alone: Alone::Fails(mut alone), .. }) => {
            alone.input.origin = Some(format!("test {number} of {origin}"));
            *alone
        }
        _ => failure,
    }
}

fn what_the_test_alone_shows(test: &FailingTest) -> Option<String> {
    let passes = format!("Test {} passes alone, and fails after the tests before it.", test.number);
    match test.alone {
        Alone::Passes => Some(passes),
        Alone::PassesWithFreshState => {
            Some(format!("{passes}\nSo something is left over from an earlier test: reset it."))
        }
        Alone::PrintsTheSameAfterAGap => Some(format!(
            "The output has fewer lines than the answer, so test {} may have left one out.",
            test.number - 1
        )),
        Alone::Fails(_) | Alone::PrintsTheSame => None,
    }
}

/// A test that no report shows whole waits in a file, which the sentence names.
fn keep_a_long_test(
    investigation: &Investigation,
    explanation: &Explanation,
) -> Result<Option<String>> {
    let Some(test) = &explanation.test else { return Ok(None) };
    if explanation.smaller.is_some() || is_short(test.input.bytes()) {
        return Ok(None);
    }
    let unsaved = UnsavedCase { input: test.input.bytes(), answer: None };
    let file = unsaved.input_file(investigation.subject.problem.as_ref())?;
    Ok(Some(format!("All of test {} is in {file}", test.number)))
}

fn find_smaller(
    investigation: &mut Investigation,
    first: &Failure,
    budget: Duration,
) -> Result<Narrowed> {
    if first.verdict().is_over_limit() {
        return slow::narrow(investigation, first, budget);
    }
    // A large input is never edited, but a generator's small ones cost little.
    let helpers = investigation.helpers;
    let shrinks_by_generating = helpers.model.is_none() && helpers.generator.is_some();
    if first.is_large() && !shrinks_by_generating {
        return Ok(Narrowed::default());
    }
    narrow(investigation, first, budget)
}

/// What shows in the failing run itself. This sets the explanation's `ending`.
fn causes_in_the_run(investigation: &Investigation, explanation: &mut Explanation) -> Vec<String> {
    let Investigation { subject, judge, .. } = investigation;
    let failure = explanation.smallest();
    let mut found = Vec::new();
    let mut ending = None;

    found.extend(causes::globals(subject, failure, judge.limits));
    if !failure.is_large() && failure.trial.dialogue.is_none() {
        let near_miss = or_warn("no hint", causes::near_miss(judge, failure));
        if failure.verdict() == Verdict::RE && !failure.trial.failed_with_stderr() {
            ending = near_miss.map(|text| Ending { text, start_in_stderr: 0 });
        } else {
            found.extend(near_miss);
        }
    }
    if let Some(panic) = or_warn("no hint", panic_of(investigation, failure)) {
        ending = Some(panic);
    }
    explanation.ending = ending;
    found
}

fn panic_of(investigation: &Investigation, failure: &Failure) -> Result<Option<Ending>> {
    let Investigation { subject, judge, .. } = *investigation;
    let Failure { input, expected, trial } = failure;
    let Some(file) = subject.file.as_ref().filter(|_| trial.verdict == Verdict::RE) else {
        return Ok(None);
    };
    let file = std::path::absolute(file)?;
    let Some(panic) = Panic::in_stderr(&trial.run.stderr, &file) else { return Ok(None) };
    let description = panic.described(&Rerun { subject, judge, input, expected }, &file)?;
    Ok(Some(Ending { text: format!("It panicked:\n{description}"), start_in_stderr: panic.start }))
}

/// `is_gradual` says that the point at which the failure begins means nothing.
fn causes_from_more_runs(
    investigation: &mut Investigation,
    explanation: &Explanation,
    known: &KnownMistakes,
    is_gradual: bool,
) -> Vec<String> {
    let failure = explanation.smallest();
    let mut found = Vec::new();
    // Without the debug build, nothing would place a crash.
    if failure.is_large() && failure.verdict() != Verdict::RE {
        let size = LARGE >> 20;
        return vec![format!("The case has over {size} MB, so no experiment was made on it.")];
    }
    if !investigation.has_waited(failure) {
        let finding = causes::debug_finding(investigation, failure, &explanation.given);
        found.extend(or_warn("no hint", finding));
    }
    if failure.is_large() {
        return found;
    }
    // A known mistake or the failing test has said more than this could.
    if known.mistakes.is_empty() && explanation.test.is_none() {
        found.extend(or_warn("no hint", causes::parts_alone(investigation, failure)));
    }
    if !is_gradual {
        found.extend(or_warn("no hint", causes::width(investigation, failure)));
    }
    found
}
