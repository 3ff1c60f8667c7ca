//! Nothing in `judge-cases` escapes the replay, and no stored answer is taken on trust.

use judge_core::Problem;
use judge_core::cases::{Unused, discover_within_statement, scan};
use judge_core::files::visible_files;
use judge_replay::{Form, WORKSPACE};
use judge_tests::{OUR_FIVE, first_difference};

/// A problem whose metadata is wrong is left out, since its own replay fails for that.
fn unparked_problems() -> Vec<Problem> {
    let mut problems = Vec::new();
    for name in WORKSPACE.names() {
        if !WORKSPACE.is_parked(name)
            && let Ok(problem) = WORKSPACE.problem(name)
        {
            problems.push(problem);
        }
    }
    problems
}

#[test]
fn every_problem_has_complete_cases() {
    for problem in unparked_problems() {
        if let Err(error) = discover_within_statement(&problem) {
            panic!("{error:#}");
        }
    }
}

#[test]
fn each_of_our_five_replays_its_cases_under_cargo_test_p() {
    for name in OUR_FIVE {
        let problem = WORKSPACE.problem(name).unwrap();
        let mut tested = problem.package.targets;
        tested.retain(|target| target.test);
        assert_eq!(tested.len(), 1, "the test targets of {name}");
        assert!(tested[0].src_path.ends_with("judge-replay/cases.rs"), "{name} has no replay");
        assert!(!problem.settings.unsolved, "{name} is one of our five, which cannot be parked");
    }
}

#[test]
fn each_of_our_five_has_every_form() {
    for name in OUR_FIVE {
        assert_eq!(Form::all_of(name), Form::ALL, "the forms of {name}");
    }
}

#[test]
fn every_folder_names_a_problem() {
    // Only files count, since git leaves an empty folder behind when it switches branches.
    let top = WORKSPACE.folders.root.join("judge-cases");
    for file in visible_files(&top).unwrap() {
        let path = file.strip_prefix(&top).unwrap();
        let name = path.iter().next().unwrap().to_str().unwrap();
        let is_a_problem = WORKSPACE.packages.contains_key(name);
        assert!(is_a_problem || name == "README.md", "judge-cases/{name} names no problem");
    }
}

#[test]
fn every_file_belongs_to_a_case() {
    // These belong to the layouts of Kattis and Library Checker.
    let harmless = [Unused::BesideAnswer, Unused::ForValidator, Unused::ForGenerator];
    for problem in unparked_problems() {
        let folder = scan(&problem.cases, problem.settings.has_custom_judge()).unwrap();
        for (file, reason) in folder.unused {
            let is_harmless = harmless.contains(&reason) || file.ends_with("README.md");
            assert!(is_harmless, "{} belongs to no case: {reason:?}", file.display());
        }
    }
}

#[test]
fn cases_outside_lenient_and_invalid_are_valid_and_match_the_reference() {
    for name in OUR_FIVE {
        let problem = WORKSPACE.problem(name).unwrap();
        let model = judge_reference::find(name).unwrap();
        for case in discover_within_statement(&problem).unwrap() {
            let label = format!("{name}/{}", case.name);
            let input = String::from_utf8(case.stdin().unwrap()).unwrap();
            assert!(model.within_statement(&input), "{label} belongs in lenient/");

            let stored = case.expected().unwrap();
            let answer = model.answer(&input).unwrap();
            if let Some(difference) = first_difference(stored.answer_or_empty(), answer.as_bytes())
            {
                panic!("the reference differs from the answer of {label} at {difference}");
            }
        }
    }
}
