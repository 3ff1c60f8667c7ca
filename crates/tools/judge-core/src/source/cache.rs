//! Programs that are compiled again only after a change.

use super::{c, file::Source, rust};
use crate::program::{Program, copy_executable};
use crate::{files::hashed_name, language::Language};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A helper that is older is removed, and compiled again if it is still in use.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

impl Source<'_> {
    /// Compiles C, C++ or Rust into `folder`, under a name that stands for all that goes into it.
    pub fn kept_in(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(self.hashed_name()? + std::env::consts::EXE_SUFFIX);
        if !path.exists() {
            // Renamed into place, so that a program that is there is whole.
            let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
            copy_executable(self.compile()?.path(), &draft)?;
            draft.persist(&path)?;
        }
        Ok(path)
    }

    fn hashed_name(&self) -> Result<String> {
        let included = match Language::of(self.file) {
            Some(language @ (Language::C | Language::Cpp)) => {
                hashed_name(c::preprocessed(self, language)?)
            }
            _ => hashed_name(rust::files_to_write(self)?),
        };
        Ok(hashed_name((self.bytes()?, included, self.edition, self.rustc_flags, self.stack)))
    }

    /// Like [`Source::program`], but C and C++ are compiled only after a change.
    pub(crate) fn cached(&self) -> Result<Program> {
        if matches!(Language::of(self.file), Some(Language::C | Language::Cpp))
            && self.file.is_file()
            && let Some(folder) = folder_for_helpers()
        {
            remove_old_helpers(&folder);
            return Program::copy_of(&self.kept_in(&folder)?);
        }
        self.program()
    }
}

/// In the user's cache, as there may be no workspace. `None` if nothing can be kept there.
fn folder_for_helpers() -> Option<PathBuf> {
    let cache = match std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from) {
        Some(chosen) if chosen.is_absolute() => chosen,
        _ => dirs::cache_dir()?,
    };
    let folder = cache.join("cargo-judge");
    std::fs::create_dir_all(&folder).ok()?;
    tempfile::tempfile_in(&folder).ok()?;
    Some(folder)
}

fn remove_old_helpers(folder: &Path) {
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        let file = entry.path();
        if is_ours(&file) && age_of(&file) > Some(KEPT_FOR) {
            // Another run may have removed it.
            let _ = std::fs::remove_file(file);
        }
    }
}

fn age_of(file: &Path) -> Option<Duration> {
    file.symlink_metadata().ok()?.modified().ok()?.elapsed().ok()
}

fn is_ours(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let key = name.strip_suffix(std::env::consts::EXE_SUFFIX);
    key.is_some_and(|key| key.len() == 16 && u64::from_str_radix(key, 16).is_ok())
}
