//! The Rust that a file has to suit, and how closely this machine can check that.

use crate::judges::sites::Site;
use crate::judges::toolchains::{RUST_OF_2024, first_rust_with, in_rustup, minor_version};
use anyhow::{Result, ensure};
use cargo_metadata::{Edition, Package};
use judge_core::{Problem, Submit};
use std::path::PathBuf;

/// What the user says of the judge's Rust. It goes before the problem's word, and the judge's row.
#[derive(Default)]
pub struct Toolchain {
    pub rustc: Option<PathBuf>,
    pub edition: Option<Edition>,
    pub provided: Option<Vec<String>>,
}

/// One judge of a problem, or an unknown one. Versions of Rust are numbers, as 89 for 1.89.
pub(crate) struct Destination {
    pub(crate) site: Option<&'static Site>,
    /// The problem's number on that judge, or else the judge's name. It may be empty.
    name: String,
    pub(crate) edition: Edition,
    pub(crate) check: Check,
}

/// How the version of Rust is checked.
pub(crate) enum Check {
    /// By compiling with this version, which is the one that cargo uses here if there is no path.
    Exact { rust: u64, compiler: Option<PathBuf> },
    /// Clippy looks for functions of the standard library that are later than `rust`.
    Functions { rust: u64 },
}

impl Destination {
    /// `own_rust` is the version that cargo uses here.
    pub(crate) fn new(
        problem: &Problem,
        site: Option<&'static Site>,
        toolchain: &Toolchain,
        own_rust: u64,
    ) -> Result<Destination> {
        let declared = problem.package.rust_version.as_ref().map(|version| version.minor);
        let sites_rust = site.map(|site| site.rust);
        // A judge may have moved on since its row was written, but it never goes back.
        let wanted = declared.max(sites_rust).unwrap_or(own_rust);
        let oldest = toolchain.edition.map_or(0, first_rust_with);
        let wanted = wanted.max(oldest);
        let check = if let Some(compiler) = &toolchain.rustc {
            let rust = minor_version(compiler)?;
            ensure!(rust >= oldest, "--edition needs Rust 1.{oldest}, and --rustc is 1.{rust}");
            Check::Exact { rust, compiler: Some(compiler.clone()) }
        } else if wanted == own_rust {
            Check::Exact { rust: wanted, compiler: None }
        } else if let Some(compiler) = in_rustup(wanted) {
            Check::Exact { rust: wanted, compiler: Some(compiler) }
        } else {
            Check::Functions { rust: wanted }
        };

        let mut edition = problem.solution()?.edition;
        if let Some(site) = site {
            edition = site.edition_for(edition, declared.is_some());
        }
        if matches!(check, Check::Exact { rust, .. } if rust < RUST_OF_2024) {
            edition = edition.min(Edition::E2021);
        }
        let mut numbers = problem.settings.judges_that_take(Submit::Rust);
        if let Some(site) = site {
            numbers.retain(|number| site.has_number(number));
            if numbers.is_empty() {
                numbers.push(site.name.clone());
            }
        }
        let edition = toolchain.edition.unwrap_or(edition);
        Ok(Destination { site, name: numbers.join(", "), edition, check })
    }

    pub(crate) fn rust(&self) -> u64 {
        match self.check {
            Check::Exact { rust, .. } | Check::Functions { rust, .. } => rust,
        }
    }

    /// The flags that the judge passes to its compiler.
    pub(crate) fn cfg_flags(&self) -> Vec<String> {
        let flags = self.site.iter().flat_map(|site| &site.cfg);
        flags.map(|flag| format!("--cfg={flag}")).collect()
    }

    /// The judge, the Rust and the edition.
    pub(crate) fn in_words(&self) -> String {
        let rust = format!("Rust 1.{}, edition {}", self.rust(), self.edition);
        if self.name.is_empty() { rust } else { format!("{}: {rust}", self.name) }
    }

    /// What keeps a file that has passed from being known to suit the judge. It leaves out the crates
    /// `provided`.
    pub(crate) fn caveats(&self, has_clippy: bool, provided: &[&Package]) -> Vec<String> {
        let mut caveats = Vec::new();
        if let Some(site) = self.site {
            for package in provided.iter().filter(|package| !site.is_known_to_have(package)) {
                caveats.push(format!(
                    "It needs {}, which {} is not known to have.",
                    package.name, site.name
                ));
            }
            let is_exact = matches!(self.check, Check::Exact { .. });
            if (is_exact && self.rust() > site.rust) || first_rust_with(self.edition) > site.rust {
                caveats.push(format!("The last known Rust of {} is 1.{}.", site.name, site.rust));
            }
        }
        if let Check::Functions { rust } = self.check {
            let checked = if has_clippy {
                "Only std's functions were checked"
            } else {
                "The version was not checked"
            };
            caveats.push(format!(
                "{checked}; `rustup toolchain install 1.{rust}` makes the check exact."
            ));
        }
        caveats
    }
}
