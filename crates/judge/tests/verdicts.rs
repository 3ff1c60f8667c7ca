//! `cargo judge test`: each verdict, earned by a real program, and how it is reported.

mod common;

use assert_cmd::assert::Assert;
use common::{Scratch, quoted, stdout};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The command line of `examples/misbehave.rs`, built from its present source.
fn misbehave(behaviour: &str) -> String {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let source = include_str!("../examples/misbehave.rs");
        let compiled = judge::compile::rust(source, Path::new("rustc"), None).unwrap();
        // Renamed into place, since another test process may be running the last copy.
        let draft = tempfile::tempdir_in(target).unwrap();
        let name = format!("misbehave{}", std::env::consts::EXE_SUFFIX);
        fs_err::copy(&compiled.path, draft.path().join(&name)).unwrap();
        fs_err::rename(draft.path().join(&name), target.join(&name)).unwrap();
        target.join(name)
    });
    format!("{} {behaviour}", quoted(&PROGRAM))
}

fn with_case(input: &str, answer: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("my cases/echo.in", input);
    scratch.write("my cases/echo.out", answer);
    scratch
}

fn test(scratch: &Scratch, behaviour: &str, flags: &[&str]) -> Assert {
    let command = misbehave(behaviour);
    scratch.judge(&[&["test", "--cases", "my cases", "--run", &command], flags].concat())
}

fn first_case(outcome: &Assert) -> Value {
    serde_json::from_str::<Value>(&stdout(outcome)).unwrap()["cases"][0].take()
}

#[rstest]
#[case::ac("right", "AC", "1 passed, 0 failed")]
#[case::wa("wrong", "WA", "line 2, column 1:\n      expected \"2\\n\"\n      found    \"3\\n\"")]
#[case::pe("trailing-space", "PE", "found    \"1 \\n\"\n    input:\n        1\n        2\n")]
#[case::re_status("fail", "RE", ": 3; end of stderr")]
#[case::re_stderr("fail", "RE", "chatter\n        last words\n")]
#[cfg_attr(unix, case::re_signal("abort", "RE", "SIGABRT"))]
#[case::ole("flood", "OLE", "far more than the answer")]
#[cfg_attr(unix, case::mle("use-64-mb", "MLE", "the limit is 32.0 MB"))]
#[case::untouched_memory_is_free("reserve-512-mb", "AC", "1 passed")]
fn earns(#[case] behaviour: &str, #[case] verdict: &str, #[case] detail: &str) {
    let limits = ["--time-limit", "30", "--memory-limit", "32"];
    test(&with_case("1\n2\n", "1\n2\n"), behaviour, &limits)
        .code(i32::from(verdict != "AC"))
        .stdout(predicate::str::starts_with(verdict).and(contains(detail)))
        .stdout(contains('\x1b').not().and(predicate::function(|text: &str| text.len() < 500)));
}

#[test]
fn limits_come_from_the_problem() {
    let scratch = with_case("1\n", "1\n");
    scratch.edit("crates/hdu2175/Cargo.toml", "time-limit-ms = 1000", "time-limit-ms = 150");
    test(&scratch, "hang", &["hdu2175"]).code(1).stdout(contains("TLE").and(contains("150ms")));
}

#[test]
fn a_time_out_ends_the_children_too() {
    let scratch = with_case("1\n", "1\n");
    test(&scratch, "start-child held", &["--time-limit", "3"]).code(1).stdout(contains("TLE"));
    assert_eq!(scratch.read("held"), "held\n");
    let file = std::fs::File::open(scratch.path("held")).unwrap();
    let released = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        file.try_lock().is_ok()
    };
    assert!((0..100).any(released), "the child still holds its lock");
}

#[test]
fn growing_memory_is_stopped_well_above_the_limit() {
    let flags = ["--memory-limit", "32", "--time-limit", "60", "--json"];
    let case = first_case(&test(&with_case("1\n", "1\n"), "grow", &flags).code(1));
    assert_eq!(case["verdict"], "MLE");
    assert!((256.0..2000.0).contains(&case["memory_mb"].as_f64().unwrap()), "{case}");
}

#[test]
fn the_memory_that_the_judge_uses_is_not_charged_to_the_program() {
    let scratch = with_case("1\n", &format!("2\n{}", "x".repeat(40 << 20)));
    let case = first_case(&test(&scratch, "right", &["--memory-limit", "16", "--json"]).code(1));
    assert_eq!((&case["verdict"], &case["case"]), (&"WA".into(), &"echo".into()));
}

#[rstest]
#[case::late_line("1\n".repeat(49_999), "line 50000, column 1:")]
#[case::long_line("汉".repeat(350_000), "line 1, column 350001:")]
fn a_difference_stays_short(#[case] before: String, #[case] place: &str) {
    let text = format!("{before}2{}\n", "0".repeat(1000));
    let report = stdout(&test(&with_case(&text, &text), "wrong", &[]).code(1));
    assert!(report.contains(place) && report.len() < 500, "{report:.600}");
}

#[test]
fn case_folders_work_as_other_tools_and_editors_leave_them() {
    let scratch = with_case("1\n2\n", "1\n2");
    for (input, answer, saved) in [
        ("sample-1.in", "sample-1.out", "1\r\n2\r\n"),
        ("secret/big.01.in", "secret/big.01.ans", "\u{feff}1\n2\n"),
        ("MY CASE.IN", "MY CASE.OUT", "1\r2"),
    ] {
        scratch.write(format!("my cases/{input}"), "1\n2\n");
        scratch.write(format!("my cases/{answer}"), saved);
    }
    scratch.write("my cases/testdata.yaml", "");
    scratch.write("my cases/._echo.in", "");
    test(&scratch, "right", &[]).success().stdout(contains("4 passed, 0 failed"));
    test(&scratch, "trailing-space", &[]).code(1).stdout(contains("0 passed, 4 failed"));
}

#[rstest]
#[case::no_answer(&["a.in"], "has no answer")]
#[case::no_input(&["a.in", "a.out", "b.out"], "has no input")]
#[case::two_answers(&["a.in", "a.out", "a.ans"], "keep one")]
#[case::no_message(&["a.in", "a.out", "invalid/b.in"], "has no message")]
#[case::empty(&["notes.txt"], "has no cases")]
#[case::none_within_the_statement(&["lenient/a.in", "lenient/a.out"], "within the statement")]
#[case::no_folder(&[], "no case folder")]
fn an_incomplete_folder_is_never_a_pass(#[case] files: &[&str], #[case] cause: &str) {
    let scratch = Scratch::new();
    files.iter().for_each(|file| scratch.write(format!("my cases/{file}"), ""));
    test(&scratch, "right", &[]).code(2).stdout("").stderr(contains(cause));
}

#[rstest]
#[case::unknown_problem(&["test", "hdu1"], "the problems are")]
#[case::run_for_every_problem(&["test", "--run", "true"], "name it")]
#[case::bad_limit(&["test", "--time-limit", "0"], "above 0")]
#[cfg_attr(unix, case::no_such_command(&["test", "hdu2175", "--run", "./missing"], "cannot run"))]
fn a_wrong_call_has_status_2(#[case] args: &[&str], #[case] cause: &str) {
    Scratch::new().judge(args).code(2).stderr(contains(cause));
}

#[test]
fn our_binary_gets_every_case_and_a_command_only_those_within_the_statement() {
    let scratch = Scratch::new();
    let beyond = || contains("lenient/").or(contains("invalid/"));
    let lenient_and_invalid = contains("lenient/64-disks").and(contains("invalid/65-disks"));
    scratch.judge(&["test", "hdu2175"]).success().stdout(lenient_and_invalid);
    let command = quoted(&scratch.path("target/release/hdu2175"));
    let outcome = scratch.judge(&["test", "hdu2175", "--run", &command]);
    outcome.success().stdout(contains("hdu2175/sample").and(beyond().not()));

    scratch.write("judge-cases/hdu2175/invalid/65-disks.err", "another message\n");
    scratch.write("judge-cases/hdu2175/invalid/move-zero.in", "0 0\n");
    let outcome = scratch.judge(&["test", "hdu2175"]).code(1);
    outcome.stdout(contains("on stderr, line 1").and(contains("should refuse")));

    scratch.write("crates/hdu2175/src/main.rs", "broken");
    scratch.judge(&["test", "hdu2175"]).code(2).stdout("").stderr(contains("does not build"));
}

#[test]
fn the_job_summary_gains_a_table_in_which_names_stay_text() {
    let scratch = Scratch::new();
    scratch.write("cases/[a]_b.in", "1\n");
    scratch.write("cases/[a]_b.out", "1\n");
    scratch.write("summary.md", "earlier step\n");
    let mut command = scratch.command(&["test", "--cases", "cases", "--run", &misbehave("right")]);
    assert!(command.env("GITHUB_STEP_SUMMARY", "summary.md").output().unwrap().status.success());
    let summary = scratch.read("summary.md");
    assert!(summary.starts_with("earlier step\n\n| verdict |"), "{summary}");
    assert!(summary.contains(r"| AC | \[a\]\_b |"), "{summary}");
}
