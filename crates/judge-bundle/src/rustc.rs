//! Calling the judge's compiler on the text of a bundle.

use crate::sites::Site;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use judge_core::{
    Problem, Program, Source,
    compiler::{rejection, run_compiler},
};
use std::{path::Path, process::Command};

/// Returns the error that says that the code is at fault.
macro_rules! refuse {
    ($($words:tt)*) => { return Err(judge_core::compiler::Rejected(format!($($words)*)).into()) };
}
pub(crate) use refuse;

/// The version of this compiler, as 95 for 1.95.
pub fn minor_version(compiler: &Path) -> Result<u64> {
    let said = String::from_utf8(run_compiler(Command::new(compiler).arg("-V"))?.stdout)?;
    let minor = said.split(['.', ' ']).nth(2).and_then(|minor| minor.parse().ok());
    minor.with_context(|| format!("cannot read the version of {}: {said}", compiler.display()))
}

pub(crate) fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.level == DiagnosticLevel::Error)
}

#[derive(Clone, Copy)]
pub(crate) struct Rustc<'a> {
    pub(crate) path: &'a Path,
    pub(crate) edition: Edition,
    /// The judge's Rust, which clippy takes as the oldest to allow for.
    pub(crate) rust_version: Option<&'a str>,
    pub(crate) site: Option<&'a Site>,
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
        Source { rustc: self.path, edition, rustc_flags, rust_version: self.rust_version, ..source }
            .compile()
    }

    /// A sentence on how to leave this crate out of the file.
    pub(crate) fn provided_hint(&self, name: Option<&String>) -> String {
        let hint = |name: &String| match self.site.and_then(|it| Some((it, it.crates.get(name)?))) {
            Some((site, version)) => format!(
                " {} has {name} {version}, which is left out if Cargo.toml asks for that version, and `provided` is absent or names it.",
                site.name
            ),
            None => format!(" If your judge has {name}, name it in `provided` or --provided."),
        };
        name.map(hint).unwrap_or_default()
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
