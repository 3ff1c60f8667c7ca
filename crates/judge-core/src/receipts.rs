//! Which sources each of cargo's builds was made from.
//!
//! Cargo goes by dates, so it keeps a build when an older file takes a source's place, or when
//! another checkout has built in the same folder. A receipt is an empty file whose name stands for
//! one build and the contents of its sources.

use anyhow::Result;
use cargo_metadata::{Artifact, MetadataCommand, Package};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

pub(crate) struct Receipts {
    root: PathBuf,
    folder: PathBuf,
    /// No other process may see a build before it has its receipt.
    _lock: std::fs::File,
}

impl Receipts {
    pub fn of_workspace_with(package: &Package) -> Result<Receipts> {
        let paths =
            MetadataCommand::new().manifest_path(&package.manifest_path).no_deps().exec()?;
        let folder = paths.build_directory.unwrap_or(paths.target_directory).join("judge/receipts");
        fs_err::create_dir_all(&folder)?;
        let lock = fs_err::OpenOptions::new()
            .create(true)
            .write(true)
            .open(folder.join("lock"))?
            .into_file();
        // As for cargo, a file system that has no locks is no reason to stop.
        let _ = lock.lock();
        Ok(Receipts { root: paths.workspace_root.into(), folder: folder.into(), _lock: lock })
    }

    /// Notes what cargo has just built, and returns a `--package` flag for each build that it kept
    /// and that has no receipt.
    pub fn unproven(&self, artifacts: &[Artifact]) -> Result<Vec<String>> {
        let mut unproven = Vec::new();
        for built in artifacts.iter().filter(|it| it.package_id.repr.starts_with("path+")) {
            let receipt = self.receipt(built)?;
            if !built.fresh {
                fs_err::write(receipt, "")?;
            } else if !receipt.exists() {
                unproven.push(format!("--package={}", built.package_id));
            }
        }
        Ok(unproven)
    }

    fn receipt(&self, built: &Artifact) -> Result<PathBuf> {
        let file = built.executable.as_ref().unwrap_or(&built.filenames[0]);
        // Beside `NAME` or `libNAME.rlib`, `NAME.d` lists the sources as a makefile would.
        let stem = file.file_stem().unwrap_or_default();
        let stem = stem.strip_prefix("lib").filter(|_| built.executable.is_none()).unwrap_or(stem);
        let rule =
            std::fs::read_to_string(file.with_file_name(format!("{stem}.d"))).unwrap_or_default();
        let listed = rule.lines().find_map(|line| line.split_once(": ")).unwrap_or_default().1;
        let listed = listed.replace("\\ ", "\0");
        let sources = listed.split(' ').chain([built.target.src_path.as_str()]);
        let contents: Vec<_> =
            sources.map(|it| std::fs::read(self.root.join(it.replace('\0', " "))).ok()).collect();
        // With another version of the hash, the only cost is one more build.
        let key = BuildHasherDefault::<DefaultHasher>::default()
            .hash_one((contents, fs_err::metadata(file)?.modified()?));
        Ok(self.folder.join(format!("{key:016x}")))
    }
}
