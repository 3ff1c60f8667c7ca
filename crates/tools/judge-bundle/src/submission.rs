//! The file to submit, compiled alone as its judge would.

use crate::judges::destination::{Destination, Toolchain};
use crate::judges::sites::{Fit, Site};
use crate::judges::toolchains::own_minor_version;
use crate::load::graph::{CargoBuild, is_called};
use crate::stages::{Attempt, Stages};
use anyhow::{Context, Result};
use cargo_metadata::Package;
use judge_core::compiler::rejection;
use judge_core::{Problem, Program, Source, Submit, cargo, text::as_clean_file};

pub struct Submission {
    pub text: Vec<u8>,
    /// The text, compiled alone as each of its judges would. There is at least one.
    pub programs: Vec<Program>,
    /// Where it goes, as in "for HDU 2175", or that no judge of the problem takes it.
    pub destination: String,
    /// A sentence for each thing that keeps it from being known to suit those judges.
    pub caveats: Vec<String>,
    /// False if nothing checked its version of Rust, or if it needs a crate that its judge may lack.
    pub is_known_to_suit: bool,
    /// A sentence for each crate that is left out, and that a judge has in another version.
    pub other_versions: Vec<String>,
    /// Whole lines, those of rustc included.
    pub warnings: String,
}

/// The problem's file of this kind. If its code is the reason that there is none, the error is a
/// [`judge_core::compiler::Rejected`].
pub fn submission(problem: &Problem, kind: Submit, toolchain: &Toolchain) -> Result<Submission> {
    match kind {
        Submit::Rust => Bundler::new(problem, toolchain)?.bundle(),
        Submit::C => twin(problem),
    }
}

fn twin(problem: &Problem) -> Result<Submission> {
    let file = problem.twin().with_context(|| format!("{} has no twin.c", problem.name))?;
    // Old compilers stumble over a byte-order mark.
    let text = as_clean_file(&fs_err::read(&file)?).into_owned();
    let program = Source::alone(&file, &text, Some(problem)).compile()?;
    let mut warnings = String::new();
    for note in &program.notes {
        warnings += &format!("note: {}: {note}\n", problem.name);
    }
    let judges = problem.settings.judges_that_take(Submit::C);
    let destination = if !judges.is_empty() {
        format!("for {}", judges.join(", "))
    } else if problem.settings.submit.is_empty() {
        "for a judge that takes C".into()
    } else {
        "none of its judges takes C".into()
    };
    Ok(Submission {
        text,
        programs: vec![program],
        destination,
        caveats: Vec::new(),
        other_versions: Vec::new(),
        is_known_to_suit: true,
        warnings,
    })
}

struct Bundler<'a> {
    problem: &'a Problem,
    /// The one file has to suit each of them. There is at least one.
    destinations: Vec<Destination>,
    /// The crates that the user says the judge has.
    named: Option<&'a Vec<String>>,
    build: CargoBuild,
    cargos_warnings: String,
}

impl<'a> Bundler<'a> {
    fn new(problem: &'a Problem, toolchain: &'a Toolchain) -> Result<Bundler<'a>> {
        let own_rust = own_minor_version()?;
        let mut destinations = Vec::new();
        for site in Site::all_for(&problem.settings) {
            destinations.push(Destination::new(problem, Some(site), toolchain, own_rust)?);
        }
        if destinations.is_empty() {
            destinations.push(Destination::new(problem, None, toolchain, own_rust)?);
        }
        let (built, metadata) = cargo::build_for_linking(problem)?;
        Ok(Bundler {
            problem,
            destinations,
            named: toolchain.provided.as_ref().or(problem.settings.provided.as_ref()),
            build: CargoBuild {
                root: problem.package.id.clone(),
                rust: own_rust,
                metadata,
                artifacts: built.artifacts,
            },
            cargos_warnings: built.program.warnings,
        })
    }

    /// A crate that the judge has in an incompatible version is either bundled, or left out and so
    /// replaced by the judge's. A newer one most likely comes from `cargo add`, so it is left out
    /// first. An older one was chosen, so it is bundled first.
    fn bundle(&self) -> Result<Submission> {
        let mut attempt = self.attempt(Fit::Newer)?;
        let mut packages = attempt.provided.iter().chain(&attempt.bundled);
        let has_a_choice =
            self.named.is_none() && packages.any(|package| self.is_incompatible(package));
        if let Err(first_error) = &attempt.file
            && has_a_choice
        {
            let second = self.attempt(Fit::Older)?;
            if self.is_better(&second, first_error) {
                attempt = second;
            }
        }
        self.finish(attempt)
    }

    /// Of two refusals, that of the judge's version says which to ask for.
    fn is_better(&self, second: &Attempt, first_error: &anyhow::Error) -> bool {
        let Err(second_error) = &second.file else { return true };
        let leaves_one_out = second.provided.iter().any(|package| self.is_incompatible(package));
        rejection(second_error).is_some() && (leaves_one_out || rejection(first_error).is_none())
    }

    /// How the package stands to the version that each judge has, if all have it and agree.
    fn fit_of(&self, package: &Package) -> Option<Fit> {
        let mut fits =
            self.destinations.iter().map(|destination| destination.site?.fit_of(package));
        let first = fits.next()??;
        if fits.all(|fit| fit == Some(first)) { Some(first) } else { None }
    }

    fn is_incompatible(&self, package: &Package) -> bool {
        matches!(self.fit_of(package), Some(Fit::Older | Fit::Newer))
    }

    /// Beside the compatible crates, those of the user's own dependencies are left out that have this fit.
    fn attempt(&self, also_left_out: Fit) -> Result<Attempt<'_>> {
        let is_provided = |package: &Package, dependent: &Package| {
            if let Some(names) = self.named {
                return names.iter().any(|name| is_called(package, name));
            }
            let fit = self.fit_of(package);
            fit == Some(Fit::Compatible)
                || (fit == Some(also_left_out) && dependent.source.is_none())
        };
        let stages =
            Stages { problem: self.problem, build: &self.build, destinations: &self.destinations };
        stages.run(&is_provided)
    }

    fn finish(&self, attempt: Attempt) -> Result<Submission> {
        let file = attempt.file?;
        // Cargo's warnings are the same as those about the file, and name the user's own sources.
        let mut warnings = self.cargos_warnings.clone();
        if warnings.is_empty() {
            warnings += &file.programs[0].warnings;
        }
        warnings += &file.warnings;
        warnings += &self.warnings_about_the_manifest(&attempt.provided);

        let judges: Vec<String> = self.destinations.iter().map(Destination::in_words).collect();
        let mut destination = format!("for {}", judges.join("; "));
        let mut caveats = file.caveats;
        if self.has_no_judge_for_rust() {
            destination = "none of its judges takes Rust".into();
            caveats.clear();
        }
        let text = file.text.into();
        Ok(Submission {
            text,
            programs: file.programs,
            destination,
            caveats,
            is_known_to_suit: file.is_known_to_suit,
            other_versions: file.other_versions,
            warnings,
        })
    }

    fn has_no_judge_for_rust(&self) -> bool {
        let settings = &self.problem.settings;
        self.destinations[0].site.is_none()
            && !settings.submit.is_empty()
            && settings.judges_that_take(Submit::Rust).is_empty()
    }

    fn warnings_about_the_manifest(&self, provided: &[&Package]) -> String {
        let mut warnings = String::new();
        let declared = self.problem.package.rust_version.as_ref().map(|version| version.minor);
        for site in self.destinations.iter().filter_map(|destination| destination.site) {
            let judge = &site.name;
            if declared > Some(site.rust) {
                warnings += &format!(
                    "warning: `rust-version` is later than {judge}'s last known, 1.{}\n",
                    site.rust
                );
            }
            for package in provided.iter().filter(|package| self.is_incompatible(package)) {
                let Package { name, version, .. } = package;
                let theirs = site.version_of(package).unwrap_or_default();
                warnings += &format!(
                    "warning: the file was tested with {judge}'s {name} {theirs}, and your other \
                     builds use {version}; `{name} = \"{theirs}\"` in Cargo.toml makes them agree\n"
                );
            }
        }
        let metadata = &self.build.metadata;
        for wanted in self.named.into_iter().flatten() {
            let mut built =
                self.build.artifacts.iter().map(|artifact| &metadata[&artifact.package_id]);
            if !built.any(|package| is_called(package, wanted)) {
                warnings += &format!(
                    "warning: {wanted:?} is provided, but {} does not use it\n",
                    self.problem.name
                );
            }
        }
        warnings
    }
}
