//! The one rule for a right output, and how a wrong one is shown.

use bstr::ByteSlice;
use std::fmt;

/// Characters shown on each side of a difference.
const CONTEXT: usize = 30;

/// The first place where an output departs from the answer.
#[derive(Debug)]
pub struct Difference {
    pub only_white_space: bool,
    line: usize,
    column: usize,
    expected: String,
    found: String,
}

/// Compares byte for byte. Only the way the answer file was saved is forgiven: a byte-order mark,
/// CRLF or CR line ends, and no final newline.
pub fn difference(saved_answer: &[u8], output: &[u8]) -> Option<Difference> {
    if output == saved_answer {
        return None;
    }
    let answer = as_clean_file(saved_answer);
    // On Windows, C and Python turn each newline that a program prints into CRLF.
    let output = if cfg!(windows) { &output.replace("\r\n", "\n") } else { output };
    if output == answer {
        return None;
    }
    let same = answer.iter().zip(output).take_while(|(a, b)| a == b).count();
    let line_start = answer[..same].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
    let ends = answer[line_start..].char_indices().map(|(_, end, _)| line_start + end);
    let same_chars = ends.take_while(|&end| end <= same).count();
    Some(Difference {
        only_white_space: answer.fields().eq(output.fields()),
        line: answer[..line_start].lines().count() + 1,
        column: same_chars + 1,
        expected: excerpt(&answer[line_start..], same_chars),
        found: excerpt(&output[line_start..], same_chars),
    })
}

fn as_clean_file(saved: &[u8]) -> Vec<u8> {
    let text = saved.strip_prefix("\u{feff}".as_bytes()).unwrap_or(saved);
    let mut text = text.replace("\r\n", "\n").replace("\r", "\n");
    if text.last().is_some_and(|&last| last != b'\n') {
        text.push(b'\n');
    }
    text
}

/// The part of the first line of `text` around character `middle`, quoted so that white space shows.
fn excerpt(text: &[u8], middle: usize) -> String {
    let Some(line) = text.lines_with_terminator().next() else {
        return "the end of the output".to_string();
    };
    let offset = |nth| line.char_indices().nth(nth).map_or(line.len(), |(start, _, _)| start);
    let (start, end) = (offset(middle.saturating_sub(CONTEXT)), offset(middle + CONTEXT));
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}{:?}{}", dots(start > 0), line[start..end].as_bstr(), dots(end < line.len()))
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Difference { line, column, expected, found, .. } = self;
        write!(f, "line {line}, column {column}:\n  expected {expected}\n  found    {found}")
    }
}
