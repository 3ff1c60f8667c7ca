//! Storing a new case in a folder.

use crate::user_files::Changes;
use anyhow::{Context, Result, bail};
use judge_core::cases::has_case_extension;
use std::path::{Path, PathBuf};

/// The name and the place of a case that does not exist yet.
pub(crate) struct NewCase {
    folder: PathBuf,
    name: String,
}

impl NewCase {
    /// It is an error if the name is taken, or is not plain.
    pub(crate) fn named(folder: &Path, name: &str) -> Result<NewCase> {
        let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
            bail!("a case takes a plain name, such as off-by-one, not {name:?}");
        }
        let case = NewCase { folder: folder.into(), name: name.into() };
        if case.is_taken()? {
            bail!("there is a case called {name} already");
        }
        Ok(case)
    }

    /// The first of `case-1`, `case-2` and so on that is free.
    pub(crate) fn with_free_name(folder: &Path) -> Result<NewCase> {
        let mut number = 1;
        loop {
            let case = NewCase { folder: folder.into(), name: format!("case-{number}") };
            if !case.is_taken()? {
                return Ok(case);
            }
            number += 1;
        }
    }

    fn is_taken(&self) -> Result<bool> {
        if !self.folder.exists() {
            return Ok(false);
        }
        for entry in fs_err::read_dir(&self.folder)? {
            let file = entry?.path();
            // Some file systems ignore letter case.
            let is_namesake =
                file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&self.name));
            if is_namesake && has_case_extension(&file) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn input_file(&self) -> PathBuf {
        self.folder.join(format!("{}.in", self.name))
    }

    /// Stores all of its files or none, and returns the line that says so, with a path from `root`.
    pub(crate) fn store(&self, input: &[u8], answer: Option<&[u8]>, root: &Path) -> Result<String> {
        let input_file = self.input_file();
        let stored = Changes::all_or_none(|changes| {
            changes.create_file(&input_file, input)?;
            if let Some(answer) = answer {
                changes.create_file(&input_file.with_extension("out"), answer)?;
            }
            Ok(())
        });
        stored.with_context(|| format!("the case {} is not saved", self.name))?;
        let path = input_file.strip_prefix(root).unwrap_or(&input_file);
        let path = path.to_string_lossy().replace('\\', "/");
        let second_file = if answer.is_some() { " and .out" } else { "" };
        Ok(format!("saved as {path}{second_file}"))
    }
}
