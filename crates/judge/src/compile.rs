//! Compiling one file alone, in a temporary folder, as a judge does.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A program that lasts until this is dropped.
pub struct Compiled {
    pub path: PathBuf,
    pub warnings: String,
    _folder: TempDir,
}

/// `rustc -O`, which is edition 2015 unless one is given.
pub fn rust(source: &str, rustc: &Path, edition: Option<&str>) -> Result<Compiled> {
    let mut command = Command::new(rustc);
    command.args(["-O", "main.rs"]).args(edition.map(|edition| format!("--edition={edition}")));
    // What cargo tells this tool about its package must not satisfy an `env!` in the source.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
            command.env_remove(name);
        }
    }
    compile(command, "main.rs", source)
}

/// The platform's C compiler, which Rust links with, or the one that `CC` names.
pub fn c(source: &str) -> Result<Compiled> {
    let compiler = cc::Build::new()
        .target(target_tuple::HOST)
        .host(target_tuple::HOST)
        .opt_level(2)
        .debug(false)
        .warnings(false)
        .cargo_metadata(false)
        .cargo_warnings(false)
        .try_get_compiler()?;
    let mut command = compiler.to_command();
    command.arg("main.c");
    if !compiler.is_like_msvc() {
        command.args(["-o", "main", "-lm"]);
    }
    compile(command, "main.c", source)
}

fn compile(mut command: Command, file_name: &str, source: &str) -> Result<Compiled> {
    let folder = tempfile::tempdir()?;
    fs_err::write(folder.path().join(file_name), source)?;
    let compiler = command.get_program().display().to_string();
    let output =
        command.current_dir(&folder).output().with_context(|| format!("cannot run {compiler}"))?;
    let warnings = String::from_utf8_lossy(&output.stderr).into_owned();
    // Microsoft's compiler reports on stdout.
    let report = String::from_utf8_lossy(&output.stdout) + warnings.as_str();
    ensure!(output.status.success(), "{compiler} rejects it:\n{}", report.trim_end());
    let path = folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION);
    Ok(Compiled { path, warnings, _folder: folder })
}
