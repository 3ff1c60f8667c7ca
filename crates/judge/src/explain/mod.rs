//! From "wrong" to "why": the causes that can be observed, and then a small failing input.
//!
//! | module | job |
//! |---|---|
//! | `model` | where inputs and their answers come from |
//! | `hunt` | runs the program on an input, and remembers how that went |
//! | `shrink` | offers ever smaller inputs |
//! | `growth` | tells a loop that never ends from a method that takes too much |
//! | `causes` | each other thing that may be observed |
//! | `evidence` | prints the input, both outputs and a picture |
//!
//! None of this changes a verdict, so what goes wrong here is only a warning.

mod causes;
mod evidence;
mod growth;
mod hunt;
mod model;
mod shrink;

pub use causes::{fitting_mistakes, mistakes_in_words};
pub use evidence::of_case;
pub use hunt::{Failure, Hunt, with_time};
pub use model::{HOW_TO_ADD, Model, Sample};

use crate::mistakes::Mistake;
use anyhow::Result;
use judge_core::text::line_breaks;
use judge_core::verdict::{Trial, Verdict};
use shrink::Try;
use std::time::{Duration, Instant};

/// A report fits this many lines. Its picture is the first to go.
pub const REPORT_LINES: usize = 70;

/// A time that a program which is not stuck hardly needs for a small input.
pub const CUT_OFF: Duration = Duration::from_millis(100);

pub fn or_warn<T: Default>(lost: &str, outcome: Result<T>) -> T {
    outcome.inspect_err(|error| eprintln!("warning: {lost}: {error:#}")).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shrunk {
    No,
    Partly,
    Fully,
}

pub struct Explanation {
    /// Paragraphs, the most telling first.
    causes: Vec<String>,
    /// The smallest that was found.
    pub failure: Failure,
    pub shrunk: Shrunk,
}

/// Looks into a failure, and spends up to `time` on making it smaller.
pub fn explain(hunt: &mut Hunt, first: Failure, known: &[Mistake], time: Duration) -> Explanation {
    // All else that such a program does is a consequence.
    if let Some(files) = causes::own_files(hunt.subject, &first) {
        return Explanation { causes: vec![files], failure: first, shrunk: Shrunk::No };
    }
    let narrowed = match first.verdict() {
        Verdict::TLE | Verdict::MLE => growth::narrow(hunt, &first, Instant::now() + time),
        _ => narrow(hunt, &first, Instant::now() + time),
    };
    let Narrowed { smaller, is_complete, cause, is_gradual } =
        or_warn("no smaller input", narrowed);
    let failure = smaller.as_ref().unwrap_or(&first);

    let near_miss = or_warn("no hint", causes::near_miss(hunt.judge, failure));
    let is_all_said = near_miss.is_some() && failure.trial.judgement.stderr.is_none();
    let causes = [
        near_miss,
        mistakes_in_words(known),
        causes::warnings(hunt.subject),
        or_warn("no checked build", causes::checked_build(hunt, failure, &first)),
        if is_gradual { None } else { or_warn("no hint", causes::width(hunt, failure)) },
        cause,
        causes::ending(failure).filter(|_| !is_all_said),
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

/// What came of looking for a smaller failure.
#[derive(Default)]
struct Narrowed {
    smaller: Option<Failure>,
    /// Nothing was left to try.
    is_complete: bool,
    cause: Option<String>,
    /// The failure comes by degrees as the input grows, so the point where it begins means nothing.
    is_gradual: bool,
}

/// The smallest failure with the same verdict that turns up in time, and that repeats.
fn narrow(hunt: &mut Hunt, first: &Failure, deadline: Instant) -> Result<Narrowed> {
    if let Some(again) = hunt.other_verdict(first)? {
        let cause = format!(
            "The program does not behave the same on every run: this input gave {:?}, and then {again:?}.",
            first.verdict()
        );
        return Ok(Narrowed { cause: Some(cause), ..Narrowed::default() });
    }
    let (model, mut smaller) = (hunt.model, Vec::new());
    if !model.has_answers() && !hunt.has_checker() {
        return Ok(Narrowed::default());
    }
    let mut attempt = |sample: &Sample| {
        let failure = hunt.failure_on(sample.clone(), Some(deadline))?;
        let Some(failure) = failure.filter(|it| it.verdict() == first.verdict()) else {
            return Ok(Try::Passes);
        };
        smaller.push(failure);
        Ok(Try::Fails)
    };
    // The query whose answer went wrong saves a slow program many tries.
    let Trial { judgement, run } = &first.trial;
    let line = judgement.line.unwrap_or(line_breaks(&run.stdout) + 1) as u64;
    let alone =
        model.built_in.and_then(|it| it.step_alone(&first.sample.input, it.step_of_line(line)?));
    let start = match alone.map(|input| Sample { input, size: first.sample.size, origin: None }) {
        Some(alone) if attempt(&alone)? == Try::Fails => alone,
        _ => first.sample.clone(),
    };
    let mut is_complete = shrink::shrink(model, &start, deadline, attempt)?;
    while let Some(failure) = smaller.pop() {
        if hunt.other_verdict(&failure)?.is_none() {
            return Ok(Narrowed { smaller: Some(failure), is_complete, ..Narrowed::default() });
        }
        is_complete = false;
    }
    Ok(Narrowed::default())
}

impl Explanation {
    /// The causes, and then the evidence under `heading`, with a picture if `room` lines allow.
    pub fn report(&self, heading: &str, model: &Model, room: usize) -> String {
        let text = self.with(&format!("{heading}\n{}", evidence::of_failure(&self.failure, model)));
        let room = room.saturating_sub(text.lines().count());
        let picture = evidence::picture(&self.failure, model, room);
        text + &picture.map(|picture| format!("\n{picture}")).unwrap_or_default()
    }

    /// The causes, and then this evidence.
    pub fn with(&self, evidence: &str) -> String {
        self.causes.iter().map(|cause| format!("{cause}\n\n")).collect::<String>() + evidence
    }
}
