//! Replaying a case by its problem's rule for a right output. Time and memory are not measured.

use crate::{TIME_OUT, WORKSPACE, binary};
use anyhow::{Context, Result};
use assert_cmd::Command;
use judge_core::cases::{Case, discover};
use judge_core::program::{Limits, Program};
use judge_core::rule::{Ending, Rule};
use judge_core::settings::Compare;
use judge_core::text::last_lines;
use judge_core::workspace::{Problem, Statement};
use std::path::Path;
use std::process::Output;

pub struct Replayer {
    rule: Rule,
    limits: Limits,
}

impl Replayer {
    /// Builds the problem's checker, if it has one.
    pub fn new(problem: &Problem) -> Result<Replayer> {
        let rule = Rule::new(&problem.settings()?, Some(problem))?;
        Ok(Replayer { rule, limits: Limits::of(&problem.statement) })
    }

    /// Why `program` fails `case`, if it does. An error is a fault of the set-up.
    pub fn failure(&self, program: &Path, case: &Case) -> Result<Option<String>> {
        let (input, expected) = (case.stdin()?, case.expected()?);
        let Output { status, stdout, stderr } = run(&Program::new(program), &input, self.limits)?;
        let ending = Ending { status: status.code(), stdout: &stdout, stderr: &stderr };
        let run_checker = |checker: &Program| {
            let Output { status, stdout, stderr } = run(checker, b"", Limits::HELPER)?;
            Ok((status.code().ok_or(format!("it ended with {status}")), [stdout, stderr].concat()))
        };
        let reason = if status.success() || ending.status == Some(expected.status) {
            let mismatch = self.rule.check(&input, &expected, &ending, run_checker);
            mismatch.with_context(|| format!("on {}", case.input.display()))?.map(|it| it.detail)
        } else {
            Some(format!("it crashed, or hung and was stopped: {status}"))
        };
        let Some(mut reason) = reason else { return Ok(None) };
        case.ensure_text()?;
        if !stderr.is_empty() {
            reason += &format!("\nend of stderr:\n{}", last_lines(&stderr));
        }
        Ok(Some(format!("{}: {reason}", case.input.display())))
    }

    /// Panics, naming each case that `program` fails.
    #[track_caller]
    pub fn assert_passes<'a>(&self, program: &Path, cases: impl IntoIterator<Item = &'a Case>) {
        let outcomes: Vec<_> = cases.into_iter().map(|case| self.failure(program, case)).collect();
        assert!(!outcomes.is_empty(), "there are no cases to replay");
        let failure =
            |outcome: Result<_>| outcome.unwrap_or_else(|error| Some(format!("{error:#}")));
        let failures: Vec<String> = outcomes.into_iter().filter_map(failure).collect();
        assert!(
            failures.is_empty(),
            "failed cases: {}\n\n{}",
            failures.len(),
            failures.join("\n\n")
        );
    }
}

fn run(program: &Program, input: &[u8], limits: Limits) -> Result<Output> {
    let mut command = Command::from_std(program.command(limits));
    Ok(command.write_stdin(input).timeout(limits.clock().max(TIME_OUT)).output()?)
}

/// Panics unless the problem's solution passes every case in its folder.
#[track_caller]
pub fn replay_problem(name: &str) {
    let ready = || {
        let problem = WORKSPACE.problem(name)?;
        anyhow::Ok((discover(&problem.cases)?, Replayer::new(problem)?))
    };
    let (cases, replayer) = ready().unwrap_or_else(|error| panic!("{error:#}"));
    replayer.assert_passes(&binary(name), &cases);
}

/// Panics unless `program` passes `case`, by the rule of the problem whose folder holds the case,
/// or else exactly.
#[track_caller]
pub fn replay(program: &Path, case: &Case) {
    let replayer = match WORKSPACE.problems.iter().find(|it| case.input.starts_with(&it.cases)) {
        Some(problem) => Replayer::new(problem).unwrap_or_else(|error| panic!("{error:#}")),
        None => {
            let limits = Limits::of(&Statement::default());
            Replayer { rule: Rule::Text(Compare::Exact), limits }
        }
    };
    replayer.assert_passes(program, [case]);
}
