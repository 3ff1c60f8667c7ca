//! Looking into a failure, by one experiment after another.

use super::causes::{self, KnownMistakes, Panic, Rerun, Unsteady};
use super::evidence::{is_short, stderr_after_an_early_stop};
use super::investigation::{Failure, Investigation, LARGE};
use super::many_tests::{FailingTest, TestLines, failing_test};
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

/// The CPU time that may go into the searches while the user is waiting for a verdict.
pub(crate) const USUAL_BUDGET: Duration = Duration::from_secs(10);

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
        self.smaller.as_ref().unwrap_or(&self.given)
    }

    /// Whether there is evidence that is smaller than the given input.
    pub(super) fn is_narrowed(&self) -> bool {
        self.smaller.is_some() || self.lines_shown().is_some()
    }

    /// The text that a conclusion shows.
    pub(super) fn evidence(&self) -> &Input {
        self.lines_shown().map_or(&self.smallest().input, |lines| &lines.input)
    }

    /// The lines of the failing test, where they are the smallest evidence.
    pub(super) fn lines_shown(&self) -> Option<&TestLines> {
        if self.smaller.is_some() {
            return None;
        }
        self.test.as_ref()?.lines.as_ref()
    }
}

pub(crate) fn explain(
    investigation: &mut Investigation,
    given: Failure,
    known: &KnownMistakes,
    budget: Duration,
) -> Explanation {
    // All else that such a program does is a consequence.
    if given.trial.dialogue.is_none()
        && let Some(cause) = causes::own_files(investigation.subject, &given)
    {
        return Explanation::as_it_stands(given, Some(&cause));
    }
    let deadline = spent() + budget;
    let time_left = || deadline.saturating_sub(spent());
    let mut explanation = Explanation::as_it_stands(given, None);
    explanation.model = investigation.helpers.model;
    let unsteady = or_warn("no hint", causes::unsteady(investigation, &explanation.given));
    if unsteady.is_none() {
        match failing_test(investigation, &explanation.given, time_left()) {
            Ok(test) => explanation.test = test,
            Err(error) => investigation.note_error("the search for the failing test", &error),
        }
    }
    let mut narrowed = Narrowed::default();
    if !matches!(unsteady, Some(Unsteady::Verdict(_))) {
        let found = find_smaller(investigation, &explanation, time_left());
        narrowed = or_warn("no smaller input", found);
    }
    explanation.smaller = narrowed.smaller;
    explanation.is_partly_shrunk = !narrowed.is_complete;

    let (ending, mut causes) = what_the_run_shows(investigation, explanation.smallest());
    explanation.ending = ending;
    causes.extend(known.in_words());
    causes.extend(causes::warnings(investigation.subject, investigation.is_verbose));
    causes.extend(causes_from_more_runs(investigation, &explanation, known, narrowed.is_gradual));
    causes.extend(narrowed.cause);
    causes.extend(unsteady.as_ref().map(Unsteady::in_words));
    causes.extend(or_warn("the test was not kept", keep_a_long_test(investigation, &explanation)));
    explanation.causes = causes;
    explanation
}

/// A test that no report shows whole waits in a file, which the sentence names.
fn keep_a_long_test(
    investigation: &Investigation,
    explanation: &Explanation,
) -> Result<Option<String>> {
    let Some(lines) = explanation.lines_shown() else { return Ok(None) };
    if is_short(lines.input.bytes()) {
        return Ok(None);
    }
    let unsaved = UnsavedCase { input: lines.input.bytes(), answer: None };
    let file = unsaved.input_file(investigation.subject.problem.as_ref())?;
    Ok(Some(format!("All of those lines are in {file}")))
}

fn find_smaller(
    investigation: &mut Investigation,
    explanation: &Explanation,
    budget: Duration,
) -> Result<Narrowed> {
    let first = &explanation.given;
    if first.verdict().is_over_limit() {
        return slow::narrow(investigation, first, budget);
    }
    // A large input is never edited, but a generator's small ones cost little.
    let helpers = investigation.helpers;
    let shrinks_by_generating = helpers.model.is_none() && helpers.generator.is_some();
    if first.is_large() && !shrinks_by_generating {
        return Ok(Narrowed::default());
    }
    // A generator's own input may be stored, so that is shrunk however short the evidence is.
    if shrinks_by_generating && first.input.origin.is_none() && explanation.evidence().is_short() {
        return Ok(Narrowed::default());
    }
    narrow(investigation, first, budget)
}

/// How the failing run has ended, and the causes that show in it.
fn what_the_run_shows(
    investigation: &Investigation,
    failure: &Failure,
) -> (Option<Ending>, Vec<String>) {
    let Investigation { subject, judge, .. } = investigation;
    let mut found = Vec::new();
    let mut ending = None;

    found.extend(stderr_after_an_early_stop(failure));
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
    (ending, found)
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
