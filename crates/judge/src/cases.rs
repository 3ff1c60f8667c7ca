//! Case folders. The format is described in `judge-cases/README.md`.

use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Within the statement: any solution must pass.
    Statement,
    /// Under `lenient/`: beyond the statement, and answered all the same.
    Lenient,
    /// Under `invalid/`: refused with exit status 1.
    Invalid,
}

#[derive(Debug)]
pub struct Case {
    /// The path within the folder, with `/` and no extension.
    pub name: String,
    pub kind: Kind,
    pub input: PathBuf,
    answer: Option<PathBuf>,
    message: Option<PathBuf>,
}

/// What a program must do.
pub struct Expected {
    pub stdout: Vec<u8>,
    /// `None` where anything goes, as on a judge.
    pub stderr: Option<Vec<u8>>,
    pub status: i32,
}

impl Expected {
    /// What a judge asks: this output, and exit status 0.
    pub fn answer(stdout: impl Into<Vec<u8>>) -> Expected {
        Expected { stdout: stdout.into(), stderr: None, status: 0 }
    }
}

impl Case {
    pub fn expected(&self) -> Result<Expected> {
        let read = |path: &Option<PathBuf>| match path {
            Some(path) => fs_err::read(path),
            None => Ok(Vec::new()),
        };
        let stderr_counts = self.kind != Kind::Statement || self.message.is_some();
        Ok(Expected {
            stdout: read(&self.answer)?,
            stderr: stderr_counts.then_some(read(&self.message)?),
            status: i32::from(self.kind == Kind::Invalid),
        })
    }
}

/// Which of a case's files this is: 0 for the input, 1 for the answer, 2 for stderr.
pub fn role(path: &Path) -> Option<usize> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "in" => Some(0),
        "out" | "ans" => Some(1),
        "err" => Some(2),
        _ => None,
    }
}

/// Every file in and below `folder` that is not hidden.
pub fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let entries = walk.collect::<Result<Vec<_>, _>>()?.into_iter();
    Ok(entries.filter(|entry| entry.file_type().is_file()).map(|file| file.into_path()).collect())
}

/// The cases in and below `folder`, by name. A case with a file missing is an error, and so is a
/// folder with no cases.
pub fn discover(folder: &Path) -> Result<Vec<Case>> {
    ensure!(folder.is_dir(), "there is no case folder {}", folder.display());
    let mut files_by_case: BTreeMap<PathBuf, [Option<PathBuf>; 3]> = BTreeMap::new();
    for path in visible_files(folder)? {
        let Some(role) = role(&path) else { continue };
        let files = files_by_case.entry(path.with_extension("")).or_default();
        if let Some(rival) = files[role].replace(path.clone()) {
            bail!("{} and {} claim the same place; keep one", rival.display(), path.display());
        }
    }
    let mut cases = Vec::new();
    for (stem, [input, answer, message]) in files_by_case {
        let parts: Vec<_> =
            stem.strip_prefix(folder)?.iter().map(|p| p.to_string_lossy()).collect();
        let kind = match parts.as_slice() {
            [top, _, ..] if top == "lenient" => Kind::Lenient,
            [top, _, ..] if top == "invalid" => Kind::Invalid,
            _ => Kind::Statement,
        };
        let stem = stem.display();
        let input = input.with_context(|| format!("case {stem} has no input (.in)"))?;
        match kind {
            Kind::Invalid => ensure!(message.is_some(), "case {stem} has no message (.err)"),
            _ => ensure!(answer.is_some(), "case {stem} has no answer (.out or .ans)"),
        }
        cases.push(Case { name: parts.join("/"), kind, input, answer, message });
    }
    ensure!(!cases.is_empty(), "{} has no cases: add NAME.in and NAME.out", folder.display());
    Ok(cases)
}

/// The cases that anyone's solution must pass. It is an error if there are none.
pub fn discover_within_statement(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = discover(folder)?;
    cases.retain(|case| case.kind == Kind::Statement);
    ensure!(!cases.is_empty(), "{} has no cases within the statement", folder.display());
    Ok(cases)
}
