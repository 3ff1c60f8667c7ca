//! A fault of the machine, such as a full disk, is never a verdict, and loses nothing.

use crate::support::misbehave::misbehave;
use crate::support::scratch::Scratch;
use crate::support::shared_builds::tool;
use predicates::str::contains;
use rstest::rstest;
use std::process::{Command, Stdio};

#[rstest]
#[case::no_jdk(
    "javac",
    "a.java",
    "echo 'Unable to locate a Java Runtime.' >&2; exit 1",
    "Unable to locate"
)]
#[case::python_placeholder("python3", "a.py", "exit 49", "found no Python 3")]
#[case::half_a_compiler(
    "gcc",
    "a.c",
    "echo 'cannot execute cc1' >&2; exit 1",
    "cannot execute cc1"
)]
#[case::killed_compiler("gcc", "a.c", "kill -9 $$", "SIGKILL")]
#[case::full_folder(
    "gcc",
    "a.c",
    "for it; do case $it in *main.c) grep -q long \"$it\" || exit 0;; esac; done; echo 'error writing to a.s: No space left on device' >&2; exit 1",
    "No space left"
)]
fn a_compiler_that_cannot_work_is_no_ce(
    #[case] compiler: &str,
    #[case] file: &str,
    #[case] script: &str,
    #[case] cause: &str,
) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write(file, "long");
    let variables = [("PATH", &*scratch.path_with(compiler, script)), ("CC", "")];
    let outcome = scratch.judge_with(&variables, &["test", "--cases=cases", "--source", file]);
    outcome.code(2).stdout("").stderr(contains(cause));
}

#[test]
fn a_row_names_the_symbol_that_apples_linker_misses() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("class/a.c", "long");
    let linker = r#"for it; do case $it in *main.c*) grep -q long "$it" || exit 0;; esac; done
        printf 'Undefined symbols for architecture arm64:\n  "_solve", referenced from:\nclang: error: linker command failed\n'; exit 1"#;
    let path = scratch.path_with("apple", linker);
    let variables = [("PATH", &*path), ("CC", "apple"), ("CXX", "apple")];
    let outcome = scratch.judge_with(&variables, &["test", "--cases=cases", "--source=class"]);
    outcome.code(1).stdout(contains("a.c: undefined symbol \"_solve\""));
}

#[test]
#[cfg(target_os = "linux")]
fn the_tool_goes_on_when_cargo_replaces_it() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("cases/b.in", "1");
    scratch.write("cases/b.out", "1");
    let call = "cp \"$0\" tool && ./tool test --cases cases --run 'rm -f tool; cat'";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", call]).arg(tool()).current_dir(scratch.path("."));
    shell.assert().success().stdout(contains("2 passed"));
}

#[test]
fn nohup_still_shields_the_tool() {
    let scratch = Scratch::with_case("1", "1");
    // This is what nohup does, and that of macOS needs a console.
    let call = "echo $$ >pid; trap '' HUP; exec \"$0\" test --cases cases --run 'kill -HUP $(cat pid); sleep 0.1; cat'";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", call]).arg(tool()).current_dir(scratch.path("."));
    shell.assert().success().stdout(contains("1 passed"));
}

fn saved(scratch: &Scratch) -> [bool; 2] {
    let folder = scratch.path("judge-cases/hdu2175");
    [folder.join("found.in").exists(), folder.join("found.out").exists()]
}

#[test]
fn a_closed_stdout_does_not_stop_a_case_from_being_saved() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let args = ["stress", "hdu2175", "--run", &misbehave("right"), "--save", "found"];
    let mut command: Command = scratch.command(&args);
    assert!(!command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(saved(&scratch), [true, true]);
}

#[test]
fn half_a_case_is_never_left() {
    let scratch = Scratch::new();
    // The answer's name is taken once the run has begun, so only the input can be written.
    let block = "ln -sf nowhere judge-cases/hdu2175/found.out";
    let outcome = scratch.judge(&["stress", "hdu2175", "--run", block, "--save", "found"]);
    outcome.code(2).stderr(contains("found is not saved")).stdout(contains("1 1"));
    assert_eq!(saved(&scratch), [false, false]);
}

#[rstest::rstest]
#[case::a_note(&["test", "--case=none"])]
#[case::an_error(&["test", "nothing"])]
fn a_closed_stderr_is_no_panic(#[case] args: &[&str]) {
    let scratch = Scratch::with_problem("unsolved = true", "fn main() {}", ["", ""]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = scratch.command(args).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(2));
}
