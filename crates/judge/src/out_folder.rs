//! The folder of submissions, in which the tool replaces or removes only what it wrote.
//!
//! It keeps a copy of each file under `target`. A file that differs from its copy has been edited,
//! and one that has no copy is someone else's.

use crate::interrupt::uninterrupted;
use crate::user_files;
use anyhow::Result;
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
    fn copy_of(&self, name: &str) -> Result<PathBuf> {
        let file = fs_err::canonicalize(&self.path)?.join(name);
        let plain =
            |part: &std::ffi::OsStr| part.to_string_lossy().replace(['/', '\\', ':', '?'], "_");
        Ok(self.copies.join(PathBuf::from_iter(file.iter().map(plain))))
    }

    /// Removes the file if the tool wrote it.
    pub(crate) fn remove_ours(&self, name: &str) -> Result<()> {
        let file = self.path.join(name);
        if file.symlink_metadata().is_ok_and(|file| file.is_file())
            && let Ok(copy) = std::fs::read(self.copy_of(name)?)
            && copy == fs_err::read(&file)?
        {
            fs_err::remove_file(file)?;
        }
        Ok(())
    }

    /// Frees the name: our file is removed, and any other is moved aside.
    pub(crate) fn vacate(&self, name: &str) -> Result<()> {
        let exists = |path: &PathBuf| path.symlink_metadata().is_ok();
        let file = self.path.join(name);
        uninterrupted(|| {
            self.remove_ours(name)?;
            if exists(&file) {
                let extension = file.extension().unwrap_or_default().display();
                let mut names = (1..).map(|n| file.with_extension(format!("kept-{n}.{extension}")));
                let aside = names.find(|name| !exists(name)).expect("some number is free");
                fs_err::rename(&file, &aside)?;
                let (file, aside) = (shown(&file), shown(&aside));
                eprintln!("note: {file} is not as this tool wrote it, so it is now {aside}");
            }
            Ok(())
        })
    }

    pub(crate) fn write(&self, name: &str, text: &[u8]) -> Result<()> {
        fs_err::create_dir_all(&self.path)?;
        self.vacate(name)?;
        let copy = self.copy_of(name)?;
        fs_err::create_dir_all(copy.with_file_name(""))?;
        user_files::create(&[(self.path.join(name), Some(text.into()))], || {
            Ok(fs_err::write(copy, text)?)
        })
    }
}
