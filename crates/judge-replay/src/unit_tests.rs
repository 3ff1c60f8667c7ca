//! A solution's own `#[test]` functions. Its manifest has `test = false`, or cargo would build it
//! even while it is parked, but cargo still runs the tests of a binary that is named.

use crate::harness::{Test, test};
use anyhow::{Result, bail};
use judge_core::{Problem, cargo};

/// Each is called `PROBLEM/PATH`.
pub(crate) fn unit_tests(problem: &Problem) -> Result<Vec<Test>> {
    let is_left_to_us = problem.solution().is_ok_and(|solution| !solution.test);
    if !is_left_to_us {
        return Ok(Vec::new());
    }
    let paths = list(problem, &["--list"])?;
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let ignored = list(problem, &["--list", "--ignored"])?;
    let mut tests = Vec::new();
    for path in paths {
        let name = format!("{}/{path}", problem.name);
        let is_ignored = ignored.contains(&path);
        let problem = problem.clone();
        let body = move || {
            run_test_binary(&problem, &["--include-ignored", "--exact", &path])?;
            Ok(())
        };
        tests.push(test(&name, body).with_ignored_flag(is_ignored));
    }
    Ok(tests)
}

fn list(problem: &Problem, arguments: &[&str]) -> Result<Vec<String>> {
    let listing = run_test_binary(problem, arguments)?;
    let paths = listing.lines().filter_map(|line| line.strip_suffix(": test"));
    Ok(paths.map(String::from).collect())
}

/// Returns its stdout.
fn run_test_binary(problem: &Problem, arguments: &[&str]) -> Result<String> {
    let mut cargo = cargo::command_for(problem, "test");
    cargo.args(["--bin", &problem.solution()?.name, "--"]).args(arguments);
    let output = cargo.output()?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        bail!("{stdout}{}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(stdout.into())
}
