//! Every problem's `mistakes.toml`: the cases with valid input must reject each wrong solution.

use anyhow::{Result, ensure};
use judge::mistakes;
use judge_core::cases::discover_within_statement;
use judge_core::workspace::Problem;
use judge_tests::{OUR_FIVE, Replayer, WORKSPACE, run};
use std::collections::HashMap;

fn main() -> std::process::ExitCode {
    let has_mistakes = |it: &&Problem| is_ours(it) || it.folder().join("mistakes.toml").exists();
    judge_replay::test_each_problem(
        WORKSPACE.problems.iter().filter(has_mistakes),
        all_are_rejected,
    )
}

fn is_ours(problem: &Problem) -> bool {
    OUR_FIVE.contains(&&*problem.name)
}

fn all_are_rejected(problem: &Problem) -> Result<()> {
    let known = mistakes::read(problem)?;
    ensure!(!is_ours(problem) || !known.is_empty(), "{} has lost its mistakes", problem.name);
    let programs = mistakes::build(problem, &known, &WORKSPACE.target)?;
    let (cases, replayer) = (discover_within_statement(&problem.cases)?, Replayer::new(problem)?);
    let mut by_outputs = HashMap::new();
    for (mistake, program) in known.iter().zip(&programs.wrong) {
        let label = format!("{}'s mistake {}", problem.name, mistake.name);
        let rejected = cases.iter().any(|case| replayer.failure(program, case).unwrap().is_some());
        ensure!(rejected, "no case rejects {label}");
        // Ours never crash, which a case could catch by luck, and each has a hint of its own.
        if is_ours(problem) {
            let outputs = cases.iter().map(|case| run(program, case.stdin().unwrap()).success());
            let outputs: Vec<_> = outputs.map(|run| run.get_output().stdout.clone()).collect();
            assert_eq!(by_outputs.insert(outputs, &mistake.name), None, "{label} prints the same");
        }
    }
    Ok(())
}
