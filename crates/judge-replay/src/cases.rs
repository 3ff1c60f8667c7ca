//! Each case as a test called `PROBLEM/CASE`.

use crate::harness::{OPTIONS, Test, run, test};
use crate::setting::{WORKSPACE, ensure_passes, judge_of};
use crate::unit_tests::unit_tests;
use anyhow::{Context, Result, bail};
use judge_core::cases::{Case, scan, survey};
use judge_core::{Judge, Problem, Program, Source};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

/// Whether this is a run of all the workspace's tests, and not of a problem named with `-p`.
const IS_WHOLE_SUITE: bool = cfg!(feature = "whole-suite");

/// The `main` of a problem's test target. That of judge-tests runs the problems that have none.
pub fn replay_cases(package: &str) -> ExitCode {
    let tested =
        |name: &str| WORKSPACE.packages[name].targets.iter().filter(|it| it.test || it.doctest);
    let (mut names, is_for_the_rest) = (vec![package], package == "judge-tests");
    if is_for_the_rest {
        names = WORKSPACE.names();
        names.retain(|name| !tested(name).any(|it| it.src_path.ends_with("judge-replay/cases.rs")));
    }
    let mut tests = Vec::from_iter(names.iter().flat_map(|name| unless_parked(name, tests_of)));
    for filter in OPTIONS.filters() {
        let has_it = |name: &str| {
            let cases = scan(&WORKSPACE.cases_of(name), true).unwrap_or_default().cases;
            OPTIONS.matches(name, filter)
                || cases
                    .iter()
                    .any(|case| OPTIONS.matches(&format!("{name}/{}", case.name), filter))
        };
        if tests.iter().any(|test| OPTIONS.matches(test.name(), filter))
            || (IS_WHOLE_SUITE && WORKSPACE.names().into_iter().any(has_it))
        {
        } else if !may_mean_another_test(filter)
            || (!IS_WHOLE_SUITE && tested(package).count() == 1)
        {
            tests.push(test(filter, || bail!("no case has this name")));
        } else if is_for_the_rest || !IS_WHOLE_SUITE {
            eprintln!("note: no case matches the filter {filter:?}");
        }
    }
    run(tests)
}

/// The `main` of a target that has a test for each of these problems, under the problem's name.
pub fn test_each_problem(names: &[&str], body: fn(&Problem) -> Result<()>) -> ExitCode {
    let lone = |problem: Problem, _| Ok(vec![test(&problem.name.clone(), move || body(&problem))]);
    run(names.iter().flat_map(|name| unless_parked(name, lone)).collect())
}

/// The tests of a parked problem are ignored, unless it is named. `list` is told whether they may run.
fn unless_parked(name: &str, list: impl Fn(Problem, bool) -> Result<Vec<Test>>) -> Vec<Test> {
    let (only_ignored, also_ignored) = (OPTIONS.harness.ignored, OPTIONS.harness.include_ignored);
    let is_ignored =
        IS_WHOLE_SUITE && WORKSPACE.is_parked(name) && (only_ignored || !OPTIONS.names(name));
    let may_run = !is_ignored || only_ignored || also_ignored;
    let tests = WORKSPACE.problem(name).and_then(|problem| list(problem, may_run));
    let tests = tests.unwrap_or_else(|error| {
        // No filter may hide that there is nothing to choose from.
        if may_run && !OPTIONS.selects(name) {
            eprintln!("warning: {error:#}");
        }
        vec![test(name, || Err(error))]
    });
    if !may_run && !OPTIONS.harness.list && OPTIONS.harness.filter.is_none() {
        eprintln!("note: {name} is ignored, as it is marked unsolved");
    }
    tests.into_iter().map(|it| if is_ignored { it.with_ignored_flag(true) } else { it }).collect()
}

/// Whether it could be part of a Rust path, or of the file that names a doctest.
fn may_mean_another_test(filter: &str) -> bool {
    let crates = WORKSPACE.folders.root.join("crates").read_dir().into_iter().flatten().flatten();
    let mut libraries = crates.filter(|entry| entry.path().join("src/lib.rs").exists());
    filter.chars().all(|c| c.is_alphanumeric() || c == '_')
        || [".rs", "src/", ":"].iter().any(|part| filter.contains(part))
        || libraries.any(|it| format!("crates/{}/src", it.file_name().display()).contains(filter))
}

fn tests_of(problem: Problem, may_run: bool) -> Result<Vec<Test>> {
    let found = survey(&problem.cases, problem.is_interactive())?;
    let shared = Arc::new((problem.clone(), OnceLock::new()));
    let label = |name: &str| format!("{}/{name}", problem.name);
    let mut tests = Vec::new();
    for case in found.cases {
        let shared = shared.clone();
        tests.push(test(&label(&case.name), move || replay(&shared.0, &case, &shared.1)));
    }
    tests.extend(
        found.unfinished.into_iter().map(|it| test(&label(&it.name), || bail!(it.complaint))),
    );
    let own = if may_run { unit_tests(&problem) } else { Ok(Vec::new()) };
    tests.extend(own.unwrap_or_else(|error| vec![test(&label("unit_tests"), || Err(error))]));
    Ok(tests)
}

/// The first test to run builds the solution, and it alone prints a compiler's long report.
fn replay(
    problem: &Problem,
    case: &Case,
    built: &OnceLock<Option<(Judge, Program)>>,
) -> Result<()> {
    let build = || Ok((judge_of(problem)?, Source::solution(problem)?.program()?));
    let mut outcome = Ok(());
    let built = built.get_or_init(|| build().map_err(|error| outcome = Err(error)).ok());
    let (judge, solution) =
        outcome.and(built.as_ref().context("nothing was built; another case shows why"))?;
    ensure_passes(judge, solution, case)
}
