//! Running a program under limits, and judging what it did.

mod limits;
pub mod supervisor;
mod verdict;

pub use limits::{LimitFlags, Limits, MB, megabytes};
pub use verdict::{Judgement, Verdict, judge};

use crate::cases::Case;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;
use supervisor::{Job, Report};

#[derive(Clone, Deserialize, Serialize)]
pub enum Program {
    Binary(PathBuf),
    /// A user's command line, for the system's shell.
    Shell(String),
}

pub struct Run {
    pub report: Report,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Program {
    /// Runs on `input`, allowing ample room for an answer of `answer_bytes`.
    fn run(&self, input: File, limits: Limits, answer_bytes: usize) -> Result<Run> {
        let folder = tempfile::tempdir()?;
        let job = Job {
            program: self.clone(),
            limits,
            output_limit: (answer_bytes as u64).saturating_mul(2).saturating_add(16 * MB),
            stdout: folder.path().join("stdout"),
            stderr: folder.path().join("stderr"),
        };
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("supervise").arg(serde_json::to_string(&job)?).stdin(input);
        // Out of Ctrl-C's reach, the supervisor lives to end the program at its limit.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let output = command.output().context("cannot start the supervisor")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));

        let report: Report = serde_json::from_slice(&output.stdout)?;
        let read = |path| if report.flooded { Ok(Vec::new()) } else { fs_err::read(path) };
        let (stdout, stderr) = (read(&job.stdout)?, read(&job.stderr)?);
        // The shell's own way of saying that there was nothing to run.
        let never_ran = matches!(report.status, Some(126 | 127)) && stderr.starts_with(b"sh: ");
        ensure!(!never_ran, "cannot run the command: {}", String::from_utf8_lossy(&stderr).trim());
        Ok(Run { report, stdout, stderr })
    }

    pub fn run_on_text(&self, input: &str, limits: Limits, answer_bytes: usize) -> Result<Run> {
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        self.run(file, limits, answer_bytes)
    }

    fn command(&self) -> Command {
        match self {
            Program::Binary(path) => Command::new(path),
            Program::Shell(line) => {
                let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
                #[cfg(windows)]
                std::os::windows::process::CommandExt::raw_arg(
                    &mut shell,
                    format!("/S /C \"{line}\""),
                );
                #[cfg(not(windows))]
                shell.args(["-c", line]);
                shell
            }
        }
    }
}

pub fn judge_case(program: &Program, case: &Case, limits: Limits) -> Result<Judgement> {
    let expected = case.expected()?;
    let run =
        program.run(fs_err::File::open(&case.input)?.into(), limits, expected.stdout.len())?;
    Ok(judge(&run, &expected, limits))
}
