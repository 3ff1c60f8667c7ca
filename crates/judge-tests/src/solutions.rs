//! Building and running our five solutions, for the tests in `tests/`.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use judge_core::cargo::{Profile, build_solution};
use judge_core::compare::difference;
use judge_core::program::{Limits, allow_stack};
use judge_replay::{TIME_OUT, WORKSPACE};
use predicates::prelude::predicate;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

/// The problems that ship with the repository. Each must keep its reference, its other forms and
/// its mistakes, which are optional for any other, and none can be parked.
pub const OUR_FIVE: [&str; 5] = ["hdu-hanoi8", "hdu2175", "hdu2511", "uva101-blocks", "wiki3145"];

/// The problem's binary, built with overflow checks from the source as it is now.
///
/// `cargo test` does not build other packages' binaries, so one found lying in `target` may be
/// stale.
pub fn binary(problem: &str) -> PathBuf {
    static BUILDS: LazyLock<Mutex<HashMap<String, Result<PathBuf, String>>>> =
        LazyLock::new(Mutex::default);
    let build = || {
        let built = WORKSPACE.problem(problem).and_then(|it| build_solution(it, Profile::Checked));
        built.map(|built| built.binary).map_err(|error| format!("{error:#}"))
    };
    let built = BUILDS.lock().unwrap().entry(problem.to_string()).or_insert_with(build).clone();
    built.unwrap_or_else(|error| panic!("{error}"))
}

/// Runs a program outside any case, for a test that makes its own assertions.
pub fn run(program: &Path, input: impl Into<Vec<u8>>) -> Assert {
    let stacks = WORKSPACE.problems.iter().map(|problem| Limits::of(&problem.statement).memory);
    allow_stack(stacks.max().unwrap_or(0)).expect("the stack limit should rise");
    Command::new(program).write_stdin(input).timeout(TIME_OUT).assert()
}

/// What the problem's binary prints for an input that it must take without complaint.
pub fn answer(problem: &str, input: &str) -> String {
    let outcome = run(&binary(problem), input).success().stderr(predicate::str::is_empty());
    String::from_utf8(outcome.get_output().stdout.clone()).expect("the output should be text")
}

/// Like `assert_eq!`, but by the judge's exact rule, and showing only the first difference.
#[track_caller]
pub fn assert_same(label: &str, expected: impl AsRef<[u8]>, found: impl AsRef<[u8]>) {
    if let Some(difference) = difference(expected.as_ref(), found.as_ref()) {
        panic!("{label} differs at {difference}");
    }
}
