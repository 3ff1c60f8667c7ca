//! A failing input as a report shows it: with both outputs, and a picture.

use super::investigation::Failure;
use crate::inputs::Model;
use crate::terminal::paint;
use judge_core::cases::Expected;
use judge_core::text::{excerpt, indented, line_breaks};
use judge_core::{Trial, Verdict};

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
    let max_lines = if is_verbose {
        VERBOSE_LINES
    } else if is_short(text) {
        SHORT_LINES
    } else {
        PART_LINES
    };
    excerpt(text, max_lines, marked)
}

/// The answer, if one is known, and the output, with its first wrong line marked.
fn outputs(expected: &Expected, trial: &Trial, is_verbose: bool) -> String {
    let found = format!("found:\n{}", lines(&trial.run.stdout, trial.line, is_verbose));
    let answer = expected.answer_or_empty();
    // A blank answer that was not compared with the output shows nothing.
    if answer.is_empty() && trial.line.is_none() {
        return found;
    }
    format!("expected:\n{}\n{found}", lines(answer, trial.line, is_verbose))
}

/// What the program wrote to stderr, if anything, under a heading.
pub(crate) fn stderr_of(trial: &Trial, is_verbose: bool) -> Option<String> {
    if trial.run.stderr.trim_ascii().is_empty() {
        return None;
    }
    let max_lines = if is_verbose { VERBOSE_LINES } else { SHORT_LINES };
    Some(format!("stderr:\n{}", excerpt(&trial.run.stderr, max_lines, None)))
}

/// Where a case comes from, its texts if they are short, and what else there is to say. Without
/// `--verbose`, that stands among the causes unless it is a WA.
pub(crate) fn of_case(
    origin: &str,
    input: &[u8],
    expected: &Expected,
    trial: &Trial,
    is_verbose: bool,
) -> String {
    let mut parts = vec![format!("case: {origin}")];
    if is_verbose || is_short(input) {
        parts.push(format!("input:\n{}", lines(input, None, is_verbose)));
    }
    let outputs_are_short = is_short(expected.answer_or_empty()) && trial.verdict != Verdict::OLE;
    if trial.dialogue.is_none() && (is_verbose || outputs_are_short) {
        parts.push(outputs(expected, trial, is_verbose));
    }
    if is_verbose {
        parts.push(trial.reason.clone());
        parts.extend(stderr_of(trial, true));
        parts.extend(trial.dialogue_within(VERBOSE_LINES));
    } else if trial.verdict == Verdict::WA {
        parts.push(trial.detail());
    }
    indented(&parts.join("\n"))
}

/// The input and, unless the program crashed or ran out of time or memory, both outputs.
pub(crate) fn of_failure(Failure { input, expected, trial }: &Failure) -> String {
    let mut parts = vec![lines(input.bytes(), None, false)];
    let was_cut_short = trial.verdict.is_over_limit() || trial.verdict == Verdict::RE;
    if trial.dialogue.is_none() && !was_cut_short {
        parts.push(outputs(expected, trial, false));
    }
    // Two short outputs with a mark speak for themselves.
    let are_short = expected.answer_or_empty().len() < 300 && trial.run.stdout.len() < 300;
    let is_obvious = are_short && trial.line.is_some() && !trial.failed_with_stderr();
    if trial.verdict == Verdict::WA && !is_obvious {
        parts.push(trial.detail());
    }
    parts.join("\n")
}

/// For a WA, as many steps as fit in `room` lines, up to the one that printed the wrong line.
pub(super) fn picture(failure: &Failure, model: Model, room: usize) -> Option<String> {
    let Failure { input, trial, .. } = failure;
    let did_nothing = trial.run.stdout.is_empty() && !trial.run.has_read;
    if trial.verdict != Verdict::WA || did_nothing {
        return None;
    }
    let total = model.draw(&input.text, 1..=1, paint).ok()?.total;
    let wrong_step = trial.line.and_then(|line| model.step_of_line(line as u64));
    let last = wrong_step.unwrap_or(total).min(total);
    for count in (1..=STEPS).rev() {
        let first = last.saturating_sub(count) + 1;
        let Ok(drawing) = model.draw(&input.text, first..=last, paint) else { continue };
        let mut heading = "the right steps".to_string();
        if first > 1 || last < total {
            heading += &format!(" ({first} to {last} of {total})");
        }
        let picture =
            format!("{heading}:\n{}", indented(&(drawing.steps.concat() + drawing.legend)));
        if picture.lines().count() <= room {
            return Some(picture);
        }
    }
    None
}
