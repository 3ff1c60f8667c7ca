//! Calling a compiler in a temporary folder, and telling whose fault a failure is.

use anyhow::Result;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// What the system says when the machine has run out of something.
const SHORTAGES: [&str; 7] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "Cannot allocate memory",
    "Killed signal terminated program",
    "not enough space on the disk",
];

/// A program that lasts until this is dropped.
pub struct Compiled {
    /// The executable.
    pub path: PathBuf,
    /// All that the compiler printed.
    pub warnings: String,
    /// What the user should know about how it was built.
    pub notes: Vec<String>,
    _folder: TempDir,
}

/// Why there is no program. Callers find it with `downcast_ref`.
#[derive(Debug)]
pub enum Failure {
    /// The source is at fault. This is the compiler's report.
    Rejected(String),
    /// The machine is at fault: it lacks a compiler, a linker or the room to run them.
    Missing(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Failure::Rejected(text) | Failure::Missing(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Failure {}

impl Failure {
    pub(crate) fn new(heading: &str, report: &str) -> Failure {
        let mut lines = report.lines().filter(|line| !line.contains(" | "));
        if let Some(line) = lines.clone().find(|line| line.starts_with("error: linker `")) {
            Failure::Missing(line.replacen("error:", "Rust needs a C compiler:", 1))
        } else if let Some(line) = lines.find(|line| SHORTAGES.iter().any(|it| line.contains(it))) {
            Failure::Missing(format!("the machine cannot finish the build: {}", line.trim()))
        } else {
            Failure::Rejected(format!("{heading}:\n{}", report.trim_end()))
        }
    }

    /// The compiler's report, if `error` comes from source that does not compile.
    pub fn rejection(error: &anyhow::Error) -> Option<&str> {
        match error.downcast_ref()? {
            Failure::Rejected(report) => Some(report),
            Failure::Missing(_) => None,
        }
    }
}

/// Runs `command` in a new folder that holds only `files`. It should leave a program, `main`.
pub fn in_new_folder(command: &mut Command, files: &[(&str, &[u8])]) -> Result<Compiled> {
    with_new_folder(command, files, |command, folder| _ = command.current_dir(folder))
}

/// The same, but `aim` tells the command of the folder.
pub(crate) fn with_new_folder(
    command: &mut Command,
    files: &[(&str, &[u8])],
    aim: impl FnOnce(&mut Command, &Path),
) -> Result<Compiled> {
    let folder = tempfile::tempdir()?;
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        fs_err::write(path, contents)?;
    }
    aim(command, folder.path());
    // The compiler's own temporary files go with the folder, even after Ctrl-C.
    let output = run_compiler(command.env("TMPDIR", folder.path()))?;
    let path = program_in(folder.path());
    Ok(Compiled { path, warnings: printed(&output), notes: Vec::new(), _folder: folder })
}

pub(crate) fn program_in(folder: &Path) -> PathBuf {
    folder.join("main").with_extension(std::env::consts::EXE_EXTENSION)
}

/// What the compiler printed. An error is a [`Failure`].
pub fn run_compiler(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let missing = |error| Failure::Missing(format!("cannot run {name}: {error}"));
    let output = command.output().map_err(missing)?;
    match output.status.code() {
        Some(0) => Ok(output),
        Some(_) => Err(Failure::new(&format!("{name} rejects it"), &printed(&output)).into()),
        None => Err(Failure::Missing(format!("{name} ended with {}", output.status)).into()),
    }
}

/// Microsoft's compiler reports on stdout.
fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}
