//! Nothing in `judge-cases` escapes the replay, and no stored answer is taken on trust.

use judge_core::cases::{discover_within_statement, scan};
use judge_tests::{OUR_FIVE, WORKSPACE, assert_same};

#[test]
fn every_problem_has_complete_cases() {
    for problem in WORKSPACE.problems.iter().filter(|problem| !problem.is_parked()) {
        if let Err(error) = discover_within_statement(&problem.cases) {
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
        assert!(!problem.is_parked(), "{name} is one of our five, which cannot be parked");
    }
}

#[test]
fn every_folder_names_a_problem() {
    for entry in fs_err::read_dir(WORKSPACE.root.join("judge-cases")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name != "README.md" && !name.starts_with('.') {
            assert_eq!(WORKSPACE.problem(&name).err().map(|error| error.to_string()), None);
        }
    }
}

#[test]
fn every_file_belongs_to_a_case() {
    for problem in WORKSPACE.problems.iter().filter(|problem| !problem.is_parked()) {
        let mut unused = scan(&problem.cases).unwrap().unused;
        unused.retain(|(file, _)| !file.ends_with("README.md"));
        assert_eq!(unused, []);
    }
}

#[test]
fn cases_outside_lenient_and_invalid_are_valid_and_match_the_reference() {
    for name in OUR_FIVE {
        let (problem, reference) =
            (WORKSPACE.problem(name).unwrap(), judge_reference::find(name).unwrap());
        for case in discover_within_statement(&problem.cases).unwrap() {
            let label = case.input.display().to_string();
            let input = &String::from_utf8(case.stdin().unwrap()).unwrap();
            assert!(reference.within_statement(input), "{label} belongs in lenient/");
            assert_same(&label, case.expected().unwrap().stdout, reference.answer(input).unwrap());
        }
    }
}
