//! An executable or a command line, and the limits that it runs under.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;

/// A megabyte as judges count it.
pub const MB: u64 = 1 << 20;

/// A size in [`MB`].
pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MB as f64
}

/// What a program may use on one input.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// The peak resident size, in bytes.
    pub memory: u64,
}

impl Limits {
    /// The limit by the clock. It stops a program that waits, and spares one on a busy machine.
    pub fn clock(self) -> Duration {
        self.time.saturating_mul(5).saturating_add(Duration::from_secs(2))
    }

    fn scaled(self, factor: u32, extra_memory: u64) -> Limits {
        let memory = self.memory.saturating_mul(factor.into()).saturating_add(extra_memory);
        Limits { time: self.time.saturating_mul(factor), memory }
    }
}

/// The kinds of program that are started or limited differently.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum Runtime {
    /// An executable, or an interpreter with its script.
    Plain,
    /// A command line for the system's shell.
    Shell,
    /// Built with checks, which cost time and memory.
    Debug,
    /// The virtual machine, which costs time and memory.
    Java,
}

/// An executable with its arguments, or a command line. Whatever was built for it lies in a
/// temporary folder of its own, where no other build can change it.
#[derive(Clone, Deserialize, Serialize)]
pub struct Program {
    pub(crate) name: OsString,
    pub(crate) args: Vec<OsString>,
    /// What kind of program it is.
    pub runtime: Runtime,
    /// The RUST_BACKTRACE that it runs with. Judges set none.
    #[serde(default)]
    pub rust_backtrace: Option<String>,
    /// What the user should know about how it was built.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// The compiler's warnings.
    #[serde(skip)]
    pub warnings: String,
    #[serde(skip)]
    pub(crate) _folder: Option<Arc<TempDir>>,
}

impl Program {
    /// The executable at this path, or of this name on the PATH.
    pub fn new(name: impl Into<OsString>) -> Program {
        Program {
            name: name.into(),
            args: Vec::new(),
            runtime: Runtime::Plain,
            rust_backtrace: None,
            notes: Vec::new(),
            warnings: String::new(),
            _folder: None,
        }
    }

    /// A private copy of this executable.
    pub fn copy_of(executable: &Path) -> Result<Program> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(executable.file_name().unwrap_or_default());
        copy_executable(executable, &path)?;
        Ok(Program { _folder: Some(Arc::new(folder)), ..Program::new(path) })
    }

    /// The path of its executable.
    pub fn path(&self) -> &Path {
        self.name.as_ref()
    }

    /// A command line, for `sh` or for the `cmd` of Windows.
    pub fn shell(line: &str) -> Program {
        Program::new(line).on(Runtime::Shell)
    }

    /// The same program, as another kind.
    pub(crate) fn on(self, runtime: Runtime) -> Program {
        Program { runtime, ..self }
    }

    /// The same program, with more arguments.
    pub(crate) fn with_args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Whether this ending is the shell's own way of saying that there was nothing to run.
    pub(crate) fn was_not_found(&self, status: Option<i32>, stderr: &[u8]) -> bool {
        if self.runtime != Runtime::Shell {
            return false;
        }
        match status {
            Some(126 | 127) if cfg!(unix) => stderr.starts_with(b"sh: "),
            Some(9009) if cfg!(windows) => true,
            // In every language, `cmd` begins by quoting the word that it does not know.
            Some(1) if cfg!(windows) => {
                let line = self.name.to_string_lossy();
                let word = line.split_whitespace().next().unwrap_or_default();
                stderr.starts_with(format!("'{word}' ").as_bytes())
            }
            _ => false,
        }
    }

    /// A problem's limits, with the allowance for this kind of program.
    pub fn allowance(&self, limits: Limits) -> Limits {
        match self.runtime {
            Runtime::Plain | Runtime::Shell => limits,
            Runtime::Debug => limits.scaled(4, 512 * MB),
            Runtime::Java => limits.scaled(2, 64 * MB),
        }
    }

    /// The command that starts it, for a problem with these limits.
    pub fn command(&self, limits: Limits) -> Command {
        let mut command = match self.runtime {
            Runtime::Shell => shell(&self.name),
            _ => Command::new(from_any_folder(self.path())),
        };
        if self.runtime == Runtime::Java {
            // Left alone, the JVM sizes its heap by the machine and lets garbage pile up.
            let limit = (limits.memory / MB).max(8);
            command.args([format!("-Xmx{}m", 2 * limit), format!("-Xss{}m", limit.min(1024))]);
            command.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
        }
        command.args(&self.args);
        remove_personal_settings(&mut command);
        command.env("RUST_BACKTRACE", self.rust_backtrace.as_deref().unwrap_or("0"));
        // No judge minds a leak.
        command.env("LSAN_OPTIONS", "detect_leaks=0");
        if self.runtime == Runtime::Debug {
            // A failed check of the C++ library then comes with the line that called it.
            command.env("ASAN_OPTIONS", "handle_abort=1:handle_sigill=1");
        }
        command
    }
}

/// Keeps from a program or a compiler the variables that would make it differ from the judge's.
pub(crate) fn remove_personal_settings(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        if changes_a_run(&name.to_string_lossy()) {
            command.env_remove(name);
        }
    }
}

/// Whether this variable gives a program other buffers, checks, limits, colours or language.
fn changes_a_run(variable: &str) -> bool {
    // These only say where Python and its packages are.
    const PLACES: [&str; 3] = ["PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"];
    const PREFIXES: [&str; 11] = [
        "FORCE_COLOR",
        "CLICOLOR_FORCE",
        "PYTHON",
        "JAVA_TOOL_OPTIONS",
        "JDK_JAVA_OPTIONS",
        "_JAVA_OPTIONS",
        "_STDBUF_",
        "MALLOC_",
        "ASAN_OPTIONS",
        "UBSAN_OPTIONS",
        "RUST_MIN_STACK",
    ];
    !PLACES.contains(&variable) && PREFIXES.iter().any(|prefix| variable.starts_with(prefix))
}

/// Copies an executable, and returns once the copy can be run.
///
/// A child that another thread starts meanwhile inherits the open file for a moment, and the system
/// runs no file that is open for writing. The child inherits the lock too, so we can wait for it.
pub(crate) fn copy_executable(from: &Path, to: &Path) -> Result<()> {
    let mut copy = fs_err::File::create(to)?;
    let _ = copy.file().lock();
    std::io::copy(&mut fs_err::File::open(from)?, &mut copy)?;
    copy.set_permissions(fs_err::metadata(from)?.permissions())?;
    drop(copy);
    let _ = std::fs::File::open(to)?.lock_shared();
    Ok(())
}

#[cfg(windows)]
fn shell(line: &OsString) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{}\"", line.display()));
    shell
}

#[cfg(not(windows))]
fn shell(line: &OsString) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(line);
    shell
}

/// The flag that gives a program for Windows a stack of `bytes`, for Microsoft's linker or for GCC.
pub(crate) fn stack_flag(is_msvc: bool, bytes: u64) -> String {
    // A 32-bit program has only 2 GB of addresses.
    let bytes = bytes.clamp(8 * MB, 1024 * MB);
    if is_msvc { format!("/STACK:{bytes}") } else { format!("-Wl,--stack,{bytes}") }
}

/// The same flag for rustc. Only Windows needs one.
pub(crate) fn rustc_stack_flag(stack: u64) -> Option<String> {
    if !cfg!(windows) {
        return None;
    }
    Some(format!("-Clink-arg={}", stack_flag(cfg!(target_env = "msvc"), stack)))
}

/// Names a program so that it can be started in another folder. A bare name is left to `PATH`.
pub(crate) fn from_any_folder(program: &Path) -> PathBuf {
    match std::path::absolute(program) {
        Ok(absolute) if program.components().count() > 1 => absolute,
        _ => program.into(),
    }
}
