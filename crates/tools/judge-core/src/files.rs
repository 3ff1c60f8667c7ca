//! Listing, locking and naming files.

use anyhow::Result;
use std::fs::File;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Every file in and below `folder` that is not hidden, in order of name.
pub fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| {
        let name = path.file_name().unwrap_or_default();
        path != folder && name.as_encoded_bytes().starts_with(b".")
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            // An editor's lock is a hidden link to nowhere, which fails before it is filtered.
            Err(error) if error.path().is_some_and(is_hidden) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(files)
}

/// Creates the file if need be, and waits for its lock, which lasts until the result is dropped.
pub fn locked(path: &Path) -> Result<File> {
    let file = fs_err::OpenOptions::new().create(true).write(true).open(path)?.into_file();
    // As for cargo, a file system that has no locks is no reason to stop.
    let _ = file.lock();
    Ok(file)
}

/// A file name that stands for this value. With another version of the hash, the only cost is one
/// more build.
pub fn hashed_name(value: impl Hash) -> String {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(value);
    format!("{hash:016x}")
}
