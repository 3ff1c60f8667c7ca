//! The cases of each problem that a user has added, on its bundle and its C files, compiled alone.

use anyhow::Result;
use judge::submission::{Submission, Toolchain};
use judge_core::cases::{discover, discover_within_statement};
use judge_core::source::Source;
use judge_core::workspace::Problem;
use judge_tests::{OUR_FIVE, Replayer, WORKSPACE};

fn main() -> std::process::ExitCode {
    let added = WORKSPACE.problems.iter().filter(|it| !OUR_FIVE.contains(&&*it.name));
    judge_replay::test_each_problem(added, each_file_passes)
}

fn each_file_passes(problem: &Problem) -> Result<()> {
    let replayer = Replayer::new(problem)?;
    let bundle = Submission::bundle(problem, Toolchain::default())?;
    replayer.assert_passes(&bundle.compiled.path, &discover(&problem.cases)?);
    let plain = problem.folder().join("plain.c");
    let plain = plain.exists().then(|| Source::saved(&plain, Some(problem)).compile());
    let twin = problem.twin().map(|_| Ok(Submission::twin(problem)?.compiled));
    for compiled in plain.into_iter().chain(twin) {
        replayer.assert_passes(&compiled?.path, &discover_within_statement(&problem.cases)?);
    }
    Ok(())
}
