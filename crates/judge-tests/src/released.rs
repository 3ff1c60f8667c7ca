//! Only for tests that were written against an earlier release. Nothing here is used within the
//! workspace.

use judge_core::cargo::{Profile, build_solution};
use judge_core::cases::{Case, discover};
use judge_core::program::Limits;
use judge_core::run::unmeasured;
use judge_core::settings::Settings;
use judge_core::verdict::Judge;
use judge_core::workspace::Statement;
use judge_replay::{Replayer, WORKSPACE, is_passed_over};
#[doc(hidden)]
pub use rstest;
use std::io::Write;
use std::path::Path;

/// Panics unless the problem's solution passes every case in its folder.
#[track_caller]
pub fn replay_problem(name: &str) {
    replay_path(name, &WORKSPACE.root);
}

/// Panics unless the problem's solution passes the cases whose inputs are at or below `path`.
#[doc(hidden)]
#[track_caller]
pub fn replay_path(name: &str, path: &Path) {
    let problem = WORKSPACE.problem(name).unwrap();
    if is_passed_over(problem) {
        // Rust's harness cannot ignore a test once it runs. Unlike `eprintln!`, this is not captured.
        let _ =
            writeln!(std::io::stderr(), "note: {name} is not replayed, as it is marked unsolved");
        return;
    }
    let real = |path: &Path| path.canonicalize().unwrap();
    let mut cases = discover(&problem.cases).unwrap();
    cases.retain(|it| it.input.starts_with(path) || real(&it.input).starts_with(real(path)));
    let binary = build_solution(problem, Profile::Release).unwrap().binary;
    Replayer::new(problem).unwrap().assert_passes(&binary, &cases);
}

/// Panics unless `program` passes `case`, by the rule of the problem whose folder holds the case,
/// or else exactly.
#[track_caller]
pub fn replay(program: &Path, case: &Case) {
    let replayer = match WORKSPACE.problems.iter().find(|it| case.input.starts_with(&it.cases)) {
        Some(problem) => Replayer::new(problem),
        None => {
            let limits = Limits::of(&Statement::default());
            Judge::new(&Settings::default(), None, limits, unmeasured).map(Replayer)
        }
    };
    replayer.unwrap().assert_passes(program, [case]);
}

/// The `[[test]]` that `new` wrote beside this call now runs each case. In a crate that lacks it,
/// this replays them.
#[macro_export]
macro_rules! cases {
    () => {
        #[allow(unused_imports)]
        use $crate::rstest;

        #[test]
        fn the_manifest_has_the_replay_target_or_else_all_cases_pass() {
            let problem = $crate::WORKSPACE.problem(env!("CARGO_PKG_NAME")).unwrap();
            let mut targets = problem.package.targets.iter().filter(|target| target.test);
            if !targets.any(|target| target.src_path.ends_with("judge-tests/tests/replay.rs")) {
                $crate::replay_problem(&problem.name);
            }
        }
    };
}
