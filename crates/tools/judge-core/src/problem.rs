//! A crate that has `[package.metadata.judge]`.

use crate::language::is_source;
use crate::settings::{Settings, Submit};
use crate::text::shown;
use anyhow::{Result, bail};
use cargo_metadata::{Package, Target};
use std::path::{Path, PathBuf};

/// The file that marks a crate as interactive, and has its samples.
pub const DIALOGUE: &str = "dialogue.txt";

/// A crate that has `[package.metadata.judge]`, with all that is needed to build and to judge it.
#[derive(Clone)]
pub struct Problem {
    /// The name of the crate, and of its case folder.
    pub name: String,
    /// Its metadata, with paths that hold from any folder.
    pub settings: Settings,
    /// The crate, as cargo describes it.
    pub package: Package,
    /// The case folder, which may not exist yet.
    pub cases: PathBuf,
    /// Those of its workspace.
    pub folders: Folders,
}

/// Where a workspace and its builds lie.
#[derive(Clone)]
pub struct Folders {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// Where cargo puts its programs.
    pub target: PathBuf,
    /// Where it keeps all else that it builds. Usually that is `target` too.
    pub build: PathBuf,
}

impl Problem {
    /// The folder of the problem's crate.
    pub fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("").into()
    }

    /// The binary or example that is built from `file`, if the crate has one.
    pub fn target_from(&self, file: &Path) -> Option<&Target> {
        let file = file.canonicalize().ok()?;
        let targets = self.package.targets.iter();
        let mut programs = targets.filter(|target| target.is_bin() || target.is_example());
        programs.find(|target| target.src_path.canonicalize().is_ok_and(|path| path == file))
    }

    /// The solution: `src/main.rs`, or a lone binary that the manifest puts elsewhere.
    pub fn solution(&self) -> Result<&Target> {
        if let Some(main) = self.target_from(&self.folder().join("src/main.rs"))
            && main.is_bin()
        {
            return Ok(main);
        }
        let binaries: Vec<_> =
            self.package.targets.iter().filter(|target| target.is_bin()).collect();
        if let [lone] = binaries[..]
            && !lone.src_path.starts_with(self.folder().join("src/bin"))
        {
            return Ok(lone);
        }
        bail!("{} has no src/main.rs, which must be the solution", self.name)
    }

    /// The file that the metadata names, or else the crate's `gen.*`.
    pub fn generator(&self) -> Result<Option<PathBuf>> {
        self.named_or_called(self.settings.generator.as_deref(), "gen", "generator")
    }

    /// The file that the metadata names, or else the crate's `brute.*`.
    pub fn reference(&self) -> Result<Option<PathBuf>> {
        self.named_or_called(self.settings.reference.as_deref(), "brute", "reference")
    }

    /// A source file or a script with this stem, beside the manifest or in `src/bin`.
    fn named_or_called(
        &self,
        named: Option<&Path>,
        stem: &str,
        key: &str,
    ) -> Result<Option<PathBuf>> {
        if let Some(file) = named {
            return Ok(Some(file.into()));
        }
        let mut files = Vec::new();
        for folder in [self.folder(), self.folder().join("src/bin")] {
            let Ok(entries) = folder.read_dir() else { continue };
            for entry in entries {
                let file = entry?.path();
                let is_program = is_source(&file) || file.extension() == Some("sh".as_ref());
                if is_program && file.file_stem() == Some(stem.as_ref()) {
                    files.push(file);
                }
            }
        }
        if files.len() > 1 {
            let mut names: Vec<String> = files.iter().map(|file| shown(file)).collect();
            names.sort();
            bail!(
                "{} could each be the {key}; keep one, or set `{key}` in the metadata",
                names.join(" and ")
            );
        }
        Ok(files.pop())
    }

    /// The C version of the solution, if there is one.
    pub fn twin(&self) -> Option<PathBuf> {
        twin_of(&self.package)
    }
}

pub(crate) fn twin_of(package: &Package) -> Option<PathBuf> {
    let twin = package.manifest_path.with_file_name("twin.c");
    if twin.is_file() { Some(twin.into()) } else { None }
}

impl Submit {
    /// The name of this file of the problem's.
    pub fn file_name(self, problem: &str) -> String {
        match self {
            Submit::Rust => format!("{problem}.rs"),
            Submit::C => format!("{problem}.c"),
        }
    }
}
