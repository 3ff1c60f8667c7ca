//! Calling the judge's compiler on the text of a bundle.

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use judge_core::{Problem, Program, Source, compiler::rejection};
use std::path::Path;

#[derive(Clone, Copy)]
pub(crate) struct Rustc<'a> {
    pub(crate) path: &'a Path,
    pub(crate) edition: Edition,
    pub(crate) problem: &'a Problem,
    /// The flags for the crates that the judge has.
    pub(crate) externs: &'a [String],
}

impl Rustc<'_> {
    /// Compiles `text` alone, as `main.rs`.
    pub(crate) fn compile(&self, text: &str, flags: &[&str]) -> Result<Program> {
        let flags = flags.iter().map(|flag| flag.to_string()).chain(self.externs.to_vec());
        let (rustc_flags, edition) = (&Vec::from_iter(flags), Some(self.edition.as_str()));
        let source = Source::alone(Path::new("main.rs"), text.as_bytes(), Some(self.problem));
        Source { rustc: self.path, edition, rustc_flags, ..source }.compile()
    }

    /// All that it prints, even if it rejects the text.
    pub(crate) fn report(&self, text: &str, flags: &[&str]) -> Result<String> {
        let report = self.compile(text, flags).map(|program| program.warnings);
        report.or_else(|error| rejection(&error).map(str::to_string).ok_or(error))
    }

    /// The errors, and the warnings that `flags` force.
    pub(crate) fn diagnose(&self, text: &str, flags: &[String]) -> Result<Vec<Diagnostic>> {
        let ours = ["--emit=metadata", "--error-format=json", "--cap-lints=allow"];
        let flags: Vec<&str> = ours.into_iter().chain(flags.iter().map(String::as_str)).collect();
        let report = self.report(text, &flags)?;
        let lines = report.lines().filter(|line| line.starts_with('{'));
        lines.map(|line| serde_json::from_str(line).context("cannot read rustc's report")).collect()
    }
}
