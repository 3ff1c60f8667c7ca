//! The optional keys of `[package.metadata.judge]` that say how a problem is judged and bundled.

use anyhow::{Result, ensure};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// Which differences in white space count.
#[derive(Clone, Copy, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// Byte for byte
    #[default]
    Exact,
    /// Ignore blanks at the ends of lines, and blank lines at the end
    Lines,
    /// Ignore all differences in white space
    Tokens,
}

/// A key that is absent has its default here.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Settings {
    /// How an output is compared with the answer.
    pub compare: Compare,
    /// Takes the place of `compare`.
    pub tolerance: Option<f64>,
    /// Whether A to Z equal a to z, under `compare` or `tolerance`.
    pub ignore_case: bool,
    /// Takes the place of `compare`.
    pub checker: Option<PathBuf>,
    /// Prints an input, when called as `generator SEED SIZE`.
    pub generator: Option<PathBuf>,
    /// Reads an input and prints the answer.
    pub reference: Option<PathBuf>,
    /// Whether the problem is parked, and so judged only when it is named.
    pub unsolved: bool,
    /// Crates that the judge has, which a bundle leaves out.
    pub provided: Vec<String>,
}

impl Settings {
    /// Refuses values that make no sense, and takes paths as relative to `folder`.
    pub fn validated(mut self, folder: &Path) -> Result<Settings> {
        if let Some(tolerance) = self.tolerance {
            ensure!(
                tolerance.is_finite() && tolerance >= 0.0,
                "a tolerance is a number of 0 or more, such as 1e-6, not {tolerance}"
            );
            ensure!(self.checker.is_none(), "a checker decides alone: drop it or the tolerance");
        }
        let is_overruled = self.ignore_case && self.checker.is_some();
        ensure!(!is_overruled, "a checker decides alone: drop it or ignore-case");
        for path in [&mut self.checker, &mut self.generator, &mut self.reference] {
            *path = path.take().map(|path| folder.join(path));
        }
        Ok(self)
    }
}
