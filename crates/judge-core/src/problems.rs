//! The problems, as `cargo metadata` describes them.

use crate::{settings::Settings, text::as_clean_file};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{MetadataCommand, Package};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const KEYS: [&str; 13] = [
    "title",
    "url",
    "time-limit-ms",
    "memory-limit-mb",
    "submit",
    "compare",
    "tolerance",
    "ignore-case",
    "checker",
    "generator",
    "reference",
    "provided",
    "unsolved",
];

/// What the judge says of a problem, in `[package.metadata.judge]`. Having that table makes a crate
/// a problem. Its other keys are the [`Settings`].
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Statement {
    /// Its name on the judge.
    pub title: String,
    /// The address of its page, or nothing.
    #[serde(default)]
    pub url: String,
    /// CPU time.
    pub time_limit_ms: u64,
    /// The peak resident size.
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

/// Which of a problem's two files a judge takes.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// The bundle.
    Rust,
    /// The twin.
    C,
}

/// A crate that has `[package.metadata.judge]`.
pub struct Problem {
    /// The name of the crate, and of its case folder.
    pub name: String,
    /// Its title and limits.
    pub statement: Statement,
    /// The crate, as cargo describes it.
    pub package: Package,
    /// The case folder, which may not exist yet.
    pub cases: PathBuf,
}

impl Problem {
    /// The folder of the problem's crate.
    pub fn folder(&self) -> PathBuf {
        self.package.manifest_path.with_file_name("").into()
    }

    /// The optional keys of its metadata. It is an error if they make no sense.
    pub fn settings(&self) -> Result<Settings> {
        let table = &self.package.metadata["judge"];
        let settings = Settings::deserialize(table).map_err(Into::into);
        let settings = settings.and_then(|settings| settings.validated(&self.folder()));
        settings.with_context(|| table_of(&self.package))
    }

    /// Whether it is marked `unsolved`, and so is judged only when it is named.
    pub fn is_parked(&self) -> bool {
        // Settings that make no sense are reported when the problem is judged.
        self.settings().is_ok_and(|settings| settings.unsolved)
    }

    /// Whether `name` is one of the problem's numbers: `hdu2184` or `2184` for "HDU 2184".
    fn is_numbered(&self, name: &str) -> bool {
        let folded = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        self.statement.submit.keys().any(|judge| {
            let words: Vec<&str> = judge.split_whitespace().collect();
            (0..words.len()).any(|first| folded(&words[first..].concat()) == folded(name))
        })
    }

    /// The C version of the solution, if there is one.
    pub fn twin(&self) -> Option<PathBuf> {
        let path = self.package.manifest_path.with_file_name("twin.c");
        path.is_file().then(|| path.into())
    }

    /// The text of the twin, as it is submitted.
    pub fn twin_source(&self) -> Result<String> {
        let twin = self.twin().with_context(|| format!("{} has no twin.c", self.name))?;
        // Old compilers stumble over a byte-order mark.
        Ok(String::from_utf8(as_clean_file(&fs_err::read(twin)?).into())?)
    }

    /// The name of the file to submit.
    pub fn file_name(&self, language: Language) -> String {
        match language {
            Language::Rust => format!("{}.rs", self.name),
            Language::C => format!("{}.c", self.name),
        }
    }
}

fn table_of(package: &Package) -> String {
    format!("[package.metadata.judge] in {}", package.manifest_path)
}

/// A Cargo workspace with at least one problem.
pub struct Workspace {
    /// The folder of the top `Cargo.toml`.
    pub root: PathBuf,
    /// The folder that cargo builds in.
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
            let place = || table_of(&package);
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

    /// A warning for each metadata key that means nothing, such as a misspelt one.
    pub fn unknown_keys(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for Problem { package, .. } in &self.problems {
            let keys = package.metadata["judge"].as_object().into_iter().flat_map(|t| t.keys());
            for key in keys.filter(|key| !KEYS.contains(&key.as_str())) {
                let (table, known) = (table_of(package), KEYS.join(", "));
                warnings.push(format!("unknown key {key:?} of {table}; the keys are {known}"));
            }
        }
        warnings
    }

    /// The problem whose crate has this name or, failing that, which has this number on a judge.
    pub fn find(&self, name: &str) -> Result<&Problem> {
        self.problem(name).or_else(|unknown| {
            let numbered: Vec<_> = self.problems.iter().filter(|p| p.is_numbered(name)).collect();
            match numbered[..] {
                [] => Err(unknown),
                [problem] => Ok(problem),
                _ => bail!("{name:?} may be any of {}; name the crate", names(numbered)),
            }
        })
    }

    /// The problem whose crate has this name.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problems.iter().find(|problem| problem.name == name).with_context(|| {
            format!("{name:?} names no problem; the problems are {}", names(&self.problems))
        })
    }

    /// The named problems, or all of them for no names.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Problem>> {
        match names {
            [] => Ok(self.problems.iter().collect()),
            _ => names.iter().map(|name| self.find(name)).collect(),
        }
    }
}

fn names<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> String {
    problems.into_iter().map(|problem| problem.name.as_str()).collect::<Vec<_>>().join(", ")
}
