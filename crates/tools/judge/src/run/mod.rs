//! Running a program while its time and memory are measured.
//!
//! That takes a process of its own, the supervisor, because the kernel counts the size of whoever
//! starts a program into that program's peak memory, and the tool may be holding a large answer.
//! The supervisor also outlives the tool for long enough to end the program, however the tool ends.

mod family; // a program and every process that it starts

use crate::interrupt::{is_interrupted, uninterrupted};
use anyhow::{Context, Result, anyhow};
use family::Family;
use judge_core::job::{Job, Streams};
use judge_core::run::{Monitor, Run};
use judge_core::stack::with_stack;
use judge_core::{Limits, Program};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use wait_timeout::ChildExt;

/// The file in a job's folder in which the supervisor leaves the run, or an error.
const REPORT: &str = "report";

/// The time between two looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(20);

static SPENT_MICROS: AtomicU64 = AtomicU64::new(0);

/// The tool's [`judge_core::job::Starter`].
pub(crate) fn measured(job: &Job, streams: Streams) -> Result<Run> {
    let report = uninterrupted(|| {
        let mut supervisor = start_supervisor(job, streams)?;
        while supervisor.wait_timeout(POLL)?.is_none() {
            if is_interrupted() {
                job.stop();
            }
        }
        anyhow::Ok(fs_err::read(job.folder.join(REPORT))?)
    });
    let report = report.context("the supervisor failed")?;
    let run: Result<Run, String> = serde_json::from_slice(&report)?;
    let run = run.map_err(|error| anyhow!(error))?;
    // Starting a program costs the tool something too, and one that waits must not be free.
    let cost = run.usage.cpu.max(run.time / 10) + Duration::from_millis(3);
    SPENT_MICROS.fetch_add(cost.as_micros() as u64, Ordering::Relaxed);
    Ok(run)
}

pub(crate) fn this_program() -> Result<PathBuf> {
    // On Linux, the usual path names no file once cargo has rebuilt the tool.
    if cfg!(target_os = "linux") {
        return Ok("/proc/self/exe".into());
    }
    Ok(std::env::current_exe()?)
}

fn start_supervisor(job: &Job, streams: Streams) -> Result<Child> {
    let mut command = Command::new(this_program()?);
    command.arg("supervise").arg(serde_json::to_string(job)?);
    command.stdin(streams.stdin).stdout(streams.stdout).stderr(streams.stderr);
    // Out of Ctrl-C's reach, the supervisor lives to end the program.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command.spawn()?)
}

/// The supervisor's side of `measured`. Its own streams are the program's.
pub fn supervise(job: &str) -> Result<()> {
    let job: Job = serde_json::from_str(job)?;
    let streams =
        Streams { stdin: Stdio::inherit(), stdout: Stdio::inherit(), stderr: Stdio::inherit() };
    let run = Family::new().and_then(|mut family| job.execute(&mut family, streams));
    let report = serde_json::to_vec(&run.map_err(|error| format!("{error:#}")))?;
    Ok(fs_err::write(job.folder.join(REPORT), report)?)
}

/// Runs a program on this process's own streams, until it ends or Ctrl-C comes.
pub(crate) fn at_terminal(program: &Program, limits: Limits) -> Result<ExitStatus> {
    let mut family = Family::new()?;
    uninterrupted(|| {
        // It stays in this process group, as only that may read the terminal.
        let mut child = with_stack(program.allowance(limits), || program.command(limits).spawn())??;
        while child.wait_timeout(POLL)?.is_none() && !is_interrupted() {}
        child.kill()?;
        let status = child.wait()?;
        family.end(&mut child)?;
        Ok(status)
    })
}

/// The CPU time of all runs so far. Unlike the clock, it goes no faster on a busy machine.
pub(crate) fn spent() -> Duration {
    Duration::from_micros(SPENT_MICROS.load(Ordering::Relaxed))
}
