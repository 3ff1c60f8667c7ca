//! Compiling one file alone, in a temporary folder, as a judge does.

use anyhow::{Result, anyhow};
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

/// A program that lasts until this is dropped.
pub struct Compiled {
    pub path: PathBuf,
    pub warnings: String,
    _folder: TempDir,
}

/// Why there is no program. Callers find it with `downcast_ref`.
#[derive(Debug)]
pub enum Failure {
    /// The source is at fault. This is the compiler's report.
    Rejected(String),
    /// The machine is at fault: it lacks a compiler or a linker.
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
        let is_missing = |line: &&str| line.starts_with("error: linker `");
        match report.lines().find(is_missing) {
            Some(line) => Failure::Missing(line.replacen("error:", "Rust needs a C compiler:", 1)),
            None => Failure::Rejected(format!("{heading}:\n{}", report.trim_end())),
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

/// `rustc -O`, which is edition 2015 unless one is given.
pub fn rust(source: &str, rustc: &Path, edition: Option<&str>) -> Result<Compiled> {
    in_new_folder(rustc_command(rustc, edition).arg("main.rs"), &[("main.rs", source.as_bytes())])
}

/// The platform's C compiler, which Rust links with, or the one that `CC` names.
pub fn c(source: &str) -> Result<Compiled> {
    let compiler = c_compiler(false)?;
    in_new_folder(&mut c_command(&compiler, "main.c"), &[("main.c", source.as_bytes())])
}

pub fn rustc_command(rustc: &Path, edition: Option<&str>) -> Command {
    let mut command = Command::new(rustc);
    command.args(["-O", "--crate-name=main"]);
    command.args(edition.map(|edition| format!("--edition={edition}")));
    // What cargo tells this tool about its package must not satisfy an `env!` in the source.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    command
}

/// It follows `CC` and `CFLAGS`, or `CXX` and `CXXFLAGS`.
pub(crate) fn c_compiler(is_cpp: bool) -> Result<cc::Tool> {
    let found = cc::Build::new()
        .cpp(is_cpp)
        .target(target_tuple::HOST)
        .host(target_tuple::HOST)
        .opt_level(2)
        .debug(false)
        .warnings(false)
        .cargo_metadata(false)
        .cargo_warnings(false)
        .try_get_compiler();
    found.map_err(|error| anyhow!(Failure::Missing(format!("found no C compiler: {error}"))))
}

pub(crate) fn c_command(compiler: &cc::Tool, file_name: &str) -> Command {
    let mut command = compiler.to_command();
    command.arg(file_name);
    if !compiler.is_like_msvc() {
        command.args(["-o", "main", "-lm"]);
    }
    command
}

/// Runs `command` in a new folder that holds only `files`. It should leave a program, `main`.
pub fn in_new_folder(command: &mut Command, files: &[(&str, &[u8])]) -> Result<Compiled> {
    let folder = tempfile::tempdir()?;
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        fs_err::write(path, contents)?;
    }
    // The compiler's own temporary files go with the folder, even after Ctrl-C.
    let output = run_compiler(command.current_dir(&folder).env("TMPDIR", folder.path()))?;
    let path = folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION);
    Ok(Compiled { path, warnings: String::from_utf8_lossy(&output.stderr).into(), _folder: folder })
}

/// What the compiler printed. An error is a [`Failure`].
pub fn run_compiler(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let missing = |error| Failure::Missing(format!("cannot run {name}: {error}"));
    let output = command.output().map_err(missing)?;
    if !output.status.success() {
        // Microsoft's compiler reports on stdout.
        let report = [output.stdout, output.stderr].concat();
        let heading = format!("{name} rejects it");
        return Err(Failure::new(&heading, &String::from_utf8_lossy(&report)).into());
    }
    Ok(output)
}
