//! A source file, and what the builds of all languages share.

use crate::compiler::rejection;
use crate::text::decoded;
use crate::{language::Language, problem::Problem, program::Program, settings::Settings};
use anyhow::{Result, bail};
use std::path::Path;

/// What to build, and how.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its extension gives the language, and the compiler's report names it.
    pub file: &'a Path,
    /// What to build in place of the file's own text.
    pub text: Option<&'a [u8]>,
    /// Whether the headers and modules beside the file are out of reach, as on a judge.
    pub is_alone: bool,
    /// A binary or example of this problem's crate is built with its dependencies.
    pub problem: Option<&'a Problem>,
    /// Whether to add overflow checks, and sanitizers where the compiler has them.
    pub is_debug: bool,
    /// The stack in bytes, on Windows, where the linker sets it.
    pub stack: u64,
    /// The compiler for Rust.
    pub rustc: &'a Path,
    /// `None` for the first edition of Rust that takes the file.
    pub edition: Option<&'a str>,
    /// The oldest Rust to allow for, if the compiler is clippy.
    pub rust_version: Option<&'a str>,
    /// More flags for rustc.
    pub rustc_flags: &'a [String],
}

impl<'a> Source<'a> {
    /// A file as it is saved, with a stack that suits the problem.
    pub fn saved(file: &'a Path, problem: Option<&'a Problem>) -> Source<'a> {
        let usual = Settings::usual("");
        let settings = problem.map_or(&usual, |problem| &problem.settings);
        Source {
            file,
            text: None,
            is_alone: false,
            problem,
            is_debug: false,
            stack: settings.limits().memory,
            rustc: Path::new("rustc"),
            edition: None,
            rust_version: None,
            rustc_flags: &[],
        }
    }

    /// A text with nothing beside it, under the name `file`.
    pub fn alone(file: &'a Path, text: &'a [u8], problem: Option<&'a Problem>) -> Source<'a> {
        Source { text: Some(text), is_alone: true, ..Source::saved(file, problem) }
    }

    /// Calls `build`. If that rejects the source, it is tried on an empty program too: a compiler
    /// that takes nothing is broken, and its report is no verdict on the source.
    pub(super) fn build_with(&self, build: impl Fn(&Source) -> Result<Program>) -> Result<Program> {
        let error = match build(self) {
            Err(error) if rejection(&error).is_some() => error,
            outcome => return outcome,
        };
        if let Some(language) = Language::of(self.file) {
            let text = Some(language.shortest_program().as_bytes());
            if let Err(error) = build(&Source { text, is_alone: true, ..*self }) {
                bail!("not even an empty program builds: {error:#}");
            }
        }
        Err(error)
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        match self.text {
            Some(text) => Ok(text.into()),
            None => Ok(decoded(&fs_err::read(self.file)?).into()),
        }
    }
}

/// A judge lets its user pick the language's version. Here the first that takes the file is used,
/// with a note unless it is the usual one, whose report stands if none does.
pub(super) fn in_any_version(
    versions: &[&str],
    compile: impl Fn(&str) -> Result<Program>,
) -> Result<Program> {
    let usual = versions[0];
    let error = match compile(usual) {
        Err(error) if rejection(&error).is_some() => error,
        outcome => return outcome,
    };
    for version in &versions[1..] {
        if let Ok(mut program) = compile(version) {
            program.notes.push(format!("compiled with {version}, as {usual} rejects it"));
            return Ok(program);
        }
    }
    Err(error)
}
