//! Something that can be run, and the limits that it runs under.

use crate::{compile::Compiled, workspace::Statement};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

/// A megabyte as judges count it.
pub const MB: u64 = 1 << 20;

pub fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MB as f64
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    pub memory: u64,
}

impl Limits {
    /// For a checker, generator or reference. They only stop a runaway.
    pub const HELPER: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MB };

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

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum Runtime {
    Plain,
    /// A command line for the system's shell.
    Shell,
    /// Built with checks, which cost time and memory.
    Debug,
    Java,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Program {
    name: OsString,
    args: Vec<OsString>,
    pub runtime: Runtime,
    /// Keeps the program's temporary folder in place.
    #[serde(skip)]
    _folder: Option<Arc<Compiled>>,
}

impl Program {
    pub fn new(name: impl Into<OsString>) -> Program {
        Program { name: name.into(), args: Vec::new(), runtime: Runtime::Plain, _folder: None }
    }

    pub fn shell(line: &str) -> Program {
        Program::new(line).on(Runtime::Shell)
    }

    pub fn on(self, runtime: Runtime) -> Program {
        Program { runtime, ..self }
    }

    pub fn with_args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Program {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub(crate) fn keeping(self, compiled: Compiled) -> Program {
        Program { _folder: Some(Arc::new(compiled)), ..self }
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
            _ => Command::new(&self.name),
        };
        if self.runtime == Runtime::Java {
            // Left alone, the JVM sizes its heap by the machine and lets garbage pile up.
            let limit = (limits.memory / MB).max(8);
            command.args([format!("-Xmx{}m", 2 * limit), format!("-Xss{}m", limit.min(1024))]);
            command.args(["-XX:+UseSerialGC", "-XX:-UsePerfData"]);
        }
        // A backtrace would push the panic's message out of a report, and no judge minds a leak.
        command.env("RUST_BACKTRACE", "0").env("LSAN_OPTIONS", "detect_leaks=0").args(&self.args);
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
