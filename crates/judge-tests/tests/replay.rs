//! One test for each case in `judge-cases`, named after its path.

use judge::cases::discover;
use judge_tests::{WORKSPACE, binary, replay};
use rstest::rstest;
use std::path::PathBuf;

#[rstest]
fn case(
    #[base_dir = "../../judge-cases"]
    #[files("*/**/*.[iI][nN]")]
    input: PathBuf,
) {
    let mut problems = WORKSPACE.problems.iter();
    let problem = problems
        .find(|problem| problem.cases.canonicalize().is_ok_and(|dir| input.starts_with(dir)))
        .unwrap_or_else(|| panic!("the folder of {} names no problem", input.display()));
    let cases = discover(&problem.cases).unwrap();
    let case = cases.iter().find(|case| case.input.canonicalize().unwrap() == input).unwrap();
    replay(&binary(&problem.name), case);
}
