//! Where a Rust program has panicked, and from which line of the solution it came there.

use super::place::Place;
use crate::inputs::Input;
use crate::subject::Subject;
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::Expected;
use judge_core::text::{indented, one_line};
use judge_core::{Judge, Source};
use std::path::{Path, PathBuf};

const MARK: &str = " panicked at ";

/// `assert_eq!` has a message of three lines.
const MESSAGE_LINES: usize = 3;

pub(crate) struct Panic {
    file: PathBuf,
    line: usize,
    message: Vec<String>,
    /// The line of the solution's file that its backtrace has nearest to it, if it has a backtrace.
    caller: Option<usize>,
    /// Where the line that reports it starts in stderr.
    pub start: usize,
}

/// What a run has to be given again.
pub(crate) struct Rerun<'a> {
    pub subject: &'a Subject,
    pub judge: &'a Judge,
    pub input: &'a Input,
    pub expected: &'a Expected,
}

impl Panic {
    /// The first that stderr reports, since any later one follows from it. `solution` is an absolute path.
    pub(crate) fn in_stderr(stderr: &[u8], solution: &Path) -> Option<Panic> {
        let mark = stderr.find(MARK)?;
        let start = stderr[..mark].rfind("thread '")?;
        let report = stderr[mark + MARK.len()..].to_str_lossy();
        let mut lines = report.lines();
        let (place, _) = Place::parse(lines.next()?)?;
        // Cargo gives a path from the workspace's root.
        let mut candidates = solution.ancestors().map(|root| root.join(place.file));
        let file = candidates.find(|file| file.is_file()).unwrap_or(place.file.into());

        let mut message = Vec::new();
        for line in lines.take(MESSAGE_LINES) {
            if line.is_empty() || line.starts_with("note: run with") || line == "stack backtrace:" {
                break;
            }
            message.push(line.to_string());
        }
        Some(Panic { file, line: place.line, message, caller: None, start })
    }

    /// Its place and message and, if that place is not in the solution's file, the line there that
    /// led to it. Finding that takes one more build and run.
    pub(crate) fn described(&self, rerun: &Rerun, solution: &Path) -> Result<String> {
        let description = self.with_its_place();
        if self.file == solution {
            return Ok(description);
        }
        let Some(traced) = traced_panic(rerun, solution)? else { return Ok(description) };
        if (&traced.file, traced.line) == (&self.file, self.line) {
            return Ok(description + &traced.called_from(solution));
        }
        Ok(format!(
            "{description}\nA build with checks (--debug) stops here instead:\n{}{}",
            traced.with_its_place(),
            traced.called_from(solution)
        ))
    }

    fn with_its_place(&self) -> String {
        let place = Place { file: &self.file, line: self.line };
        let first_line = self.message.first().map_or("", String::as_str);
        let mut text = place.with_remark(first_line);
        for line in self.message.iter().skip(1) {
            text += &format!("\n{}", indented(&one_line(line.trim_start())));
        }
        text
    }

    /// It starts with a newline, unless it is empty.
    fn called_from(&self, solution: &Path) -> String {
        match self.caller {
            Some(line) if self.file != solution => {
                let place = Place { file: solution, line };
                format!("\n{}", place.with_remark("the solution calls it from here"))
            }
            _ => String::new(),
        }
    }
}

fn traced_panic(rerun: &Rerun, solution: &Path) -> Result<Option<Panic>> {
    let Some(source) = rerun.subject.source() else { return Ok(None) };
    // The optimiser merges two calls that panic alike, and the backtrace then has the line of neither.
    let rustc_flags = &["-Copt-level=0".to_string()];
    let mut program = Source { is_debug: true, rustc_flags, ..source }.program()?;
    program.rust_backtrace = Some("full".into());
    let trial = rerun.judge.run(&program, rerun.input.bytes(), rerun.expected)?;
    let Some(mut panic) = Panic::in_stderr(&trial.run.stderr, solution) else { return Ok(None) };
    // Cargo keeps its builds when a workspace is moved, so only the path from its root still holds.
    let mut path = solution;
    if let Some(problem) = source.problem {
        path = solution.strip_prefix(&problem.folders.root).unwrap_or(solution);
    }
    panic.caller = caller(&trial.run.stderr[panic.start..].to_str_lossy(), path);
    Ok(Some(panic))
}

/// A backtrace has the innermost call first, and gives each place as `at FILE:LINE:COLUMN`.
fn caller(backtrace: &str, solution: &Path) -> Option<usize> {
    for frame in backtrace.lines() {
        if let Some(frame) = frame.trim_start().strip_prefix("at ")
            && let Some((place, _)) = Place::parse(frame)
            && place.file.ends_with(solution)
        {
            return Some(place.line);
        }
    }
    None
}
