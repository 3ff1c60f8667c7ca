//! Comparing an output with the answer as text, and showing the first difference.

use crate::text::{as_clean_file, line_breaks};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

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
    pub(crate) line: Option<usize>,
    /// The place with both texts, or the checker's message.
    pub detail: String,
}

impl Comparison {
    /// The first place where `output` departs from the answer. How the answer was saved never counts.
    pub fn difference(self, saved_answer: &[u8], output: &[u8]) -> Option<Difference> {
        let Comparison { compare, tolerance, ignore_case } = self;
        if output == saved_answer && tolerance.is_none() {
            return None;
        }
        let compare = tolerance.map_or(compare, |_| Compare::Tokens);
        let answer = &*as_clean_file(saved_answer);
        // On Windows, C and Python turn each newline that a program prints into CRLF.
        let output = if cfg!(windows) { &output.replace("\r\n", "\n") } else { output };
        // Each letter stays in its place, so the report can quote the texts as they are.
        let folded = ignore_case.then(|| [answer, output].map(<[u8]>::to_ascii_lowercase));
        let [expected, found] = folded.as_ref().map_or([answer, output], |[a, b]| [a, b]);
        let (in_answer, in_output) = match compare {
            Compare::Exact => {
                (expected != found).then(|| shared_prefix(expected, found)).map(|at| (at, at))?
            }
            Compare::Lines => unlike_lines(expected, found)?,
            Compare::Tokens => {
                let alike = |a: &[u8], b: &[u8]| tolerance.map_or(a == b, |by| are_close(a, b, by));
                let [a, b] = first_unlike(tokens(expected), tokens(found), alike)?;
                (offset(expected, a), offset(found, b))
            }
        };
        let is_presentation = compare != Compare::Tokens && have_same_tokens(expected, found);
        let line = line_breaks(&output[..in_output]) + 1;
        let before = &output[line_start(output, in_output)..in_output];
        let column = before.iter().filter(|byte| starts_character(byte)).count() + 1;
        let (expected, found) = (around(answer, in_answer), around(output, in_output));
        let detail =
            format!("line {line}, column {column}:\n  expected {expected}\n  found    {found}");
        Some(Difference { is_presentation, line: Some(line), detail })
    }
}

/// The offset of the first difference in each.
fn unlike_lines(answer: &[u8], output: &[u8]) -> Option<(usize, usize)> {
    fn trimmed(text: &[u8]) -> &[u8] {
        // Sliced again, since an empty result of bstr's lies outside `text`.
        &text[..text.trim_end_with(char::is_whitespace).len()]
    }
    let start = line_start(answer, shared_prefix(answer, output));
    let lines = |text| trimmed(text).lines().map(trimmed);
    let (mut wanted, mut printed) = (lines(&answer[start..]), lines(&output[start..]));
    let (expected, found) = match first_unlike(&mut wanted, &mut printed, <[u8]>::eq)? {
        // Blank lines at the end are forgiven, so the fault is what follows them.
        [None, Some([])] => (None, printed.find(|line| !line.is_empty())),
        [Some([]), None] => (wanted.find(|line| !line.is_empty()), None),
        pair => pair.into(),
    };
    let same = shared_prefix(expected.unwrap_or_default(), found.unwrap_or_default());
    Some((offset(answer, expected) + same, offset(output, found) + same))
}

fn are_close(expected: &[u8], found: &[u8], tolerance: f64) -> bool {
    if let Some((expected, found)) = integer(expected).zip(integer(found)) {
        return expected == found;
    }
    let number = |token: &[u8]| str::from_utf8(token).ok()?.parse::<f64>().ok();
    match number(expected).zip(number(found)) {
        // As in testlib, 1e-15 keeps a difference of exactly the tolerance from rounding up.
        Some((expected, found)) if expected.is_finite() => {
            (found - expected).abs() <= (tolerance + 1e-15) * expected.abs().max(1.0)
        }
        Some((_, number)) if number.is_nan() => false,
        _ => expected == found,
    }
}

/// Whether it is below 0, and its digits without leading zeros. It may be of any length.
fn integer(token: &[u8]) -> Option<(bool, &[u8])> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    let is_integer = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
    is_integer.then_some((token.starts_with(b"-") && !digits.is_empty(), digits))
}

fn have_same_tokens(answer: &[u8], output: &[u8]) -> bool {
    let shared = &answer[..shared_prefix(answer, output)];
    let unsettled = shared.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0);
    tokens(&answer[unsettled..]).eq(tokens(&output[unsettled..]))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.fields_with(char::is_whitespace)
}

/// The first pair that is not alike. A side that has run out is `None`.
fn first_unlike<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut found: impl Iterator<Item = &'a [u8]>,
    alike: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<[Option<&'a [u8]>; 2]> {
    loop {
        match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some(expected), Some(found)) if alike(expected, found) => {}
            pair => return Some(pair.into()),
        }
    }
}

/// Where `part` lies within `text`.
fn offset(text: &[u8], part: Option<&[u8]>) -> usize {
    part.map_or(text.len(), |part| part.as_ptr().addr() - text.as_ptr().addr())
}

/// How many bytes both start with, in whole characters. Blocks compare far faster than bytes.
fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    let blocks = a.chunks_exact(4096).zip(b.chunks_exact(4096));
    let start = 4096 * blocks.take_while(|(a, b)| a == b).count();
    let same = start + a[start..].iter().zip(&b[start..]).take_while(|(a, b)| a == b).count();
    (0..=same).rfind(|&end| a.get(end).is_none_or(starts_character)).unwrap_or(0)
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
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{:?}{}", dots(start > 0), shown.as_bstr(), dots(end < after.len()))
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
        assert_eq!(found.map_or("AC", |it| if it.is_presentation { "PE" } else { "WA" }), verdict);
    }
}
