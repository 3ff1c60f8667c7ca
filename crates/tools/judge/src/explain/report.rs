//! Putting the report of a failure together.

use super::causes::{self, KnownMistakes};
use super::investigation::{Failure, Investigation, LARGE};
use super::narrow::{Narrowed, narrow};
use super::{evidence, slow};
use crate::inputs::Model;
use crate::terminal::or_warn;
use anyhow::Result;
use judge_core::Verdict;
use std::time::Duration;

/// A report has a picture only if it then fits this many lines.
pub(crate) const REPORT_LINES: usize = 70;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shrunk {
    No,
    Partly,
    Fully,
}

pub(crate) struct Explanation {
    /// Paragraphs, the most telling first.
    causes: Vec<String>,
    /// The smallest that was found.
    pub failure: Failure,
    pub shrunk: Shrunk,
    model: Option<Model>,
}

/// Looks into a failure, and spends up to `budget` of CPU time on making it smaller.
pub(crate) fn explain(
    investigation: &mut Investigation,
    first: Failure,
    known: &KnownMistakes,
    budget: Duration,
    is_verbose: bool,
) -> Explanation {
    let model = investigation.helpers.model;
    // All else that such a program does is a consequence.
    if first.trial.dialogue.is_none()
        && let Some(cause) = causes::own_files(investigation.subject, &first)
    {
        return Explanation { causes: vec![cause], failure: first, shrunk: Shrunk::No, model };
    }
    let narrowed = or_warn("no smaller input", find_smaller(investigation, &first, budget));
    let causes = find_causes(investigation, &first, &narrowed, known, is_verbose);
    let Some(failure) = narrowed.smaller else {
        return Explanation { causes, failure: first, shrunk: Shrunk::No, model };
    };
    let shrunk = if narrowed.is_complete { Shrunk::Fully } else { Shrunk::Partly };
    Explanation { causes, failure, shrunk, model }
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

fn find_causes(
    investigation: &mut Investigation,
    first: &Failure,
    narrowed: &Narrowed,
    known: &KnownMistakes,
    is_verbose: bool,
) -> Vec<String> {
    let failure = narrowed.smaller.as_ref().unwrap_or(first);
    let is_small = !failure.is_large();
    // Without the checked build, nothing would place a crash.
    let may_run_again = is_small || failure.verdict() == Verdict::RE;
    let mut found = Vec::new();

    found.extend(causes::globals(investigation.subject, failure, investigation.judge.limits));
    let mut near_miss = None;
    if is_small && failure.trial.dialogue.is_none() {
        near_miss = or_warn("no hint", causes::near_miss(investigation.judge, failure));
    }
    let near_miss_says_all = near_miss.is_some() && !failure.trial.failed_with_stderr();
    found.extend(near_miss);
    found.extend(known.in_words());
    found.extend(causes::warnings(investigation.subject, is_verbose));
    if may_run_again && !investigation.has_waited(failure) {
        found.extend(or_warn("no hint", causes::checked_build(investigation, failure, first)));
    }
    // A known mistake has said more than this could.
    if is_small && known.mistakes.is_empty() {
        found.extend(or_warn("no hint", causes::parts_alone(investigation, failure)));
    }
    if is_small && !narrowed.is_gradual {
        found.extend(or_warn("no hint", causes::width(investigation, failure)));
    }
    found.extend(narrowed.cause.clone());
    if !may_run_again {
        let size = LARGE >> 20;
        found.push(format!("The case below has over {size} MB, so no experiment was made on it."));
    }
    let is_listed_already = is_verbose && narrowed.smaller.is_none();
    if !near_miss_says_all && !is_listed_already {
        found.extend(causes::ending(&failure.trial));
    }
    found
}

impl Explanation {
    /// The causes, and then the failure under `heading`, with a picture if `room` lines allow.
    pub(crate) fn report(&self, heading: &str, room: usize) -> String {
        let evidence = evidence::of_failure(&self.failure);
        let mut text = self.causes_before(&format!("{heading}\n{evidence}"));
        let room = room.saturating_sub(text.lines().count());
        if let Some(model) = self.model
            && let Some(picture) = evidence::picture(&self.failure, model, room)
        {
            text += "\n";
            text += &picture;
        }
        text
    }

    pub(crate) fn causes_before(&self, evidence: &str) -> String {
        let mut paragraphs = self.causes.clone();
        paragraphs.push(evidence.into());
        paragraphs.join("\n\n")
    }

    pub(crate) fn may_have_a_picture(&self) -> bool {
        self.model.is_some() && self.failure.input.text.len() <= LARGE
    }
}
