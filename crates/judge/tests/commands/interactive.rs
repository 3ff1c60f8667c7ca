//! Interactive problems. Most programs here are shell scripts, which start at once.

use crate::common::{Scratch, json, repository, stdout};
use crate::new::message;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

/// Says the hidden number, and wants twice that.
const DOUBLING: &str = r#"read n <"$1"; echo $n; read heard || { echo 'no reply' >&2; exit 1; }
    case $heard in $((2 * n))) echo $heard >"$2";; [0-9]*) echo "$heard is wrong" >&2; exit 1;; *) exit 2;; esac"#;
const RIGHT: &str = "read n; echo $((2 * n))";

fn talk(interactor: &str, solution: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::empty();
    scratch.write("cases/a.in", "21\n");
    scratch.path_with("talk", interactor);
    scratch.path_with("check", r#"[ "$(cat "$2")" = 43 ]"#);
    scratch.test(&[&["--interactor=bin/talk", "--run", solution], flags].concat())
}

#[rstest]
#[case::right(RIGHT, "AC", "")]
#[case::reads_on_to_the_end("read n; echo 42; cat", "AC", "")]
#[case::wrong(
    "read n; echo 7",
    "WA",
    "says:\n    7 is wrong\ndialogue:\n    interactor: 21\n    solution:   7"
)]
#[case::layout("echo x", "PE", "with no message")]
#[case::ends_early("read n", "WA", "ended while the interactor was waiting")]
#[case::crashes_first("read n; exit 9", "RE", "exit status: 9\ndialogue:\n    interactor: 21")]
#[case::crashes_when_done("read n; echo 42; exit 9", "RE", "exit status: 9")]
#[case::rejected_and_then_crashes("echo 7; exit 9", "WA", "7 is wrong")]
#[case::rejected_and_then_spins("echo 7; while :; do :; done", "WA", "7 is wrong")]
#[case::spins("while :; do :; done", "TLE", "of CPU time")]
#[case::floods_when_done("read n; echo 42; yes", "OLE", "did not ask for")]
fn the_first_fault_gives_the_verdict(
    #[case] solution: &str,
    #[case] verdict: &str,
    #[case] says: &str,
) {
    let limit = if verdict == "TLE" { "--time-limit=100ms" } else { "--time-limit=5" };
    let case = json(&talk(DOUBLING, solution, &["--json", limit]))["cases"][0].take();
    assert!(
        case["verdict"] == verdict && case["detail"].as_str().unwrap().contains(says),
        "{case}"
    );
}

#[rstest]
#[case::own_status("exit 3", "status 3 says")]
#[case::crash("kill -SEGV $$", "SIGSEGV")]
#[case::exception("echo 'Traceback (most recent call last): NameError' >&2; exit 1", "NameError")]
#[ignore = "waits 4 s"]
#[case::hang("exec sleep 60", "neither ends nor reads")]
#[ignore = "takes the 10 s that an interactor is allowed"]
#[case::spin("while :; do :; done", "stopped with TLE")]
fn the_interactors_own_fault_is_no_verdict(#[case] interactor: &str, #[case] says: &str) {
    let said = contains("the interactor bin/talk failed").and(contains(says));
    talk(interactor, RIGHT, &["--time-limit=1"]).code(2).stdout("").stderr(said);
}

#[test]
#[ignore = "is slow"]
fn when_both_wait_the_usual_causes_are_named() {
    let said =
        is_match("(?s)TLE: both sides waited.*not flushed.*end of its input.*interactor: 21");
    talk(DOUBLING, "cat >/dev/null", &["--time-limit=60"]).code(1).stdout(said.unwrap());
}

#[rstest]
#[case::that_listens("cat >/dev/null")]
#[ignore = "waits 2 s"]
#[case::that_answers("cat")]
fn printing_without_end_is_ole_beside_an_interactor(#[case] interactor: &str) {
    talk(interactor, "yes", &[]).code(1).stdout(contains("OLE a"));
}

#[test]
fn the_limits_count_the_solution_alone() {
    let hungry = format!("{} </dev/null >&2; {DOUBLING}", crate::common::misbehave("use-64-mb"));
    talk(&hungry, RIGHT, &["--memory-limit=16"]).success();
    let silent = format!("{} </dev/null", crate::common::misbehave("use-64-mb"));
    talk(DOUBLING, &silent, &["--memory-limit=16"]).code(1).stdout(contains("MLE a"));
}

#[test]
fn a_checker_then_judges_the_output_and_an_answer_is_passed_on_only_if_there_is_one() {
    talk(DOUBLING, RIGHT, &["--checker=bin/check"])
        .code(1)
        .stdout(contains("the checker rejects it"));
    talk(r#"echo 43 >"$2"; [ $# = 2 ]"#, "true", &["--checker=bin/check"]).success();
    let scratch = Scratch::with_case("1", "yes");
    scratch.path_with("talk", r#"[ "$(cat "$3")" = yes ]"#);
    scratch.test(&["--interactor=bin/talk", "--run=true"]).success();
}

#[test]
fn a_long_dialogue_is_cut_in_the_middle() {
    let counting = "n=0; while [ $n != 1000 ]; do n=$((n + 1)); echo $n; read back; done; exit 1";
    let report = stdout(&talk(counting, "cat", &[]).code(1));
    let ends = is_match(r"(?s)interactor: 1\n.*middle is cut.*solution:   1000\n").unwrap();
    assert!(ends.eval(&report) && report.lines().count() < 60, "{report}");
}

#[test]
#[ignore = "is slow"]
fn a_problem_goes_from_the_browser_to_a_file_with_an_interactor_or_without() {
    let (scratch, mut sent) = (Scratch::new(), message());
    sent["interactive"] = true.into();
    scratch.write("sent.json", sent.to_string());
    scratch.judge(&["new", "mine", "--from=sent.json"]).success().stdout(contains("dialogue.txt"));
    assert!(scratch.read("crates/mine/dialogue.txt").contains("says:\n-5 5\n"));
    assert_eq!(scratch.path("judge-cases/mine").read_dir().unwrap().count(), 0);
    scratch.judge(&["test", "mine"]).code(2).stderr(contains("run mine").and(contains("--force")));

    scratch.path_with("talk", DOUBLING);
    scratch.path_with("gen", "echo $2");
    let keys = "interactor = '../../bin/talk'\ngenerator = '../../bin/gen'\ncompare";
    scratch.edit("crates/mine/Cargo.toml", "compare", keys);
    let small = "--run=read n; echo $((2 * n % 100))";
    scratch
        .judge(&["stress", "mine", small, "--runs=2", "--save=big"])
        .code(1)
        .stdout(contains("big.in\n"));
    let solution = "fn main() { proconio::input! { n: u32 } println!(\"{}\", 2 * n) }";
    scratch.write("crates/mine/src/main.rs", solution);
    scratch.judge(&["bundle", "mine"]).success().stderr(contains("no longer marks it unsolved"));
    let outcome = scratch.judge(&["test", "mine", "--input=judge-cases/mine/big.in"]).success();
    outcome.stdout(contains("solution:   128\nAC  by the interactor"));
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_example_works() {
    let manual = fs_err::read_to_string(repository().join("crates/judge/README.md")).unwrap();
    let section = manual.split_once("## Interactive problems").unwrap().1.replace('\r', "");
    let block = |language: &str| {
        section.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
    };
    let scratch =
        Scratch::with_problem("interactor = 'interactor.py'", block("rust"), ["700\n", ""]);
    fs_err::remove_file(scratch.path("judge-cases/mine/a.out")).unwrap();
    scratch.write("crates/mine/interactor.py", block("python"));
    scratch.judge(&["test", "mine"]).success().stdout(contains("1 passed"));
    scratch.edit("crates/mine/src/main.rs", "(low + high) / 2", "low");
    scratch
        .judge(&["test", "mine"])
        .code(1)
        .stdout(contains("WA").and(contains("solution:   10\n")));
}
