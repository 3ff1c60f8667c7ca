//! Printing. Unlike `println!`, these return an error when stdout is gone.

use crate::interrupt::stop_if_interrupted;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use judge_core::Verdict;
use judge_reference::Mark;
use std::io::{Write, stdout};
use tabwriter::TabWriter;

pub(crate) fn say(text: impl std::fmt::Display) -> Result<()> {
    stop_if_interrupted();
    Ok(writeln!(stdout(), "{text}")?)
}

pub(crate) fn read_stdin() -> std::io::Result<Vec<u8>> {
    std::io::Read::bytes(std::io::stdin().lock()).collect()
}

/// Prints rows of tab-separated cells in columns.
pub(crate) fn table(rows: &[String]) -> Result<()> {
    let mut writer = TabWriter::new(Vec::new());
    writeln!(writer, "{}", rows.join("\n"))?;
    let text = String::from_utf8(writer.into_inner()?)?;
    text.lines().try_for_each(|line| say(line.trim_end()))
}

/// A bar on stderr, drawn only on a terminal and cleared when dropped.
pub(crate) fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}");
    ProgressBar::new(steps as u64).with_style(style.expect("the template is valid"))
}

/// A verdict, three columns wide, and in colour if stdout is a terminal.
pub(crate) fn coloured(verdict: Verdict) -> String {
    let name = console::style(format!("{:3}", format!("{verdict:?}"))).bold();
    if verdict == Verdict::AC { name.green() } else { name.red() }.to_string()
}

/// Colours a mark in a picture, if stdout is a terminal.
pub(crate) fn paint(mark: Mark, text: &str) -> String {
    let text = console::style(text).bold();
    if mark == Mark::Moved { text.yellow() } else { text.cyan() }.to_string()
}

/// The value or, after a warning that names what is `lost`, its default.
pub(crate) fn or_warn<T: Default>(lost: &str, outcome: Result<T>) -> T {
    outcome.inspect_err(|error| eprintln!("warning: {lost}: {error:#}")).unwrap_or_default()
}

/// Whether `error` says that nobody reads the output any more.
pub(crate) fn is_closed(error: &anyhow::Error) -> bool {
    error.downcast_ref().map(std::io::Error::kind) == Some(std::io::ErrorKind::BrokenPipe)
}
