//! A process that starts one program, watches it, and reports.
//!
//! It is a process of its own because the kernel counts the size of whoever starts a program into
//! that program's peak memory, and the tool may be holding a large answer. It also outlives the
//! tool for long enough to end the program, however the tool ends.

use super::Bounds;
use super::family::{Family, Usage};
use anyhow::{Context, Result};
use fs_err::File;
use judge_core::program::{MB, Program, allow_stack};
use serde::{Deserialize, Serialize};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};
use wait4::{ResUse, Wait4};

/// The time between two samples. It grows as a run goes on, since each costs a few milliseconds.
const WATCH_EVERY: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(40)];

/// How far past its memory limit a program may go before it is stopped to protect the machine.
const MEMORY_HEADROOM: u64 = 256 * MB;

/// How long the pipes may stay open once the program has ended. Only a process that got away, as
/// it can on macOS, keeps them so.
const DRAIN_FOR: Duration = Duration::from_secs(5);

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub program: Program,
    pub bounds: Bounds,
    pub stdin: PathBuf,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    /// By the clock.
    pub time: Duration,
    pub usage: Usage,
    pub flooded: bool,
    /// It was stopped by the clock.
    pub timed_out: bool,
}

enum Event {
    Ended(io::Result<ResUse>, Duration),
    /// A pipe has closed, or passed the bound, after this many bytes.
    Copied(io::Result<u64>),
    ToolHasGone,
}

/// Runs the job, and ends it at once if this process's stdin closes.
pub fn supervise(job: &Job) -> Result<Report> {
    let (bounds, limits) = (job.bounds, job.program.allowance(job.bounds.limits));
    let clock = limits.clock().min(bounds.cut_off.unwrap_or(Duration::MAX));
    let mut command = job.program.command(bounds.limits);
    command
        .stdin(File::open(&job.stdin)?.into_file())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    if bounds.writes_to_file {
        command.stdout(File::create(&job.stdout)?.into_file());
    }
    allow_stack(limits.memory)?;
    let mut family = Family::found(&mut command)?;

    let start = Instant::now();
    let mut child =
        command.spawn().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    family.adopt(&child);
    let (sender, events) = mpsc::channel();
    let mut open_pipes = copy(child.stdout.take(), &job.stdout, bounds.output, &sender)?
        + copy(child.stderr.take(), &job.stderr, bounds.output, &sender)?;
    report_from_thread(&sender, move || Event::Ended(child.wait4(), start.elapsed()));
    report_from_thread(&sender, || {
        let _ = io::stdin().read(&mut [0]);
        Event::ToolHasGone
    });

    let (mut flooded, mut timed_out, mut abandoned) = (false, false, false);
    let (ended, time) = loop {
        match events.recv_timeout((start.elapsed() / 20).clamp(WATCH_EVERY[0], WATCH_EVERY[1])) {
            Ok(Event::Ended(ended, time)) => break (ended?, time),
            Ok(Event::Copied(bytes)) => {
                open_pipes -= 1;
                // A failed copy must not leave the program running.
                flooded |= bytes.inspect_err(|_| family.kill())? > bounds.output;
                continue;
            }
            Ok(Event::ToolHasGone) => abandoned = true,
            Err(_) => {}
        }
        let usage = family.measure();
        timed_out |= start.elapsed() > clock;
        let too_large = usage.memory > limits.memory.saturating_add(MEMORY_HEADROOM);
        if abandoned || flooded || timed_out || too_large || usage.cpu > limits.time {
            family.kill();
        }
    };
    let usage = family.end(&ended.rusage)?;
    while open_pipes > 0
        && let Ok(event) = events.recv_timeout(DRAIN_FOR)
    {
        if let Event::Copied(bytes) = event {
            open_pipes -= 1;
            flooded |= bytes? > bounds.output;
        }
    }
    let (status, ending) = (ended.status.code(), describe(ended.status));
    Ok(Report { status, ending, time, usage, flooded, timed_out })
}

fn report_from_thread(sender: &Sender<Event>, work: impl FnOnce() -> Event + Send + 'static) {
    let sender = sender.clone();
    thread::spawn(move || sender.send(work()));
}

/// Copies a pipe to a file, up to one byte past `bound`. Returns how many copies it began.
fn copy(
    pipe: Option<impl Read + Send + 'static>,
    path: &Path,
    bound: u64,
    sender: &Sender<Event>,
) -> Result<usize> {
    let Some(pipe) = pipe else { return Ok(0) };
    let mut file = File::create(path)?;
    report_from_thread(sender, move || {
        let mut bounded = io::BufReader::with_capacity(1 << 16, pipe.take(bound + 1));
        Event::Copied(io::copy(&mut bounded, &mut file))
    });
    Ok(1)
}

fn describe(status: ExitStatus) -> String {
    // A shell turns its command's fatal signal into a status of 128 more.
    #[cfg(unix)]
    if let Some(Ok(signal)) =
        status.code().map(|code| nix::sys::signal::Signal::try_from(code - 128))
    {
        return format!("{status} (a shell's code for {signal})");
    }
    status.to_string()
}
