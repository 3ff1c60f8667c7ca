//! Only for programs that were written against an earlier release.

use super::file::Source;
use crate::{problems::Problem, program::Program};
use anyhow::Result;
use std::path::Path;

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
