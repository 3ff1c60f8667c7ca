//! From a source file in any of five languages to a program, in one way whoever asks.

use super::{c, file::Source, java, python, rust};
use crate::cargo::{self, Profile};
use crate::language::{Language, ensure_program};
use crate::problem::Problem;
use crate::program::{Program, Runtime};
use anyhow::{Context, Result, bail, ensure};

impl<'a> Source<'a> {
    /// The problem's own solution.
    pub fn solution(problem: &'a Problem) -> Result<Source<'a>> {
        Ok(Source::saved(problem.solution()?.src_path.as_ref(), Some(problem)))
    }

    /// Builds a source file, or takes a program as it is.
    pub fn program(&self) -> Result<Program> {
        let Source { file, is_checked, .. } = *self;
        ensure!(file.is_file(), "there is no file {}", file.display());
        let native = if is_checked { Runtime::Debug } else { Runtime::Plain };
        if let Some(problem) = self.problem
            && let Some(binary) = problem.target_from(file)
        {
            if binary.is_example() {
                // Cargo would first optimise the dev-dependencies, which takes minutes.
                let rustc_flags = &cargo::library_flags(problem)?;
                let edition = Some(binary.edition.as_str());
                return Ok(Source { rustc_flags, edition, ..*self }.compile()?.on(native));
            }
            let profile = if is_checked { Profile::Checked } else { Profile::Release };
            return Ok(cargo::build(problem, binary, profile, self.stack)?.program.on(native));
        }
        match Language::of(file) {
            Some(Language::Python) => python::program(self),
            Some(Language::Java) => self.blaming_rightly(java::program),
            Some(_) => Ok(self.compile()?.on(native)),
            None => {
                ensure_program(file).with_context(|| file.display().to_string())?;
                Ok(Program::new(std::path::absolute(file)?))
            }
        }
    }

    /// Whether `is_checked` finds overflow and bad indexes in this language.
    pub fn has_checked_build(&self) -> bool {
        matches!(Language::of(self.file), Some(Language::C | Language::Cpp | Language::Rust))
    }

    /// Compiles C, C++ or Rust, without cargo.
    pub fn compile(&self) -> Result<Program> {
        match Language::of(self.file) {
            Some(language @ (Language::C | Language::Cpp)) => c::compile(self, language),
            Some(Language::Rust) => self.blaming_rightly(rust::compile),
            _ => bail!("{} is not C, C++ or Rust", self.file.display()),
        }
    }
}
