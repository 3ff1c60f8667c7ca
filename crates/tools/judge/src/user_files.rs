//! Changes to the user's files. Each file appears or changes in one step, so neither a kill nor a
//! full disk leaves it half written, and a failure undoes the changes before it.

use crate::interrupt::uninterrupted;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// The changes that have been made so far.
pub(crate) struct Changes(Vec<Change>);

enum Change {
    NewFile(PathBuf),
    NewFolder(PathBuf),
    /// A folder, with all that is in it.
    NewTree(PathBuf),
    /// Moving the copy back takes no room on the disk.
    Edited {
        file: PathBuf,
        copy: TempPath,
    },
}

impl Changes {
    /// Runs `work` to its end even after Ctrl-C, and undoes its changes if it fails. It must not call
    /// anything else that waits for Ctrl-C to be dealt with, such as `say`.
    pub(crate) fn all_or_none<T>(work: impl FnOnce(&mut Changes) -> Result<T>) -> Result<T> {
        uninterrupted(|| Changes(Vec::new()).step(work))
    }

    /// If `work` fails, only its own changes are undone.
    pub(crate) fn step<T>(&mut self, work: impl FnOnce(&mut Changes) -> Result<T>) -> Result<T> {
        let count_before = self.0.len();
        let outcome = work(self);
        if outcome.is_err() {
            self.undo_from(count_before)?;
        }
        outcome
    }

    pub(crate) fn undo_all(&mut self) -> Result<()> {
        self.undo_from(0)
    }

    fn undo_from(&mut self, first: usize) -> Result<()> {
        for change in self.0.drain(first..).rev() {
            match change {
                Change::NewFile(file) => fs_err::remove_file(file)?,
                Change::NewFolder(folder) => fs_err::remove_dir(folder)?,
                Change::NewTree(folder) => fs_err::remove_dir_all(folder)?,
                Change::Edited { file, copy } => copy.persist(file)?,
            }
        }
        Ok(())
    }

    /// Creates it and the folders above it, as far as they are missing.
    pub(crate) fn create_folder(&mut self, folder: &Path) -> Result<()> {
        if folder.is_dir() || folder.as_os_str().is_empty() {
            return Ok(());
        }
        self.create_folder(&folder.with_file_name(""))?;
        fs_err::create_dir(folder)?;
        self.0.push(Change::NewFolder(folder.into()));
        Ok(())
    }

    /// It is an error if the file exists.
    pub(crate) fn create_file(&mut self, file: &Path, contents: &[u8]) -> Result<()> {
        self.create_folder(&file.with_file_name(""))?;
        let created = draft(file, contents)?.persist_noclobber(file);
        created.with_context(|| format!("cannot create {}", file.display()))?;
        self.0.push(Change::NewFile(file.into()));
        Ok(())
    }

    /// Gives a folder of ours a name that is not in use.
    pub(crate) fn move_folder(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.create_folder(&to.with_file_name(""))?;
        fs_err::rename(from, to)?;
        self.0.push(Change::NewTree(to.into()));
        Ok(())
    }

    /// Prepares for a change that someone else, or [`replace`], is about to make to the file.
    pub(crate) fn back_up(&mut self, file: &Path) -> Result<()> {
        let file = fs_err::canonicalize(file)?;
        let copy = draft_of_existing(&file, &fs_err::read(&file)?)?;
        self.0.push(Change::Edited { file, copy });
        Ok(())
    }
}

/// Gives the file other contents. A link stays a link.
pub(crate) fn replace(file: &Path, contents: &[u8]) -> Result<()> {
    let file = fs_err::canonicalize(file)?;
    Ok(draft_of_existing(&file, contents)?.persist(file)?)
}

/// A hidden file beside `file`, ready to take its place.
fn draft(file: &Path, contents: &[u8]) -> Result<TempPath> {
    let write = || {
        let folder = std::path::absolute(file)?.with_file_name("");
        // Unlike tempfile's own, a file that is created so has the usual permissions.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents)?;
        // Some file systems report a full disk only at the end.
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.into_temp_path())
    };
    write().with_context(|| format!("cannot write {}", file.display()))
}

fn draft_of_existing(file: &Path, contents: &[u8]) -> Result<TempPath> {
    let draft = draft(file, contents)?;
    fs_err::set_permissions(&draft, fs_err::metadata(file)?.permissions())?;
    Ok(draft)
}

/// Waits until no other call of the tool is changing this workspace. The lock lasts until the
/// result is dropped, and leaves no file in the workspace.
pub(crate) fn lock_workspace(root: &Path) -> Result<File> {
    if cfg!(windows) {
        // A folder cannot be locked there.
        let name = judge_core::files::hashed_name(fs_err::canonicalize(root)?);
        return judge_core::files::locked(&std::env::temp_dir().join(format!("judge-{name}.lock")));
    }
    let folder = fs_err::File::open(root)?.into_file();
    // As for cargo, a file system that has no locks is no reason to stop.
    let _ = folder.lock();
    Ok(folder)
}
