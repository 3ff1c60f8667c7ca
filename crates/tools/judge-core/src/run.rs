//! What a program did when it ran, and what measures it meanwhile.

use crate::program::{Limits, MB};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::process::{Child, Command};
use std::time::Duration;

/// What a program and its children have used.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Usage {
    /// User and system time.
    pub cpu: Duration,
    /// The peak of the sum, in bytes.
    pub memory: u64,
}

/// How much a program may print to one stream before it is stopped.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub enum OutputLimit {
    /// For an answer of this many bytes.
    ForAnswer(u64),
    /// Where no answer gives a bound.
    Maximum,
    /// In a dialogue, between two turns of the interactor.
    OneTurn,
}

impl OutputLimit {
    pub(crate) fn bytes(self) -> u64 {
        match self {
            OutputLimit::ForAnswer(length) => 2 * length + 16 * MB,
            OutputLimit::Maximum => 256 * MB,
            OutputLimit::OneTurn => 16 * MB,
        }
    }
}

/// What a program did.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Run {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    /// By the clock.
    pub time: Duration,
    /// Zero unless it `is_measured`.
    pub usage: Usage,
    pub(crate) is_measured: bool,
    /// How far it read in an input that was given as a file. Its buffer counts too.
    pub bytes_read: u64,
    /// The limit on output that it went past, if any.
    pub(crate) exceeded: Option<OutputLimit>,
    /// It was stopped by the clock.
    pub(crate) timed_out: bool,
    /// Empty if its stdout went to a file or to another program.
    pub stdout: Vec<u8>,
    /// Its messages.
    pub stderr: Vec<u8>,
    /// The names of the files that it left in its working folder.
    pub files_left: Vec<String>,
}

/// Measures a running program, and ends the processes that it has started. By default it does neither.
pub trait Monitor {
    /// Starts the program.
    fn spawn(&mut self, command: &mut Command) -> Result<Child> {
        Ok(command.spawn()?)
    }

    /// Whether the program has to be stopped now.
    fn is_over_limits(&mut self, _limits: Limits) -> bool {
        false
    }

    /// The CPU time so far, which tells a program that waits from one that works. By default it is
    /// known only on Linux.
    fn cpu(&self, program: &Child) -> Option<Duration> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", program.id())).ok()?;
        let (_name, fields) = stat.rsplit_once(") ")?;
        let user_and_system = fields.split(' ').skip(11).take(2);
        let ticks: u64 = user_and_system.flat_map(str::parse::<u64>).sum();
        Some(Duration::from_millis(10 * ticks))
    }

    /// Ends the program's other processes.
    fn kill(&mut self) {}

    /// Is called once the program itself has ended. Returns what it used, if that was measured.
    fn end(&mut self, _program: &mut Child) -> Result<Option<Usage>> {
        Ok(None)
    }
}
