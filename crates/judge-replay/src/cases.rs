//! Each case of a problem as a test, called `PROBLEM/CASE`.

use crate::forms::Form;
use crate::harness::{OPTIONS, Test, run, test};
use crate::setting::{WORKSPACE, ensure_passes, judge_of};
use crate::unit_tests::unit_tests;
use anyhow::{Result, bail};
use judge_core::cases::{Case, survey};
use judge_core::{Judge, Problem, Program, Source};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};

/// Whether this is a run of all the workspace's tests, and not of a problem named with `-p`.
const IS_WHOLE_SUITE: bool = cfg!(feature = "whole-suite");

/// What becomes of a problem's tests.
#[derive(Clone, Copy, PartialEq)]
enum Parking {
    /// It is not parked, or it is named.
    Active,
    /// They are marked as ignored, and `--ignored` or `--include-ignored` runs them all the same.
    IgnoredButRun,
    Ignored,
}

/// The `main` of a problem's test target.
pub fn replay_cases(problem: &str) -> ExitCode {
    let mut tests = tests_of(problem, cases_and_unit_tests);
    add_unmatched_filters(&mut tests, &[problem]);
    run(tests)
}

/// The `main` of a target that has a test for each form of each problem, called `PROBLEM/FORM`. It
/// also replays the cases of any problem that has no test target of its own.
pub fn test_each_form(body: fn(&Problem, Form) -> Result<()>) -> ExitCode {
    let mut tests = Vec::new();
    let mut replayed_here = Vec::new();
    for name in WORKSPACE.names() {
        if !has_replay_target(name) {
            tests.extend(tests_of(name, cases_and_unit_tests));
            replayed_here.push(name);
        }
        tests.extend(tests_of(name, |problem, _| Ok(form_tests(&problem, body))));
    }
    add_unmatched_filters(&mut tests, &replayed_here);
    run(tests)
}

fn form_tests(problem: &Problem, body: fn(&Problem, Form) -> Result<()>) -> Vec<Test> {
    let mut tests = Vec::new();
    for form in Form::all_of(&problem.name) {
        let problem = problem.clone();
        tests.push(test(&form.test_name(&problem.name), move || body(&problem, form)));
    }
    tests
}

/// Adds a failing test for each filter that is about these problems, and matches nothing.
fn add_unmatched_filters(tests: &mut Vec<Test>, problems: &[&str]) {
    let mut names: Vec<String> = tests.iter().map(|test| test.name().to_string()).collect();
    if IS_WHOLE_SUITE {
        for problem in problems {
            names.extend(Form::all_of(problem).iter().map(|form| form.test_name(problem)));
        }
    }
    for filter in OPTIONS.filters() {
        let matches_a_test = names.iter().any(|name| OPTIONS.matches(name, filter));
        if !matches_a_test && is_surely_ours(filter, problems) {
            tests.push(test(filter, || bail!("no case has this name")));
        }
    }
}

/// The `main` of a target that has a test for each of these problems, under the problem's name.
pub fn test_each_problem(names: &[&str], body: fn(&Problem) -> Result<()>) -> ExitCode {
    let mut tests = Vec::new();
    for name in names {
        tests.extend(tests_of(name, |problem, _| Ok(vec![test(name, move || body(&problem))])));
    }
    run(tests)
}

fn has_replay_target(name: &str) -> bool {
    let mut targets = WORKSPACE.packages[name].targets.iter();
    targets.any(|target| target.test && target.src_path.ends_with("judge-replay/cases.rs"))
}

/// Whether the filter can mean no other tests than those of these problems.
fn is_surely_ours(filter: &str, names: &[&str]) -> bool {
    if names.iter().any(|name| filter.starts_with(&format!("{name}/"))) {
        return true;
    }
    // Under `-p PROBLEM` it is, unless the crate has other tests of its own.
    let [name] = names else { return false };
    let targets = WORKSPACE.packages[*name].targets.iter();
    !IS_WHOLE_SUITE && targets.filter(|target| target.test || target.doctest).count() == 1
}

fn parking_of(name: &str) -> Parking {
    if !IS_WHOLE_SUITE || !WORKSPACE.is_parked(name) {
        Parking::Active
    } else if OPTIONS.harness.ignored {
        Parking::IgnoredButRun
    } else if OPTIONS.names(name) {
        Parking::Active
    } else if OPTIONS.harness.include_ignored {
        Parking::IgnoredButRun
    } else {
        Parking::Ignored
    }
}

/// The tests that `list` gives for the problem, or else one that fails with the error.
fn tests_of(name: &str, list: impl Fn(Problem, Parking) -> Result<Vec<Test>>) -> Vec<Test> {
    let parking = parking_of(name);
    let tests = match WORKSPACE.problem(name).and_then(|problem| list(problem, parking)) {
        Ok(tests) => tests,
        Err(error) => {
            // No filter may hide that there is nothing to choose from.
            if parking != Parking::Ignored && !OPTIONS.selects(name) {
                eprintln!("warning: {error:#}");
            }
            vec![test(name, || Err(error))]
        }
    };
    if parking == Parking::Active {
        return tests;
    }
    if parking == Parking::Ignored && !OPTIONS.harness.list && OPTIONS.harness.filter.is_none() {
        eprintln!("note: {name} is ignored, as it is marked unsolved");
    }
    tests.into_iter().map(|test| test.with_ignored_flag(true)).collect()
}

fn cases_and_unit_tests(problem: Problem, parking: Parking) -> Result<Vec<Test>> {
    let found = survey(&problem.cases, problem.settings.has_custom_judge())?;
    let replay = Arc::new(Replay { problem: problem.clone(), built: OnceLock::new() });
    let label = |name: &str| format!("{}/{name}", problem.name);
    let mut tests = Vec::new();
    for case in found.cases {
        let replay = replay.clone();
        tests.push(test(&label(&case.name), move || replay.run(&case)));
    }
    for case in found.unfinished {
        tests.push(test(&label(&case.name), || bail!(case.complaint)));
    }
    // Listing the unit tests takes a build, and a parked solution need not compile.
    if parking != Parking::Ignored {
        match unit_tests(&problem) {
            Ok(own) => tests.extend(own),
            Err(error) => tests.push(test(&label("unit_tests"), || Err(error))),
        }
    }
    Ok(tests)
}

/// What the tests of one problem's cases share.
struct Replay {
    problem: Problem,
    /// It holds `None` once the build has failed.
    built: OnceLock<Option<(Judge, Program)>>,
}

impl Replay {
    /// The first test to run builds the solution, and it alone prints a compiler's long report.
    fn run(&self, case: &Case) -> Result<()> {
        let mut build_error = None;
        let built = self.built.get_or_init(|| match self.build() {
            Ok(built) => Some(built),
            Err(error) => {
                build_error = Some(error);
                None
            }
        });
        match (built, build_error) {
            (Some((judge, solution)), _) => {
                let file = &self.problem.solution()?.src_path;
                ensure_passes(judge, solution, case, &format!("{file} fails"))
            }
            (None, Some(error)) => Err(error),
            (None, None) => bail!("nothing was built; another case shows why"),
        }
    }

    fn build(&self) -> Result<(Judge, Program)> {
        let judge = judge_of(&self.problem)?;
        let solution = Source::solution(&self.problem)?.program()?;
        Ok((judge, solution))
    }
}
