//! Cases as tests called `PROBLEM/CASE`, for the filters that rstest's names cannot match.
//!
//! The name of a Rust test holds no `-` and no `/`, so `cargo test one-disk` would match nothing
//! and succeed. This harness takes any name, and reads `-`, `_` and `/` in a filter alike.

use crate::WORKSPACE;
use crate::harness::{Call, Test};
use crate::suite::{IS_WHOLE_SUITE, SUITES, Suite, has_own_test};
use judge_core::cases::Case;
use std::process::ExitCode;

/// rstest cuts the path in a test's name to this length.
const LONGEST_NAME: usize = 64;

/// The `main` of tests/replay.rs. In a problem's crate it runs the cases that a filter means and
/// rstest's tests miss. In this crate it runs those of every problem.
#[doc(hidden)]
pub fn replay_by_name(package: &str) -> ExitCode {
    let call = Call::read();
    let Call { filters, skipped, .. } = &call;
    let is_for_all = package == env!("CARGO_PKG_NAME");
    if !is_for_all && (IS_WHOLE_SUITE || filters.is_empty()) {
        return ExitCode::SUCCESS;
    }
    WORKSPACE.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let matches = |name: &str, part: &String| {
        if call.has("--exact") { name == part } else { folded(name).contains(&folded(part)) }
    };

    let (mut tests, mut unmatched) = (Vec::new(), filters.clone());
    for suite in SUITES.iter().filter(|suite| is_for_all || suite.problem.name == package) {
        let is_parked = is_for_all && suite.problem.is_parked();
        let is_named = |filter: &String| folded(filter).contains(&folded(&suite.problem.name));
        let is_skipped = is_parked && !filters.iter().any(is_named);
        for (test, case) in tests_of(suite, is_skipped) {
            let name = &test.name;
            unmatched.retain(|filter| !matches(name, filter));
            let is_wanted = filters.is_empty() || filters.iter().any(|it| matches(name, it));
            let has_run = !is_for_all && case.is_some_and(|case| rstest_finds(case, name, filters));
            if is_wanted && !has_run && !skipped.iter().any(|it| matches(name, it)) {
                tests.push(test);
            }
        }
    }
    // Any other filter may be meant for a test of another kind.
    for filter in unmatched.into_iter().filter(|filter| filter.contains(['-', '/'])) {
        tests.push(Test::new(filter, || anyhow::bail!("no case has this name")));
    }
    #[cfg(feature = "whole-suite")]
    if is_for_all {
        return call.run_all(tests);
    }
    call.run_plainly(tests)
}

fn folded(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

fn rstest_finds(case: &Case, name: &str, filters: &[String]) -> bool {
    let name: String = folded(&name.replace(' ', "")).chars().take(LONGEST_NAME).collect();
    has_own_test(case) && filters.iter().any(|filter| name.contains(filter))
}

fn tests_of(suite: &'static Suite, is_skipped: bool) -> Vec<(Test, Option<&'static Case>)> {
    let name = suite.problem.name.clone();
    if is_skipped {
        return vec![(Test { name, body: None }, None)];
    }
    let test = |case: &'static Case| {
        (Test::new(format!("{name}/{}", case.name), move || suite.replay([case])), Some(case))
    };
    match suite.cases() {
        Ok(cases) => cases.iter().map(test).collect(),
        Err(error) => vec![(Test::new(name, || Err(error)), None)],
    }
}
