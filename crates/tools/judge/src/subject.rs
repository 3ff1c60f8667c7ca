//! The program that a command judges: what the user has named, and its build.

use crate::telling_error::telling_error;
use crate::terminal::coloured;
use anyhow::{Context, Result, bail};
use judge_core::compiler::rejection;
use judge_core::text::{excerpt, shown};
use judge_core::{Limits, Problem, Program, Source, Trial, Verdict, is_source, tell};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The start of a longer report of a compiler may have left the screen.
const LINES_IN_SIGHT: usize = 12;

/// What the user has asked to have judged.
#[derive(Clone)]
pub(crate) enum Candidate {
    /// The problem's own.
    Solution,
    File(PathBuf),
    Command(String),
}

/// What came of building a candidate.
pub(crate) enum Build {
    Ready(Box<Subject>),
    /// With its CE.
    Rejected(Box<Trial>),
}

/// A candidate that is built, with what a report needs to quote it and to build it again.
pub(crate) struct Subject {
    pub program: Program,
    /// Its source, unless it is a command.
    pub file: Option<PathBuf>,
    pub problem: Option<Problem>,
    stack: u64,
}

impl Candidate {
    /// `is_debug` is for overflow checks and sanitizers.
    pub(crate) fn build(
        &self,
        problem: Option<&Problem>,
        limits: Limits,
        is_debug: bool,
    ) -> Result<Build> {
        let stack = limits.memory;
        let ready = |program, file| {
            Build::Ready(Box::new(Subject { program, file, problem: problem.cloned(), stack }))
        };
        let source = match self {
            Candidate::Solution => Source::solution(problem.context("name a problem")?)?,
            Candidate::File(file) => Source::saved(file, problem),
            Candidate::Command(line) => return Ok(ready(command(line)?, None)),
        };
        let source = Source { is_debug, stack, ..source };
        let program = match source.program() {
            Ok(program) => program,
            Err(error) => {
                let Some(report) = rejection(&error) else { return Err(error) };
                return Ok(Build::Rejected(Box::new(compile_error(&source, report))));
            }
        };
        for note in &program.notes {
            tell!("note: {}: {note}", shown(source.file));
        }
        if is_in_the_crate(&source) {
            for line in program.warnings.lines() {
                tell!("{line}");
            }
        }
        Ok(ready(program, Some(source.file.into())))
    }

    /// The file that the user has named.
    pub(crate) fn file(&self) -> Option<&Path> {
        match self {
            Candidate::File(file) => Some(file),
            Candidate::Solution | Candidate::Command(_) => None,
        }
    }

    /// Its source file, unless it is a command.
    pub(crate) fn source_file<'a>(&'a self, problem: Option<&'a Problem>) -> Option<&'a Path> {
        match self {
            Candidate::Solution => Some(problem?.solution().ok()?.src_path.as_ref()),
            Candidate::File(_) | Candidate::Command(_) => self.file(),
        }
    }

    /// The report of its CE, whichever command has met that.
    pub(crate) fn rejection(&self, problem: Option<&Problem>, trial: &Trial) -> String {
        let name = match (self.file(), problem) {
            (Some(file), _) => shown(file),
            (None, Some(problem)) => problem.name.clone(),
            (None, None) => String::new(),
        };
        let mut report = excerpt(trial.reason.as_bytes(), 60, None);
        if report.lines().count() > LINES_IN_SIGHT {
            let file = self.source_file(problem).map(shown).unwrap_or_default();
            let error = telling_error(&trial.reason, &file);
            report += &format!("\nThe first error:\n{}", excerpt(error.as_bytes(), 1, None));
        }
        format!("{} {name}\n{report}", coloured(Verdict::CE))
    }
}

fn command(line: &str) -> Result<Program> {
    let file = Path::new(line.trim().trim_matches(['"', '\'']));
    if is_source(file) && fs_err::read(file).is_ok_and(|text| !text.starts_with(b"#!")) {
        bail!("--run takes a command; for a source file, use --source {line}");
    }
    Ok(Program::shell(line))
}

fn is_in_the_crate(source: &Source) -> bool {
    source.problem.is_some_and(|problem| problem.target_from(source.file).is_some())
}

fn compile_error(source: &Source, report: &str) -> Trial {
    let mut report = with_short_paths(report);
    if let Some(problem) = source.problem
        && !is_in_the_crate(source)
        && names_a_dependency(&report, problem)
    {
        let why = "a file outside the crate gets none of its dependencies";
        report = format!("{why}; put it in the crate's src/bin\n{report}");
    }
    Trial::compile_error(report)
}

fn names_a_dependency(report: &str, problem: &Problem) -> bool {
    problem.package.dependencies.iter().any(|dependency| {
        let name = dependency.rename.as_ref().unwrap_or(&dependency.name);
        report.contains(&format!("crate `{}`", name.replace('-', "_")))
    })
}

/// A compiler's report, without the current folder at the start of its paths.
fn with_short_paths(report: &str) -> String {
    match std::env::current_dir() {
        Ok(here) if here.parent().is_some() => {
            report.replace(&*here.join("").to_string_lossy(), "")
        }
        _ => report.into(),
    }
}

impl Subject {
    /// A program whose source is not to be quoted, or built again.
    pub(crate) fn without_source(program: Program) -> Subject {
        Subject { program, file: None, problem: None, stack: 0 }
    }

    /// `None` for a command.
    pub(crate) fn source(&self) -> Option<Source<'_>> {
        let source = Source::saved(self.file.as_ref()?, self.problem.as_ref());
        Some(Source { stack: self.stack, ..source })
    }

    /// Whether it was compiled from C, C++ or Rust.
    pub(crate) fn is_native(&self) -> bool {
        self.source().is_some_and(|source| source.has_debug_build())
    }

    /// A CPU time that it hardly needs for a small input unless it is stuck. `fastest` is the least
    /// that it has taken so far. An interpreter may need much of the time just to start.
    pub(crate) fn cut_off(&self, fastest: Option<Duration>) -> Duration {
        let start_up = match fastest {
            Some(time) => time,
            None if self.is_native() => Duration::ZERO,
            None => Duration::from_millis(150),
        };
        Duration::from_millis(100) + 3 * start_up
    }
}
