//! Every problem's `mistakes.toml`: the cases with valid input must pass the solution that it edits,
//! and reject each edit.

use anyhow::{Context, Result, bail, ensure};
use judge_core::cases::{Case, discover_within_statement};
use judge_core::{Judge, Problem, Program};
use judge_replay::{WORKSPACE, ensure_passes, judge_of};
use judge_tests::OUR_FIVE;
use std::collections::HashMap;

fn main() -> std::process::ExitCode {
    let mut names = Vec::new();
    for (name, package) in &WORKSPACE.packages {
        let list = package.manifest_path.with_file_name("mistakes.toml");
        if list.exists() || OUR_FIVE.contains(&name.as_str()) {
            names.push(name.as_str());
        }
    }
    judge_replay::test_each_problem(&names, all_are_rejected)
}

fn all_are_rejected(problem: &Problem) -> Result<()> {
    let name = &problem.name;
    let is_ours = OUR_FIVE.contains(&name.as_str());
    let Some(edited) = judge_mistakes::build(problem)? else {
        ensure!(!is_ours, "{name} has lost its mistakes");
        return Ok(());
    };
    let cases = discover_within_statement(problem)?;
    let judge = judge_of(problem)?;

    let mut complaint = format!("{}, which mistakes.toml edits, fails", edited.file.display());
    if !is_ours && problem.target_from(&edited.file) != Some(problem.solution()?) {
        complaint += "; mend it, or delete both";
    }
    for case in &cases {
        ensure_passes(&judge, &edited.right, case, &complaint)?;
    }

    let mut by_outputs = HashMap::new();
    for (mistake, program) in &edited.wrong {
        let label = format!("{name}'s mistake {}", mistake.name);
        ensure!(is_rejected(&judge, program, &cases)?, "no case rejects {label}");
        if !is_ours {
            continue;
        }
        // A report tells our mistakes apart by what they print.
        let outputs = outputs_of(&judge, program, &cases).with_context(|| label.clone())?;
        if let Some(other) = by_outputs.insert(outputs, &mistake.name) {
            bail!("{label} prints the same as {other}");
        }
    }
    Ok(())
}

fn is_rejected(judge: &Judge, program: &Program, cases: &[Case]) -> Result<bool> {
    for case in cases {
        if !judge.case(program, case)?.passed() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A crash is an error, since a case could catch that by luck.
fn outputs_of(judge: &Judge, program: &Program, cases: &[Case]) -> Result<Vec<Vec<u8>>> {
    let mut outputs = Vec::new();
    for case in cases {
        let run = judge.case(program, case)?.run;
        ensure!(run.status == Some(0), "it crashes on {}", case.name);
        outputs.push(run.stdout);
    }
    Ok(outputs)
}
