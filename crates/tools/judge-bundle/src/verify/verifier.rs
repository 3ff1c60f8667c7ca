//! Making one file for one judge: pruning it, compiling it as the judge does, and checking it.

use crate::judges::destination::{Check, Destination};
use crate::judges::rustc::{Rustc, first_error, refuse};
use crate::link::code::Bundle;
use crate::link::crates::Linked;
use crate::load::graph::CargoBuild;
use crate::verify::judges_crates::Provided;
use anyhow::Result;
use judge_core::compiler::rejection;
use judge_core::{Problem, Program};

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

/// A file that compiles.
pub(crate) struct Compiled {
    pub(crate) text: String,
    pub(crate) program: Program,
    /// Whole lines.
    pub(crate) warnings: String,
    /// Whether its version of Rust was checked in any way.
    pub(crate) is_version_checked: bool,
}

pub(crate) struct Attempt<'a> {
    destination: &'a Destination,
    whole: Bundle<'a>,
    provided: Provided<'a>,
    /// Cargo's compiler, with cargo's builds of the crates that are left out. It answers questions.
    own: Rustc<'a>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(
        problem: &'a Problem,
        build: &'a CargoBuild,
        linked: &'a Linked<'a>,
        destination: &'a Destination,
    ) -> Result<Attempt<'a>> {
        let other_compiler = match &destination.check {
            Check::Exact { compiler, .. } => compiler.as_deref(),
            Check::Functions { .. } => None,
        };
        let provided = Provided {
            packages: linked.provided.values().copied().collect(),
            site: destination.site,
            other_compiler,
            // Cargo must not choose a crate that needs a later Rust than the one that builds it.
            rust: match other_compiler {
                Some(_) => destination.rust(),
                None => destination.rust().min(build.rust),
            },
            build,
            problem,
        };
        let own = Rustc::own(problem, destination.edition, build.extern_flags(&linked.provided));
        Ok(Attempt {
            destination,
            whole: Bundle::whole(linked, destination.edition)?,
            provided,
            own,
        })
    }

    pub(crate) fn run(&self) -> Result<Compiled> {
        let mut warnings = String::new();
        let bundle = self.smallest_bundle(&mut warnings)?;
        let text = bundle.text()?;
        let judges_rustc = self.judges_rustc()?;
        // The optimised build takes as long as the checks together.
        let (program, checks) = std::thread::scope(|scope| {
            let compiling = scope.spawn(|| judges_rustc.compile(&text, &[]));
            let checks = self.check(&bundle);
            (compiling.join().expect("compiling does not panic"), checks)
        });
        let program = match program {
            Ok(program) => program,
            Err(error) => match rejection(&error) {
                Some(report) => {
                    refuse!("{}", self.why_the_judge_rejects(&bundle, report, &judges_rustc)?)
                }
                None => return Err(error),
            },
        };
        let is_version_checked = checks?;
        warnings += &self.check_size(&text)?;
        Ok(Compiled { text, program, warnings, is_version_checked })
    }

    /// The solution with what it uses of its libraries or, if that does not compile, all of them.
    fn smallest_bundle(&self, warnings: &mut String) -> Result<Bundle<'a>> {
        let Destination { site, edition, .. } = *self.destination;
        let mut pruned = self.whole.pruned(&self.own)?;
        let mut smallest = Ok(pruned.clone());
        if !pruned.libraries.trim().is_empty() {
            smallest = pruned.without_dead_code(&self.own)?;
        }
        if let Err(errors) = &smallest {
            pruned = pruned.with_explicit_patterns(errors)?;
            smallest = pruned.without_dead_code(&self.own)?;
        }
        if let Ok(smallest) = smallest {
            smallest.check_text(&self.whole, edition, site)?;
            return Ok(smallest);
        }
        pruned.check_text(&self.whole, edition, site)?;
        if self.whole.check_text(&self.whole, edition, site).is_ok()
            && self.compiles(&self.whole)?
        {
            let name = &self.own.problem.name;
            *warnings += &format!(
                "warning: {name}.rs holds its libraries whole, as it does not compile once pruned\n"
            );
            return Ok(self.whole.clone());
        }
        // Compiling it will say why.
        Ok(pruned)
    }

    fn compiles(&self, bundle: &Bundle) -> Result<bool> {
        Ok(first_error(&self.own.diagnose(&bundle.marked, &[])?).is_none())
    }

    fn judges_rustc(&self) -> Result<Rustc<'a>> {
        let mut rustc = self.own.clone();
        if let Some(compiler) = self.provided.other_compiler {
            rustc.path = compiler.into();
        }
        rustc.flags = self.provided.extern_flags()?;
        rustc.flags.extend(self.destination.cfg_flags());
        Ok(rustc)
    }

    /// Refuses what compiles here, but would do something else or not compile on the judge. Returns
    /// whether the version of Rust was checked.
    fn check(&self, bundle: &Bundle) -> Result<bool> {
        let site = self.destination.site;
        let rustc = self.own.with_flags(&self.destination.cfg_flags());
        bundle.check_editions(&rustc, site)?;
        match self.destination.check {
            Check::Exact { .. } => Ok(true),
            Check::Functions { rust, .. } => bundle.check_library_functions(rust, &rustc, site),
        }
    }

    fn why_the_judge_rejects(
        &self,
        bundle: &Bundle,
        report: &str,
        judges_rustc: &Rustc,
    ) -> Result<String> {
        let site = self.destination.site;
        let own = self.own.with_flags(&self.destination.cfg_flags());
        if first_error(&own.diagnose(&bundle.marked, &[])?).is_some() {
            return bundle.blame(report, &own, site);
        }
        // It compiles with the user's compiler and crates, so one of those differs from the judge's.
        let differences = self.provided.differences();
        if differences.is_empty() || self.compiles_with_the_judges_crates(bundle)? {
            return bundle.blame(report, judges_rustc, site);
        }
        let error = bundle.first_error_in_brief(judges_rustc)?;
        Ok(format!("{} With the judge's, it fails at {error}", differences.join(" ")))
    }

    /// With the user's own compiler.
    fn compiles_with_the_judges_crates(&self, bundle: &Bundle) -> Result<bool> {
        if self.provided.other_compiler.is_none() {
            return Ok(false);
        }
        let provided = Provided {
            other_compiler: None,
            packages: self.provided.packages.clone(),
            ..self.provided
        };
        let rustc = Rustc { flags: provided.extern_flags()?, ..self.own.clone() };
        let rustc = rustc.with_flags(&self.destination.cfg_flags());
        Ok(first_error(&rustc.diagnose(&bundle.marked, &[])?).is_none())
    }

    /// Returns a warning, or nothing.
    fn check_size(&self, text: &str) -> Result<String> {
        let name = &self.own.problem.name;
        match self.destination.site.and_then(|site| site.bytes) {
            Some(limit) if text.len() > limit => {
                refuse!("it has {} bytes, and the limit is {limit}.", text.len())
            }
            None if text.len() >= PORTABLE_BYTES => Ok(format!(
                "warning: {name}.rs is over {PORTABLE_BYTES} bytes; check your judge's limit\n"
            )),
            _ => Ok(String::new()),
        }
    }
}
