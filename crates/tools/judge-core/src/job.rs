//! The one way to start a program: its folder, environment, stack and limit on output.

use crate::capture::Capture;
use crate::files::locked;
use crate::program::{Limits, Program, Runtime};
use crate::run::{Monitor, OutputLimit, Run};
use crate::stack::with_stack;
use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// The time between two looks at a program grows as a run goes on, since each costs milliseconds.
const SHORTEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(40);

// What a job's folder holds.
const WORKING_FOLDER: &str = "work";
const CPU_FILE: &str = "cpu";
/// The program runs only while this file is locked, so it ends however the job's owner does.
const LOCK_FILE: &str = "lock";

/// The standard streams of a program.
#[allow(missing_docs)]
pub struct Streams {
    pub stdin: Stdio,
    pub stdout: Stdio,
    pub stderr: Stdio,
}

/// A function that has [`Job::execute`] called, in some process and with some [`Monitor`].
pub type Starter = fn(&Job, Streams) -> Result<Run>;

/// The [`Starter`] of `cargo test`, which measures neither time nor memory.
pub fn unmeasured(job: &Job, streams: Streams) -> Result<Run> {
    struct NoMonitor;
    impl Monitor for NoMonitor {}
    job.execute(&mut NoMonitor, streams)
}

/// A run that is ready to start, in this process or in another.
#[derive(Deserialize, Serialize)]
pub struct Job {
    pub(crate) program: Program,
    /// The problem's, before any allowance for the kind of program.
    pub(crate) limits: Limits,
    /// When it is stopped by the clock.
    pub(crate) clock: Duration,
    /// Whether [`Job::cpu_so_far`] is kept up to date.
    pub(crate) reports_cpu: bool,
    /// Holds the program's working folder, and the files that processes share about the run.
    pub folder: PathBuf,
    /// `None` in a copy that another process has been sent.
    #[serde(skip)]
    owner: Option<Owner>,
}

struct Owner {
    lock: Arc<File>,
    _folder: TempDir,
}

impl Job {
    /// A run of `program` under a problem's limits.
    pub fn new(program: &Program, limits: Limits) -> Result<Job> {
        let folder = tempfile::tempdir()?;
        fs_err::create_dir(folder.path().join(WORKING_FOLDER))?;
        let lock = Arc::new(locked(&folder.path().join(LOCK_FILE))?);
        Ok(Job {
            program: program.clone(),
            limits,
            clock: program.allowance(limits).clock(),
            reports_cpu: false,
            folder: folder.path().to_owned(),
            owner: Some(Owner { lock, _folder: folder }),
        })
    }

    pub(crate) fn cpu_so_far(&self) -> Option<Duration> {
        let millis = std::fs::read(self.folder.join(CPU_FILE)).ok()?.try_into().ok()?;
        Some(Duration::from_millis(u64::from_le_bytes(millis)))
    }

    /// Has the program stopped, and returns at once.
    pub fn stop(&self) {
        self.stopper()();
    }

    /// A function that does so from another thread.
    pub(crate) fn stopper(&self) -> impl Fn() + Send + use<> {
        let lock = self.owner.as_ref().map(|owner| Arc::downgrade(&owner.lock)).unwrap_or_default();
        move || {
            if let Some(lock) = lock.upgrade() {
                // It fails on Windows if the lock has been released before.
                let _ = lock.unlock();
            }
        }
    }

    /// A file that holds `input`, to be the program's stdin.
    pub fn stdin(&self, input: &[u8]) -> Result<File> {
        let path = self.folder.join("stdin");
        fs_err::write(&path, input)?;
        Ok(File::open(path)?)
    }

    /// Runs it on `input`, and keeps what it prints.
    pub(crate) fn run(&self, start: Starter, input: &[u8], limit: OutputLimit) -> Result<Run> {
        let mut stdin = self.stdin(input)?;
        let (capture, stdout) = Capture::start(limit, self.stopper())?;
        let mut run = self.run_on(start, stdin.try_clone()?.into(), stdout.into(), limit)?;
        run.stdout = capture.finish();
        run.bytes_read = stdin.stream_position()?;
        if run.stdout.len() as u64 > limit.bytes() {
            run.exceeded = Some(limit);
        }
        Ok(run)
    }

    /// Runs it on this stdin and stdout, and keeps its stderr. An error is a fault of the set-up.
    pub fn run_on(
        &self,
        start: Starter,
        stdin: Stdio,
        stdout: Stdio,
        limit: OutputLimit,
    ) -> Result<Run> {
        let (capture, stderr) = Capture::start(limit, self.stopper())?;
        let mut run = start(self, Streams { stdin, stdout, stderr: stderr.into() })?;
        run.stderr = capture.finish();
        if run.stderr.len() as u64 > limit.bytes() {
            run.exceeded = Some(limit);
        }
        if self.program.was_not_found(run.status, &run.stderr) {
            let reason = run.stderr.trim_ascii().as_bstr();
            bail!("cannot run the command: {reason}\nFor a source file, use --source FILE.");
        }
        run.files_left = self.files_left();
        Ok(run)
    }

    fn files_left(&self) -> Vec<String> {
        // The program may have removed its folder.
        let Ok(entries) = std::fs::read_dir(self.folder.join(WORKING_FOLDER)) else {
            return Vec::new();
        };
        let mut names: Vec<String> =
            entries.flatten().map(|entry| entry.file_name().display().to_string()).collect();
        names.sort();
        names
    }

    /// Starts the program, and waits until it ends or has to be stopped.
    pub fn execute(&self, monitor: &mut impl Monitor, streams: Streams) -> Result<Run> {
        let limits = self.program.allowance(self.limits);
        let lock = File::open(self.folder.join(LOCK_FILE))?;
        let (mut child, started) = self.spawn(monitor, streams)?;
        let mut timed_out = false;
        let status = loop {
            let pause = (started.elapsed() / 20).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            if let Some(status) = child.wait_timeout(pause)? {
                break status;
            }
            if self.reports_cpu
                && let Some(cpu) = monitor.cpu(&child)
            {
                // Nobody needs it once the folder has gone.
                let millis = cpu.as_millis() as u64;
                let _ = std::fs::write(self.folder.join(CPU_FILE), millis.to_le_bytes());
            }
            timed_out = started.elapsed() > self.clock;
            if monitor.is_over_limits(limits) || timed_out || lock.try_lock().is_ok() {
                monitor.kill();
                // It fails if the program has just ended.
                let _ = child.kill();
                break child.wait()?;
            }
        };
        let time = started.elapsed();
        let usage = monitor.end(&mut child)?;
        Ok(Run {
            status: status.code(),
            ending: describe(status),
            time,
            usage: usage.unwrap_or_default(),
            is_measured: usage.is_some(),
            timed_out,
            ..Run::default()
        })
    }

    /// Returns the time of the start too. Our own copies of the streams are closed on return, so
    /// that a reader sees the end of the program's stdout as soon as the program closes it.
    fn spawn(&self, monitor: &mut impl Monitor, streams: Streams) -> Result<(Child, Instant)> {
        let mut command = self.program.command(self.limits);
        command.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
        // A command's paths start from the user's folder. Nothing else may reach the files there.
        if self.program.runtime != Runtime::Shell {
            command.current_dir(self.folder.join(WORKING_FOLDER));
        }
        let limits = self.program.allowance(self.limits);
        let (started, child) =
            with_stack(limits, || (Instant::now(), monitor.spawn(&mut command)))?;
        let child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        Ok((child, started))
    }
}

fn describe(status: ExitStatus) -> String {
    // A shell turns its command's fatal signal into a status of 128 more.
    #[cfg(unix)]
    if let Some(signal @ 1..32) = status.code().map(|code| code - 128) {
        let ended: ExitStatus = std::os::unix::process::ExitStatusExt::from_raw(signal);
        return format!("{status} (a shell's code for {ended})");
    }
    // Windows says "exit code".
    status.to_string().replace("exit code", "exit status")
}
