//! Every problem's `mistakes.toml`: the cases with valid input must pass the solution that it edits,
//! and reject each edit.

use anyhow::{Context, Result, ensure};
use judge_core::{Problem, cases::discover_within_statement};
use judge_replay::{WORKSPACE, ensure_passes, judge_of};
use judge_tests::OUR_FIVE;
use std::collections::HashMap;

fn main() -> std::process::ExitCode {
    let file_of =
        |name: &str| WORKSPACE.packages[name].manifest_path.with_file_name("mistakes.toml");
    let mut names = WORKSPACE.names();
    names.retain(|name| OUR_FIVE.contains(name) || file_of(name).exists());
    judge_replay::test_each_problem(&names, all_are_rejected)
}

fn all_are_rejected(problem: &Problem) -> Result<()> {
    let is_ours = OUR_FIVE.contains(&&*problem.name);
    let Some(edited) = judge_mistakes::build(problem)? else {
        ensure!(!is_ours, "{} has lost its mistakes", problem.name);
        return Ok(());
    };
    let (cases, judge) = (discover_within_statement(problem)?, judge_of(problem)?);
    for case in &cases {
        ensure_passes(&judge, &edited.right, case).context("the unedited solution is wrong")?;
    }
    let mut by_outputs = HashMap::new();
    for (mistake, program) in &edited.wrong {
        let label = format!("{}'s mistake {}", problem.name, mistake.name);
        let mut trials = cases.iter().map(|case| judge.case(program, case).unwrap());
        if !is_ours {
            ensure!(trials.any(|trial| !trial.passed()), "no case rejects {label}");
            continue;
        }
        let trials: Vec<_> = trials.collect();
        ensure!(trials.iter().any(|trial| !trial.passed()), "no case rejects {label}");
        // Ours never crash, which a case could catch by luck, and each has a hint of its own.
        ensure!(trials.iter().all(|trial| trial.run.status == Some(0)), "{label} crashes");
        let outputs: Vec<_> = trials.into_iter().map(|trial| trial.run.stdout).collect();
        assert_eq!(by_outputs.insert(outputs, &mistake.name), None, "{label} prints the same");
    }
    Ok(())
}
