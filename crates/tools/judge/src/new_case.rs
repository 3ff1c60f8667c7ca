//! Storing a new case in a folder.

use crate::user_files::{Changes, lock_workspace};
use anyhow::{Context, Result, bail, ensure};
use judge_core::cases::has_case_extension;
use std::path::{Path, PathBuf};

/// The place of a case that does not exist yet.
pub(crate) struct NewCase {
    folder: PathBuf,
    /// `None` for the first of `case-1`, `case-2` and so on that is free when it is stored.
    name: Option<String>,
}

/// A case that has just been stored.
pub(crate) struct Stored {
    pub input_file: PathBuf,
    /// The line that says so.
    pub message: String,
}

impl NewCase {
    /// It is an error if the name is taken, or is not plain.
    pub(crate) fn new(folder: &Path, name: Option<&str>) -> Result<NewCase> {
        let case = NewCase { folder: folder.into(), name: name.map(String::from) };
        let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
        if let Some(name) = name
            && !(name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain))
        {
            bail!("a case takes a plain name, such as off-by-one, not {name:?}");
        }
        case.free_name()?;
        Ok(case)
    }

    fn free_name(&self) -> Result<String> {
        if let Some(name) = &self.name {
            ensure!(!self.is_taken(name)?, "there is a case called {name} already");
            return Ok(name.clone());
        }
        let mut number = 1;
        while self.is_taken(&format!("case-{number}"))? {
            number += 1;
        }
        Ok(format!("case-{number}"))
    }

    fn is_taken(&self, name: &str) -> Result<bool> {
        if !self.folder.exists() {
            return Ok(false);
        }
        for entry in fs_err::read_dir(&self.folder)? {
            let file = entry?.path();
            // Some file systems ignore letter case.
            let is_namesake = file.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
            if is_namesake && has_case_extension(&file) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Stores all of its files or none. The message has a path from `root`.
    pub(crate) fn store(&self, input: &[u8], answer: Option<&[u8]>, root: &Path) -> Result<Stored> {
        // Another call may be choosing a name too.
        let _lock = lock_workspace(root)?;
        let not_saved =
            || format!("the case {} is not saved", self.name.as_deref().unwrap_or("given"));
        let name = self.free_name().with_context(not_saved)?;
        let input_file = self.folder.join(format!("{name}.in"));
        let stored = Changes::all_or_none(|changes| {
            changes.create_file(&input_file, input)?;
            if let Some(answer) = answer {
                changes.create_file(&input_file.with_extension("out"), answer)?;
            }
            Ok(())
        });
        stored.with_context(not_saved)?;
        let path = input_file.strip_prefix(root).unwrap_or(&input_file);
        let path = path.to_string_lossy().replace('\\', "/");
        let second_file = if answer.is_some() { " and .out" } else { "" };
        Ok(Stored { message: format!("saved as {path}{second_file}"), input_file })
    }
}
