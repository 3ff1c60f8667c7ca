//! One test for each case of each problem, named `PROBLEM/CASE`.
//!
//! Rust's own test names cannot hold a `-`, so `cargo test hdu-hanoi8` would match none of them
//! and succeed. This harness takes any name, and reads `-`, `_` and `/` in a filter alike.

use judge_core::cases::discover;
use judge_core::workspace::Problem;
use judge_tests::{Replayer, WORKSPACE, binary};
use libtest_mimic::{Arguments, Trial};
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

fn main() -> ExitCode {
    let (filters, mut arguments) = filters_and_options();
    WORKSPACE.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let folded = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "_");
    let (skipped, exact) = (std::mem::take(&mut arguments.skip), arguments.exact);
    let matches_any = |trial: &Trial, parts: &[String]| {
        let name = trial.name();
        parts
            .iter()
            .any(|part| if exact { name == part } else { folded(name).contains(&folded(part)) })
    };
    let trials = WORKSPACE.problems.iter().flat_map(trials).filter(|trial| {
        (filters.is_empty() || matches_any(trial, &filters)) && !matches_any(trial, &skipped)
    });
    libtest_mimic::run(&arguments, trials.collect()).exit_code()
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

fn trials(problem: &'static Problem) -> Vec<Trial> {
    let cases = match discover(&problem.cases) {
        Ok(cases) => cases,
        Err(error) => {
            return vec![Trial::test(&problem.name, move || Err(format!("{error:#}").into()))];
        }
    };
    let replayer = Arc::new(LazyLock::new(|| Replayer::new(problem)));
    let trial = |case: judge_core::cases::Case| {
        let replayer = replayer.clone();
        Trial::test(format!("{}/{}", problem.name, case.name), move || {
            let replayer = replayer.as_ref().as_ref().map_err(|error| format!("{error:#}"))?;
            let failure = replayer.failure(&binary(&problem.name), &case);
            failure.map_err(|error| format!("{error:#}"))?.map_or(Ok(()), |why| Err(why.into()))
        })
    };
    cases.into_iter().map(trial).collect()
}
