//! Printing and reading at the terminal. Unlike `println!`, these return an error when stdout is gone.

use crate::interrupt::stop_if_interrupted;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use judge_core::Verdict;
use judge_core::tell;
use judge_reference::Mark;
use std::io::{self, Read, Write, stdin, stdout};
use std::path::Path;
use tabwriter::TabWriter;

pub(crate) fn say(text: impl std::fmt::Display) -> Result<()> {
    stop_if_interrupted();
    Ok(writeln!(stdout(), "{text}")?)
}

/// "1 case", or "2 cases".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// The contents of a file, or all of stdin if the name is `-`.
pub(crate) fn read_file_or_stdin(file: &Path) -> Result<Vec<u8>> {
    if file != Path::new("-") {
        return Ok(fs_err::read(file)?);
    }
    let mut bytes = Vec::new();
    stdin().read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Prints rows of tab-separated cells in columns.
pub(crate) fn table(rows: &[String]) -> Result<()> {
    let mut writer = TabWriter::new(Vec::new());
    writeln!(writer, "{}", rows.join("\n"))?;
    let text = String::from_utf8(writer.into_inner()?)?;
    for line in text.lines() {
        say(line.trim_end())?;
    }
    Ok(())
}

/// A bar on stderr, drawn only on a terminal and cleared when dropped.
pub(crate) fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}");
    ProgressBar::new(steps as u64).with_style(style.expect("the template is valid"))
}

/// A verdict, three columns wide, and in colour if stdout is a terminal.
pub(crate) fn coloured(verdict: Verdict) -> String {
    let name = format!("{verdict:?}");
    let name = console::style(format!("{name:3}")).bold();
    match verdict {
        Verdict::AC => name.green().to_string(),
        _ => name.red().to_string(),
    }
}

/// Colours a mark in a picture, if stdout is a terminal.
pub(crate) fn paint(mark: Mark, text: &str) -> String {
    let text = console::style(text).bold();
    if mark == Mark::Moved { text.yellow().to_string() } else { text.cyan().to_string() }
}

/// The value or, after a warning that names what is `lost`, its default.
pub(crate) fn or_warn<T: Default>(lost: &str, outcome: Result<T>) -> T {
    outcome.unwrap_or_else(|error| {
        tell!("warning: {lost}: {error:#}");
        T::default()
    })
}

/// Whether `error` says that nobody reads the output any more.
pub fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
}
