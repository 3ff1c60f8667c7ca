//! Running or listing tests that are known only at run time, and reporting as Rust's harness does.

use crate::options::Options;
use anyhow::{Result, anyhow};
use judge_core::workspace::{Problem, Workspace};
use serde_json::json;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::sync::{LazyLock, Mutex, mpsc};
use std::{thread, time::Instant};

/// The workspace in which the test runs, wherever it was compiled.
pub static WORKSPACE: LazyLock<Workspace> =
    LazyLock::new(|| Workspace::open(Path::new(".")).expect("the workspace should load"));

pub(crate) static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
    Options::read().unwrap_or_else(|error| {
        eprintln!("error: {error:#}; this target takes the options of Rust's test harness");
        std::process::exit(101)
    })
});

pub(crate) struct Test {
    pub name: String,
    /// `None` for a test that is ignored.
    body: Option<Box<dyn FnOnce() -> Result<()> + Send>>,
}

impl Test {
    pub fn new(name: String, body: impl FnOnce() -> Result<()> + Send + 'static) -> Test {
        Test { name, body: Some(Box::new(body)) }
    }
}

/// Whether the problem is parked, and this is a run of all tests and not of one named with `-p`.
pub fn is_passed_over(problem: &Problem) -> bool {
    cfg!(feature = "whole-suite") && problem.is_parked()
}

/// The tests of a problem that is passed over are ignored, unless a filter names it.
pub(crate) fn unless_parked(problem: &Problem, mut tests: Vec<Test>) -> Vec<Test> {
    if is_passed_over(problem) && !OPTIONS.names(&problem.name) {
        tests.iter_mut().for_each(|test| test.body = None);
    }
    tests
}

/// Nothing tidies up after Ctrl-C in a test, so what is left should lie where `cargo clean` goes.
pub fn keep_temporary_files_in_target() {
    let folder = WORKSPACE.target.join("tmp");
    fs_err::create_dir_all(&folder).expect("the target folder should be writable");
    // It fails if another test has set it.
    let _ = tempfile::env::override_temp_dir(&folder);
}

/// The `main` of a target that has a test for each of `problems`, under the problem's name.
pub fn test_each_problem(
    problems: impl Iterator<Item = &'static Problem>,
    test: fn(&Problem) -> Result<()>,
) -> ExitCode {
    let test = |it: &'static Problem| {
        unless_parked(it, vec![Test::new(it.name.clone(), move || test(it))])
    };
    run(problems.flat_map(test).collect())
}

pub(crate) fn run(mut tests: Vec<Test>) -> ExitCode {
    let (start, all) = (Instant::now(), tests.len());
    tests.retain(|it| {
        OPTIONS.selects(&it.name) && (it.body.is_none() || !OPTIONS.wants_only_ignored)
    });
    let count = tests.len();
    if OPTIONS.is_listing {
        tests.iter().for_each(|test| println!("{}: test", test.name));
        return ExitCode::SUCCESS;
    }
    keep_temporary_files_in_target();
    let started = json!({ "type": "suite", "event": "started", "test_count": count });
    report(&format!("\nrunning {count} test{}\n", if count == 1 { "" } else { "s" }), started);
    let (mut passed, mut ignored, mut failures) = (0, 0, Vec::new());
    in_parallel(tests, |name, outcome| {
        let (event, word, mark) = match &outcome {
            None => ("ignored", "ignored, it is marked unsolved", "i"),
            Some(Ok(())) => ("ok", "ok", "."),
            Some(Err(_)) => ("failed", "FAILED", "F"),
        };
        passed += usize::from(event == "ok");
        ignored += usize::from(outcome.is_none());
        let error = outcome.and_then(Result::err).map(|error| format!("{error:#}"));
        let line = format!("test {name} ... {word}\n");
        report("", json!({ "type": "test", "event": "started", "name": name }));
        let ended = json!({ "type": "test", "event": event, "name": name, "stdout": error });
        report(if OPTIONS.format == "terse" { mark } else { &line }, ended);
        failures.extend(error.map(|error| format!("\n---- {name} ----\n{error}\n")));
    });
    let (failed, filtered_out, seconds) =
        (failures.len(), all - count, start.elapsed().as_secs_f64());
    let word = if failed == 0 { "ok" } else { "FAILED" };
    let totals = format!(
        "{}\ntest result: {word}. {passed} passed; {failed} failed; {ignored} ignored; 0 measured; \
         {filtered_out} filtered out; finished in {seconds:.2}s\n\n",
        failures.concat()
    );
    let ended = json!({
        "type": "suite", "event": word.to_lowercase(), "passed": passed, "failed": failed,
        "ignored": ignored, "measured": 0, "filtered_out": filtered_out,
    });
    report(&totals, ended);
    ExitCode::from(if failed == 0 { 0 } else { 101 })
}

/// Editors ask for JSON.
fn report(text: &str, event: serde_json::Value) {
    if OPTIONS.format == "json" { println!("{event}") } else { print!("{text}") }
}

/// Calls `ended` with the name and the outcome of each test.
fn in_parallel(tests: Vec<Test>, mut ended: impl FnMut(String, Option<Result<()>>)) {
    let threads = OPTIONS.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let (tests, (sender, receiver)) = (Mutex::new(tests.into_iter()), mpsc::channel());
    let next = &|| tests.lock().ok()?.next();
    let call =
        |body| catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| Err(anyhow!("it panicked")));
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            let mut tests = std::iter::from_fn(next);
            scope.spawn(move || tests.try_for_each(|it| sender.send((it.name, it.body.map(call)))));
        }
        receiver.iter().for_each(|(name, outcome)| ended(name, outcome));
    });
}
