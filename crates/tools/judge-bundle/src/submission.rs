//! The file to submit, compiled alone as its judge would.

use crate::judges::destination::{Destination, Toolchain};
use crate::judges::sites::{Fit, Site};
use crate::judges::toolchains::minor_version;
use crate::link::crates::Linked;
use crate::load::graph::{CargoBuild, is_called};
use crate::verify::attempt::Attempt;
use crate::verify::debug_output;
use anyhow::{Context, Result};
use cargo_metadata::Package;
use judge_core::compiler::{Rejected, rejection};
use judge_core::{Problem, Program, Source, Submit, cargo, text::as_clean_file};

pub struct Submission {
    pub text: Vec<u8>,
    /// The text, compiled alone.
    pub program: Program,
    /// Where it goes, as in "for HDU 2175", or that no judge of the problem takes it.
    pub destination: String,
    /// A sentence for each thing that keeps it from being known to suit those judges.
    pub caveats: Vec<String>,
    /// False if nothing checked its version of Rust, or if it needs a crate that its judge may lack.
    pub is_checked: bool,
    /// Whole lines, those of rustc included.
    pub warnings: String,
}

/// The problem's file of this kind. If its code is the reason that there is none, the error is a
/// [`Rejected`].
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
    Ok(Submission { text, program, destination, caveats: Vec::new(), is_checked: true, warnings })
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
        let own_rust = minor_version("rustc".as_ref())?;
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
        let first = self.link(Fit::Newer)?;
        let first_error = match self.make(&first) {
            Ok(submission) => return Ok(submission),
            Err(error) => error,
        };
        let mut packages = first.provided.values().chain(&first.bundled);
        let has_a_choice = packages.any(|package| self.is_incompatible(package));
        if self.named.is_some() || !has_a_choice {
            return Err(first_error);
        }
        let second = self.link(Fit::Older)?;
        let second_error = match self.make(&second) {
            Ok(submission) => return Ok(submission),
            Err(error) => error,
        };
        // The refusal of the judge's version says which to ask for.
        let second_leaves_one_out =
            second.provided.values().any(|package| self.is_incompatible(package));
        let first_tells_more = rejection(&first_error).is_some() && !second_leaves_one_out;
        if first_tells_more || rejection(&second_error).is_none() {
            Err(first_error)
        } else {
            Err(second_error)
        }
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
    fn link(&self, also_left_out: Fit) -> Result<Linked<'_>> {
        let is_provided = |package: &Package, dependent: &Package| {
            if let Some(names) = self.named {
                return names.iter().any(|name| is_called(package, name));
            }
            let fit = self.fit_of(package);
            fit == Some(Fit::Compatible)
                || (fit == Some(also_left_out) && dependent.source.is_none())
        };
        match Linked::new(self.problem, &self.build, &is_provided) {
            Ok(linked) => Ok(linked),
            Err(error) => Err(Rejected(format!("{error:#}")).into()),
        }
    }

    fn make(&self, linked: &Linked) -> Result<Submission> {
        let mut submission = self.make_for(linked, &self.destinations[0])?;
        for destination in &self.destinations[1..] {
            let other = self.make_for(linked, destination)?;
            submission.destination += &format!("; {}", other.destination);
            submission.is_checked &= other.is_checked;
            submission.caveats.extend(other.caveats);
        }
        submission.destination.insert_str(0, "for ");
        let settings = &self.problem.settings;
        if self.destinations[0].site.is_none()
            && !settings.submit.is_empty()
            && settings.judges_that_take(Submit::Rust).is_empty()
        {
            submission.destination = "none of its judges takes Rust".into();
            submission.caveats.clear();
        }
        submission.warnings += &self.warnings_about_the_manifest(linked);
        // Cargo's warnings are the same, and name the user's own files.
        if self.cargos_warnings.is_empty() {
            submission.warnings += &submission.program.warnings;
        }
        submission.warnings += &self.cargos_warnings;
        submission.warnings += &debug_output::warnings(linked)?;
        Ok(submission)
    }

    fn make_for(&self, linked: &Linked, destination: &Destination) -> Result<Submission> {
        let in_words = destination.in_words();
        let compiled = match Attempt::new(self.problem, &self.build, linked, destination)?.run() {
            Ok(compiled) => compiled,
            Err(error) => match rejection(&error) {
                Some(why) => {
                    return Err(Rejected(format!("{why}\nThe file is for {in_words}.")).into());
                }
                None => return Err(error),
            },
        };
        let provided: Vec<&Package> = linked.provided.values().copied().collect();
        let caveats = destination.caveats(compiled.is_version_checked, &provided);
        let has_its_crates = destination
            .site
            .is_none_or(|site| provided.iter().all(|package| site.is_known_to_have(package)));
        Ok(Submission {
            text: compiled.text.into(),
            program: compiled.program,
            destination: in_words,
            caveats,
            is_checked: compiled.is_version_checked && has_its_crates,
            warnings: compiled.warnings,
        })
    }

    fn warnings_about_the_manifest(&self, linked: &Linked) -> String {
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
            for package in linked.provided.values().filter(|package| self.is_incompatible(package))
            {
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
