//! Choosing how to build a source file: with cargo, or with the compiler of its language.

use super::{c, file::Source, java, python, rust};
use crate::cargo::{self, Profile};
use crate::language::{Language, ensure_program};
use crate::problem::Problem;
use crate::program::{Program, Runtime, rustc_stack_flag};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Target;

impl<'a> Source<'a> {
    /// The problem's own solution.
    pub fn solution(problem: &'a Problem) -> Result<Source<'a>> {
        Ok(Source::saved(problem.solution()?.src_path.as_ref(), Some(problem)))
    }

    /// Builds a source file, or takes a program as it is.
    pub fn program(&self) -> Result<Program> {
        let file = self.file;
        ensure!(file.is_file(), "there is no file {}", file.display());
        let runtime = if self.is_debug { Runtime::Debug } else { Runtime::Plain };
        if let Some(problem) = self.problem
            && let Some(target) = problem.target_from(file)
        {
            return Ok(self.build_target(problem, target)?.on(runtime));
        }
        match Language::of(file) {
            Some(Language::Python) => python::program(self),
            Some(Language::Java) => self.build_with(java::program),
            Some(Language::C | Language::Cpp | Language::Rust) => Ok(self.compile()?.on(runtime)),
            None => {
                ensure_program(file).with_context(|| file.display().to_string())?;
                Ok(Program::new(std::path::absolute(file)?))
            }
        }
    }

    /// Builds a binary or an example of the problem's crate, with the crate's dependencies.
    fn build_target(&self, problem: &Problem, target: &Target) -> Result<Program> {
        if target.is_example() {
            // Cargo would first optimise the dev-dependencies, which takes minutes.
            let rustc_flags = &[&cargo::library_flags(problem)?, self.rustc_flags].concat();
            let edition = Some(target.edition.as_str());
            return Source { rustc_flags, edition, ..*self }.compile();
        }
        let profile = if self.is_debug { Profile::Debug } else { Profile::Release };
        let mut rustc_flags = self.rustc_flags.to_vec();
        rustc_flags.extend(rustc_stack_flag(self.stack));
        Ok(cargo::build(problem, target, profile, &rustc_flags)?.program)
    }

    /// Whether `is_debug` finds overflow and bad indexes in this language.
    pub fn has_debug_build(&self) -> bool {
        matches!(Language::of(self.file), Some(Language::C | Language::Cpp | Language::Rust))
    }

    /// Compiles C, C++ or Rust, without cargo.
    pub fn compile(&self) -> Result<Program> {
        match Language::of(self.file) {
            Some(language @ (Language::C | Language::Cpp)) => c::compile(self, language),
            Some(Language::Rust) => self.build_with(rust::compile),
            _ => bail!("{} is not C, C++ or Rust", self.file.display()),
        }
    }
}
