//! The one way to run a program under limits, and to judge what it did.

mod family;
pub mod supervisor;
mod verdict;

pub use verdict::{Judge, Judgement, Trial, Verdict};

use crate::interrupt::{hold_lifeline, uninterrupted};
use anyhow::{Context, Result, bail, ensure};
use judge_core::program::{Limits, MB, Program, Runtime};
use judge_core::text::last_lines;
use std::process::{Command, Stdio};
use std::time::Duration;
use supervisor::{Job, Report};

/// The most that a checker, generator or reference may print.
const HELPER_OUTPUT: u64 = 256 * MB;

/// What a program may use.
#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
pub struct Bounds {
    /// The problem's limits, before any allowance for the kind of program.
    pub limits: Limits,
    /// Ends the run sooner than the limits would.
    pub cut_off: Option<Duration>,
    /// Bytes on stdout or on stderr.
    pub output: u64,
    /// Whether stdout is a file, with no bound. That is for timing only: a program that opens
    /// /dev/stdout would empty the file.
    pub writes_to_file: bool,
}

impl Bounds {
    pub fn new(limits: Limits, output: u64) -> Bounds {
        Bounds { limits, cut_off: None, output, writes_to_file: false }
    }
}

pub struct Run {
    pub report: Report,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

pub fn run(program: &Program, input: &[u8], bounds: Bounds) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let [stdin, stdout, stderr] =
        ["stdin", "stdout", "stderr"].map(|name| folder.path().join(name));
    fs_err::write(&stdin, input)?;
    let job = Job { program: program.clone(), bounds, stdin, stdout, stderr };
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("supervise").arg(serde_json::to_string(&job)?);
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
    let (stdout, stderr) = (fs_err::read(&job.stdout)?, fs_err::read(&job.stderr)?);
    // The shell's own way of saying that there was nothing to run.
    let never_ran = matches!(report.status, Some(126 | 127)) && stderr.starts_with(b"sh: ");
    if never_ran && program.runtime == Runtime::Shell {
        let reason = String::from_utf8_lossy(&stderr);
        bail!("cannot run the command: {}\nFor a source file, use --source FILE.", reason.trim());
    }
    Ok(Run { report, stdout, stderr })
}

/// Runs a checker, generator or reference.
fn run_helper(program: &Program, input: &[u8]) -> Result<(Result<i32, String>, Run)> {
    let limits = Limits::HELPER;
    let bounds = Bounds { cut_off: Some(limits.time * 2), ..Bounds::new(limits, HELPER_OUTPUT) };
    let run = run(program, input, bounds)?;
    let status = match verdict::over_a_limit(&run, program, bounds) {
        Some((verdict, detail)) => Err(format!("it was stopped with {verdict:?}: {detail}")),
        None => run.report.status.ok_or(format!("it ended with {}", run.report.ending)),
    };
    Ok((status, run))
}

/// What a generator or reference prints. It is an error unless it ends well.
pub fn helper_output(program: &Program, input: &[u8]) -> Result<Vec<u8>> {
    match run_helper(program, input)? {
        (Ok(0), run) => Ok(run.stdout),
        (Ok(_), run) => bail!("it ended with {}\n{}", run.report.ending, last_lines(&run.stderr)),
        (Err(reason), run) => bail!("{reason}\n{}", last_lines(&run.stderr)),
    }
}
