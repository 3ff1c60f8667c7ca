//! The cases again, on each problem's bundle and C twin, compiled alone.

use judge::cases::{Case, Kind, discover};
use judge::{build, compile};
use judge_tests::{WORKSPACE, replay};
use rstest::rstest;
use std::path::{Path, PathBuf};

#[rstest]
fn bundle_and_twin(
    #[base_dir = "../../judge-cases"]
    #[files("*")]
    #[exclude(r"\.md$")]
    #[dirs]
    folder: PathBuf,
) {
    let problem = WORKSPACE.problem(folder.file_name().unwrap().to_str().unwrap()).unwrap();
    let source = build::bundled_source(problem).unwrap();
    let bundle = compile::rust(&source, Path::new("rustc"), None).unwrap();
    let cases = discover(&problem.cases).unwrap();
    cases.iter().for_each(|case| replay(&bundle.path, case));
    if problem.twin().is_some() {
        let twin = compile::c(&problem.twin_source().unwrap()).unwrap();
        // A case within the statement may well be saved on Windows.
        let suits =
            |case: &&Case| case.kind == Kind::Statement || case.name.ends_with("/saved-on-windows");
        cases.iter().filter(suits).for_each(|case| replay(&twin.path, case));
    }
}
