//! Other people's text: cleaned of how it was saved, and shortened for a report.

use bstr::ByteSlice;
use std::borrow::Cow;
use std::path::Path;

/// The text in UTF-8, if a byte-order mark names its encoding. Any other stays as it is.
pub fn decoded(saved: &[u8]) -> Cow<'_, [u8]> {
    // encoding_rs would add a second to the wait for a first verdict.
    let (unit, rest): (fn([u8; 2]) -> u16, _) = match saved {
        [0xff, 0xfe, rest @ ..] => (u16::from_le_bytes, rest),
        [0xfe, 0xff, rest @ ..] => (u16::from_be_bytes, rest),
        _ => return saved.strip_prefix("\u{feff}".as_bytes()).unwrap_or(saved).into(),
    };
    let units = Vec::from_iter(rest.as_chunks().0.iter().copied().map(unit));
    String::from_utf16_lossy(&units).into_bytes().into()
}

/// The text [`decoded`], with LF line ends and a final newline, and with no closing Ctrl-Z.
pub fn as_clean_file(saved: &[u8]) -> Cow<'_, [u8]> {
    let mut text = decoded(saved);
    while text.ends_with(b"\x1a") {
        text.to_mut().pop();
    }
    if text.find_byte(b'\r').is_some() {
        text = text.replace("\r\n", "\n").replace("\r", "\n").into();
    }
    if text.last().is_some_and(|&last| last != b'\n') {
        text.to_mut().push(b'\n');
    }
    text
}

/// How many newlines the text has.
pub fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The text with four spaces before each line that is not empty.
pub fn indented(text: &str) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    text.lines().map(indent).collect::<Vec<_>>().join("\n")
}

/// Text on one line, with nothing in it that a terminal or a compiler would obey.
pub fn one_line(text: &str) -> String {
    let visible = |c: char| match c {
        // The last two join letters, in Persian and in the scripts of India.
        ' '..='~' | '\u{200c}' | '\u{200d}' => c.to_string(),
        // A combining mark is escaped only at the start of a text.
        _ => format!(" {c}").escape_debug().skip(1).collect(),
    };
    text.chars().map(visible).collect()
}

/// A path as the user would type it from here.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    one_line(&path.strip_prefix(here).unwrap_or(path).to_string_lossy())
}

/// The tool as the user calls it: through cargo, which sets this variable, or installed.
pub fn tool() -> &'static str {
    if std::env::var_os("CARGO_PKG_NAME").is_some() { "cargo judge" } else { "judge" }
}

/// [`one_line`], without the middle if it has over `width` characters.
pub(crate) fn shortened(line: &[u8], width: usize) -> String {
    let (head, tail) =
        (line.char_indices().nth(width / 2), line.char_indices().nth_back(width / 2));
    let text = match head.zip(tail).filter(|(head, tail)| head.0 < tail.0) {
        Some((head, tail)) => [&line[..head.0], b"...", &line[tail.0..]].concat(),
        None => line.to_vec(),
    };
    one_line(&text.replace("\t", "    ").to_str_lossy())
}

/// Up to `most` lines of `text`, indented, and where they were cut. The line `marked` is among them.
pub fn excerpt(text: &[u8], most: usize, marked: Option<usize>) -> String {
    let count = line_breaks(text) + usize::from(text.last().is_some_and(|&last| last != b'\n'));
    let first = marked.filter(|&line| line > most).map_or(1, |line| line - most / 2);
    // The lines of a short text have room to be long.
    let width = if text.len() <= 200 * most { text.len() } else { most.max(200) };
    let lines = text.lines().skip(first - 1).take(most).map(|line| shortened(line, width));
    let mut lines = Vec::from_iter(lines);
    match count.saturating_sub(first - 1 + most) {
        _ if count == 0 => lines.push("(nothing)".to_string()),
        0 => {}
        1 => lines.push("(1 more line)".to_string()),
        more => lines.push(format!("({more} more lines)")),
    }
    let line = |(number, line): (usize, String)| match marked == Some(number) && number <= count {
        true => format!("  > {line}"),
        false => indented(&line),
    };
    let cut = (first > 1).then(|| format!("    (from line {first})"));
    Vec::from_iter(cut.into_iter().chain((first..).zip(lines).map(line))).join("\n")
}

/// The first few lines of a program's input or output, indented.
pub fn preview(text: &[u8]) -> String {
    excerpt(text, 20, None)
}

/// The last lines of a program's stderr, or the top of Java's stack trace, indented.
pub fn last_lines(stderr: &[u8]) -> String {
    // AddressSanitizer follows the line that matters with a long memory dump.
    let end = stderr.rfind("Shadow bytes around the buggy address").unwrap_or(stderr.len());
    let stderr = stderr[..end].trim_ascii();
    let shortened = |line| shortened(line, 200);
    let mut lines: Vec<String> = match stderr.rfind("Exception in thread ") {
        // Java names the exception first, and may follow it with a thousand frames.
        Some(start) => {
            let lines =
                stderr[start..].lines().filter(|line| !line.starts_with(b"\tat java.base/"));
            lines.take(4).map(shortened).collect()
        }
        None => {
            Vec::from_iter(stderr.lines().rev().take(40).map(shortened)).into_iter().rev().collect()
        }
    };
    lines.dedup_by(|line, before| line == before && line.starts_with("    at "));
    indented(&lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_keeps_its_script_and_loses_what_a_terminal_obeys() {
        for title in ["हिन्दी", "ที่นี่", "می\u{200c}خواهم", "A+B \"问题\""]
        {
            assert_eq!(one_line(title), title);
        }
        assert_eq!(one_line("\x1b[2J\n\u{202e}"), r"\u{1b}[2J\n\u{202e}");
    }
}
