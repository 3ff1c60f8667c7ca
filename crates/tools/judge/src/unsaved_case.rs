//! Keeping an input that is no case yet in a file, with the command that makes a case of it.

use crate::subject::Candidate;
use anyhow::Result;
use judge_core::Problem;
use judge_core::files::hashed_name;
use judge_core::text::tool;
use std::path::{Path, PathBuf};

pub(crate) struct UnsavedCase<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
}

impl UnsavedCase<'_> {
    /// Writes its files under `target`, and returns the call of `add` that takes them and judges
    /// the candidate.
    pub(crate) fn command_to_add(
        &self,
        problem: &Problem,
        candidate: &Candidate,
    ) -> Result<String> {
        let files = self.write_in(&folder_for(Some(problem))?)?;
        let mut command = format!("{} add {}", tool(), problem.name);
        match candidate {
            Candidate::Solution => {}
            Candidate::File(file) => command += &format!(" --source {}", quoted(file)),
            Candidate::Command(line) => command += &format!(" --run {}", shlex::try_quote(line)?),
        }
        for (flag, file) in ["--input", "--answer"].iter().zip(&files) {
            command += &format!(" {flag} {}", quoted(&from_here(file)));
        }
        Ok(command)
    }

    /// With no workspace, its files wait in a temporary folder. Returns the command that fetches them.
    pub(crate) fn command_to_copy(&self) -> Result<String> {
        let folder = folder_for(None)?;
        self.write_in(&folder)?;
        Ok(format!("cp {}/* .", quoted(&folder)))
    }

    /// Writes its files, and returns the path of the input as a word for a shell.
    pub(crate) fn input_file(&self, problem: Option<&Problem>) -> Result<String> {
        let files = self.write_in(&folder_for(problem)?)?;
        Ok(quoted(&from_here(&files[0])))
    }

    /// The files are named after their contents, so that an earlier command stays true.
    fn write_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        fs_err::create_dir_all(folder)?;
        let stem = folder.join(&hashed_name((self.input, self.answer))[..8]);
        let mut files = Vec::new();
        for (extension, contents) in [("in", Some(self.input)), ("out", self.answer)] {
            if let Some(contents) = contents {
                fs_err::write(stem.with_extension(extension), contents)?;
                files.push(stem.with_extension(extension));
            }
        }
        Ok(files)
    }
}

fn folder_for(problem: Option<&Problem>) -> Result<PathBuf> {
    match problem {
        Some(problem) => Ok(problem.folders.target.join("unsaved")),
        // The tool's own temporary folder goes when it ends.
        None => Ok(tempfile::TempDir::with_prefix_in("judge-", std::env::temp_dir())?.keep()),
    }
}

/// The shortest way to name the file. A symbolic link, such as `/var` on macOS, makes some ways long.
fn from_here(file: &Path) -> PathBuf {
    let Ok(here) = std::env::current_dir() else { return file.into() };
    let mut ways = vec![file.to_owned()];
    ways.extend(pathdiff::diff_paths(file, &here));
    if let (Ok(file), Ok(here)) = (file.canonicalize(), here.canonicalize()) {
        ways.extend(pathdiff::diff_paths(file, here));
    }
    ways.into_iter().min_by_key(|way| way.as_os_str().len()).expect("there is a way")
}

/// The path as one word for a shell.
fn quoted(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    shlex::try_quote(&path).unwrap_or_default().into()
}
