//! Each case as a test called `PROBLEM/CASE`.

use crate::harness::{OPTIONS, Test, WORKSPACE, run, unless_parked};
use crate::replayer::Replayer;
use anyhow::{Context, Result, bail};
use judge_core::cargo::{Profile, build_solution, solution};
use judge_core::cases::{Case, discover, pair_up};
use judge_core::text::one_line;
use judge_core::workspace::Problem;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

/// The `main` of the test target of `package`: a problem, or else the crate that tests them all.
pub fn replay_cases(package: &str) -> ExitCode {
    let is_for_all = package == "judge-tests";
    if cfg!(feature = "whole-suite") && !is_for_all {
        // Not every problem has a test target, so in the whole suite one target runs them all.
        eprintln!("The cases of {package} run in tests/replay.rs of judge-tests.");
        return ExitCode::SUCCESS;
    }
    WORKSPACE.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let problems = match is_for_all {
        true => WORKSPACE.problems.iter().collect(),
        false => vec![WORKSPACE.problem(package).expect("the crate should be a problem")],
    };
    let mut tests: Vec<Test> =
        problems.iter().flat_map(|it| unless_parked(it, tests_of(it))).collect();

    let targets = problems.iter().flat_map(|problem| &problem.package.targets);
    let is_only_target = !is_for_all && targets.filter(|it| it.test || it.doctest).count() == 1;
    for filter in &OPTIONS.filters {
        if tests.iter().any(|test| OPTIONS.matches(&test.name, filter)) {
        } else if is_only_target || !may_mean_another_test(filter) {
            tests.push(Test::new(filter.clone(), || bail!("no case has this name")));
        } else {
            eprintln!("note: no case matches the filter {filter:?}");
        }
    }
    run(tests)
}

/// Whether it could be part of a Rust path, or of the file that names a doctest.
fn may_mean_another_test(filter: &str) -> bool {
    let crates = WORKSPACE.root.join("crates").read_dir().into_iter().flatten().flatten();
    let mut libraries = crates.filter(|entry| entry.path().join("src/lib.rs").exists());
    filter.chars().all(|c| c.is_alphanumeric() || "_:".contains(c))
        || [".rs", "src/"].iter().any(|part| filter.contains(part))
        || libraries.any(|it| format!("crates/{}/src", it.file_name().display()).contains(filter))
}

fn tests_of(problem: &'static Problem) -> Vec<Test> {
    if let Ok(main) = solution(problem)
        && !main.test
        && std::fs::read_to_string(&main.src_path).is_ok_and(|text| text.contains("#[test]"))
    {
        eprintln!("warning: `test = false` in Cargo.toml hides the tests in {}", main.src_path);
    }
    let (found, unfinished) = match pair_up(&problem.cases) {
        Ok((found, unfinished)) if found.cases.len() + unfinished.len() > 0 => (found, unfinished),
        // No filter may hide that there is nothing to choose from.
        _ => {
            let error = discover(&problem.cases).expect_err("it has no cases");
            if !OPTIONS.selects(&problem.name) && !problem.is_parked() {
                eprintln!("warning: {error:#}");
            }
            return vec![Test::new(problem.name.clone(), || Err(error))];
        }
    };
    found.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let label = |name: &str| format!("{}/{}", problem.name, one_line(name));
    let unfinished =
        unfinished.into_iter().map(|it| Test::new(label(&it.name), || bail!(it.complaint)));
    let solution = Arc::new(OnceLock::new());
    let test = |case: Case| {
        let solution = solution.clone();
        Test::new(label(&case.name), move || replay(problem, &case, &solution))
    };
    found.cases.into_iter().map(test).chain(unfinished).collect()
}

/// The first test to run builds the solution, and it alone prints a compiler's long report.
fn replay(
    problem: &Problem,
    case: &Case,
    built: &OnceLock<Option<(Replayer, PathBuf)>>,
) -> Result<()> {
    let build = || Ok((Replayer::new(problem)?, build_solution(problem, Profile::Release)?.binary));
    let mut outcome = Ok(());
    let built = built.get_or_init(|| build().map_err(|error| outcome = Err(error)).ok());
    let (replayer, binary) =
        outcome.and(built.as_ref().context("nothing was built; another case shows why"))?;
    replayer.failure(binary, case)?.map_or(Ok(()), |failure| bail!(failure))
}
