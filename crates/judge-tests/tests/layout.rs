//! Nothing in `judge-cases` escapes the replay, and no stored answer is taken on trust.

use judge::cases::{discover_within_statement, scan};
use judge_tests::{WORKSPACE, assert_same};

#[test]
fn every_problem_has_complete_cases() {
    for problem in &WORKSPACE.problems {
        assert!(!discover_within_statement(&problem.cases).unwrap().is_empty());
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
    for problem in &WORKSPACE.problems {
        let mut unused = scan(&problem.cases).unwrap().unused;
        unused.retain(|(file, _)| !file.ends_with("README.md"));
        assert_eq!(unused, []);
    }
}

#[test]
fn cases_outside_lenient_and_invalid_keep_to_the_statement_and_match_the_reference() {
    for problem in &WORKSPACE.problems {
        let Some(reference) = judge_reference::find(&problem.name) else { continue };
        for case in discover_within_statement(&problem.cases).unwrap() {
            let label = case.input.display().to_string();
            let input = &String::from_utf8(case.stdin().unwrap()).unwrap();
            assert!(reference.within_statement(input), "{label} belongs in lenient/");
            assert_same(&label, case.expected().unwrap().stdout, reference.answer(input).unwrap());
        }
    }
}
