//! Comparing an output with the answer as text, and showing the first difference.

use crate::text::{as_clean_file, line_breaks};
use bstr::ByteSlice;
use std::fmt;

/// Characters shown on each side of a difference.
const CONTEXT: usize = 30;

/// The first place where an output departs from the answer.
#[derive(Debug)]
pub struct Difference {
    /// Whether the two hold the same tokens.
    pub only_white_space: bool,
    line: usize,
    column: usize,
    expected: String,
    found: String,
}

/// What is compared.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    Byte,
    /// Blanks at its end do not count, and nor do blank lines at the end of the text.
    Line,
    /// With a tolerance, numbers may differ by that much, absolutely or relative to the answer.
    Token(Option<f64>),
}

/// Compares byte for byte. Only the way the answer file was saved is forgiven: a byte-order mark,
/// CRLF or CR line ends, and no final newline.
pub fn difference(saved_answer: &[u8], output: &[u8]) -> Option<Difference> {
    first_difference(saved_answer, output, Unit::Byte, false)
}

/// Like [`difference`], but forgives blanks at the ends of lines, and
/// blank lines at the end.
pub fn line_difference(saved_answer: &[u8], output: &[u8]) -> Option<Difference> {
    first_difference(saved_answer, output, Unit::Line, false)
}

/// Forgives all white space. With a `tolerance`, numbers may differ by that much, absolutely or
/// relative to the answer.
pub fn token_difference(
    saved_answer: &[u8],
    output: &[u8],
    tolerance: Option<f64>,
) -> Option<Difference> {
    first_difference(saved_answer, output, Unit::Token(tolerance), false)
}

pub(crate) fn first_difference(
    saved_answer: &[u8],
    output: &[u8],
    unit: Unit,
    ignore_case: bool,
) -> Option<Difference> {
    if output == saved_answer && !matches!(unit, Unit::Token(Some(_))) {
        return None;
    }
    let answer = &*as_clean_file(saved_answer);
    // On Windows, C and Python turn each newline that a program prints into CRLF.
    let output = if cfg!(windows) { &output.replace("\r\n", "\n") } else { output };
    // Each letter stays in its place, so the report can quote the texts as they are.
    let folded = ignore_case.then(|| [answer, output].map(<[u8]>::to_ascii_lowercase));
    let [expected, found] = folded.as_ref().map_or([answer, output], |[a, b]| [a, b]);
    let (in_answer, in_output) = match unit {
        Unit::Byte => {
            (expected != found).then(|| shared_prefix(expected, found)).map(|at| (at, at))
        }
        Unit::Line => unlike_lines(expected, found),
        Unit::Token(tolerance) => {
            let alike = |a: &[u8], b: &[u8]| tolerance.map_or(a == b, |by| are_close(a, b, by));
            let (a, b) = first_unlike(tokens(expected), tokens(found), alike)?;
            Some((offset(expected, a), offset(found, b)))
        }
    }?;
    let before = &output[line_start(output, in_output)..in_output];
    Some(Difference {
        only_white_space: !matches!(unit, Unit::Token(_)) && have_same_tokens(expected, found),
        line: line_breaks(&output[..in_output]) + 1,
        column: before.iter().filter(|byte| starts_character(byte)).count() + 1,
        expected: excerpt(answer, in_answer),
        found: excerpt(output, in_output),
    })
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
        (None, Some([])) => (None, printed.find(|line| !line.is_empty())),
        (Some([]), None) => (wanted.find(|line| !line.is_empty()), None),
        pair => pair,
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

type Part<'a> = Option<&'a [u8]>;

/// The first pair that is not alike. A side that has run out is `None`.
fn first_unlike<'a>(
    mut expected: impl Iterator<Item = &'a [u8]>,
    mut found: impl Iterator<Item = &'a [u8]>,
    alike: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<(Part<'a>, Part<'a>)> {
    loop {
        match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some(expected), Some(found)) if alike(expected, found) => {}
            pair => return Some(pair),
        }
    }
}

/// Where `part` lies within `text`.
fn offset(text: &[u8], part: Part) -> usize {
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

impl Difference {
    /// The line of the output, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// The part of a line around the offset `middle`, quoted so that white space shows.
fn excerpt(text: &[u8], middle: usize) -> String {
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

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Difference { line, column, expected, found, .. } = self;
        write!(f, "line {line}, column {column}:\n  expected {expected}\n  found    {found}")
    }
}
