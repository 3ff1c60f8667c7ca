//! Something that can be run, and the limits that it runs under.

use crate::{compiler::Compiled, problems::Statement};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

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
    /// For a checker, generator or reference. They only stop a runaway.
    pub const HELPER: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MB };

    /// The limits that a problem states.
    pub fn of(statement: &Statement) -> Limits {
        let memory = statement.memory_limit_mb.saturating_mul(MB);
        Limits { time: Duration::from_millis(statement.time_limit_ms), memory }
    }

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

/// An executable with its arguments, or a command line.
#[derive(Clone, Deserialize, Serialize)]
pub struct Program {
    name: OsString,
    args: Vec<OsString>,
    /// What kind of program it is.
    pub runtime: Runtime,
    /// Keeps the program's temporary folder in place.
    #[serde(skip)]
    compiled: Option<Arc<Compiled>>,
}

impl Program {
    /// The executable at this path, or of this name on the PATH.
    pub fn new(name: impl Into<OsString>) -> Program {
        Program { name: name.into(), args: Vec::new(), runtime: Runtime::Plain, compiled: None }
    }

    /// A command line, for `sh` or for the `cmd` of Windows.
    pub fn shell(line: &str) -> Program {
        Program::new(line).on(Runtime::Shell)
    }

    /// The same program, as another kind.
    pub fn on(self, runtime: Runtime) -> Program {
        Program { runtime, ..self }
    }

    /// The same program, with more arguments.
    pub fn with_args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub(crate) fn keeping(self, compiled: Compiled) -> Program {
        Program { compiled: Some(Arc::new(compiled)), ..self }
    }

    /// What the user should know about how it was built.
    pub fn notes(&self) -> &[String] {
        self.compiled.as_ref().map_or(&[], |compiled| &compiled.notes)
    }

    /// All that the compiler printed, unless cargo built it.
    pub fn warnings(&self) -> &str {
        self.compiled.as_ref().map_or("", |compiled| &compiled.warnings)
    }

    /// Whether this ending is the shell's own way of saying that there was nothing to run.
    pub(crate) fn was_not_found(&self, status: Option<i32>, stderr: &[u8]) -> bool {
        let line = self.name.to_string_lossy();
        self.runtime == Runtime::Shell
            && match status {
                Some(126 | 127) if cfg!(unix) => stderr.starts_with(b"sh: "),
                Some(9009) if cfg!(windows) => true,
                // In every language, `cmd` begins by quoting the word that it does not know.
                Some(1) if cfg!(windows) => line
                    .split_whitespace()
                    .next()
                    .is_some_and(|word| stderr.starts_with(format!("'{word}' ").as_bytes())),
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
            _ => Command::new(from_any_folder(self.name.as_ref())),
        };
        if self.runtime == Runtime::Java {
            // Left alone, the JVM sizes its heap by the machine and lets garbage pile up.
            let limit = (limits.memory / MB).max(8);
            command.args([format!("-Xmx{}m", 2 * limit), format!("-Xss{}m", limit.min(1024))]);
            command.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
        }
        // A backtrace would push the panic's message out of a report, and no judge minds a leak.
        command.env("RUST_BACKTRACE", "0").env("LSAN_OPTIONS", "detect_leaks=0").args(&self.args);
        if self.runtime == Runtime::Debug {
            // A failed check of the C++ library then comes with the line that called it.
            command.env("ASAN_OPTIONS", "handle_abort=1:handle_sigill=1");
        }
        command
    }
}

impl From<Compiled> for Program {
    fn from(compiled: Compiled) -> Program {
        Program::new(&compiled.path).keeping(compiled)
    }
}

#[cfg(windows)]
fn shell(line: &OsString) -> Command {
    let mut shell = Command::new("cmd");
    std::os::windows::process::CommandExt::raw_arg(
        &mut shell,
        format!("/S /C \"{}\"", line.display()),
    );
    shell
}

#[cfg(not(windows))]
fn shell(line: &OsString) -> Command {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(line);
    shell
}

/// Lets the programs that this process starts from now on have a stack of `bytes`, as far as the
/// system allows. On Windows a program's stack is fixed when it is linked.
pub fn allow_stack(bytes: u64) -> std::io::Result<()> {
    // Each thread of a C program reserves as much, and a far larger reservation would be refused.
    let _bytes = bytes.min(4096 * MB);
    #[cfg(unix)]
    {
        let (soft, hard) = rlimit::Resource::STACK.get()?;
        rlimit::Resource::STACK.set(_bytes.clamp(soft, hard), hard)?;
    }
    Ok(())
}

/// The flag that gives a program for Windows a stack of `bytes`, for Microsoft's linker or for GCC.
pub(crate) fn stack_flag(is_msvc: bool, bytes: u64) -> String {
    // A 32-bit program has only 2 GB of addresses.
    let bytes = bytes.clamp(8 * MB, 1024 * MB);
    if is_msvc { format!("/STACK:{bytes}") } else { format!("-Wl,--stack,{bytes}") }
}

pub(crate) fn rustc_stack_flag(stack: u64) -> Option<String> {
    cfg!(windows).then(|| format!("-Clink-arg={}", stack_flag(cfg!(target_env = "msvc"), stack)))
}

/// Names a program so that it can be started in another folder. A bare name is left to `PATH`.
pub(crate) fn from_any_folder(program: &Path) -> PathBuf {
    match std::path::absolute(program) {
        Ok(absolute) if program.components().count() > 1 => absolute,
        _ => program.into(),
    }
}
