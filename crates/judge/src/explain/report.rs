//! Putting a report together.

use super::causes::{self, Known};
use super::hunt::{Failure, Hunt, LARGE};
use super::model::Model;
use super::narrow::{Narrowed, narrow};
use super::{evidence, slow};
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
}

/// Looks into a failure, and spends up to `budget` of CPU time on making it smaller.
pub(crate) fn explain(
    hunt: &mut Hunt,
    first: Failure,
    known: &Known,
    budget: Duration,
    is_verbose: bool,
) -> Explanation {
    // All else that such a program does is a consequence.
    if let Some(files) =
        causes::own_files(hunt.subject, &first).filter(|_| first.trial.dialogue.is_none())
    {
        return Explanation { causes: vec![files], failure: first, shrunk: Shrunk::No };
    }
    let narrowed = match first.verdict() {
        Verdict::TLE | Verdict::MLE => slow::narrow(hunt, &first, budget),
        _ if first.is_large() && (hunt.model.format.is_some() || !hunt.model.has_inputs()) => {
            Ok(Narrowed::default())
        }
        _ => narrow(hunt, &first, budget),
    };
    let Narrowed { smaller, is_complete, cause, is_gradual } =
        or_warn("no smaller input", narrowed);
    let failure = smaller.as_ref().unwrap_or(&first);

    let is_small = !failure.is_large();
    // Without the checked build, nothing would place a crash.
    let is_run_again = is_small || failure.verdict() == Verdict::RE;
    let hint = |is_wanted: bool, look: &mut dyn FnMut() -> Result<Option<String>>| {
        is_wanted.then(|| or_warn("no hint", look())).flatten()
    };
    let near_miss = hint(is_small && failure.trial.dialogue.is_none(), &mut || {
        causes::near_miss(hunt, failure)
    });
    let is_all_said = near_miss.is_some() && !failure.trial.failed_with_stderr();
    let causes = [
        causes::globals(hunt.subject, failure, hunt.judge.limits),
        near_miss,
        known.in_words(),
        causes::warnings(hunt.subject, is_verbose),
        hint(is_run_again && !hunt.has_waited(failure), &mut || {
            causes::checked_build(hunt, failure, &first)
        }),
        // A known mistake has said more than this could.
        hint(is_small && known.mistakes.is_empty(), &mut || causes::experiment(hunt, failure)),
        hint(is_small && !is_gradual, &mut || causes::width(hunt, failure)),
        cause,
        (!is_run_again).then(|| {
            format!("The case below has over {} MB, so no experiment was made on it.", LARGE >> 20)
        }),
        causes::ending(&failure.trial)
            .filter(|_| !is_all_said && (!is_verbose || smaller.is_some())),
    ];
    let shrunk = match (&smaller, is_complete) {
        (None, _) => Shrunk::No,
        (Some(_), false) => Shrunk::Partly,
        (Some(_), true) => Shrunk::Fully,
    };
    Explanation {
        causes: causes.into_iter().flatten().collect(),
        failure: smaller.unwrap_or(first),
        shrunk,
    }
}

impl Explanation {
    /// The causes, and then the evidence under `heading`, with a picture if `room` lines allow.
    pub(crate) fn report(&self, heading: &str, model: &Model, room: usize) -> String {
        let text = self.with(&format!("{heading}\n{}", evidence::of_failure(&self.failure)));
        let room = room.saturating_sub(text.lines().count());
        let picture = evidence::picture(&self.failure, model, room);
        text + &picture.map(|picture| format!("\n{picture}")).unwrap_or_default()
    }

    /// The causes, and then this evidence.
    pub(crate) fn with(&self, evidence: &str) -> String {
        self.causes.iter().map(|cause| format!("{cause}\n\n")).collect::<String>() + evidence
    }
}
