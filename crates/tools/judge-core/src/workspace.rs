//! The problems, as `cargo metadata` describes them.

use crate::files::visible_files;
use crate::problem::{Folders, Problem, twin_of};
use crate::settings::Settings;
use crate::text::shown;
use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A Cargo workspace. Each problem's metadata is read when it is asked for, and so fails no other.
pub struct Workspace {
    /// Where it and its builds lie.
    pub folders: Folders,
    /// The crates that are problems, by name.
    pub packages: BTreeMap<String, Package>,
}

impl Workspace {
    /// The workspace that holds the folder `inside`.
    pub fn open(inside: &Path) -> Result<Workspace> {
        let metadata = MetadataCommand::new().current_dir(inside).no_deps().exec()?;
        let target = PathBuf::from(metadata.target_directory);
        let build = metadata.build_directory.map_or(target.clone(), Into::into);
        let mut packages = BTreeMap::new();
        for package in metadata.packages {
            if !package.metadata["judge"].is_null() {
                packages.insert(package.name.to_string(), package);
            }
        }
        let folders = Folders { root: metadata.workspace_root.into(), target, build };
        Ok(Workspace { folders, packages })
    }

    /// The names of the problems, in order.
    pub fn names(&self) -> Vec<&str> {
        self.packages.keys().map(String::as_str).collect()
    }

    /// The case folder of the problem of this name.
    pub fn cases_of(&self, name: &str) -> PathBuf {
        self.folders.root.join("judge-cases").join(name)
    }

    /// The names of the folders in `judge-cases` that belong to no problem. Only those with files
    /// count, since git leaves an empty folder behind when it switches branches.
    pub fn stray_case_folders(&self) -> Result<Vec<String>> {
        let Ok(entries) = self.cases_of("").read_dir() else { return Ok(Vec::new()) };
        let mut names = Vec::new();
        for entry in entries {
            let folder = entry?.path();
            let name = folder.file_name().unwrap_or_default().display().to_string();
            let is_stray = !name.starts_with('.') && !self.packages.contains_key(&name);
            if is_stray && folder.is_dir() && !visible_files(&folder)?.is_empty() {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }

    /// Whether the problem is marked `unsolved`, and so is judged only when it is named.
    pub fn is_parked(&self, name: &str) -> bool {
        self.packages.get(name).is_some_and(|package| package.metadata["judge"]["unsolved"] == true)
    }

    /// Whether the problem has a C version, which can be told even if its metadata is wrong.
    pub fn has_twin(&self, name: &str) -> bool {
        self.packages.get(name).and_then(twin_of).is_some()
    }

    /// The problem whose crate has this name. It is an error if its metadata makes no sense.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        let package = self.packages.get(name).with_context(|| self.unknown(name))?.clone();
        let manifest = package.manifest_path.as_std_path();
        let place = format!("[package.metadata.judge] in {}", shown(manifest));
        let folder = manifest.with_file_name("");
        let settings =
            Settings::read(&package.metadata["judge"], &folder, &place).context(place)?;
        let cases = self.cases_of(name);
        Ok(Problem { name: name.into(), settings, package, cases, folders: self.folders.clone() })
    }

    /// The problems that have this number on a judge, such as `hdu2184` or `2184` for "HDU 2184".
    pub fn numbered(&self, word: &str) -> Vec<&str> {
        let mut names = self.names();
        names.retain(|name| has_number(&self.packages[*name], word));
        names
    }

    /// The complaint about a name that no problem has.
    pub fn unknown(&self, name: &str) -> String {
        format!("{name:?} names no problem; the problems are {}", self.names().join(", "))
    }
}

/// Whether `word` is a key of the problem's `submit` table, or the last words of one.
fn has_number(package: &Package, word: &str) -> bool {
    let Some(judges) = package.metadata["judge"]["submit"].as_object() else {
        return false;
    };
    for judge in judges.keys() {
        let words: Vec<&str> = judge.split_whitespace().collect();
        for first in 0..words.len() {
            if letters_and_digits(&words[first..].concat()) == letters_and_digits(word) {
                return true;
            }
        }
    }
    false
}

fn letters_and_digits(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
