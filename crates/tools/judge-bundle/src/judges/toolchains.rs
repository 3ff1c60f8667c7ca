//! Finding the compiler of a given version of Rust among those that are installed.

use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use judge_core::compiler::run_compiler;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The first Rust that has edition 2024.
pub const RUST_OF_2024: u64 = 85;

pub(crate) fn first_rust_with(edition: Edition) -> u64 {
    match edition {
        Edition::E2015 => 0,
        Edition::E2018 => 31,
        Edition::E2021 => 56,
        _ => RUST_OF_2024,
    }
}

/// What `rustc -V` prints.
pub(crate) fn version_line(compiler: &Path) -> Result<String> {
    match run_compiler(Command::new(compiler).arg("-V")) {
        Ok(output) => Ok(String::from_utf8(output.stdout)?),
        // A new error, since this failure is no verdict on any code.
        Err(error) => bail!("cannot ask {} for its version: {error:#}", compiler.display()),
    }
}

/// The compiler that cargo uses here.
pub(crate) fn own_rustc() -> PathBuf {
    std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// The version of the compiler that cargo uses here, as 95 for 1.95.
pub fn own_minor_version() -> Result<u64> {
    minor_version(&own_rustc())
}

/// The version of this compiler, as 95 for 1.95.
pub(crate) fn minor_version(compiler: &Path) -> Result<u64> {
    let line = version_line(compiler)?;
    let minor = line.split(['.', ' ']).nth(2).and_then(|minor| minor.parse().ok());
    minor.with_context(|| format!("cannot read the version of {}: {line}", compiler.display()))
}

/// The compiler of stable Rust 1.`minor`, if rustup has it under any name. Nothing is installed.
pub(crate) fn in_rustup(minor: u64) -> Option<PathBuf> {
    let listing =
        run_compiler(Command::new("rustup").args(["toolchain", "list", "--verbose"])).ok()?;
    for line in String::from_utf8_lossy(&listing.stdout).lines() {
        // NAME, a remark such as "(default)", and the folder.
        let Some((_name, rest)) = line.split_once(char::is_whitespace) else { continue };
        let folder = match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((_remark, folder)) => folder,
            None => rest,
        };
        let compiler = Path::new(folder.trim()).join("bin/rustc");
        let Ok(line) = version_line(&compiler) else { continue };
        let version = line.split(' ').nth(1).unwrap_or_default().trim();
        if version.starts_with(&format!("1.{minor}.")) && !version.contains('-') {
            return Some(compiler);
        }
    }
    None
}
