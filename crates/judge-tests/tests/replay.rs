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
    let mut arguments = Arguments::from_args();
    WORKSPACE.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mut trials: Vec<Trial> = WORKSPACE.problems.iter().flat_map(trials).collect();
    if !arguments.exact {
        let folded = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "_");
        let holds = |trial: &Trial, part: &String| folded(trial.name()).contains(&folded(part));
        let filter = arguments.filter.take().unwrap_or_default();
        trials.retain(|trial| holds(trial, &filter));
        trials.retain(|trial| !arguments.skip.iter().any(|part| holds(trial, part)));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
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
