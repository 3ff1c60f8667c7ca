//! The problems, as `cargo metadata` describes them.

use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, Package};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// `[package.metadata.judge]`. Having it makes a crate a problem.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Statement {
    pub title: String,
    #[serde(default)]
    pub url: String,
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    /// Each judge that has the problem, and the file that it takes.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub submit: BTreeMap<String, Language>,
}

/// For a problem whose limits nobody has given.
impl Default for Statement {
    fn default() -> Statement {
        let (title, url, submit) = Default::default();
        Statement { title, url, time_limit_ms: 2000, memory_limit_mb: 256, submit }
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    C,
}

pub struct Problem {
    pub name: String,
    pub statement: Statement,
    pub package: Package,
    pub cases: PathBuf,
}

impl Problem {
    /// The C version of the solution, if there is one.
    pub fn twin(&self) -> Option<PathBuf> {
        let path = self.package.manifest_path.with_file_name("twin.c");
        path.is_file().then(|| path.into())
    }

    pub fn twin_source(&self) -> Result<String> {
        let twin = self.twin().with_context(|| format!("{} has no twin.c", self.name))?;
        // Old compilers stumble over a byte-order mark.
        Ok(fs_err::read_to_string(twin)?.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
    }

    /// The name of the file to submit.
    pub fn file_name(&self, language: Language) -> String {
        match language {
            Language::Rust => format!("{}.rs", self.name),
            Language::C => format!("{}.c", self.name),
        }
    }
}

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// In order of name.
    pub problems: Vec<Problem>,
}

impl Workspace {
    /// The workspace that holds the folder `inside`.
    pub fn open(inside: &Path) -> Result<Workspace> {
        let metadata = MetadataCommand::new().current_dir(inside).no_deps().exec()?;
        let root = PathBuf::from(metadata.workspace_root);
        let mut problems = Vec::new();
        for package in metadata.packages {
            let Some(table) = package.metadata.get("judge") else { continue };
            let place = || format!("[package.metadata.judge] in {}", package.manifest_path);
            let statement = Statement::deserialize(table).with_context(place)?;
            let limited = statement.time_limit_ms > 0 && statement.memory_limit_mb > 0;
            ensure!(limited, "{}: limits must be above 0", place());
            let name = package.name.to_string();
            let cases = root.join("judge-cases").join(&name);
            problems.push(Problem { name, statement, package, cases });
        }
        ensure!(
            !problems.is_empty(),
            "no crate in {} has [package.metadata.judge]",
            root.display()
        );
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Workspace { root, target: metadata.target_directory.into(), problems })
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            let known: Vec<&str> = self.problems.iter().map(|known| known.name.as_str()).collect();
            format!("{name:?} names no problem; the problems are {}", known.join(", "))
        })
    }

    /// The named problems, or all of them for no names.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Problem>> {
        match names {
            [] => Ok(self.problems.iter().collect()),
            _ => names.iter().map(|name| self.problem(name)).collect(),
        }
    }
}
