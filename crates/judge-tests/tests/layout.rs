//! Nothing in `judge-cases` escapes the replay, and no stored answer is taken on trust.

use judge_core::cases::{Unused, discover_within_statement, scan};
use judge_core::files::visible_files;
use judge_replay::WORKSPACE;
use judge_tests::{OUR_FIVE, assert_same};

/// One whose metadata is wrong fails its own replay.
fn unparked() -> impl Iterator<Item = judge_core::Problem> {
    let names = WORKSPACE.names().into_iter().filter(|name| !WORKSPACE.is_parked(name));
    names.flat_map(|name| WORKSPACE.problem(name))
}

#[test]
fn every_problem_has_complete_cases() {
    for problem in unparked() {
        if let Err(error) = discover_within_statement(&problem) {
            panic!("{error:#}");
        }
    }
}

#[test]
fn each_of_our_five_replays_its_cases_under_cargo_test_p() {
    for name in OUR_FIVE {
        let problem = WORKSPACE.problem(name).unwrap();
        let tested: Vec<_> = problem.package.targets.iter().filter(|it| it.test).collect();
        assert!(
            matches!(tested[..], [it] if it.src_path.ends_with("judge-replay/cases.rs")),
            "{name}"
        );
        assert!(!problem.settings.unsolved, "{name} is one of our five, which cannot be parked");
    }
}

#[test]
fn every_folder_names_a_problem() {
    // Only files count, since git leaves an empty folder behind when it switches branches.
    let top = WORKSPACE.folders.root.join("judge-cases");
    for file in visible_files(&top).unwrap() {
        let name = file.strip_prefix(&top).unwrap().iter().next().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || WORKSPACE.names().contains(&name),
            "{name} names no problem"
        );
    }
}

#[test]
fn every_file_belongs_to_a_case() {
    for problem in unparked() {
        let mut unused = scan(&problem.cases, problem.is_interactive()).unwrap().unused;
        // These belong to the layouts of Kattis and Library Checker.
        let known = [Unused::BesideAnswer, Unused::ForValidator, Unused::ForGenerator];
        unused.retain(|(file, reason)| !known.contains(reason) && !file.ends_with("README.md"));
        assert_eq!(unused, []);
    }
}

#[test]
fn cases_outside_lenient_and_invalid_are_valid_and_match_the_reference() {
    for name in OUR_FIVE {
        let (problem, reference) =
            (WORKSPACE.problem(name).unwrap(), judge_reference::find(name).unwrap());
        for case in discover_within_statement(&problem).unwrap() {
            let label = case.input.display().to_string();
            let input = &String::from_utf8(case.stdin().unwrap()).unwrap();
            assert!(reference.within_statement(input), "{label} belongs in lenient/");
            assert_same(
                &label,
                case.expected().unwrap().answer.unwrap_or_default(),
                reference.answer(input).unwrap(),
            );
        }
    }
}
