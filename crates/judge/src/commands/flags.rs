//! The flags that `test` and `stress` share: what to judge, and by which rule and limits.

use super::limit_flags::LimitFlags;
use crate::run::measured;
use crate::subject::Subject;
use crate::terminal::shown;
use anyhow::{Result, bail, ensure};
use judge_core::cargo;
use judge_core::program::{Limits, Program};
use judge_core::settings::{Compare, Settings};
use judge_core::source::{self, Source};
use judge_core::verdict::Judge;
use judge_core::workspace::{Problem, Statement};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct ProgramFlags {
    /// Judge this shell command instead of the problem's crate
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["source", "debug"])]
    pub run: Option<String>,
    /// Build with overflow checks, and with sanitizers for C and C++
    #[arg(long)]
    debug: bool,
}

impl ProgramFlags {
    /// The user's source file or command if there is one, or else the problem's own solution.
    pub fn build<'a>(
        &self,
        file: Option<&'a Path>,
        problem: Option<&'a Problem>,
        limits: Limits,
    ) -> Result<Subject<'a>> {
        let file = match (file, &self.run, problem) {
            (Some(file), ..) => file,
            (_, Some(line), _) => return Ok(Subject { program: command(line)?, source: None }),
            (.., Some(problem)) => cargo::solution(problem)?.src_path.as_std_path(),
            (None, None, None) => bail!("name a problem, --run or --source"),
        };
        let source =
            Source { is_checked: self.debug, stack: limits.memory, ..Source::saved(file, problem) };
        let program = source.program()?;
        program.notes().iter().for_each(|note| eprintln!("note: {}: {note}", shown(file)));
        Ok(Subject { program, source: Some(source) })
    }
}

fn command(line: &str) -> Result<Program> {
    let file = Path::new(line.trim().trim_matches(['"', '\'']));
    let is_source =
        source::is_source(file) && fs_err::read(file).is_ok_and(|text| !text.starts_with(b"#!"));
    ensure!(!is_source, "--run takes a command; for a source file, use --source {line}");
    Ok(Program::shell(line))
}

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// How to compare an output with the answer [default: the problem's rule, or exact]
    #[arg(long, value_name = "HOW")]
    compare: Option<Compare>,
    /// Compare tokens, and let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPSILON", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Take A to Z for a to z, so that YES equals yes
    #[arg(long)]
    ignore_case: bool,
    /// Ask this source file or program, as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl JudgeFlags {
    /// A flag for the rule replaces the problem's whole rule, except `--ignore-case`, which adds to it.
    pub fn judge(&self, problem: Option<&Problem>) -> Result<Judge> {
        let mut settings = problem.map(Problem::settings).transpose()?.unwrap_or_default();
        if self.compare.is_some() || self.tolerance.is_some() || self.checker.is_some() {
            settings = Settings::default();
            settings.compare = self.compare.unwrap_or_default();
            (settings.tolerance, settings.checker) = (self.tolerance, self.checker.clone());
        }
        settings.ignore_case |= self.ignore_case;
        let settings = settings.validated(Path::new(""))?;
        let default = Statement::default();
        let limits = self.limits.over(problem.map_or(&default, |problem| &problem.statement));
        Judge::new(&settings, problem, limits, measured)
    }
}
