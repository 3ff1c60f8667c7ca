//! Building a Rust file with `rustc -O`, without cargo.

use super::file::{Source, in_any_version};
use crate::compiler::{BuildFolder, run_compiler};
use crate::files::visible_files;
use crate::program::{Program, from_any_folder, rustc_stack_flag};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const EDITIONS: [&str; 3] = ["--edition=2021", "--edition=2024", "--edition=2015"];

/// The folder of the toolchain that cargo uses here, if rustup might choose another elsewhere. It
/// chooses by the current folder, and rustc runs in a temporary one.
static TOOLCHAIN: LazyLock<Option<String>> = LazyLock::new(|| {
    if std::env::var_os("RUSTUP_TOOLCHAIN").is_some() {
        return None;
    }
    let output = run_compiler(Command::new("rustc").args(["--print", "sysroot"])).ok()?;
    Some(String::from_utf8(output.stdout).ok()?.trim().to_string())
});

pub(super) fn compile(source: &Source) -> Result<Program> {
    match source.edition {
        Some(edition) => compile_in(source, &format!("--edition={edition}")),
        None => in_any_version(&EDITIONS, |edition_flag| compile_in(source, edition_flag)),
    }
}

fn compile_in(source: &Source, edition_flag: &str) -> Result<Program> {
    let folder = BuildFolder::new()?;
    for (path, contents) in files_to_write(source)? {
        folder.write(path, &contents)?;
    }
    let root = match source.text {
        Some(_) => file_name(source.file),
        // The file is compiled where it lies, so that its modules are found and errors name it.
        None => std::path::absolute(source.file)?,
    };
    let mut rustc = Command::new(from_any_folder(source.rustc));
    rustc.current_dir(folder.path());
    rustc.args(["-O", "--crate-name=main", edition_flag]).arg(root);
    rustc.args(source.rustc_flags);
    rustc.args(rustc_stack_flag(source.stack));
    if source.is_debug {
        rustc.args(["-Cdebug-assertions", "-Cdebuginfo=1"]);
    }
    // What cargo tells this tool about its package must not satisfy an `env!` in the source.
    for (name, _) in std::env::vars_os() {
        if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
            rustc.env_remove(name);
        }
    }
    if source.problem.is_some()
        && let Some(toolchain) = &*TOOLCHAIN
    {
        rustc.env("RUSTUP_TOOLCHAIN", toolchain);
    }
    if source.is_alone {
        // Judges run stable Rust, and with this even a nightly compiler refuses `#![feature]`.
        rustc.env("RUSTC_BOOTSTRAP", "-1");
    }
    if let Some(version) = source.rust_version {
        rustc.env("CARGO_PKG_RUST_VERSION", version);
    }
    folder.build(&mut rustc)
}

/// If a text stands in for the file: that text, and the files beside it, which may be its modules.
pub(super) fn files_to_write(source: &Source) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let Some(text) = source.text else { return Ok(Vec::new()) };
    let mut files = vec![(file_name(source.file), text.to_vec())];
    if source.is_alone {
        return Ok(files);
    }
    let folder = source.file.with_file_name("");
    for file in visible_files(&folder)? {
        if file != source.file {
            files.push((file.strip_prefix(&folder)?.to_owned(), fs_err::read(&file)?));
        }
    }
    Ok(files)
}

fn file_name(file: &Path) -> PathBuf {
    file.file_name().unwrap_or_default().into()
}
