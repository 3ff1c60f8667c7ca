//! From "wrong" to "why": a small failing input, a picture of it, and the known mistakes it fits.

mod hint;
mod hunt;
mod model;

pub use hint::fitting_mistakes;
pub use hunt::{Failure, Hunt};
pub use model::{HOW_TO_ADD, Model, Sample};

use crate::run::Verdict;
use crate::terminal::paint;
use judge_core::text::{excerpt_lines, indented, line_breaks};
use judge_reference::Reference;

/// The lines of each output, and the steps, that a report shows.
const OUTPUT_LINES: usize = 8;
const STEPS: u64 = 3;

/// The input, both outputs and the picture of the right steps, to follow a heading.
pub fn report(failure: &Failure, model: &Model, input_lines: usize) -> String {
    let Failure { sample, answer, output, judgement } = failure;
    let lines = |text, first, most| indented(&excerpt_lines(text, first, most).join("\n"));
    let mut parts = vec![lines(sample.input.as_bytes(), 1, input_lines)];

    let is_short = |text: &[u8]| line_breaks(text) <= OUTPUT_LINES && text.len() < 300;
    let all_shows = is_short(answer) && is_short(output);
    let first = judgement.line.filter(|&line| line > OUTPUT_LINES).map_or(1, |line| line - 3);
    if model.has_answers() {
        parts.push(format!("expected:\n{}", lines(answer, first, OUTPUT_LINES)));
    }
    parts.push(format!("found:\n{}", lines(output, first, OUTPUT_LINES)));
    // Two short outputs speak for themselves, unless they differ in white space.
    let is_plain = judgement.verdict == Verdict::WA && judgement.line.is_some() && all_shows;
    if !is_plain || judgement.detail.contains("end of stderr:") {
        parts.push(judgement.detail.clone());
    }
    parts.extend(model.built_in.and_then(|it| right_steps(it, &sample.input, judgement.line)));
    parts.join("\n")
}

/// The last few steps up to the one that printed `wrong_line`, or else up to the end.
fn right_steps(
    reference: &dyn Reference,
    input: &str,
    wrong_line: Option<usize>,
) -> Option<String> {
    let total = reference.draw(input, 1..=1, paint).ok()?.total;
    let wrong_step = wrong_line.and_then(|line| reference.step_of_line(line as u64));
    let last = wrong_step.unwrap_or(total).min(total);
    let first = last.saturating_sub(STEPS) + 1;
    let drawing = reference.draw(input, first..=last, paint).ok()?;
    let some = if first > 1 || last < total {
        format!(" ({first} to {last} of {total})")
    } else {
        String::new()
    };
    Some(format!(
        "the right steps{some}:\n{}",
        indented(&(drawing.steps.concat() + drawing.legend))
    ))
}
