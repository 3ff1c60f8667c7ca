//! Comparing an output with the answer as text, and showing the first difference.

use crate::text::{as_clean_file, line_breaks};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cmp::Ordering;

/// Characters shown on each side of a difference.
const CONTEXT: usize = 30;

/// Which differences in white space count.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// All of them.
    #[default]
    Exact,
    /// Not blanks at the ends of lines, nor blank lines at the end.
    Lines,
    /// None.
    Tokens,
}

/// How an output is held against the answer, as text.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Comparison {
    /// A tolerance takes its place.
    pub compare: Compare,
    /// Tokens are compared, and numbers may differ by this much, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// Whether A to Z equal a to z.
    pub ignore_case: bool,
}

/// Why an output is wrong.
#[derive(Debug)]
pub struct Difference {
    /// The answer is there, in the wrong layout.
    pub(crate) is_presentation: bool,
    /// The first wrong line of the output, from 1, where that is known.
    pub line: Option<usize>,
    /// The line of the answer that stands in its place.
    pub(crate) answer_line: Option<usize>,
    /// The place with both texts, or the checker's message.
    pub detail: String,
}

/// The offsets at which the answer and the output first differ.
struct Mismatch {
    in_answer: usize,
    in_output: usize,
}

impl Comparison {
    /// The first place where `output` departs from the answer. How the answer was saved never counts.
    pub fn difference(self, saved_answer: &[u8], output: &[u8]) -> Option<Difference> {
        if output == saved_answer && self.tolerance.is_none() {
            return None;
        }
        let answer = &*as_clean_file(saved_answer);
        // On Windows, C and Python turn each newline that a program prints into CRLF.
        let output = if cfg!(windows) { &output.replace("\r\n", "\n") } else { output };
        let expected = &*self.folded(answer);
        let found = &*self.folded(output);

        let compare = if self.tolerance.is_some() { Compare::Tokens } else { self.compare };
        let mismatch = match compare {
            Compare::Exact => mismatch_in_bytes(expected, found)?,
            Compare::Lines => mismatch_in_lines(expected, found)?,
            Compare::Tokens => mismatch_in_tokens(expected, found, self.tolerance)?,
        };
        let is_presentation = compare != Compare::Tokens && have_same_tokens(expected, found);

        let line = line_breaks(&output[..mismatch.in_output]) + 1;
        let before = &output[line_start(output, mismatch.in_output)..mismatch.in_output];
        let column = before.iter().filter(|byte| starts_character(byte)).count() + 1;
        let detail = format!(
            "line {line}, column {column}:\n  expected {}\n  found    {}",
            around(answer, mismatch.in_answer),
            around(output, mismatch.in_output)
        );
        let answer_line = Some(line_breaks(&answer[..mismatch.in_answer]) + 1);
        Some(Difference { is_presentation, line: Some(line), answer_line, detail })
    }

    /// Each letter keeps its offset, so the report can quote the texts as they are.
    fn folded(self, text: &[u8]) -> Cow<'_, [u8]> {
        if self.ignore_case { text.to_ascii_lowercase().into() } else { text.into() }
    }
}

fn mismatch_in_bytes(answer: &[u8], output: &[u8]) -> Option<Mismatch> {
    if answer == output {
        return None;
    }
    let same = shared_prefix(answer, output);
    Some(Mismatch { in_answer: same, in_output: same })
}

fn mismatch_in_lines(answer: &[u8], output: &[u8]) -> Option<Mismatch> {
    let start = line_start(answer, shared_prefix(answer, output));
    let mut answer_lines = trimmed(&answer[start..]).lines().map(trimmed);
    let mut output_lines = trimmed(&output[start..]).lines().map(trimmed);
    loop {
        let mut expected = answer_lines.next();
        let mut found = output_lines.next();
        match (expected, found) {
            (None, None) => return None,
            _ if expected == found => continue,
            // Blank lines at the end are forgiven, so the fault is what follows them.
            (None, Some([])) => found = output_lines.find(|line| !line.is_empty()),
            (Some([]), None) => expected = answer_lines.find(|line| !line.is_empty()),
            _ => {}
        }
        let same = shared_prefix(expected.unwrap_or_default(), found.unwrap_or_default());
        return Some(Mismatch {
            in_answer: offset(answer, expected).max(start) + same,
            in_output: offset(output, found).max(start) + same,
        });
    }
}

/// Without white space at its end. It is sliced again, as an empty result of bstr's lies outside `text`.
fn trimmed(text: &[u8]) -> &[u8] {
    &text[..text.trim_end_with(char::is_whitespace).len()]
}

fn mismatch_in_tokens(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<Mismatch> {
    let mut answer_tokens = tokens(answer);
    let mut output_tokens = tokens(output);
    loop {
        let expected = answer_tokens.next();
        let found = output_tokens.next();
        let are_alike = match (expected, found, tolerance) {
            (None, None, _) => return None,
            (Some(expected), Some(found), Some(tolerance)) => are_close(expected, found, tolerance),
            _ => expected == found,
        };
        if !are_alike {
            let mismatch =
                Mismatch { in_answer: offset(answer, expected), in_output: offset(output, found) };
            return Some(at_a_short_line(mismatch, answer, output));
        }
    }
}

/// If a line lacks a token, a reader sees that at its end, and not at the start of the next line.
fn at_a_short_line(mut mismatch: Mismatch, answer: &[u8], output: &[u8]) -> Mismatch {
    let answer_before = trimmed(&answer[..mismatch.in_answer]).len();
    let output_before = trimmed(&output[..mismatch.in_output]).len();
    let answers_line_ends = answer[answer_before..mismatch.in_answer].contains(&b'\n');
    let outputs_line_ends = output[output_before..mismatch.in_output].contains(&b'\n');
    if answer_before == 0 || answers_line_ends == outputs_line_ends {
        return mismatch;
    }
    match tokens(output).count().cmp(&tokens(answer).count()) {
        Ordering::Less if outputs_line_ends => mismatch.in_output = output_before,
        Ordering::Greater if answers_line_ends => mismatch.in_answer = answer_before,
        _ => {}
    }
    mismatch
}

fn are_close(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    if let (Some(expected), Some(found)) = (Integer::parse(expected), Integer::parse(found)) {
        return expected == found;
    }
    match (number(expected), number(found)) {
        // As in testlib, 1e-15 keeps a difference of exactly the tolerance from rounding up.
        (Some(expected), Some(found)) if expected.is_finite() => {
            (found - expected).abs() <= (tolerance + 1e-15) * expected.abs().max(1.0)
        }
        (Some(_), Some(found)) if found.is_nan() => false,
        _ => expected == found,
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// An integer of any length.
#[derive(PartialEq)]
struct Integer<'a> {
    is_negative: bool,
    /// Without leading zeros, so 0 has none.
    digits: &'a [u8],
}

impl Integer<'_> {
    fn parse(token: &[u8]) -> Option<Integer<'_>> {
        let mut digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        while let Some(rest) = digits.strip_prefix(b"0") {
            digits = rest;
        }
        Some(Integer { is_negative: token.starts_with(b"-") && !digits.is_empty(), digits })
    }
}

fn have_same_tokens(answer: &[u8], output: &[u8]) -> bool {
    let shared = &answer[..shared_prefix(answer, output)];
    let last_token = shared.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    tokens(&answer[last_token..]).eq(tokens(&output[last_token..]))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.fields_with(char::is_whitespace)
}

/// Where `part` lies within `text`. A part that is missing would come after the last line that is not blank.
fn offset(text: &[u8], part: Option<&[u8]>) -> usize {
    if let Some(part) = part {
        return part.as_ptr().addr() - text.as_ptr().addr();
    }
    let end = trimmed(text).len();
    if end == 0 {
        return 0;
    }
    text[end..].find_byte(b'\n').map_or(text.len(), |newline| end + newline + 1)
}

/// How many bytes both start with, in whole characters.
fn shared_prefix(left: &[u8], right: &[u8]) -> usize {
    // Blocks compare far faster than bytes.
    const BLOCK: usize = 4096;
    let blocks = left.chunks_exact(BLOCK).zip(right.chunks_exact(BLOCK));
    let mut same = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    while same < left.len() && left.get(same) == right.get(same) {
        same += 1;
    }
    while same > 0 && same < left.len() && !starts_character(&left[same]) {
        same -= 1;
    }
    same
}

fn starts_character(byte: &u8) -> bool {
    byte & 0xc0 != 0x80
}

fn line_start(text: &[u8], place: usize) -> usize {
    text[..place].rfind_byte(b'\n').map_or(0, |newline| newline + 1)
}

/// The part of a line around the offset `middle`, quoted so that white space shows.
fn around(text: &[u8], middle: usize) -> String {
    let before = &text[line_start(text, middle)..middle];
    let after = text[middle..].lines_with_terminator().next().unwrap_or_default();
    if before.is_empty() && after.is_empty() {
        return "the end of the output".to_string();
    }
    let start = before.char_indices().nth_back(CONTEXT - 1).map_or(0, |(start, _, _)| start);
    let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(start, _, _)| start);
    let shown = [&before[start..], &after[..end]].concat();
    let opening = if start > 0 { "..." } else { "" };
    let closing = if end < after.len() { "..." } else { "" };
    format!("{opening}{:?}{closing}", shown.as_bstr())
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("exact", "1 2\n", "1 2 \n", "PE")]
    #[case("lines", "1 2\n3\n", "1 2 \t\n3\n\n\n", "AC")]
    #[case("lines", "1 2 \n\n", "1 2\n", "AC")]
    #[case("lines", "1\n\n2\n", "1\n2\n", "PE")]
    #[case("lines", "1 2\n", " 1 2\n", "PE")]
    #[case("lines", "1\n", "1\n\n2\n", "WA")]
    #[case("lines", "1\n2\n", "1\n", "WA")]
    #[case("lines", "12\n", "1 2\n", "WA")]
    #[case("tokens", "1 2\n3\n", "\n1\n2\u{a0}  3", "AC")]
    #[case("tokens", "1.0\n", "1.00\n", "WA")]
    #[case("tokens", "1 2\n", "1\n", "WA")]
    #[case("1e-6", "3\n2.236067977499790\n2\n", "3\n2.23606797749979\n2\n", "AC")]
    #[case("1e-6", "0.5 yes\n", "0.500001 yes\n", "AC")]
    #[case("1e-6", "0.5\n", "0.5000011\n", "WA")]
    #[case("1e-6", "-2e6\n", "-2000002\n", "AC")]
    #[case("1e-6", "-2e6\n", "-2000002.1\n", "WA")]
    #[case("1e-6", "1 yes\n", "1 no\n", "WA")]
    #[case("1e-6", "1\n", "1 1\n", "WA")]
    #[case("1e-6", "1\n", "NaN\n", "WA")]
    #[case("1e-6", "-nan\n", "-nan\n", "WA")]
    #[case("1e-6", "inf\n", "1\n", "WA")]
    #[case("1e-6", "1000000007 0.5\n", "1000000999 0.5\n", "WA")]
    #[case(
        "1e-6",
        "100000000000000000000000000000000000000001\n",
        "100000000000000000000000000000000000000002\n",
        "WA"
    )]
    #[case("1e-6", "7 0 1000000007\n", "+07 -0 1000000008.0\n", "AC")]
    #[case("exact", "Yes\n", "YES\n", "WA")]
    #[case("any-case", "Yes\n", "YES\n", "AC")]
    #[case("any-case", "Yes\n", "YES \n", "PE")]
    #[case("any-case", "Yes\n", "NO\n", "WA")]
    #[case("any-case lines", "Yes\n", "YES \n", "AC")]
    #[case("any-case tokens", "Yes no\n", "YES\nNo\n", "AC")]
    #[case("any-case 0.1", "Yes 0.5\n", "YES 0.51\n", "AC")]
    fn verdicts(
        #[case] rule: &str,
        #[case] answer: &str,
        #[case] output: &str,
        #[case] verdict: &str,
    ) {
        let last = rule.rsplit(' ').next().unwrap();
        let compare = serde_json::from_value(last.into()).unwrap_or_default();
        let rule = Comparison {
            compare,
            tolerance: last.parse().ok(),
            ignore_case: rule.contains("any-case"),
        };
        let found = rule.difference(answer.as_bytes(), output.as_bytes());
        let found = match found {
            None => "AC",
            Some(difference) if difference.is_presentation => "PE",
            Some(_) => "WA",
        };
        assert_eq!(found, verdict);
    }

    #[rstest]
    #[case::lacks_a_number(Compare::Tokens, "1\n2 3\n4\n", "1\n2\n4\n", [2, 2])]
    #[case::lacks_the_last_number(Compare::Tokens, "1\n2 3\n", "1\n2\n", [2, 2])]
    #[case::one_number_more(Compare::Tokens, "1\n2\n4\n", "1\n2 3\n4\n", [2, 2])]
    #[case::lacks_a_line(Compare::Tokens, "1\n2\n", "1\n\n\n", [2, 2])]
    #[case::another_layout(Compare::Tokens, "1 2 3\n", "1\n7\n3\n", [1, 2])]
    #[case::blank_for_tokens(Compare::Tokens, "5\n", "\n", [1, 1])]
    #[case::blank_for_a_line(Compare::Lines, "5\n", "\n", [1, 1])]
    #[case::blank_for_the_second_line(Compare::Lines, "5\n6\n", "5\n\n", [2, 2])]
    fn a_difference_lies_where_a_reader_sees_it(
        #[case] compare: Compare,
        #[case] answer: &str,
        #[case] output: &str,
        #[case] lines: [usize; 2],
    ) {
        let rule = Comparison { compare, ..Comparison::default() };
        let difference = rule.difference(answer.as_bytes(), output.as_bytes()).unwrap();
        assert_eq!([difference.answer_line, difference.line], lines.map(Some));
    }
}
