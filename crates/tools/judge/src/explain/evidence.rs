//! The pieces of a report: an input, both outputs, stderr, the grounds of a verdict, and a picture.

use super::investigation::Failure;
use super::screen::squeezed;
use crate::terminal::paint;
use bstr::ByteSlice;
use judge_core::cases::Expected;
use judge_core::text::{excerpt, indented, last_lines, line_breaks};
use judge_core::{Trial, Verdict};
use judge_reference::Model;

/// A text of up to so many lines is shown whole, without `--verbose` and with it.
pub(crate) const SHORT_LINES: usize = 45;
pub(crate) const VERBOSE_LINES: usize = 2000;
/// How much is shown of a longer text, and of the steps.
const PART_LINES: usize = 8;
const STEPS: u64 = 3;

/// How many lines of stderr or of a dialogue, and how many rows of a checker's message, stand among
/// the grounds of a verdict.
const LAST_LINES: usize = 6;

pub(super) fn is_short(text: &[u8]) -> bool {
    line_breaks(text) <= SHORT_LINES && text.len() <= 8000
}

/// All of a short text, or the part of a long one that has the `marked` line.
pub(super) fn lines(text: &[u8], marked: Option<usize>) -> String {
    excerpt(text, if is_short(text) { SHORT_LINES } else { PART_LINES }, marked)
}

/// The answer, unless it is unknown, or blank and not compared with the output.
pub(super) fn answer_to_show<'a>(expected: &'a Expected, trial: &Trial) -> Option<&'a [u8]> {
    let answer = expected.answer_or_empty();
    (!answer.is_empty() || trial.line.is_some()).then_some(answer)
}

/// The answer and the output, each with the first wrong line marked.
pub(super) fn outputs(Failure { expected, trial, .. }: &Failure) -> String {
    outputs_cut_by(lines, expected, trial)
}

fn outputs_cut_by(
    cut: fn(&[u8], Option<usize>) -> String,
    expected: &Expected,
    trial: &Trial,
) -> String {
    let found = format!("found:\n{}", cut(&trial.run.stdout, trial.line));
    match answer_to_show(expected, trial) {
        Some(answer) => format!("expected:\n{}\n{found}", cut(answer, trial.answer_line)),
        None => found,
    }
}

/// Whether [`outputs`] says all that [`grounds`] would.
pub(super) fn outputs_say_all(Failure { expected, trial, .. }: &Failure) -> bool {
    let Some(line) = trial.line else { return false };
    let answer: Vec<&[u8]> = expected.answer_or_empty().lines().take(line).collect();
    let output: Vec<&[u8]> = trial.run.stdout.lines().take(line).collect();
    let is_plain = |lines: &[&[u8]]| {
        lines.len() == line && (1..=60).contains(&lines[line - 1].trim_ascii().len())
    };
    trial.verdict == Verdict::WA
        && is_plain(&answer)
        && is_plain(&output)
        && answer[..line - 1] == output[..line - 1]
}

/// What the program wrote to stderr, if anything, under a heading.
pub(crate) fn stderr_of(stderr: &[u8], is_verbose: bool) -> Option<String> {
    if stderr.trim_ascii().is_empty() {
        return None;
    }
    let max_lines = if is_verbose { VERBOSE_LINES } else { SHORT_LINES };
    Some(format!("stderr:\n{}", excerpt(stderr.trim_end_with(|end| end == '\n'), max_lines, None)))
}

/// All that `--verbose` shows of a failed case, whose input is from `origin`.
pub(crate) fn in_full(origin: &str, input: &[u8], expected: &Expected, trial: &Trial) -> String {
    let mut parts = vec![format!("case: {origin}")];
    parts.push(format!("input:\n{}", excerpt(input, VERBOSE_LINES, None)));
    if trial.dialogue.is_none() {
        let cut = |text: &[u8], marked| excerpt(text, VERBOSE_LINES, marked);
        parts.push(outputs_cut_by(cut, expected, trial));
    }
    parts.push(trial.reason.clone());
    parts.extend(stderr_of(&trial.run.stderr, true));
    parts.extend(trial.dialogue_within(VERBOSE_LINES));
    indented(&parts.join("\n"))
}

/// Why the trial has its verdict, in a few rows.
pub(super) fn grounds(trial: &Trial) -> String {
    let reason = squeezed(&trial.reason, LAST_LINES);
    match trial.verdict {
        Verdict::RE if trial.failed_with_stderr() => {
            let stderr = last_lines(&trial.run.stderr);
            let (end, is_cut) = end_of(&stderr.lines().collect::<Vec<_>>());
            let heading = if is_cut { "end of stderr" } else { "stderr" };
            format!("It ended with {reason}; {heading}:\n{end}")
        }
        Verdict::RE => format!("It ended with {reason}"),
        Verdict::OLE => format!("It {reason}"),
        Verdict::PE if trial.line.is_some() => {
            format!("Only the white space differs, first at {reason}")
        }
        Verdict::WA if trial.line.is_some() => format!("The first difference is at {reason}"),
        _ => capitalised(&reason),
    }
}

/// The end of stderr, if a program has ended well before its output was whole. An exception may have
/// ended the thread that did the work.
pub(super) fn stderr_after_an_early_stop(
    Failure { expected, trial, .. }: &Failure,
) -> Option<String> {
    if trial.verdict != Verdict::WA || !trial.failed_with_stderr() || trial.dialogue.is_some() {
        return None;
    }
    let word_count = |text: &[u8]| text.fields_with(char::is_whitespace).count();
    let observed = match word_count(&trial.run.stdout) {
        0 => "It printed nothing",
        count if count < word_count(expected.answer_or_empty()) => {
            "It printed less than the answer"
        }
        _ => return None,
    };
    let stderr = last_lines(&trial.run.stderr);
    let (end, _is_cut) = end_of(&stderr.lines().collect::<Vec<_>>());
    Some(format!("{observed}, and stderr has:\n{end}"))
}

/// The stderr of a trial, unless its [`grounds`] have all of that.
pub(super) fn stderr_beyond_grounds(trial: &Trial) -> Option<String> {
    let stderr = trial.run.stderr.trim_ascii();
    if trial.verdict != Verdict::RE {
        return stderr_of(&trial.run.stderr, false);
    }
    let kept = last_lines(stderr);
    (kept.lines().count() > LAST_LINES).then(|| format!("stderr:\n{kept}"))
}

/// The last lines of the dialogue, if there is one.
pub(super) fn end_of_dialogue(trial: &Trial) -> Option<String> {
    let dialogue = trial.dialogue.as_ref()?;
    if dialogue.len() <= LAST_LINES {
        return trial.dialogue_within(LAST_LINES);
    }
    let lines: Vec<&str> = dialogue.iter().map(String::as_str).collect();
    Some(format!("end of the dialogue:\n{}", indented(&end_of(&lines).0)))
}

/// The dialogue, unless [`end_of_dialogue`] has all of it.
pub(super) fn long_dialogue(trial: &Trial) -> Option<String> {
    if trial.dialogue.as_ref()?.len() <= LAST_LINES {
        return None;
    }
    trial.dialogue_within(40)
}

/// The last of these lines, and whether there are more.
fn end_of(lines: &[&str]) -> (String, bool) {
    let start = lines.len().saturating_sub(LAST_LINES);
    (squeezed(&lines[start..].join("\n"), LAST_LINES), start > 0)
}

fn capitalised(sentence: &str) -> String {
    let mut characters = sentence.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).collect()
}

/// For a WA, as many steps as fit in `room` lines, up to the one that printed the wrong line.
pub(super) fn picture(failure: &Failure, model: &dyn Model, room: usize) -> Option<String> {
    let Failure { input, trial, .. } = failure;
    let did_nothing = trial.run.stdout.is_empty() && trial.run.bytes_read == 0;
    if trial.verdict != Verdict::WA || did_nothing {
        return None;
    }
    let total = model.draw(&input.text, 1..=1, paint).ok()?.total;
    let wrong_step = trial.line.and_then(|line| model.step_of_line(line as u64));
    let last = wrong_step.unwrap_or(total).min(total);
    for count in (1..=STEPS).rev() {
        let first = last.saturating_sub(count) + 1;
        let Ok(drawing) = model.draw(&input.text, first..=last, paint) else { continue };
        let mut heading = "the right steps for the input below".to_string();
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
