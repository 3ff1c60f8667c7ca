//! Calling a compiler on the text of a bundle.

use crate::judges::toolchains::own_rustc;
use crate::syntax::marks::{Files, Origin};
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use judge_core::compiler::rejection;
use judge_core::{Problem, Program, Source};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Returns the error that says that the code is at fault.
macro_rules! refuse {
    ($($words:tt)*) => { return Err(judge_core::compiler::Rejected(format!($($words)*)).into()) };
}
pub(crate) use refuse;

/// The name of the file in what the compiler reports.
const FILE_NAME: &str = "main.rs";

pub(crate) fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|diagnostic| diagnostic.level == DiagnosticLevel::Error)
}

/// The name of the lint that a diagnostic comes from, or the code of an error.
pub(crate) fn lint_of(diagnostic: &Diagnostic) -> Option<&str> {
    Some(&diagnostic.code.as_ref()?.code)
}

/// The places in our files that a diagnostic about `marked` points at, the primary one first.
pub(crate) fn origins<'a>(
    diagnostic: &Diagnostic,
    marked: &str,
    files: &'a Files,
) -> Vec<Origin<'a>> {
    let mut spans: Vec<_> = diagnostic.spans.iter().collect();
    spans.sort_by_key(|span| !span.is_primary);
    let offsets = spans.into_iter().filter_map(offset_in_the_file);
    offsets.filter_map(|offset| files.origin(marked, offset)).collect()
}

/// The offset of the span or, if it lies in a macro of another crate, of the call.
fn offset_in_the_file(mut span: &DiagnosticSpan) -> Option<usize> {
    while span.file_name != FILE_NAME {
        span = &span.expansion.as_ref()?.span;
    }
    Some(span.byte_start as usize)
}

/// A compiler, and how it is called.
#[derive(Clone)]
pub(crate) struct Rustc<'a> {
    pub(crate) path: PathBuf,
    pub(crate) edition: Edition,
    /// The oldest Rust to allow for, if the compiler is clippy.
    pub(crate) rust_version: Option<String>,
    /// Those for the crates that are left out, and for the judge's conditions.
    pub(crate) flags: Vec<String>,
    pub(crate) problem: &'a Problem,
}

impl<'a> Rustc<'a> {
    /// The compiler that cargo uses here.
    pub(crate) fn own(problem: &'a Problem, edition: Edition, flags: Vec<String>) -> Rustc<'a> {
        Rustc { path: own_rustc(), edition, rust_version: None, flags, problem }
    }

    pub(crate) fn in_edition(&self, edition: Edition) -> Rustc<'a> {
        Rustc { edition, ..self.clone() }
    }

    pub(crate) fn with_flags(&self, flags: &[String]) -> Rustc<'a> {
        Rustc { flags: [&self.flags, flags].concat(), ..self.clone() }
    }

    /// Compiles `text` alone.
    pub(crate) fn compile(&self, text: &str, flags: &[&str]) -> Result<Program> {
        let mut all_flags = self.flags.clone();
        all_flags.extend(flags.iter().map(|flag| flag.to_string()));
        let mut source = Source::alone(Path::new(FILE_NAME), text.as_bytes(), Some(self.problem));
        source.rustc = &self.path;
        source.edition = Some(self.edition.as_str());
        source.rustc_flags = &all_flags;
        source.rust_version = self.rust_version.as_deref();
        source.compile()
    }

    /// All that it prints, even if it rejects the text.
    pub(crate) fn report(&self, text: &str, flags: &[&str]) -> Result<String> {
        match self.compile(text, flags) {
            Ok(program) => Ok(program.warnings),
            Err(error) => match rejection(&error) {
                Some(report) => Ok(report.into()),
                None => Err(error),
            },
        }
    }

    /// The errors, and the warnings of these lints.
    pub(crate) fn diagnose(&self, text: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let forced: Vec<String> = lints.iter().map(|lint| format!("--force-warn={lint}")).collect();
        let flags = ["--emit=metadata", "--error-format=json", "--cap-lints=allow"];
        let report = self.with_flags(&forced).report(text, &flags)?;
        let lines = report.lines().filter(|line| line.starts_with('{'));
        lines.map(|line| serde_json::from_str(line).context("cannot read rustc's report")).collect()
    }

    pub(crate) fn accepts(&self, text: &str) -> Result<bool> {
        Ok(first_error(&self.diagnose(text, &[])?).is_none())
    }

    /// The places that these lints point at in every one of the configurations.
    pub(crate) fn lint_in_all(
        &self,
        configurations: &[Vec<String>],
        text: &str,
        lints: &[&str],
    ) -> Result<Vec<Range<usize>>> {
        let mut common: Option<Vec<Range<usize>>> = None;
        for flags in configurations {
            let diagnostics = self.with_flags(flags).diagnose(text, lints)?;
            if first_error(&diagnostics).is_some() {
                // The code under a flag may be meant for another machine. Nothing is then known.
                return Ok(Vec::new());
            }
            let mut places = Vec::new();
            for span in diagnostics.iter().flat_map(|diagnostic| &diagnostic.spans) {
                // What a macro makes may be unused in one call, and used in another.
                if span.is_primary && span.expansion.is_none() && span.file_name == FILE_NAME {
                    places.push(span.byte_start as usize..span.byte_end as usize);
                }
            }
            if let Some(earlier) = common {
                places.retain(|place| earlier.contains(place));
            }
            common = Some(places);
        }
        Ok(common.unwrap_or_default())
    }
}
