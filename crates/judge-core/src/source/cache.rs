//! Programs that are compiled again only after a change.

use super::{c, file::Source, rust};
use crate::program::{Program, copy_executable};
use crate::{language::Language, receipts::key};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A helper that is older is removed, and compiled again if it is still in use.
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

impl Source<'_> {
    /// Compiles C, C++ or Rust into `folder`, under a name that stands for all that goes into it.
    pub fn kept_in(&self, folder: &Path) -> Result<PathBuf> {
        let included = match Language::of(self.file) {
            Some(language @ (Language::C | Language::Cpp)) => {
                c::with_all_it_includes(self, language)?
            }
            _ => rust::files(self)?,
        };
        let parts = (self.bytes()?, included, self.edition, self.rustc_flags, self.stack);
        let path = folder.join(key(parts) + std::env::consts::EXE_SUFFIX);
        if !path.exists() {
            // Renamed into place, so that a program that is there is whole.
            let draft = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
            copy_executable(self.compile()?.path(), &draft)?;
            draft.persist(&path)?;
        }
        Ok(path)
    }

    /// Like [`Source::program`], but C and C++ are compiled only after a change.
    pub(crate) fn cached(&self) -> Result<Program> {
        let is_slow = matches!(Language::of(self.file), Some(Language::C | Language::Cpp));
        match (is_slow && self.file.is_file()).then(folder_for_helpers).flatten() {
            Some(folder) => Program::copy_of(&self.kept_in(&folder)?),
            None => self.program(),
        }
    }
}

/// In the user's cache, as there may be no workspace. `None` if nothing can be kept there.
fn folder_for_helpers() -> Option<PathBuf> {
    let chosen =
        std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let folder = chosen.or_else(dirs::cache_dir)?.join("cargo-judge");
    std::fs::create_dir_all(&folder).ok()?;
    tempfile::tempfile_in(&folder).ok()?;
    for entry in folder.read_dir().ok()?.flatten() {
        let age = entry.metadata().and_then(|file| file.modified()).map(|time| time.elapsed());
        if is_ours(&entry.path()) && matches!(age, Ok(Ok(age)) if age > KEPT_FOR) {
            // Another run may have removed it.
            let _ = std::fs::remove_file(entry.path());
        }
    }
    Some(folder)
}

fn is_ours(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let key = name.strip_suffix(std::env::consts::EXE_SUFFIX);
    key.is_some_and(|key| key.len() == 16 && u64::from_str_radix(key, 16).is_ok())
}
