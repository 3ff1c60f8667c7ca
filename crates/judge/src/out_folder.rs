//! The folder of submissions, in which the tool replaces or removes only what it wrote.
//!
//! It keeps a copy of each file under `target`. A file that differs from its copy has been edited,
//! and one that has no copy is someone else's.

use crate::interrupt::uninterrupted;
use crate::terminal::shown;
use anyhow::Result;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct OutFolder {
    pub path: PathBuf,
    copies: PathBuf,
}

impl OutFolder {
    pub fn new(path: PathBuf, target: &Path) -> OutFolder {
        OutFolder { path, copies: target.join("judge/submitted") }
    }

    fn copy_of(&self, name: &str) -> Result<PathBuf> {
        let folder = BuildHasherDefault::<DefaultHasher>::default()
            .hash_one(fs_err::canonicalize(&self.path)?);
        Ok(self.copies.join(format!("{folder:016x}-{name}")))
    }

    /// Removes the file if the tool wrote it.
    pub fn remove_ours(&self, name: &str) -> Result<()> {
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
    pub fn vacate(&self, name: &str) -> Result<()> {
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

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        fs_err::create_dir_all(&self.path)?;
        fs_err::create_dir_all(&self.copies)?;
        self.vacate(name)?;
        uninterrupted(|| {
            fs_err::write(self.copy_of(name)?, text)?;
            let path = self.path.join(name);
            let written = fs_err::File::create_new(&path)?.write_all(text.as_bytes());
            Ok(written.or_else(|error| fs_err::remove_file(path).and(Err(error)))?)
        })
    }
}
