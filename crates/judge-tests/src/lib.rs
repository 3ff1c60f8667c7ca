//! Building and running the solutions, for the tests in `tests/`.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use judge::cases::Case;
use judge::compare::difference;
use judge::workspace::Workspace;
use predicates::prelude::predicate;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

/// Long enough for a debug build on a busy machine. It catches hangs and measures nothing.
pub const TIME_OUT: Duration = Duration::from_secs(10);

pub static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::open(Path::new(".")).expect("the workspace should load"));

/// The problem's binary, built from the source as it is now.
///
/// `cargo test` does not build other packages' binaries, so one found lying in `target` may be
/// stale. Debug builds keep the overflow checks.
pub fn binary(problem: &str) -> PathBuf {
    static BUILDS: LazyLock<Mutex<HashMap<String, Result<PathBuf, String>>>> =
        LazyLock::new(Mutex::default);
    let build = || {
        let cargo = escargot::CargoBuild::new().package(problem).bin(problem);
        let built = cargo.target_dir(WORKSPACE.target.join("tmp/solutions")).run();
        built.map(|binary| binary.path().to_owned()).map_err(|error| error.to_string())
    };
    let built = BUILDS.lock().unwrap().entry(problem.to_string()).or_insert_with(build).clone();
    built.unwrap_or_else(|error| panic!("{problem} does not build: {error}"))
}

pub fn run(program: &Path, input: impl Into<Vec<u8>>) -> Assert {
    Command::new(program).write_stdin(input).timeout(TIME_OUT).assert()
}

/// What the problem's binary prints for an input that it must take without complaint.
pub fn answer(problem: &str, input: &str) -> String {
    let outcome = run(&binary(problem), input).success().stderr(predicate::str::is_empty());
    String::from_utf8(outcome.get_output().stdout.clone()).expect("the output should be text")
}

/// Panics unless `program` passes `case`.
pub fn replay(program: &Path, case: &Case) {
    let expected = case.expected().unwrap();
    let outcome = run(program, std::fs::read(&case.input).unwrap())
        .append_context("case", case.input.display().to_string())
        .code(predicate::eq(expected.status));
    let output = outcome.get_output();
    let label = case.input.display();
    assert_same(&format!("{label}: stdout"), &expected.stdout, &output.stdout);
    if let Some(stderr) = expected.stderr {
        assert_same(&format!("{label}: stderr"), stderr, &output.stderr);
    }
}

/// Like `assert_eq!`, but by the judge's rule, and showing only the first difference.
#[track_caller]
pub fn assert_same(label: &str, expected: impl AsRef<[u8]>, found: impl AsRef<[u8]>) {
    if let Some(difference) = difference(expected.as_ref(), found.as_ref()) {
        panic!("{label} differs at {difference}");
    }
}
