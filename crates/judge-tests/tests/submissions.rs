//! The cases again, on each problem's bundle and C twin, compiled alone.

use judge::cases::{discover, discover_within_statement};
use judge::submission::{Submission, Toolchain};
use judge_tests::{OUR_FIVE, Replayer, WORKSPACE};
use rstest::rstest;
use std::path::PathBuf;

#[rstest]
fn bundle_and_twin(
    #[base_dir = "../../judge-cases"]
    #[files("*")]
    #[exclude(r"\.md$")]
    #[dirs]
    folder: PathBuf,
) {
    let problem = WORKSPACE.problem(folder.file_name().unwrap().to_str().unwrap()).unwrap();
    let (replayer, is_ours) = (Replayer::new(problem).unwrap(), OUR_FIVE.contains(&&*problem.name));
    let bundle = Submission::bundle(problem, Toolchain::default()).unwrap();
    replayer.assert_passes(&bundle.compiled.path, &discover(&problem.cases).unwrap());
    if is_ours {
        assert!(bundle.source.len() < 25_000, "the bundle has {} bytes", bundle.source.len());
    }
    if is_ours || problem.twin().is_some() {
        let twin = Submission::twin(problem).unwrap();
        replayer.assert_passes(
            &twin.compiled.path,
            &discover_within_statement(&problem.cases).unwrap(),
        );
    }
}
