//! The cases again, on each problem's bundle, C twin and plain.c, compiled alone.

use judge::submission::{Submission, Toolchain};
use judge_core::cases::{discover, discover_within_statement};
use judge_core::source::Source;
use judge_tests::{OUR_FIVE, Replayer, WORKSPACE, binary};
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
    if problem.is_parked() {
        return;
    }
    let (replayer, is_ours) = (Replayer::new(problem).unwrap(), OUR_FIVE.contains(&&*problem.name));
    let bundle = Submission::bundle(problem, Toolchain::default()).unwrap();
    replayer.assert_passes(&bundle.compiled.path, &discover(&problem.cases).unwrap());
    if is_ours {
        // Ours must not overflow either, even where that would do no harm.
        replayer.assert_passes(&binary(&problem.name), &discover(&problem.cases).unwrap());
        assert!(bundle.source.len() < 25_000, "the bundle has {} bytes", bundle.source.len());
    }
    let plain = problem.folder().join("plain.c");
    if is_ours || plain.exists() {
        let compiled = Source::saved(&plain, Some(problem)).compile().unwrap();
        replayer.assert_passes(&compiled.path, &discover_within_statement(&problem.cases).unwrap());
    }
    if is_ours || problem.twin().is_some() {
        let twin = Submission::twin(problem).unwrap();
        replayer.assert_passes(
            &twin.compiled.path,
            &discover_within_statement(&problem.cases).unwrap(),
        );
    }
}
