//! Creating files and folders: all of them or none, and never in the place of another.

use crate::interrupt::uninterrupted;
use anyhow::Result;
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file with its contents, or a folder.
pub type Entry = (PathBuf, Option<Vec<u8>>);

/// Creates the entries in their order. If that or `check` fails, it removes what it has made.
pub fn create<T>(entries: &[Entry], check: impl FnOnce() -> Result<T>) -> Result<T> {
    uninterrupted(|| {
        let mut made: Vec<&Path> = Vec::new();
        let outcome = entries.iter().try_for_each(|(path, contents)| {
            let Some(contents) = contents else {
                return fs_err::create_dir(path).map(|()| made.push(path));
            };
            let mut file = fs_err::File::create_new(path)?;
            made.push(path);
            // Some file systems report a full disk only at the end.
            file.write_all(contents).and_then(|()| file.sync_all())
        });
        outcome.map_err(Into::into).and_then(|()| check()).or_else(|error| {
            let remove = |it: &&Path| {
                if it.is_dir() { fs_err::remove_dir(it) } else { fs_err::remove_file(it) }
            };
            made.iter().rev().try_for_each(remove)?;
            Err(error)
        })
    })
}
