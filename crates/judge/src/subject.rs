//! The program that a command judges.

use anyhow::{Context, Result, ensure};
use judge_core::compiler::rejection;
use judge_core::text::{excerpt, shown};
use judge_core::{Limits, Problem, Program, Source, Trial, Verdict, is_source};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// What the user has asked to have judged.
#[derive(Clone)]
pub enum Entrant {
    /// The problem's own.
    Solution,
    File(PathBuf),
    Command(String),
}

/// An entrant that is built, with what a report needs to quote it and to build it again.
pub struct Subject {
    pub program: Program,
    file: Option<PathBuf>,
    problem: Option<Problem>,
    stack: u64,
}

impl Entrant {
    /// The subject, or else its CE. `is_checked` is for overflow checks and sanitizers.
    pub fn build(
        &self,
        problem: Option<&Problem>,
        limits: Limits,
        is_checked: bool,
    ) -> Result<Result<Subject, Trial>> {
        let subject = |program, file| {
            Ok(Ok(Subject { program, file, problem: problem.cloned(), stack: limits.memory }))
        };
        let source = match self {
            Entrant::Solution => Source::solution(problem.context("name a problem")?)?,
            Entrant::File(file) => Source::saved(file, problem),
            Entrant::Command(line) => return subject(command(line)?, None),
        };
        let is_by_cargo = problem.is_some_and(|it| it.target_from(source.file).is_some());
        let program = match (Source { is_checked, stack: limits.memory, ..source }).program() {
            Ok(program) => program,
            Err(error) => {
                let mut report = rejection(&error).map(with_short_paths).ok_or(error)?;
                let mut crates = problem.iter().flat_map(|it| &it.package.dependencies);
                let is_missed =
                    |name: &str| report.contains(&format!("crate `{}`", name.replace('-', "_")));
                if !is_by_cargo
                    && crates.any(|it| is_missed(it.rename.as_ref().unwrap_or(&it.name)))
                {
                    let why = "a file outside the crate gets none of its dependencies";
                    report = format!("{why}; put it in the crate's src/bin\n{report}");
                }
                return Ok(Err(Trial::compile_error(report)));
            }
        };
        program.notes.iter().for_each(|note| eprintln!("note: {}: {note}", shown(source.file)));
        if is_by_cargo {
            eprint!("{}", program.warnings);
        }
        subject(program, Some(source.file.into()))
    }

    /// The file that the user has named.
    pub fn file(&self) -> Option<&Path> {
        if let Entrant::File(file) = self { Some(file) } else { None }
    }

    /// The report of its CE, whichever command has met that.
    pub fn rejection(&self, problem: Option<&Problem>, trial: &Trial) -> String {
        let name = self.file().map(shown).or(problem.map(|it| it.name.clone())).unwrap_or_default();
        let report = excerpt(trial.reason.as_bytes(), 60, None);
        format!("{} {name}\n{report}", crate::terminal::coloured(Verdict::CE))
    }
}

fn command(line: &str) -> Result<Program> {
    let file = Path::new(line.trim().trim_matches(['"', '\'']));
    let is_source = is_source(file) && fs_err::read(file).is_ok_and(|it| !it.starts_with(b"#!"));
    ensure!(!is_source, "--run takes a command; for a source file, use --source {line}");
    Ok(Program::shell(line))
}

/// A compiler's report, without the current folder at the start of its paths.
fn with_short_paths(report: &str) -> String {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    here.map_or(report.into(), |here| report.replace(&*here.join("").to_string_lossy(), ""))
}

impl Subject {
    /// `None` for a command.
    pub fn source(&self) -> Option<Source<'_>> {
        let source = Source::saved(self.file.as_ref()?, self.problem.as_ref());
        Some(Source { stack: self.stack, ..source })
    }

    /// A CPU time that it hardly needs for a small input unless it is stuck. `least` is the least
    /// that it has taken so far. An interpreter may need much of the time just to start.
    pub fn cut_off(&self, least: Option<Duration>) -> Duration {
        let is_native = self.source().is_some_and(|source| source.has_checked_build());
        let start = least.unwrap_or(Duration::from_millis(if is_native { 0 } else { 150 }));
        Duration::from_millis(100) + 3 * start
    }
}
