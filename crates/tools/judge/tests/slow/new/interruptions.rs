//! `judge new` leaves the workspace whole, though it is killed or runs beside another call.

#[cfg(unix)]
use crate::support::companion::message;
use crate::support::scratch::Scratch;
use judge_core::Workspace;
use rstest::rstest;
#[cfg(unix)]
use serde_json::json;
use std::process::Stdio;

pub fn workspace(manifest: &str) -> Scratch {
    let scratch = Scratch::empty();
    if !manifest.is_empty() {
        scratch.write("Cargo.toml", manifest);
    }
    scratch
}

const LISTED: &str = "[workspace]\nmembers = []\nresolver = '2'\n";

const BY_PATTERN: &str = "[workspace]\nmembers = ['crates/*']\nresolver = '2'\n";

fn problems(scratch: &Scratch) -> String {
    Workspace::open(&scratch.path(".")).unwrap().names().join(" ")
}

#[rstest]
fn three_calls_at_once_all_count(#[values("", LISTED)] manifest: &str) {
    let scratch = workspace(manifest);
    let start = |name| scratch.command(&["new", name]).stdout(Stdio::null()).spawn().unwrap();
    for mut call in ["a", "b", "c"].map(start) {
        assert!(call.wait().unwrap().success());
    }
    assert_eq!(problems(&scratch), "a b c");
}

/// The tool asks cargo after each step, so a cargo that kills its caller reaches every state.
#[rstest]
#[cfg(unix)]
fn a_second_run_completes_a_contest_after_a_kill(
    #[values("", LISTED)] manifest: &str,
    #[values(1, 2, 3)] calls_of_cargo: u32,
) {
    let scratch = workspace(manifest);
    let contest = ["A. One", "B. Two", "C. Three"].map(|title| {
        let mut problem = message();
        problem["name"] = json!(title);
        problem
    });
    scratch.write(".all.json", json!(contest).to_string());
    let tools = Scratch::empty();
    let calls = tools.path("calls").display().to_string();
    let kill = format!("[ $(wc -l <'{calls}') = {calls_of_cargo} ] && kill -9 $PPID && exit");
    tools.path_with("cargo", &format!("echo >>'{calls}'; {kill}; exec '{}' \"$@\"", env!("CARGO")));
    let args = ["new", "n", "--from=.all.json"];
    scratch
        .judge_with(&[("CARGO", tools.path("bin/cargo").to_str().unwrap())], &args)
        .interrupted();
    Workspace::open(&scratch.path(".")).unwrap();

    // As if the kill had come while a crate was being written.
    scratch.write(".judge-new/Cargo.toml", "[pack");
    scratch.judge(&args).success();
    assert_eq!(problems(&scratch), "n-a n-b n-c");
    assert_eq!(scratch.read("judge-cases/n-c/sample-2.out"), "0\n");
}

#[rstest]
fn a_problem_that_is_removed_as_advised_can_be_made_again(
    #[values("", LISTED, BY_PATTERN)] manifest: &str,
) {
    let scratch = workspace(manifest);
    let advice = crate::support::output::stdout(&scratch.judge(&["new", "mine"]).success());
    for folder in ["crates/mine", "judge-cases/mine"] {
        fs_err::remove_dir_all(scratch.path(folder)).unwrap();
    }
    if advice.contains("take it out of the workspace's `members`") {
        scratch.edit("Cargo.toml", "\"crates/mine\"", "");
    }
    scratch.judge(&["list"]).success();
    scratch.judge(&["new", "mine"]).success();
    assert_eq!(problems(&scratch), "mine");
}
