//! Finding the builds that cargo keeps although their sources have changed.
//!
//! Cargo goes by dates, so it keeps a build when an older file takes a source's place, or when
//! another checkout has built in the same folder. Whenever we see cargo build something, we write a
//! receipt: an empty file whose name is a hash of the build and of its sources. A kept build that
//! has no receipt may be stale.

use crate::files::{hashed_name, locked};
use crate::problem::Folders;
use anyhow::Result;
use cargo_metadata::Artifact;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub(crate) struct Receipts<'a> {
    folders: &'a Folders,
    /// Where the receipts lie.
    folder: PathBuf,
    opened: SystemTime,
    /// The receipts of the builds since then, whether or not they could be written.
    issued: Vec<PathBuf>,
    /// No other process may see a build before it has its receipt.
    _lock: File,
}

impl Receipts<'_> {
    pub(crate) fn open(folders: &Folders) -> Result<Receipts<'_>> {
        let folder = folders.build.join("judge/receipts");
        fs_err::create_dir_all(&folder)?;
        let lock = locked(&folder.join("lock"))?;
        Ok(Receipts { folders, folder, opened: SystemTime::now(), issued: Vec::new(), _lock: lock })
    }

    /// Issues a receipt for each new build, and returns the kept builds that have none.
    pub(crate) fn find_stale<'b>(
        &mut self,
        artifacts: &'b [Artifact],
    ) -> Result<Vec<&'b Artifact>> {
        let mut stale = Vec::new();
        for artifact in artifacts {
            // The sources of a registry's crate never change.
            if !artifact.package_id.repr.starts_with("path+") {
                continue;
            }
            let mut sources = self.sources(artifact);
            sources.push(artifact.target.src_path.clone().into());
            let receipt = self.receipt_for(artifact, &sources)?;
            if artifact.fresh {
                if !receipt.exists() && !self.issued.contains(&receipt) {
                    stale.push(artifact);
                }
                continue;
            }
            if !sources.iter().any(|source| self.changed_during_build(source)) {
                fs_err::write(&receipt, "")?;
            }
            self.issued.push(receipt);
        }
        Ok(stale)
    }

    fn receipt_for(&self, artifact: &Artifact, sources: &[PathBuf]) -> Result<PathBuf> {
        let texts: Vec<_> = sources.iter().map(|source| std::fs::read(source).ok()).collect();
        let build = fs_err::read(output_file(artifact))?;
        Ok(self.folder.join(hashed_name((texts, build))))
    }

    /// If so, rustc may have read the text from before. What a build script writes is no risk.
    fn changed_during_build(&self, source: &Path) -> bool {
        last_change(source) >= Some(self.opened) && !source.starts_with(&self.folders.build)
    }

    /// The files that a build was made from. Beside `NAME` or `libNAME.rlib`, `NAME.d` lists them as
    /// a makefile would.
    pub(crate) fn sources(&self, artifact: &Artifact) -> Vec<PathBuf> {
        let output = output_file(artifact);
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        let name = match stem.strip_prefix("lib") {
            Some(name) if artifact.executable.is_none() => name,
            _ => &stem,
        };
        let Ok(makefile) = std::fs::read_to_string(output.with_file_name(format!("{name}.d")))
        else {
            return Vec::new();
        };
        // NUL stands in for the escaped spaces while the list is split.
        let makefile = makefile.replace("\\ ", "\0");
        let Some((_, list)) = makefile.lines().find_map(|line| line.split_once(": ")) else {
            return Vec::new();
        };
        let paths = list.split_terminator(' ').map(|path| path.replace('\0', " "));
        paths.map(|path| self.folders.root.join(path)).collect()
    }
}

/// The executable or the library that cargo made.
pub(crate) fn output_file(artifact: &Artifact) -> &Path {
    artifact.executable.as_ref().unwrap_or(&artifact.filenames[0]).as_ref()
}

/// When the file was last written or put in its place, whatever date it has been given.
#[cfg(unix)]
fn last_change(file: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let metadata = file.metadata().ok()?;
    let since = std::time::Duration::new(metadata.ctime() as u64, metadata.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since)
}

/// Putting a file in its place changes the date of its folder.
#[cfg(not(unix))]
fn last_change(file: &Path) -> Option<SystemTime> {
    let file_and_folder = file.ancestors().take(2);
    file_and_folder.filter_map(|path| path.metadata().ok()?.modified().ok()).max()
}
