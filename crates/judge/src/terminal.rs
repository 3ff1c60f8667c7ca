//! Printing. Unlike `println!`, these return an error when stdout is gone.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{Write, stdout};
use tabwriter::TabWriter;

pub fn say(text: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(stdout(), "{text}")?)
}

/// Prints rows of tab-separated cells in columns.
pub fn table(rows: &[String]) -> Result<()> {
    let mut writer = TabWriter::new(stdout());
    writeln!(writer, "{}", rows.join("\n"))?;
    Ok(writer.flush()?)
}

/// A bar on stderr, drawn only on a terminal and cleared when dropped.
pub fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}");
    ProgressBar::new(steps as u64).with_style(style.expect("the template is valid"))
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// Someone else's text on one line, with nothing in it that a terminal or a compiler would obey.
pub fn one_line(text: &str) -> String {
    let visible = |c: char| match c {
        '\\' | '"' | '\'' => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    text.chars().map(visible).collect()
}

/// The first few lines of a program's input or output, indented. Long ones lose their middle.
pub fn preview(text: &[u8]) -> String {
    const LINES: usize = 20;
    let text = String::from_utf8_lossy(text);
    let shortened = |line: &str| {
        let (head, tail) = (line.char_indices().nth(100), line.char_indices().nth_back(99));
        match head.zip(tail).filter(|(head, tail)| head.0 < tail.0) {
            Some(((head, _), (tail, _))) => {
                one_line(&format!("{}...{}", &line[..head], &line[tail..]))
            }
            None => one_line(line),
        }
    };
    let mut lines: Vec<String> = text.lines().take(LINES).map(shortened).collect();
    match text.lines().count() {
        0 => lines.push("(nothing)".to_string()),
        count if count > LINES => lines.push(format!("({} more lines)", count - LINES)),
        _ => {}
    }
    indented(&lines.join("\n"))
}
