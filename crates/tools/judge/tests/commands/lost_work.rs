//! `new`, unparking and `bundle` leave the workspace whole, whatever else happens meanwhile.

use crate::common::Scratch;
#[cfg(unix)]
use crate::new::message;
use judge_core::Workspace;
use predicates::str::contains;
use rstest::rstest;
#[cfg(unix)]
use serde_json::json;
use std::process::Stdio;

const LISTED: &str = "[workspace]\nmembers = []\nresolver = '2'\n";
const BY_PATTERN: &str = "[workspace]\nmembers = ['crates/*']\nresolver = '2'\n";

fn workspace(manifest: &str) -> Scratch {
    let scratch = Scratch::empty();
    if !manifest.is_empty() {
        scratch.write("Cargo.toml", manifest);
    }
    scratch
}

fn problems(scratch: &Scratch) -> String {
    Workspace::open(&scratch.path(".")).unwrap().names().join(" ")
}

#[rstest]
#[ignore = "is slow"]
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
#[ignore = "is slow"]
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
#[ignore = "is slow"]
fn a_problem_that_is_removed_as_advised_can_be_made_again(
    #[values("", LISTED, BY_PATTERN)] manifest: &str,
) {
    let scratch = workspace(manifest);
    let advice = crate::common::stdout(&scratch.judge(&["new", "mine"]).success());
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

#[test]
fn a_read_only_manifest_stays_as_it_is() {
    let scratch = Scratch::with_problem("unsolved = true", "fn main() {}", ["", ""]);
    let manifest = scratch.path("crates/mine/Cargo.toml");
    let mut command = scratch.command(&["test", "mine"]);
    let mut permissions = fs_err::metadata(&manifest).unwrap().permissions();
    permissions.set_readonly(true);
    fs_err::set_permissions(&manifest, permissions).unwrap();
    let outcome = assert_cmd::assert::OutputAssertExt::assert(&mut command);
    outcome.success().stderr(contains("is read-only"));
    assert!(scratch.read("crates/mine/Cargo.toml").contains("unsolved = true"));
}

#[test]
#[ignore = "is slow"]
fn no_submission_outlives_a_manifest_that_does_not_parse() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.write("crates/mine/twin.c", "int main(void) { return 0; }");
    scratch.judge(&["bundle", "--lang=c"]).success();
    scratch.edit("crates/mine/Cargo.toml", "[package]", "[package");
    scratch.judge(&["bundle", "mine"]).code(2);
    assert!(!scratch.path("target/submissions/mine.c").exists());
    assert!(scratch.path("target/submissions/hdu2175.c").exists());
}

#[test]
#[ignore = "is slow"]
fn only_a_file_that_the_call_set_out_to_replace_is_removed() {
    let scratch = workspace("");
    for name in ["r-a", "r-b"] {
        scratch.judge(&["new", name]).success();
        scratch.write(format!("crates/{name}/src/main.rs"), "fn main() {}");
        scratch.write(format!("crates/{name}/twin.c"), "int main(void) { return 0; }");
        scratch.write(format!("judge-cases/{name}/a.in"), "");
        scratch.write(format!("judge-cases/{name}/a.out"), "");
    }
    scratch.edit("crates/r-a/Cargo.toml", "compare", "submit = { X = 'c', Y = 'rust' }\ncompare");
    scratch.judge(&["bundle"]).success();
    let files_after = |args: &[&str]| {
        let mut command = assert_cmd::Command::from_std(scratch.command(args));
        // The test must not reach the clipboard of whoever runs it.
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.current_dir(scratch.path("crates/r-a")).assert().failure();
        let mut names = vec!["r-a.c", "r-a.rs", "r-b.c", "r-b.rs"];
        names.retain(|name| scratch.path("target/submissions").join(name).exists());
        names.join(" ")
    };
    assert_eq!(files_after(&["bundle", "--copy"]), "r-a.c r-a.rs r-b.c r-b.rs");
    scratch.write("judge-cases/r-b/a.out", "1");
    assert_eq!(files_after(&["bundle", "b", "--copy"]), "r-a.c r-a.rs r-b.c");
    scratch.edit("crates/r-b/Cargo.toml", "[package]", "[package");
    assert_eq!(files_after(&["bundle", "b"]), "r-a.c r-a.rs");
}
