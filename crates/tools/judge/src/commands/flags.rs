//! The flags that several commands share: what to judge, and by which rule and limits.

use super::units::{parse_memory, parse_time};
use crate::{run::measured, subject::Candidate};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use judge_core::{Compare, Comparison, Judge, Problem, Settings};
use serde::de::DeserializeOwned;
use std::{path::PathBuf, time::Duration};

/// Reads a flag's value as the same word is read in a manifest.
pub(super) fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: &[&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}

#[derive(clap::Args, Clone, Default)]
pub struct ProgramFlags {
    /// Judge this shell command instead of the problem's crate
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["source", "debug"])]
    pub run: Option<String>,
    /// Build with overflow checks, and with sanitizers for C and C++
    #[arg(long)]
    pub debug: bool,
}

impl ProgramFlags {
    /// What is judged if `--source` names no file.
    pub(super) fn candidate(&self) -> Candidate {
        match &self.run {
            Some(command) => Candidate::Command(command.clone()),
            None => Candidate::Solution,
        }
    }
}

#[derive(clap::Args, Default, PartialEq)]
pub struct JudgeFlags {
    /// Compare byte for byte, or ignore blanks at the ends of lines and blank lines at the end, or
    /// ignore all white space [default: the problem's rule, or exact]
    #[arg(long, value_name = "HOW", value_parser = one_of::<Compare>(&["exact", "lines", "tokens"]))]
    compare: Option<Compare>,
    /// Compare tokens, and let numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPSILON", allow_negative_numbers = true)]
    tolerance: Option<f64>,
    /// Ignore the case of the letters A to Z, so that YES equals yes
    #[arg(long)]
    ignore_case: bool,
    /// Let this source file or program judge the output, called as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
    /// The checker never reads ANSWER, so let it judge an input that has none
    #[arg(long)]
    no_answer: bool,
    /// Have this source file or program talk to the solution, as `interactor INPUT OUTPUT [ANSWER]`
    #[arg(long, value_name = "FILE")]
    interactor: Option<PathBuf>,
    /// CPU seconds, or with a unit: 2, 1.5s, 500ms [default: the problem's, or 2s]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Megabytes, or with a unit: 64, 10000KB, 1GB [default: the problem's, or 256MB]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
}

impl JudgeFlags {
    /// A flag for the rule replaces the problem's whole rule, except `--ignore-case`, which adds to it.
    pub fn judge(&self, problem: Option<&Problem>) -> Result<Judge> {
        let mut settings = match problem {
            Some(problem) => problem.settings.clone(),
            None => Settings::usual(""),
        };
        if self.compare.is_some() || self.tolerance.is_some() || self.checker.is_some() {
            let compare = self.compare.unwrap_or_default();
            settings.comparison =
                Comparison { compare, tolerance: self.tolerance, ignore_case: false };
            settings.checker = self.checker.clone();
            settings.needs_answer = None;
        }
        if self.no_answer {
            settings.needs_answer = Some(false);
        }
        settings.comparison.ignore_case |= self.ignore_case;
        settings.interactor = self.interactor.clone().or(settings.interactor);
        settings.validate()?;
        let mut judge = Judge::new(&settings, problem, measured)?;
        judge.limits.time = self.time_limit.unwrap_or(judge.limits.time);
        judge.limits.memory = self.memory_limit.unwrap_or(judge.limits.memory);
        Ok(judge)
    }
}
