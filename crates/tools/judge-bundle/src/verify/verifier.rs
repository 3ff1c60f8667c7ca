//! Compiling a file as one judge does, and checking what a compiler cannot.

use super::blame::{blame, check_library_functions, first_error_in_brief};
use super::candidate::Candidate;
use super::editions::check_editions;
use super::flaws::check_text;
use super::judges_crates::Provided;
use super::size::check_size;
use crate::emit::Emitted;
use crate::judges::destination::{Check, Destination};
use crate::judges::rustc::{Rustc, refuse};
use crate::link::Linked;
use crate::load::graph::CargoBuild;
use anyhow::Result;
use judge_core::Program;
use judge_core::compiler::rejection;

/// A file that one judge would take.
pub(super) struct Accepted {
    pub(super) program: Program,
    /// Whole lines.
    pub(super) warnings: String,
    /// See [`Provided::other_versions`].
    pub(super) other_versions: Vec<String>,
    /// Whether its version of Rust was checked in any way.
    pub(super) is_held_to_version: bool,
}

pub(super) struct Verifier<'a> {
    emitted: &'a Emitted,
    file: Candidate<'a>,
    destination: &'a Destination,
    provided: Provided<'a>,
    /// Cargo's compiler and crates, with the judge's edition and conditions. It answers questions.
    own: Rustc<'a>,
}

impl<'a> Verifier<'a> {
    pub(super) fn new(
        emitted: &'a Emitted,
        linked: &'a Linked<'a>,
        destination: &'a Destination,
        build: &'a CargoBuild,
        rustc: &Rustc<'a>,
    ) -> Verifier<'a> {
        let mut rust = destination.rust();
        let other_compiler = match &destination.check {
            Check::Exact { compiler, .. } => compiler.as_deref(),
            Check::Functions { .. } => {
                // Cargo must not choose a crate that needs a later Rust than the one that builds it.
                rust = rust.min(build.rust);
                None
            }
        };
        let site = destination.site;
        let packages = linked.provided.values().copied().collect();
        Verifier {
            emitted,
            file: Candidate { code: &emitted.code, linked, site },
            destination,
            provided: Provided {
                packages,
                site,
                other_compiler,
                rust,
                build,
                problem: rustc.problem,
            },
            own: rustc.in_edition(destination.edition).with_flags(&destination.cfg_flags()),
        }
    }

    pub(super) fn run(&self) -> Result<Accepted> {
        check_text(self.file, self.destination.edition)?;
        let judges_rustc = self.rustc_with(&self.provided)?;
        // The optimised build takes as long as the checks together.
        let (program, checks) = std::thread::scope(|scope| {
            let compiling = scope.spawn(|| judges_rustc.compile(&self.emitted.text, &[]));
            let checks = self.check_meaning_and_version();
            (compiling.join().expect("compiling does not panic"), checks)
        });
        let program = match program {
            Ok(program) => program,
            Err(error) => match rejection(&error) {
                Some(report) => refuse!("{}", self.why_the_judge_rejects(report, &judges_rustc)?),
                None => return Err(error),
            },
        };
        let is_held_to_version = checks?;
        Ok(Accepted {
            program,
            warnings: check_size(&self.emitted.text, self.file.site, &self.own.problem.name)?,
            is_held_to_version,
            other_versions: self.provided.other_versions(),
        })
    }

    /// The compiler that builds these crates, with them and with the judge's conditions.
    fn rustc_with(&self, provided: &Provided) -> Result<Rustc<'a>> {
        let mut rustc = self.own.clone();
        if let Some(compiler) = provided.other_compiler {
            rustc.path = compiler.into();
        }
        rustc.flags = provided.extern_flags()?;
        Ok(rustc.with_flags(&self.destination.cfg_flags()))
    }

    /// Refuses what compiles here, but would do something else or not compile on the judge. Returns
    /// whether the version of Rust was checked.
    fn check_meaning_and_version(&self) -> Result<bool> {
        check_editions(self.file, &self.own)?;
        match self.destination.check {
            Check::Exact { .. } => Ok(true),
            Check::Functions { rust } => check_library_functions(self.file, rust, &self.own),
        }
    }

    fn why_the_judge_rejects(&self, report: &str, judges_rustc: &Rustc) -> Result<String> {
        if !self.own.accepts(&self.file.code.marked)? {
            return blame(self.file, report, &self.own);
        }
        // It compiles with the user's compiler and crates, so one of those differs from the judge's.
        let differences =
            [self.provided.other_versions(), self.provided.missing_features()?].concat();
        if differences.is_empty() || self.only_the_compiler_is_at_fault()? {
            return blame(self.file, report, judges_rustc);
        }
        let error = first_error_in_brief(self.file, judges_rustc)?;
        Ok(format!("{} With the judge's, it fails at {error}", differences.join(" ")))
    }

    /// Whether the user's own compiler takes the file with the judge's crates.
    fn only_the_compiler_is_at_fault(&self) -> Result<bool> {
        if self.provided.other_compiler.is_none() {
            return Ok(false);
        }
        let packages = self.provided.packages.clone();
        let provided = Provided { other_compiler: None, packages, ..self.provided };
        self.rustc_with(&provided)?.accepts(&self.file.code.marked)
    }
}
