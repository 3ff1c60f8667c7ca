//! Calling a compiler in a temporary folder, and telling whose fault a failure is.

use crate::program::{MB, Program, megabytes};
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fmt, sync::Arc};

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

/// The error for source that does not compile, with the compiler's report. Any other error of a
/// build is a fault of the set-up.
#[derive(Debug)]
pub struct Rejected(pub String);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

/// The compiler's report, if `error` comes from source that does not compile.
pub fn rejection(error: &anyhow::Error) -> Option<&str> {
    error.downcast_ref().map(|Rejected(report)| &**report)
}

/// The error for a build that failed with this report.
pub(crate) fn failure(heading: &str, report: &str) -> anyhow::Error {
    let mut lines = report.lines().filter(|line| !line.contains(" | "));
    if let Some(line) = lines.clone().find(|line| line.starts_with("error: linker `")) {
        anyhow!(line.replacen("error:", "Rust needs a C compiler:", 1))
    } else if let Some(line) = lines.find(|line| SHORTAGES.iter().any(|it| line.contains(it))) {
        anyhow!("the machine cannot finish the build: {}", line.trim())
    } else {
        Rejected(format!("{heading}:\n{}", report.trim_end())).into()
    }
}

/// Runs `command`, which `aim` tells of a new folder that holds only `files`. It should leave a
/// program there, `main`.
pub(crate) fn in_new_folder(
    command: &mut Command,
    files: &[(&str, &[u8])],
    aim: impl FnOnce(&mut Command, &Path),
) -> Result<Program> {
    let folder = tempfile::tempdir()?;
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        fs_err::write(path, contents)?;
    }
    aim(command, folder.path());
    // The compiler's own temporary files go with the folder, even after Ctrl-C.
    let output = run_compiler(command.env("TMPDIR", folder.path()))?;
    let program = Program::new(program_in(folder.path()));
    Ok(Program { warnings: printed(&output), _folder: Some(Arc::new(folder)), ..program })
}

/// A sentence, if the static data of this program or object file is over `limit`. Binutils measures it.
pub fn oversized_globals(file: &Path, limit: u64) -> Option<String> {
    let table =
        String::from_utf8(run_compiler(Command::new("size").arg(file)).ok()?.stdout).ok()?;
    let data_and_bss = table.lines().nth(1)?.split_whitespace().skip(1).take(2);
    let bytes: u64 = data_and_bss.flat_map(str::parse::<u64>).sum();
    let (unit, scale) = if bytes >> 30 > 0 { ("GB", 1024.0) } else { ("MB", 1.0) };
    let need = format!("Its global arrays need {:.1} {unit}", megabytes(bytes) / scale);
    (bytes > limit).then(|| format!("{need}, and the limit is {} MB.", limit / MB))
}

pub(crate) fn program_in(folder: &Path) -> PathBuf {
    folder.join("main").with_extension(std::env::consts::EXE_EXTENSION)
}

/// What the compiler printed, if it ended well.
pub fn run_compiler(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    match output.status.code() {
        Some(0) => Ok(output),
        Some(_) => Err(failure(&format!("{name} rejects it"), &printed(&output))),
        None => bail!("{name} ended with {}", output.status),
    }
}

/// Microsoft's compiler reports on stdout.
fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}
