//! Every problem's `mistakes.toml`: the cases with valid input must reject each wrong solution.

use judge::mistakes;
use judge_core::cases::discover_within_statement;
use judge_tests::{OUR_FIVE, Replayer, WORKSPACE, run};
use rstest::rstest;
use std::collections::HashMap;
use std::path::PathBuf;

#[rstest]
fn the_cases_reject_every_known_mistake(
    #[base_dir = "../../judge-cases"]
    #[files("*")]
    #[exclude(r"\.md$")]
    #[dirs]
    folder: PathBuf,
) {
    let problem = WORKSPACE.problem(folder.file_name().unwrap().to_str().unwrap()).unwrap();
    if problem.is_parked() {
        return;
    }
    let (known, is_ours) = (mistakes::read(problem).unwrap(), OUR_FIVE.contains(&&*problem.name));
    assert!(!is_ours || !known.is_empty(), "{} has lost its mistakes.toml", problem.name);
    if known.is_empty() {
        return;
    }
    let programs = mistakes::build(problem, &known, &WORKSPACE.target).unwrap();
    let cases = discover_within_statement(&problem.cases).unwrap();
    let replayer = Replayer::new(problem).unwrap();
    let mut by_outputs = HashMap::new();
    for (mistake, program) in known.iter().zip(&programs.wrong) {
        let label = format!("{}'s mistake {}", problem.name, mistake.name);
        let rejected = cases.iter().any(|case| replayer.failure(program, case).unwrap().is_some());
        assert!(rejected, "no case rejects {label}");
        // Ours never crash, which a case could catch by luck, and each has a hint of its own.
        if is_ours {
            let outputs = cases.iter().map(|case| run(program, case.stdin().unwrap()).success());
            let outputs: Vec<_> = outputs.map(|run| run.get_output().stdout.clone()).collect();
            assert_eq!(by_outputs.insert(outputs, &mistake.name), None, "{label} prints the same");
        }
    }
}
