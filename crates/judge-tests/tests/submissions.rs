//! The cases again, on each problem's bundle and C twin, compiled alone.

use judge::cases::{discover, discover_within_statement};
use judge::{build, compile};
use judge_tests::{WORKSPACE, replay};
use rstest::rstest;
use std::path::{Path, PathBuf};

#[rstest]
fn bundle_and_twin(
    #[base_dir = "../../judge-cases"]
    #[files("*/")]
    #[dirs]
    folder: PathBuf,
) {
    let problem = WORKSPACE.problem(folder.file_name().unwrap().to_str().unwrap()).unwrap();
    let source = build::bundled_source(problem).unwrap();
    let bundle = compile::rust(&source, Path::new("rustc"), None).unwrap();
    for case in discover(&problem.cases).unwrap() {
        replay(&bundle.path, &case);
    }
    if problem.twin().is_some() {
        let twin = compile::c(&problem.twin_source().unwrap()).unwrap();
        for case in discover_within_statement(&problem.cases).unwrap() {
            replay(&twin.path, &case);
        }
    }
}
