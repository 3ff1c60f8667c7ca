//! The flags that `test` and `stress` share: what to judge, and by which rule and limits.

use super::limit_flags::LimitFlags;
use crate::run::Judge;
use anyhow::{Result, ensure};
use judge_core::program::Program;
use judge_core::rule::Rule;
use judge_core::settings::{Compare, Settings};
use judge_core::source;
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
    pub fn build(&self, file: Option<&Path>, problem: Option<&Problem>) -> Result<Program> {
        match (file, &self.run, problem) {
            (Some(file), ..) => source::build(file, problem, self.debug),
            (_, Some(line), _) => {
                let file = Path::new(line.trim().trim_matches(['"', '\'']));
                let is_source = source::is_source(file)
                    && fs_err::read(file).is_ok_and(|text| !text.starts_with(b"#!"));
                ensure!(
                    !is_source,
                    "--run takes a command; for a source file, use --source {line}"
                );
                Ok(Program::shell(line))
            }
            (.., Some(problem)) => source::solution(problem, self.debug),
            (None, None, None) => anyhow::bail!("name a problem, --run or --source"),
        }
    }
}

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// How to compare an output with the answer [default: the problem's rule, or exact]
    #[arg(long, value_name = "HOW")]
    compare: Option<Compare>,
    /// Compare tokens, and let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPSILON", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Ask this source file or program, as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
}

impl JudgeFlags {
    /// A flag for the rule replaces the problem's whole rule.
    pub fn judge(&self, problem: Option<&Problem>) -> Result<Judge> {
        let mut settings = problem.map(Problem::settings).transpose()?.unwrap_or_default();
        if self.compare.is_some() || self.tolerance.is_some() || self.checker.is_some() {
            settings = Settings::default();
            settings.compare = self.compare.unwrap_or_default();
            (settings.tolerance, settings.checker) = (self.tolerance, self.checker.clone());
            settings = settings.validated(Path::new(""))?;
        }
        let default = Statement::default();
        let limits = self.limits.over(problem.map_or(&default, |problem| &problem.statement));
        Ok(Judge { rule: Rule::new(&settings, problem)?, limits })
    }
}
