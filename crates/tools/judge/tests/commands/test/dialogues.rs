//! Each row of the table in judge-core's `interactor.rs`. The programs are shell scripts, which start
//! at once.

use crate::support::doubling::DOUBLING;
use crate::support::misbehave::misbehave;
use crate::support::output::{json, stdout};
use crate::support::scratch::Scratch;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const RIGHT: &str = "read n; echo $((2 * n))";

/// Leaves the judging to whoever reads OUTPUT.
const COPYING: &str = r#"cat "$1"; cat >"$2""#;

fn talk_on(answer: Option<&str>, interactor: &str, solution: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::empty();
    scratch.write("cases/a.in", "21\n");
    if let Some(answer) = answer {
        scratch.write("cases/a.out", answer);
    }
    scratch.path_with("talk", interactor);
    scratch.path_with("check", r#"[ "$(cat "$2")" = 43 ] && echo 'just so'"#);
    scratch.test(&[&["--interactor=bin/talk", "--run", solution], flags].concat())
}

fn talk(interactor: &str, solution: &str, flags: &[&str]) -> Assert {
    talk_on(None, interactor, solution, flags)
}

#[track_caller]
fn assert_verdict(outcome: &Assert, verdict: &str, says: &str) {
    let case = json(outcome)["cases"][0].take();
    assert_eq!(case["verdict"], verdict, "{case}");
    assert!(case["detail"].as_str().unwrap().contains(says), "{case}");
}

#[rstest]
#[case::row_2_to_a_listener("cat >/dev/null", "yes", "OLE", "did not ask for")]
#[ignore = "waits 2 s"]
#[case::row_2_with_replies_unread("cat", "yes", "OLE", "did not ask for")]
#[ignore = "waits 2 s"]
#[case::row_3(DOUBLING, "cat >/dev/null", "TLE", "output that was not flushed")]
#[ignore = "waits 2 s"]
#[case::row_4("cat", "seq 100000; cat >/dev/null", "TLE", "does not read the interactor's replies")]
#[case::row_5_crash(DOUBLING, "read n; exit 9", "RE", "status: 9\ndialogue:\n    interactor: 21")]
#[case::row_5_spin(DOUBLING, "while :; do :; done", "TLE", "of CPU time")]
#[case::row_9_wrong(
    DOUBLING,
    "read n; echo 7",
    "WA",
    "status: 1, and says:\n    7 is wrong\ndialogue:\n    interactor: 21\n    solution:   7"
)]
#[case::row_9_layout(DOUBLING, "echo x", "PE", "with no message")]
#[case::row_9_ends_early(DOUBLING, "read n", "WA", "the solution ended with no reply")]
#[case::row_9_and_then_crashes(DOUBLING, "echo 7; exit 9", "WA", "7 is wrong")]
#[case::row_9_and_then_spins(DOUBLING, "echo 7; while :; do :; done", "WA", "7 is wrong")]
#[case::row_9_points("read x; echo 'points 0.5' >&2; exit 7", "echo 1", "WA", "points 0.5")]
#[case::row_9_panic(
    "read x; echo 'left: 1' >&2; exit 101",
    "echo 1",
    "WA",
    "101\n    left: 1\ndia"
)]
#[case::row_9_signal("read x; kill -SEGV $$", "echo 1", "WA", "SIGSEGV")]
#[case::row_9_exception(
    "read x; echo 'Traceback (most recent call last): IndexError' >&2; exit 1",
    "echo 1",
    "WA",
    "IndexError"
)]
#[case::row_10_crash(DOUBLING, "read n; echo 42; exit 9", "RE", "exit status: 9")]
#[case::row_10_flood(DOUBLING, "read n; echo 42; yes", "OLE", "did not ask for")]
#[case::row_11(DOUBLING, RIGHT, "AC", "")]
#[case::row_11_reads_on_to_the_end(DOUBLING, "read n; echo 42; cat", "AC", "")]
#[case::row_11_prints_2_mb_more(DOUBLING, "read n; echo 42; yes | head -c 2000000", "AC", "")]
#[case::row_11_stdout_closed("echo 5; exec >&-; read x; [ $x = 1 ]", "wc -l", "AC", "")]
fn the_verdict(
    #[case] interactor: &str,
    #[case] solution: &str,
    #[case] verdict: &str,
    #[case] says: &str,
) {
    let limit = if says == "of CPU time" { "--time-limit=100ms" } else { "--time-limit=60" };
    assert_verdict(&talk(interactor, solution, &["--json", limit]), verdict, says);
}

#[rstest]
#[ignore = "waits 4 s"]
#[case::row_1("exec sleep 60", "neither ends nor reads")]
#[ignore = "waits the 10 s that an interactor is allowed"]
#[case::row_6("while :; do :; done", "stopped with TLE")]
#[case::row_7("echo 1; read x; exit 3", "status 3 says")]
#[case::row_8_signal("kill -SEGV $$", "SIGSEGV")]
#[case::row_8_on_its_input("echo 'Traceback: ValueError' >&2; exit 1", "ValueError")]
#[case::row_8_on_its_arguments("echo usage >&2; exit 2", "even when nothing is said to it")]
#[case::row_8_after_speaking("echo 1; sleep 0.2; exit 1", "even when nothing is said to it")]
fn the_set_up_error(#[case] interactor: &str, #[case] says: &str) {
    let said = contains("the interactor bin/talk").and(contains(says));
    talk(interactor, RIGHT, &["--time-limit=1"]).code(2).stdout("").stderr(said);
}

#[test]
fn row_11_output_with_no_answer_is_not_judged() {
    let said = contains("nothing judges what the interactor bin/talk");
    talk(COPYING, RIGHT, &[]).code(2).stdout("0 passed, 0 failed, 1 not judged\n").stderr(said);
}

#[rstest]
#[case::right(RIGHT, "--compare=exact", "AC", "")]
#[case::wrong("read n; echo 7", "--compare=exact", "WA", "OUTPUT, line 1, column 1")]
#[case::silent("true", "--compare=exact", "WA", "expected \"42")]
#[case::layout("echo '42 '", "--compare=exact", "PE", "")]
#[case::by_the_rule("echo 42.01", "--tolerance=0.1", "AC", "")]
fn row_11_output_is_judged(
    #[case] solution: &str,
    #[case] rule: &str,
    #[case] verdict: &str,
    #[case] says: &str,
) {
    assert_verdict(&talk_on(Some("42\n"), COPYING, solution, &["--json", rule]), verdict, says);
}

#[test]
fn what_is_said_on_accepting_is_kept() {
    let interactor = format!("{COPYING}; echo '7 queries' >&2");
    let with = |flag| {
        talk(&interactor, "echo 43", &["--checker=bin/check", "--no-answer", flag]).success()
    };
    assert_eq!(json(&with("--json"))["cases"][0]["message"], "7 queries\njust so");
    with("--verbose").stdout(contains("7 queries").and(contains("just so")));
    with("--fail-fast").stdout(contains("7 queries").not());
}

#[test]
fn the_limits_count_the_solution_alone() {
    let hungry = format!("{} </dev/null >&2; {DOUBLING}", misbehave("use-64-mb"));
    talk(&hungry, RIGHT, &["--memory-limit=16"]).success();
    let silent = format!("{} </dev/null", misbehave("use-64-mb"));
    talk(DOUBLING, &silent, &["--memory-limit=16"]).code(1).stdout(contains("MLE a"));
}

#[test]
fn a_checker_judges_the_output_and_an_answer_is_passed_on_only_if_there_is_one() {
    talk(COPYING, RIGHT, &["--checker=bin/check", "--no-answer"])
        .code(1)
        .stdout(contains("checker rejects it"));
    talk(r#"echo 43 >"$2"; [ $# = 2 ]"#, "true", &["--checker=bin/check", "--no-answer"]).success();
    talk_on(Some("yes"), r#"[ "$(cat "$3")" = yes ]"#, "true", &[]).success();
}

#[test]
fn a_long_dialogue_is_cut_in_the_middle() {
    let counting = "n=0; while [ $n != 1000 ]; do n=$((n + 1)); echo $n; read back; done; exit 1";
    let report = stdout(&talk(counting, "cat", &[]).code(1));
    let ends = is_match(r"(?s)interactor: 1\n.*middle is cut.*solution:   1000\n").unwrap();
    assert!(ends.eval(&report) && report.lines().count() < 60, "{report}");
}

#[test]
#[ignore = "waits 4 s"]
fn the_clock_does_not_stop_two_programs_that_keep_talking() {
    let slow = "for n in 1 2 3 4; do echo $n; read back; sleep 1; done";
    talk(slow, "cat", &["--time-limit=200ms"]).success();
}

#[test]
#[ignore = "waits 4 s"]
fn a_deadlock_is_cut_off_after_the_first() {
    let scratch = Scratch::empty();
    for case in ["a", "b", "c"] {
        scratch.write(format!("cases/{case}.in"), "21\n");
    }
    scratch.path_with("talk", DOUBLING);
    let report = json(&scratch.test(&["--interactor=bin/talk", "--run=cat >/dev/null", "--json"]));
    assert_eq!(report["failed"], 1);
    assert_eq!(report["not_judged"].as_array().unwrap().len(), 2);
}

#[test]
#[ignore = "needs Python"]
fn a_solution_that_does_not_flush_deadlocks_whatever_the_callers_environment() {
    let scratch = Scratch::empty();
    scratch.write("cases/a.in", "21\n");
    scratch.path_with("talk", &format!("{DOUBLING}; echo done"));
    let solution = "import sys\nprint(2 * int(sys.stdin.readline()))\nsys.stdin.readline()";
    scratch.write("a.py", solution);
    let call = ["test", "--cases=cases", "--interactor=bin/talk", "--source=a.py", "--json"];
    let outcome = scratch.judge_with(&[("PYTHONUNBUFFERED", "1")], &call);
    assert_verdict(&outcome, "TLE", "not flushed");
}

#[test]
#[ignore = "waits 5 s"]
fn a_solution_is_not_charged_for_an_interactor_that_works_now_and_then() {
    let work = "i=0; while [ $i != 5000 ]; do i=$((i + 1)); done";
    let slow = format!("for turn in $(seq 20); do {work}; sleep 0.2; done; {DOUBLING}");
    talk(&slow, RIGHT, &["--time-limit=200ms"]).success();
}
