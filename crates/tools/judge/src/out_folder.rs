//! The folder of submissions, in which the tool replaces or removes only what it wrote.
//!
//! It keeps a copy of each file under `target`. A file that differs from its copy has been edited,
//! and one that has no copy is someone else's.

use crate::interrupt::uninterrupted;
use crate::user_files::Changes;
use anyhow::Result;
use judge_core::tell;
use judge_core::text::shown;
use std::path::{Path, PathBuf};

pub(crate) struct OutFolder {
    pub path: PathBuf,
    copies: PathBuf,
}

impl OutFolder {
    pub(crate) fn new(path: PathBuf, target: &Path) -> OutFolder {
        OutFolder { path, copies: target.join("judge/submitted") }
    }

    /// The copies lie in folders that are named as those on the way to this one.
    fn folder_of_copies(&self) -> Result<PathBuf> {
        let mut folder = self.copies.clone();
        for part in &fs_err::canonicalize(&self.path)? {
            folder.push(part.to_string_lossy().replace(['/', '\\', ':', '?'], "_"));
        }
        Ok(folder)
    }

    /// Removes the file if the tool wrote it.
    pub(crate) fn remove_ours(&self, name: &str) -> Result<()> {
        let file = self.path.join(name);
        if file.symlink_metadata().is_ok_and(|file| file.is_file())
            && let Ok(copy) = std::fs::read(self.folder_of_copies()?.join(name))
            && copy == fs_err::read(&file)?
        {
            fs_err::remove_file(file)?;
        }
        Ok(())
    }

    /// Frees the name: our file is removed, and any other is moved aside.
    pub(crate) fn vacate(&self, name: &str) -> Result<()> {
        uninterrupted(|| {
            self.remove_ours(name)?;
            move_aside(&self.path.join(name))
        })
    }

    pub(crate) fn write(&self, name: &str, text: &[u8]) -> Result<()> {
        fs_err::create_dir_all(&self.path)?;
        self.vacate(name)?;
        let copies = self.folder_of_copies()?;
        fs_err::create_dir_all(&copies)?;
        Changes::all_or_none(|changes| {
            changes.create_file(&self.path.join(name), text)?;
            Ok(fs_err::write(copies.join(name), text)?)
        })
    }
}

/// Renames `NAME.rs`, if there is one, to `NAME.kept-1.rs` or the like.
fn move_aside(file: &Path) -> Result<()> {
    // A link to nowhere counts too.
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    if !exists(file) {
        return Ok(());
    }
    let extension = file.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| file.with_extension(format!("kept-{number}.{extension}")));
    let aside = names.find(|name| !exists(name)).expect("some number is free");
    fs_err::rename(file, &aside)?;
    tell!("note: {} is not as this tool wrote it, so it is now {}", shown(file), shown(&aside));
    Ok(())
}
