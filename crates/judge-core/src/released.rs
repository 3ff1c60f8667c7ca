//! Only for programs that were written against an earlier release. Nothing here is used within
//! the workspace, and each item keeps its old path through a re-export.

use crate::cases::Expected;
use crate::checker::{self, Reply};
use crate::compare::{Difference, Unit, first_difference};
use crate::compile::Compiled;
use crate::program::Program;
use crate::rule::{Ending, Mismatch, Rule};
use crate::source::{self, Source};
use crate::workspace::Problem;
use anyhow::{Result, anyhow};
use std::path::Path;
use std::process::Command;

/// Compiles this text as `rustc -O` does, which is in edition 2015 unless one is given.
pub fn rust(source: &str, rustc: &Path, edition: Option<&str>) -> Result<Compiled> {
    let edition = edition.or(Some("2015"));
    Source { rustc, edition, ..Source::alone(Path::new("main.rs"), source) }.compile()
}

/// Compiles this text as C.
pub fn c(source: &str) -> Result<Compiled> {
    Source::alone(Path::new("main.c"), source).compile()
}

/// The call of `rustc -O`, without a file.
pub fn rustc_command(rustc: &Path, edition: Option<&str>) -> Command {
    source::rust::command(rustc, edition)
}

/// [`Source::program`], for a file as it is saved. Notes on how it was built go to stderr.
pub fn build(file: &Path, problem: Option<&Problem>, debug: bool) -> Result<Program> {
    let program = Source { is_checked: debug, ..Source::saved(file, problem) }.program()?;
    program.notes().iter().for_each(|note| eprintln!("note: {}: {note}", file.display()));
    Ok(program)
}

/// The problem's own solution, freshly built.
pub fn solution(problem: &Problem, debug: bool) -> Result<Program> {
    build(crate::cargo::solution(problem)?.src_path.as_std_path(), Some(problem), debug)
}

/// Like [`difference`](crate::compare::difference), but forgives blanks at the ends of lines, and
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

/// A checker's exit status, or in words why it has none; and all that it printed.
pub type Checked = (Result<i32, String>, Vec<u8>);

impl Rule {
    /// What is wrong with a program's output on `input`, if anything. `run` runs a checker under
    /// the caller's limits. New code should use [`Judge`](crate::verdict::Judge), which also knows
    /// `ignore-case` and tells a broken checker from a wrong output.
    pub fn check(
        &self,
        input: &[u8],
        expected: &Expected,
        ending: &Ending,
        run: impl FnOnce(&Program) -> Result<Checked>,
    ) -> Result<Option<Mismatch>> {
        self.mismatch(false, expected, ending, |program| {
            let reply = checker::ask(program, input, ending.stdout, &expected.stdout, |program| {
                let (status, message) = run(program)?;
                let message = crate::text::last_lines(&message);
                let status = status.map_err(|reason| anyhow!("{reason}\n{message}"))?;
                Ok(Reply { status: Some(status), ending: format!("status {status}"), message })
            })?;
            reply.weighed(None)
        })
    }
}
