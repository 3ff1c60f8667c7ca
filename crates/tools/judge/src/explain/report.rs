//! The text of an explanation. A terminal shows the end of it, so the bulk comes first, and the
//! conclusion last: what failed, the smallest evidence, and the causes.

use super::evidence;
use super::explanation::Explanation;
use super::investigation::{Failure, LARGE};
use super::many_tests::{FailingTest, ReadBy};
use super::screen::{CONCLUSION_ROWS, rows, squeezed};
use bstr::ByteSlice;
use judge_core::Verdict;
use judge_core::text::indented;

/// The rows of a conclusion that a second cause may not take from the input.
const INPUT_ROWS: usize = 6;

/// A picture is left out if it needs more.
const PICTURE_ROWS: usize = 30;

/// What a command knows of the input on which it has met a failure.
pub(crate) struct Occasion<'a> {
    /// Such as `hdu2175/sample`.
    pub name: &'a str,
    /// Its file, or the call of the generator that printed it.
    pub origin: Option<&'a str>,
    pub shown: Shown,
}

/// What a command has printed of a failure already, which the bulk of its report leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Nothing,
    Input,
    /// With stderr and any dialogue.
    Output,
    Everything,
}

/// How much of the smallest failure a conclusion has room for.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    InputAndOutputs,
    Input,
    Neither,
}

pub(crate) fn report(explanation: &Explanation, occasion: &Occasion) -> String {
    let conclusion = Conclusion::new(explanation, occasion.name);
    let mut paragraphs = Vec::new();
    paragraphs.extend(given_case(explanation, occasion, conclusion.fit));
    if let Some(FailingTest { number, lines: Some(lines), .. }) = &explanation.test
        && explanation.smaller.is_some()
    {
        let input = evidence::lines(lines.input.bytes(), None);
        let heading = format!("Test {number} of {}, {}", occasion.name, read_as(lines.read_by));
        paragraphs.push(format!("{heading}:\n{input}"));
    }
    paragraphs.extend(smaller_input(explanation, conclusion.fit));
    paragraphs.extend(streams(explanation, occasion.shown));
    let smallest = explanation.smallest();
    if let Some(model) = explanation.model
        && smallest.input.text.len() <= LARGE
        && explanation.lines_shown().is_none()
    {
        paragraphs.extend(evidence::picture(smallest, model, PICTURE_ROWS));
    }
    paragraphs.extend(conclusion.causes_left_out);
    paragraphs.push(conclusion.text);
    paragraphs.join("\n\n")
}

struct Conclusion {
    text: String,
    fit: Fit,
    causes_left_out: Vec<String>,
}

impl Conclusion {
    fn new(explanation: &Explanation, name: &str) -> Conclusion {
        let failure = explanation.smallest();
        let heading = heading_of_the_evidence(explanation, name);
        let bytes = explanation.evidence().bytes();
        let input = evidence::lines(bytes, None);
        let grounds = grounds(explanation);

        let mut room = CONCLUSION_ROWS.saturating_sub(rows(&heading) + rows(&grounds));
        let all_causes = [about_the_test(explanation, name), explanation.causes.clone()].concat();
        let (causes, causes_left_out) =
            split_to_fit(&all_causes, room, rows(&input).min(INPUT_ROWS));
        room = room.saturating_sub(rows(&causes.join("\n")));

        let mut lines = Vec::new();
        let mut with_outputs = None;
        if explanation.lines_shown().is_none() {
            with_outputs = input_and_outputs(failure, &input, &grounds);
        }
        let fit = match with_outputs {
            Some(text) if rows(&text) <= room + rows(&grounds) => {
                lines.push(format!("{heading}:\n{text}"));
                Fit::InputAndOutputs
            }
            _ if evidence::is_short(bytes) && rows(&input) <= room => {
                lines.push(format!("{heading}:\n{input}\n{grounds}"));
                Fit::Input
            }
            // A few lines of a whole case are no evidence.
            _ if !explanation.is_narrowed() => {
                lines.push(format!("{}.\n{grounds}", what_failed(explanation, name)));
                Fit::Neither
            }
            _ => {
                lines.push(format!("{heading}:\n{}\n{grounds}", squeezed(&input, room)));
                Fit::Neither
            }
        };
        lines.extend_from_slice(causes);
        Conclusion { text: lines.join("\n"), fit, causes_left_out: causes_left_out.to_vec() }
    }
}

fn what_failed(explanation: &Explanation, name: &str) -> String {
    let verdict = explanation.given.verdict();
    match &explanation.test {
        Some(test) => format!("{verdict:?} on {name}, in test {} of {}", test.number, test.count),
        None => format!("{verdict:?} on {name}"),
    }
}

/// What failed, and what the text below it is.
fn heading_of_the_evidence(explanation: &Explanation, name: &str) -> String {
    let failed = what_failed(explanation, name);
    let has_test = explanation.test.is_some();
    let Some(smaller) = &explanation.smaller else {
        return match explanation.lines_shown() {
            Some(lines) => format!("{failed}, {}", read_as(lines.read_by)),
            None if has_test => format!("{failed}. The whole input is"),
            None => failed,
        };
    };
    let partly = if explanation.is_partly_shrunk { "partly " } else { "" };
    match &smaller.input.origin {
        Some(origin) => format!("{failed}.\nIt fails a smaller input too, from {origin}"),
        None if has_test => format!("{failed}.\nIt fails this {partly}shrunk input too"),
        None => format!("{failed}, {partly}shrunk to this input"),
    }
}

fn read_as(read_by: ReadBy) -> &'static str {
    match read_by {
        ReadBy::Reference => "which the reference reads as",
        ReadBy::Solution => "which the program reads as",
        ReadBy::SolutionSoFar => "of which the program has read",
    }
}

/// These causes are about the given input, which they name, since the conclusion may show another.
fn about_the_test(explanation: &Explanation, name: &str) -> Vec<String> {
    let Some(test) = &explanation.test else { return Vec::new() };
    let mut causes = Vec::new();
    if test.differs_alone {
        causes.push(format!(
            "Given only test {} of {name}, it prints something else.\n\
             If the tests are independent, look for a variable that is not reset,\n\
             or for input that an earlier test leaves unread.",
            test.number
        ));
    }
    // The test that has printed the first difference may then not be the first that is wrong.
    let Failure { expected, trial, .. } = &explanation.given;
    let printed = trial.run.stdout.trim_ascii_end().lines().count();
    let wanted = expected.answer_or_empty().trim_ascii_end().lines().count();
    if trial.line.is_some() && printed < wanted {
        causes.push(format!(
            "On {name}, the output has fewer lines than the answer: {printed}, and not {wanted}."
        ));
    }
    causes
}

fn grounds(explanation: &Explanation) -> String {
    let trial = &explanation.smallest().trial;
    let ending = match &explanation.ending {
        Some(ending) => ending.text.clone(),
        None => evidence::grounds(trial),
    };
    match evidence::end_of_dialogue(trial) {
        Some(dialogue) => format!("{dialogue}\n{ending}"),
        None => ending,
    }
}

/// The causes that fit in `room`, and then the others. Only the first may take the rows of the input.
fn split_to_fit(causes: &[String], room: usize, input_rows: usize) -> (&[String], &[String]) {
    let mut count = causes.len();
    while count > 0 {
        let rows_beside = if count == 1 { 0 } else { input_rows };
        if rows(&causes[..count].join("\n")) + rows_beside <= room {
            break;
        }
        count -= 1;
    }
    causes.split_at(count)
}

/// Returns `None` unless the output is what is wrong, and all three texts are short.
fn input_and_outputs(failure: &Failure, input: &str, grounds: &str) -> Option<String> {
    if !failure.verdict().is_wrong_output()
        || !has_outputs_to_show(failure)
        || !evidence::is_short(&failure.trial.run.stdout)
        || !evidence::is_short(failure.input.bytes())
    {
        return None;
    }
    let text = format!("{input}\n{}", evidence::outputs(failure));
    Some(if evidence::outputs_say_all(failure) { text } else { format!("{text}\n{grounds}") })
}

fn has_outputs_to_show(Failure { expected, trial, .. }: &Failure) -> bool {
    let has_printed = trial.verdict.is_wrong_output() || !trial.run.stdout.is_empty();
    has_printed
        && trial.dialogue.is_none()
        && trial.verdict != Verdict::OLE
        && evidence::is_short(expected.answer_or_empty())
}

/// Where the given input is from, and its texts if they are short and the conclusion lacks any.
fn given_case(explanation: &Explanation, occasion: &Occasion, fit: Fit) -> Option<String> {
    if occasion.shown == Shown::Everything {
        return None;
    }
    let given = &explanation.given;
    let is_the_smallest = !explanation.is_narrowed();
    let mut outputs = None;
    if !is_the_smallest || fit != Fit::InputAndOutputs {
        outputs = outputs_in_the_bulk(given, occasion.shown);
    }

    let mut parts = Vec::new();
    parts.extend(occasion.origin.map(|origin| format!("case: {origin}")));
    let is_in_the_conclusion = is_the_smallest && fit != Fit::Neither;
    let needs_its_input = outputs.is_some() || !is_in_the_conclusion;
    if needs_its_input && occasion.shown != Shown::Input && evidence::is_short(given.input.bytes())
    {
        parts.push(format!("input:\n{}", evidence::lines(given.input.bytes(), None)));
    }
    parts.extend(outputs);
    (!parts.is_empty()).then(|| indented(&parts.join("\n")))
}

fn outputs_in_the_bulk(failure: &Failure, shown: Shown) -> Option<String> {
    let Failure { expected, trial, .. } = failure;
    if !has_outputs_to_show(failure) {
        return None;
    }
    if shown != Shown::Output {
        return Some(evidence::outputs(failure));
    }
    let answer = evidence::answer_to_show(expected, trial)?;
    Some(format!("expected:\n{}", evidence::lines(answer, trial.answer_line)))
}

/// What the conclusion has no room for, of an input that is smaller than the given one.
fn smaller_input(explanation: &Explanation, fit: Fit) -> Option<String> {
    if !explanation.is_narrowed() {
        return None;
    }
    let mut parts = Vec::new();
    let input = explanation.evidence().bytes();
    if fit == Fit::Neither && evidence::is_short(input) {
        parts.push(format!("input:\n{}", evidence::lines(input, None)));
    }
    let failure = explanation.smallest();
    let has_outputs = failure.verdict().is_wrong_output() && explanation.lines_shown().is_none();
    if fit != Fit::InputAndOutputs && has_outputs {
        parts.extend(outputs_in_the_bulk(failure, Shown::Nothing));
    }
    if parts.is_empty() {
        return None;
    }
    let what = if explanation.smaller.is_some() { "The smaller input" } else { "The test's lines" };
    Some(format!("{what} in full:\n{}", indented(&parts.join("\n"))))
}

/// The stderr and the dialogue of the smallest failure, where the conclusion has only their ends.
fn streams(explanation: &Explanation, shown: Shown) -> Vec<String> {
    let are_shown = matches!(shown, Shown::Output | Shown::Everything);
    if are_shown && explanation.smaller.is_none() {
        return Vec::new();
    }
    let trial = &explanation.smallest().trial;
    let mut streams = Vec::new();
    streams.extend(match &explanation.ending {
        Some(ending) => evidence::stderr_of(&trial.run.stderr[..ending.start_in_stderr], false),
        None => evidence::stderr_beyond_grounds(trial),
    });
    streams.extend(evidence::long_dialogue(trial));
    streams
}
