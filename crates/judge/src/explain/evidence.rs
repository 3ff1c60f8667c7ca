//! A failing input as a report shows it: with both outputs, and a picture.

use super::{hunt::Failure, model::Model};
use crate::terminal::paint;
use judge_core::text::{excerpt, indented, line_breaks, shown};
use judge_core::{Trial, Verdict};
use std::path::Path;

/// A text of up to so many lines is shown whole, without `--verbose` and with it.
pub(crate) const SHORT_LINES: usize = 45;
pub(crate) const VERBOSE_LINES: usize = 2000;
/// How much is shown of a longer text, and of the steps.
const PART_LINES: usize = 8;
const STEPS: u64 = 3;

fn is_short(text: &[u8]) -> bool {
    line_breaks(text) <= SHORT_LINES && text.len() <= 8000
}

fn lines(text: &[u8], marked: Option<usize>, is_verbose: bool) -> String {
    let most = if is_short(text) { SHORT_LINES } else { PART_LINES };
    excerpt(text, if is_verbose { VERBOSE_LINES } else { most }, marked)
}

/// The answer, if one is known, and the output, with its first wrong line marked.
fn outputs(answer: &[u8], trial: &Trial, is_verbose: bool) -> String {
    let expected = format!("expected:\n{}\n", lines(answer, trial.line, is_verbose));
    let expected = if answer.is_empty() && trial.line.is_none() { "" } else { &expected };
    format!("{expected}found:\n{}", lines(&trial.run.stdout, trial.line, is_verbose))
}

/// What the program wrote to stderr, if anything, under a heading.
pub(crate) fn stderr_of(trial: &Trial, is_verbose: bool) -> Option<String> {
    let most = if is_verbose { VERBOSE_LINES } else { SHORT_LINES };
    let stderr = Some(&trial.run.stderr).filter(|it| !it.trim_ascii().is_empty())?;
    Some(format!("stderr:\n{}", excerpt(stderr, most, None)))
}

/// A stored case's path, its texts if they are short, and what else there is to say. Without
/// `--verbose`, that stands among the causes unless it is a WA.
pub(crate) fn of_case(
    path: &Path,
    [input, answer]: [&[u8]; 2],
    trial: &Trial,
    is_verbose: bool,
) -> String {
    let mut parts = vec![format!("case: {}", shown(path))];
    if is_verbose || is_short(input) {
        parts.push(format!("input:\n{}", lines(input, None, is_verbose)));
    }
    if trial.dialogue.is_none()
        && (is_verbose || (is_short(answer) && trial.verdict != Verdict::OLE))
    {
        parts.push(outputs(answer, trial, is_verbose));
    }
    let details = match is_verbose {
        true => [
            Some(trial.reason.clone()),
            stderr_of(trial, true),
            trial.dialogue_within(VERBOSE_LINES),
        ],
        false => [(trial.verdict == Verdict::WA).then(|| trial.detail()), None, None],
    };
    parts.extend(details.into_iter().flatten());
    indented(&parts.join("\n"))
}

/// The input and, unless the program crashed or ran out of time or memory, both outputs.
pub(crate) fn of_failure(Failure { probe, expected, trial }: &Failure) -> String {
    let mut parts = vec![lines(probe.input.as_bytes(), None, false)];
    if trial.dialogue.is_none()
        && !matches!(trial.verdict, Verdict::TLE | Verdict::MLE | Verdict::RE)
    {
        parts.push(outputs(expected.answer_or_empty(), trial, false));
    }
    // Two short outputs with a mark speak for themselves.
    let is_plain =
        [expected.answer_or_empty(), &trial.run.stdout[..]].iter().all(|it| it.len() < 300);
    if trial.verdict == Verdict::WA
        && (trial.line.is_none() || trial.failed_with_stderr() || !is_plain)
    {
        parts.push(trial.detail());
    }
    parts.join("\n")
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
