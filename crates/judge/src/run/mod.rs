//! Running a program while its time and memory are measured.
//!
//! That takes a process of its own, the supervisor, because the kernel counts the size of whoever
//! starts a program into that program's peak memory, and the tool may be holding a large answer.
//! The supervisor also outlives the tool for long enough to end the program, however the tool ends.

mod family; // a program and every process that it starts

use crate::interrupt::{hold_lifeline, uninterrupted};
use anyhow::{Context, Result, ensure};
use judge_core::program::Program;
use judge_core::run::{Job, Report, run_helper};
use judge_core::text::last_lines;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

static SPENT_MICROS: AtomicU64 = AtomicU64::new(0);

/// The tool's [`judge_core::run::Starter`].
pub fn measured(job: &Job) -> Result<Report> {
    // On Linux, the path names no file once cargo has rebuilt the tool.
    let tool =
        if cfg!(target_os = "linux") { "/proc/self/exe".into() } else { std::env::current_exe()? };
    let mut command = Command::new(tool);
    command.arg("supervise").arg(serde_json::to_string(job)?);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // Out of Ctrl-C's reach, the supervisor lives to end the program.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let output = uninterrupted(|| {
        let mut supervisor = command.spawn()?;
        hold_lifeline(supervisor.stdin.take());
        supervisor.wait_with_output()
    });
    let output = output.context("cannot start the supervisor")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    let report: Report = serde_json::from_slice(&output.stdout)?;
    // Starting a program costs the tool something too, and one that waits must not be free.
    let cost =
        report.usage.unwrap_or_default().cpu.max(report.time / 10) + Duration::from_millis(3);
    SPENT_MICROS.fetch_add(cost.as_micros() as u64, Ordering::Relaxed);
    Ok(report)
}

/// The CPU time of all runs so far. Unlike the clock, it goes no faster on a busy machine.
pub fn spent() -> Duration {
    Duration::from_micros(SPENT_MICROS.load(Ordering::Relaxed))
}

/// The supervisor's side of [`measured`]. It ends the program at once if its own stdin closes.
pub fn supervise(job: &str) -> Result<String> {
    let job: Job = serde_json::from_str(job)?;
    Ok(serde_json::to_string(&job.execute(&mut family::Family::new()?)?)?)
}

/// What a generator or reference prints. It is an error unless it ends well.
pub fn helper_output(program: &Program, input: &[u8]) -> Result<Vec<u8>> {
    let run = run_helper(measured, program, input)?;
    let Report { status, ending, .. } = run.report;
    ensure!(status == Some(0), "it ended with {ending}\n{}", last_lines(&run.stderr));
    Ok(run.stdout)
}
