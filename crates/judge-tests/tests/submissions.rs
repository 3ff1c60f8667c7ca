//! The cases of each problem that a user has added, on its bundle and its C files, compiled alone.

use anyhow::Result;
use judge_bundle::{Toolchain, submission};
use judge_core::cases::{discover, discover_within_statement};
use judge_core::{Problem, Source, Submit};
use judge_replay::{WORKSPACE, ensure_passes, judge_of};
use judge_tests::OUR_FIVE;

fn main() -> std::process::ExitCode {
    let mut added = WORKSPACE.names();
    added.retain(|name| !OUR_FIVE.contains(name));
    judge_replay::test_each_problem(&added, each_file_passes)
}

fn each_file_passes(problem: &Problem) -> Result<()> {
    let alone = |kind| submission(problem, kind, &Toolchain::default()).map(|it| it.program);
    let (judge, bundle) = (judge_of(problem)?, alone(Submit::Rust)?);
    discover(problem)?.iter().try_for_each(|case| ensure_passes(&judge, &bundle, case))?;
    let plain = problem.folder().join("plain.c");
    let plain = plain.exists().then(|| Source::saved(&plain, Some(problem)).compile());
    for program in plain.into_iter().chain(problem.twin().map(|_| alone(Submit::C))) {
        let (program, cases) = (program?, discover_within_statement(problem)?);
        cases.iter().try_for_each(|case| ensure_passes(&judge, &program, case))?;
    }
    Ok(())
}
