//! Calling a compiler in a temporary folder, and telling whose fault a failure is.

use crate::program::{MB, Program, megabytes, remove_personal_settings};
use anyhow::{Context, Result, anyhow, bail};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fmt, sync::Arc};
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
    // A line with a bar quotes the user's source, which may say anything.
    let lines: Vec<&str> = report.lines().filter(|line| !line.contains(" | ")).collect();
    if let Some(line) = lines.iter().find(|line| line.starts_with("error: linker `")) {
        return anyhow!(line.replacen("error:", "Rust needs a C compiler:", 1));
    }
    for line in lines {
        if SHORTAGES.iter().any(|shortage| line.contains(shortage)) {
            return anyhow!("the machine cannot finish the build: {}", line.trim());
        }
    }
    Rejected(format!("{heading}:\n{}", report.trim_end())).into()
}

/// A temporary folder for one call of a compiler.
pub(crate) struct BuildFolder(TempDir);

impl BuildFolder {
    pub(crate) fn new() -> Result<BuildFolder> {
        Ok(BuildFolder(tempfile::tempdir()?))
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: &[u8]) -> Result<()> {
        let path = self.path().join(name);
        fs_err::create_dir_all(path.with_file_name(""))?;
        Ok(fs_err::write(path, contents)?)
    }

    /// Runs the compiler, and returns what it printed.
    pub(crate) fn run(&self, compiler: &mut Command) -> Result<String> {
        // The compiler's own temporary files go with the folder, even after Ctrl-C.
        compiler.env("TMPDIR", self.path());
        Ok(printed(&run_compiler(compiler)?))
    }

    /// Runs a compiler that leaves the program `main` in this folder.
    pub(crate) fn build(self, compiler: &mut Command) -> Result<Program> {
        let mut program = Program::new(program_in(self.path()));
        program.warnings = self.run(compiler)?;
        program._folder = Some(Arc::new(self.0));
        Ok(program)
    }
}

/// A sentence, if the static data of this program or object file is over `limit`. Binutils measures it.
pub fn oversized_globals(file: &Path, limit: u64) -> Option<String> {
    let output = run_compiler(Command::new("size").arg(file)).ok()?;
    let table = String::from_utf8_lossy(&output.stdout);
    let data_and_bss = table.lines().nth(1)?.split_whitespace().skip(1).take(2);
    let bytes: u64 = data_and_bss.flat_map(str::parse::<u64>).sum();
    if bytes <= limit {
        return None;
    }
    let size = if bytes >= 1024 * MB {
        format!("{:.1} GB", megabytes(bytes) / 1024.0)
    } else {
        format!("{:.1} MB", megabytes(bytes))
    };
    Some(format!("Its global arrays need {size}, and the limit is {} MB.", limit / MB))
}

pub(crate) fn program_in(folder: &Path) -> PathBuf {
    folder.join("main").with_extension(std::env::consts::EXE_EXTENSION)
}

/// Runs a compiler to its end. A failure is [`Rejected`], unless the machine is at fault.
pub fn run_compiler(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    remove_personal_settings(command);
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
