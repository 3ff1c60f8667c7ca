//! Which sources each of cargo's builds was made from.
//!
//! Cargo goes by dates, so it keeps a build when an older file takes a source's place, or when
//! another checkout has built in the same folder. A receipt is an empty file whose name stands for
//! the contents of one build and of its sources.

use crate::problem::Folders;
use anyhow::Result;
use cargo_metadata::Artifact;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::{fs::File, time::SystemTime};

pub(crate) struct Receipts<'a> {
    folders: &'a Folders,
    folder: PathBuf,
    opened: SystemTime,
    /// The receipts that builds since then have earned, whether or not they could be kept.
    earned: Vec<PathBuf>,
    /// No other process may see a build before it has its receipt.
    _lock: File,
}

impl Receipts<'_> {
    pub(crate) fn open(folders: &Folders) -> Result<Receipts<'_>> {
        let folder = folders.build.join("judge/receipts");
        fs_err::create_dir_all(&folder)?;
        let _lock = locked(&folder.join("lock"))?;
        Ok(Receipts { folders, folder, opened: SystemTime::now(), earned: Vec::new(), _lock })
    }

    /// Notes what cargo has just built, and returns each build that it kept and that has no receipt.
    pub(crate) fn unproven<'b>(&mut self, artifacts: &'b [Artifact]) -> Result<Vec<&'b Artifact>> {
        let mut unproven = Vec::new();
        for built in artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            let mut files = self.sources(built);
            files.push(built.target.src_path.clone().into());
            let contents = Vec::from_iter(files.iter().map(|it| std::fs::read(it).ok()));
            let receipt = self.folder.join(key((contents, fs_err::read(product(built))?)));
            // Otherwise rustc may have read what was there before. A build script's output is no risk.
            let is_settled = |file: &PathBuf| {
                changed(file) < Some(self.opened) || file.starts_with(&self.folders.build)
            };
            if !built.fresh {
                files.iter().all(is_settled).then(|| fs_err::write(&receipt, "")).transpose()?;
                self.earned.push(receipt);
            } else if !receipt.exists() && !self.earned.contains(&receipt) {
                unproven.push(built);
            }
        }
        Ok(unproven)
    }

    /// Beside `NAME` or `libNAME.rlib`, `NAME.d` lists the sources as a makefile would.
    pub(crate) fn sources(&self, built: &Artifact) -> Vec<PathBuf> {
        let stem = product(built).file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix("lib").filter(|_| built.executable.is_none()).unwrap_or(&stem);
        let rule = std::fs::read_to_string(product(built).with_file_name(format!("{name}.d")));
        let rule = rule.unwrap_or_default().replace("\\ ", "\0");
        let listed = rule.lines().find_map(|line| line.split_once(": ")).unwrap_or_default().1;
        listed
            .split_terminator(' ')
            .map(|it| self.folders.root.join(it.replace('\0', " ")))
            .collect()
    }
}

pub(crate) fn product(built: &Artifact) -> &Path {
    built.executable.as_ref().unwrap_or(&built.filenames[0]).as_ref()
}

/// A file's name that stands for this value. With another version of the hash, the only cost is one
/// more build.
pub(crate) fn key(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
}

/// As for cargo, a file system that has no locks is no reason to stop.
pub(crate) fn locked(path: &Path) -> Result<File> {
    let file = fs_err::OpenOptions::new().create(true).write(true).open(path)?.into_file();
    let _ = file.lock();
    Ok(file)
}

/// When the file was last written or put in its place, whatever date it has been given.
#[cfg(unix)]
fn changed(file: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let file = file.metadata().ok()?;
    let since = std::time::Duration::new(file.ctime() as u64, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since)
}

#[cfg(not(unix))]
fn changed(file: &Path) -> Option<SystemTime> {
    file.ancestors().take(2).filter_map(|it| it.metadata().ok()?.modified().ok()).max()
}
