//! A failing input as a report shows it: with both outputs, and a picture.

use super::{hunt::Failure, model::Model};
use crate::terminal::paint;
use judge_core::Verdict;
use judge_core::text::{excerpt_lines, indented, line_breaks, shown};
use std::path::Path;

/// How much of the input, of each output and of the steps a report shows.
const INPUT_LINES: usize = 12;
const OUTPUT_LINES: usize = 8;
const STEPS: u64 = 3;

/// A stored input is shown up to this size.
const SMALL_INPUT_BYTES: usize = 400;

fn lines(text: &[u8], first: usize, most: usize) -> String {
    indented(&excerpt_lines(text, first, most).join("\n"))
}

/// A stored case's path, these details, and its input if that is small.
pub(crate) fn of_case(path: &Path, input: &[u8], detail: &str) -> String {
    let mut text = format!("case: {}\n{detail}", shown(path));
    if input.len() <= SMALL_INPUT_BYTES {
        text = format!("{}\ninput:\n{}", text.trim_end(), lines(input, 1, INPUT_LINES));
    }
    indented(&text)
}

impl Failure {
    /// The details of a WA. Those of any other verdict stand among the causes.
    pub(crate) fn difference(&self) -> String {
        if self.verdict() == Verdict::WA { self.trial.detail() } else { String::new() }
    }
}

/// The input and, unless the program crashed or ran out of time or memory, both outputs.
pub(super) fn of_failure(failure: &Failure, model: &Model) -> String {
    let (answer, output, trial) =
        (&failure.expected.stdout, &failure.trial.run.stdout, &failure.trial);
    let mut parts = vec![lines(failure.probe.input.as_bytes(), 1, INPUT_LINES)];
    if matches!(trial.verdict, Verdict::TLE | Verdict::MLE | Verdict::RE) {
        return parts.concat();
    }
    let first = trial.line.filter(|&line| line > OUTPUT_LINES).map_or(1, |line| line - 3);
    if model.has_answers() || !answer.is_empty() {
        parts.push(format!("expected:\n{}", lines(answer, first, OUTPUT_LINES)));
    }
    parts.push(format!("found:\n{}", lines(output, first, OUTPUT_LINES)));
    // Two short outputs speak for themselves.
    let is_short = |text: &[u8]| line_breaks(text) <= OUTPUT_LINES && text.len() < 300;
    if trial.line.is_none() || trial.has_message() || !is_short(answer) || !is_short(output) {
        parts.push(failure.difference());
    }
    parts.join("\n").trim_end().to_string()
}

/// For a WA, as many steps as fit in `room` lines, up to the one that printed the wrong line.
pub(super) fn picture(failure: &Failure, model: &Model, room: usize) -> Option<String> {
    let has_taken_part = !failure.trial.run.stdout.is_empty() || failure.trial.run.has_read;
    let reference = model.format.filter(|_| failure.verdict() == Verdict::WA && has_taken_part)?;
    let (input, wrong_line) = (&failure.probe.input, failure.trial.line);
    let total = reference.draw(input, 1..=1, paint).ok()?.total;
    let wrong_step = wrong_line.and_then(|line| reference.step_of_line(line as u64));
    let last = wrong_step.unwrap_or(total).min(total);
    let mut pictures = (1..=STEPS).rev().filter_map(|steps| {
        let first = last.saturating_sub(steps) + 1;
        let drawing = reference.draw(input, first..=last, paint).ok()?;
        let is_all = first == 1 && last == total;
        let some = if is_all { String::new() } else { format!(" ({first} to {last} of {total})") };
        Some(format!(
            "the right steps{some}:\n{}",
            indented(&(drawing.steps.concat() + drawing.legend))
        ))
    });
    pictures.find(|picture| picture.lines().count() <= room)
}
