//! A problem's solution and its cases, made ready once for all the tests in a program.

use crate::{Replayer, WORKSPACE};
use anyhow::{Result, anyhow};
use judge_core::cargo::{Profile, build_solution};
use judge_core::cases::{Case, discover};
use judge_core::workspace::Problem;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Once, OnceLock};

/// Whether this is a build of all the workspace's tests, and not of a problem named with `-p`.
pub(crate) const IS_WHOLE_SUITE: bool = cfg!(feature = "whole-suite");

pub(crate) struct Suite {
    pub problem: &'static Problem,
    cases: OnceLock<Result<Vec<Case>>>,
    solution: OnceLock<Result<(Replayer, PathBuf)>>,
}

pub(crate) static SUITES: LazyLock<Vec<Suite>> = LazyLock::new(|| {
    let suite = |problem| Suite { problem, cases: OnceLock::new(), solution: OnceLock::new() };
    WORKSPACE.problems.iter().map(suite).collect()
});

fn once<T>(cell: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    cell.get_or_init(make).as_ref().map_err(|error| anyhow!("{error:#}"))
}

impl Suite {
    pub fn of(name: &str) -> Result<&'static Suite> {
        WORKSPACE.problem(name)?;
        Ok(SUITES.iter().find(|suite| suite.problem.name == name).expect("each problem has one"))
    }

    pub fn cases(&self) -> Result<&[Case]> {
        Ok(once(&self.cases, || discover(&self.problem.cases))?)
    }

    /// Fails unless the solution, built as a judge would, passes these cases.
    pub fn replay<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> Result<()> {
        let mut failures = Vec::new();
        for case in cases {
            let (replayer, binary) = once(&self.solution, || {
                Ok((
                    Replayer::new(self.problem)?,
                    build_solution(self.problem, Profile::Release)?.binary,
                ))
            })?;
            failures.extend(replayer.failure(binary, case)?);
        }
        anyhow::ensure!(failures.is_empty(), failures.join("\n\n"));
        Ok(())
    }
}

/// Whether the glob of [`cases!`](crate::cases) finds the case, and so gives it a test of its own.
pub(crate) fn has_own_test(case: &Case) -> bool {
    case.input.extension() == Some("in".as_ref()) && !case.input.is_symlink()
}

/// Panics unless the problem's solution passes the cases that `pick` takes. A problem that is
/// parked has to be named with `-p`.
#[track_caller]
pub(crate) fn assert_replays(name: &str, pick: impl Fn(&Case) -> bool) {
    let replayed =
        Suite::of(name).and_then(|suite| match IS_WHOLE_SUITE && suite.problem.is_parked() {
            true => {
                // Unlike `eprintln!`, this shows for a test that passes.
                static SAID: Once = Once::new();
                let note =
                    format!("note: the tests of {name} run nothing, as it is marked unsolved\n");
                SAID.call_once(|| drop(std::io::stderr().write_all(note.as_bytes())));
                Ok(())
            }
            false => suite.replay(suite.cases()?.iter().filter(|case| pick(case))),
        });
    if let Err(error) = replayed {
        panic!("{error:#}");
    }
}

/// The body of each test that [`cases!`](crate::cases) makes.
#[doc(hidden)]
#[track_caller]
pub fn replay_path(problem: &str, path: &Path) {
    let is_it = |case: &Case| case.input.canonicalize().is_ok_and(|input| input == path);
    assert_replays(problem, |case| if has_own_test(case) { is_it(case) } else { path.is_dir() });
}

/// Makes a test of each case in the calling problem's folder of `judge-cases`.
///
/// The first test, with no name of its own, stands for the folder: it fails if that has no cases or
/// an unfinished one, and replays the cases in other layouts. It also keeps the list of tests from
/// being empty, which rstest would not compile.
#[macro_export]
macro_rules! cases {
    () => {
        use $crate::rstest;

        #[rstest::rstest]
        fn case(
            #[base_dir = "../../judge-cases"]
            #[files(".")]
            #[files("${CARGO_PKG_NAME}/**/*.in")]
            #[dirs]
            path: ::std::path::PathBuf,
        ) {
            $crate::replay_path(env!("CARGO_PKG_NAME"), &path);
        }
    };
}
