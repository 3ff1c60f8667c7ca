//! Changes to the user's files. Each is made whole or not at all, even on a full disk.

use crate::interrupt::uninterrupted;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

/// A file with its contents, or a folder.
pub(crate) type Entry = (PathBuf, Option<Vec<u8>>);

/// A copy of the file beside it, with other contents, for `persist` to put in its place.
fn draft(file: &Path, contents: &[u8]) -> Result<tempfile::NamedTempFile> {
    let mut draft = tempfile::NamedTempFile::new_in(file.with_file_name(""))?;
    draft.write_all(contents).and_then(|()| draft.as_file().sync_all())?;
    draft.as_file().set_permissions(fs_err::metadata(file)?.permissions())?;
    Ok(draft)
}

/// Gives the file other contents, in one step. A link stays a link.
pub(crate) fn replace(file: &Path, contents: &[u8]) -> Result<()> {
    let file = &fs_err::canonicalize(file)?;
    Ok(draft(file, contents)?.into_temp_path().persist(file)?)
}

/// Puts the file back as it was if `work` fails. That takes no room on the disk.
pub(crate) fn undoing<T>(file: &Path, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let file = &fs_err::canonicalize(file)?;
    let spare = draft(file, &fs_err::read(file)?)
        .with_context(|| format!("cannot write beside {}", file.display()))?;
    work().inspect_err(|_| drop(spare.persist(file)))
}

/// Creates the entries in their order, none in the place of a file. If that or `check` fails, it removes what it has made.
pub(crate) fn create<T>(entries: &[Entry], check: impl FnOnce() -> Result<T>) -> Result<T> {
    uninterrupted(|| {
        let mut made: Vec<&Path> = Vec::new();
        let outcome = entries.iter().try_for_each(|(path, contents)| {
            let contents = match contents {
                None if path.is_dir() => return Ok(()),
                None => return fs_err::create_dir(path).map(|()| made.push(path)),
                Some(contents) => contents,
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
