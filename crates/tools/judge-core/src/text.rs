//! Text from users' files and programs: decoded, cleaned, and shortened for a report.

use bstr::ByteSlice;
use std::borrow::Cow;
use std::path::Path;

/// Prints a line to stderr. Unlike `eprintln!`, it does not panic once nobody reads that.
#[macro_export]
macro_rules! tell {
    ($($words:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), $($words)*);
    }};
}
pub(crate) use tell;

/// A longer line loses its middle in a report.
pub(crate) const LINE_WIDTH: usize = 200;

/// The text in UTF-8, if a byte-order mark names its encoding. Any other stays as it is.
pub fn decoded(saved: &[u8]) -> Cow<'_, [u8]> {
    // encoding_rs would add a second to the wait for a first verdict.
    match saved {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        _ => saved.into(),
    }
}

fn from_utf16(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let (pairs, _odd_byte) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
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
    if lacks_final_newline(&text) {
        text.to_mut().push(b'\n');
    }
    text
}

fn lacks_final_newline(text: &[u8]) -> bool {
    !text.is_empty() && !text.ends_with(b"\n")
}

/// How many newlines the text has.
pub fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The text with four spaces before each line that is not empty.
pub fn indented(text: &str) -> String {
    let mut lines = Vec::new();
    for line in text.lines() {
        let indent = if line.is_empty() { "" } else { "    " };
        lines.push(format!("{indent}{line}"));
    }
    lines.join("\n")
}

/// Whether a reader cannot tell this character from a space or from nothing, or a terminal or a
/// compiler would obey it. The rule is our own, since that of `escape_debug` changes with Rust's version.
pub fn is_hidden(character: char) -> bool {
    let sets_the_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    // U+200C and U+200D are not among these: they join letters, in Persian and in the scripts of India.
    let has_no_width =
        matches!(character, '\u{ad}' | '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{feff}');
    let is_another_blank = character.is_whitespace() && character != ' ';
    character.is_control() || is_another_blank || sets_the_direction || has_no_width
}

/// Text on one line, in which each character that [`is_hidden`] is escaped.
pub fn one_line(text: &str) -> String {
    let mut visible = String::new();
    for character in text.chars() {
        if is_hidden(character) {
            visible.extend(character.escape_default());
        } else {
            visible.push(character);
        }
    }
    visible
}

/// A path as the user would type it from here.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    if let Ok(relative) = path.strip_prefix(&here) {
        return one_line(&relative.to_string_lossy());
    }
    // The path may come here through a symbolic link, as any below `/var` does on macOS.
    let is_here =
        |folder: &&Path| folder.has_root() && folder.canonicalize().is_ok_and(|real| real == here);
    let relative = path.ancestors().find(is_here).and_then(|folder| path.strip_prefix(folder).ok());
    one_line(&relative.unwrap_or(path).to_string_lossy())
}

/// The tool as the user calls it: through cargo, which sets this variable, or installed.
pub fn tool() -> &'static str {
    if std::env::var_os("CARGO_PKG_NAME").is_some() { "cargo judge" } else { "judge" }
}

/// [`one_line`], without the middle if it has over `width` characters.
pub(crate) fn shortened(line: &[u8], width: usize) -> String {
    let mut text = line.to_vec();
    if let Some((head_end, _, _)) = line.char_indices().nth(width / 2)
        && let Some((tail_start, _, _)) = line.char_indices().nth_back(width / 2)
        && head_end < tail_start
    {
        text.splice(head_end..tail_start, *b"...");
    }
    one_line(&text.replace("\t", "    ").to_str_lossy())
}

/// Up to `max_lines` of `text`, indented, and where they were cut. The line numbered `marked` is
/// among them, with `>` before it.
pub fn excerpt(text: &[u8], max_lines: usize, marked: Option<usize>) -> String {
    let line_count = line_breaks(text) + usize::from(lacks_final_newline(text));
    let first = match marked {
        Some(number) if number > max_lines => number - max_lines / 2,
        _ => 1,
    };
    // The lines of a short text have room to be long.
    let is_short = text.len() <= LINE_WIDTH * max_lines;
    let width = if is_short { text.len() } else { max_lines.max(LINE_WIDTH) };

    let mut rows = Vec::new();
    if first > 1 {
        rows.push(format!("    (from line {first})"));
    }
    for (number, line) in (1..).zip(text.lines()).skip(first - 1).take(max_lines) {
        let line = shortened(line, width);
        if marked == Some(number) {
            rows.push(format!("  > {line}"));
        } else {
            rows.push(indented(&line));
        }
    }
    let lines_left = line_count.saturating_sub(first - 1 + max_lines);
    if line_count == 0 {
        rows.push(indented("(nothing)"));
    } else if lines_left == 1 {
        rows.push(indented("(1 more line)"));
    } else if lines_left > 1 {
        rows.push(indented(&format!("({lines_left} more lines)")));
    }
    rows.join("\n")
}

/// The first few lines of a program's input or output, indented.
pub fn preview(text: &[u8]) -> String {
    excerpt(text, 20, None)
}

/// The lines of stderr, without Rust's advice to set a variable that reaches no program being judged.
pub(crate) fn lines_without_advice(stderr: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    let lines = stderr.trim_ascii().lines();
    lines.filter(|line| !line.starts_with(b"note: run with `RUST_BACKTRACE"))
}

/// The last lines of a program's stderr, or the top of Java's stack trace, indented.
pub fn last_lines(stderr: &[u8]) -> String {
    // AddressSanitizer follows the line that matters with a long memory dump.
    let end = stderr.rfind("Shadow bytes around the buggy address").unwrap_or(stderr.len());
    let stderr = stderr[..end].trim_ascii();

    let mut kept: Vec<&[u8]>;
    if let Some(start) = stderr.rfind("Exception in thread ") {
        // Java names the exception first, and may follow it with a thousand frames.
        let trace = stderr[start..].lines();
        kept = trace.filter(|line| !line.starts_with(b"\tat java.base/")).take(4).collect();
    } else {
        kept = lines_without_advice(stderr).rev().take(40).collect();
        kept.reverse();
    }
    let mut lines: Vec<String> = kept.iter().map(|line| shortened(line, LINE_WIDTH)).collect();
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

    #[test]
    fn a_combining_mark_stays_wherever_it_stands_and_an_odd_blank_shows() {
        assert_eq!(one_line("\u{94d} \u{94d}"), "\u{94d} \u{94d}");
        assert_eq!(one_line("1\u{a0}2\u{200b}\u{feff}"), r"1\u{a0}2\u{200b}\u{feff}");
    }
}
