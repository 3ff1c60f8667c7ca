//! Cases as tests called `PROBLEM/CASE`, for the filters that rstest's names cannot match.
//!
//! The name of a Rust test holds no `-` and no `/`, so `cargo test one-disk` would match nothing
//! and succeed. This harness takes any name, and reads `-`, `_` and `/` in a filter alike.

use crate::WORKSPACE;
use crate::suite::{IS_WHOLE_SUITE, SUITES, Suite, has_own_test};
use judge_core::cases::Case;
use libtest_mimic::{Arguments, Trial};
use std::process::ExitCode;

/// rstest cuts the path in a test's name to this length.
const LONGEST_NAME: usize = 64;

/// The `main` of tests/replay.rs. In a problem's crate it runs the cases that a filter means and
/// rstest's tests miss. In this crate it runs those of every problem.
#[doc(hidden)]
pub fn replay_by_name(package: &str) -> ExitCode {
    let (filters, mut arguments) = filters_and_options();
    let is_for_all = package == env!("CARGO_PKG_NAME");
    if !is_for_all && (IS_WHOLE_SUITE || filters.is_empty()) {
        return ExitCode::SUCCESS;
    }
    WORKSPACE.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let (skipped, exact) = (std::mem::take(&mut arguments.skip), arguments.exact);
    let matches = |name: &str, part: &String| {
        if exact { name == part } else { folded(name).contains(&folded(part)) }
    };

    let (mut trials, mut unmatched) = (Vec::new(), filters.clone());
    for suite in SUITES.iter().filter(|suite| is_for_all || suite.problem.name == package) {
        let is_parked = is_for_all && suite.problem.is_parked();
        let is_named = |filter: &String| folded(filter).contains(&folded(&suite.problem.name));
        let is_skipped = is_parked && !filters.iter().any(is_named);
        for (trial, case) in trials_of(suite, is_skipped) {
            let name = trial.name();
            unmatched.retain(|filter| !matches(name, filter));
            let is_wanted = filters.is_empty() || filters.iter().any(|it| matches(name, it));
            let has_run =
                !is_for_all && case.is_some_and(|case| rstest_finds(case, name, &filters));
            if is_wanted && !has_run && !skipped.iter().any(|it| matches(name, it)) {
                trials.push(trial);
            }
        }
    }
    // Any other filter may be meant for a test of another kind.
    for filter in unmatched.iter().filter(|filter| filter.contains(['-', '/'])) {
        trials.push(Trial::test(filter, || Err("no case has this name".into())));
    }
    if trials.is_empty() && !is_for_all {
        return ExitCode::SUCCESS;
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn folded(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

fn rstest_finds(case: &Case, name: &str, filters: &[String]) -> bool {
    let name: String = folded(&name.replace(' ', "")).chars().take(LONGEST_NAME).collect();
    has_own_test(case) && filters.iter().any(|filter| name.contains(filter))
}

fn trials_of(suite: &'static Suite, is_skipped: bool) -> Vec<(Trial, Option<&'static Case>)> {
    let name = &suite.problem.name;
    if is_skipped {
        // `--ignored` would run an ignored test, and an unsolved problem would then fail.
        let skip = || Ok(libtest_mimic::Completion::ignored_with("it is marked unsolved"));
        return vec![(Trial::ignorable_test(name, skip), None)];
    }
    let trial = |case: &'static Case| {
        let replay = move || suite.replay([case]).map_err(|error| format!("{error:#}").into());
        (Trial::test(format!("{name}/{}", case.name), replay), Some(case))
    };
    match suite.cases() {
        Ok(cases) => cases.iter().map(trial).collect(),
        Err(error) => vec![(Trial::test(name, move || Err(error.into())), None)],
    }
}

/// Rust's harness takes any number of filters, and this one would refuse a second.
fn filters_and_options() -> (Vec<String>, Arguments) {
    const TAKE_A_VALUE: [&str; 6] =
        ["--skip", "--test-threads", "--color", "--format", "--logfile", "-Z"];
    let mut is_value = true; // The program's name comes first.
    let (options, filters): (Vec<_>, _) = std::env::args().partition(|arg| {
        std::mem::replace(&mut is_value, TAKE_A_VALUE.contains(&arg.as_str()))
            || arg.starts_with('-')
    });
    (filters, Arguments::from_iter(options))
}
