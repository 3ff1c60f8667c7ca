//! `cargo judge test --cases`: the usual layouts, and files as people save them.

use crate::support::misbehave::misbehave;
use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

fn echo(scratch: &Scratch) -> assert_cmd::assert::Assert {
    scratch.test(&["--json", "--run", &misbehave("right")])
}

#[rstest]
#[case::hackerrank("input/input00.txt", "output/output00.txt", "00")]
fn a_failing_case_is_judged_in_any_layout(
    #[case] input: &str,
    #[case] answer: &str,
    #[case] name: &str,
) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write(format!("cases/{input}"), "1\n");
    scratch.write(format!("cases/{answer}"), "2\n");
    let report = json(&echo(&scratch).code(1).stderr(""));
    let cases = report["cases"].as_array().unwrap();
    let failed: Vec<_> = cases.iter().filter(|case| case["verdict"] == "WA").collect();
    assert_eq!((cases.len(), failed.len(), &failed[0]["case"]), (2, 1, &name.into()));
}

#[rstest]
#[case::kattis_display_file("a.out", "its .ans is the answer")]
fn a_file_that_is_not_used_is_named(#[case] file: &str, #[case] reason: &str) {
    let scratch = Scratch::empty();
    scratch.write("cases/a.in", "1\n");
    scratch.write("cases/a.ans", "1\n");
    scratch.write(format!("cases/{file}"), "2\n");
    let name = file.rsplit('/').next().unwrap();
    echo(&scratch).success().stderr(contains(reason).and(contains(name)));
}

#[test]
fn what_is_plainly_no_case_is_passed_over() {
    let scratch = Scratch::with_case("1", "1");
    for file in ["testdata.yaml", "._a.in", "README.md", "in/solution.cpp"] {
        scratch.write(format!("cases/{file}"), "");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("nowhere", scratch.path("cases/.#a.in")).unwrap();
    assert_eq!(json(&echo(&scratch).success().stderr(""))["passed"], 1);
}

#[rstest]
fn how_a_file_was_saved_makes_no_difference(
    #[values("1\r\n2\r\n", "\u{feff}1\n2\n", "1\r2", "1\n2\n\x1a")] saved: &str,
) {
    for scratch in [Scratch::with_case(saved, "1\n2\n"), Scratch::with_case("1\n2\n", saved)] {
        echo(&scratch).success();
        scratch.test(&["--run", &misbehave("trailing-space")]).code(1).stdout(contains("PE"));
    }
}

#[rstest]
fn utf_16_gets_the_verdicts_of_the_clean_file(
    #[values(&b"\xff\xfe1\0\r\0\n\0"[..], b"\xfe\xff\x001")] saved: &[u8],
) {
    for scratch in [Scratch::with_case(saved, "1"), Scratch::with_case("1", saved)] {
        echo(&scratch).success();
        scratch.test(&["--run", "echo 0"]).code(1).stdout(contains("WA"));
    }
}

#[rstest]
#[case::answer(b"1\n", b"1\0\n\0", "a.out is not UTF-8")]
#[case::input(b"1\0\r\0\n\0", b"1\n", "a.in is not UTF-8")]
fn utf_16_with_no_mark_is_a_fault_of_the_file(
    #[case] input: &[u8],
    #[case] answer: &[u8],
    #[case] cause: &str,
) {
    echo(&Scratch::with_case(input, answer)).code(2).stderr(contains(cause));
}

#[rstest]
#[case::no_answer(&["a.in"], "has no answer")]
#[case::no_input(&["a.in", "a.out", "b.out"], "has no input")]
#[case::no_answer_in_folders(&["in/a.txt", "out/a.txt", "in/b.txt"], "has no answer")]
#[case::two_inputs(&["input1.txt", "in1.txt", "out1.txt"], "keep one")]
#[case::no_message(&["a.in", "a.out", "invalid/b.in"], "has no message")]
#[case::empty(&["notes.txt"], "has no cases")]
#[case::no_valid_input(&["lenient/a.in", "lenient/a.out"], "no cases outside lenient/")]
#[case::no_folder(&[], "no case folder")]
fn an_incomplete_folder_is_never_a_pass(#[case] files: &[&str], #[case] cause: &str) {
    let scratch = Scratch::empty();
    for file in files {
        scratch.write(format!("cases/{file}"), "");
    }
    let outcome = echo(&scratch).code(2).stderr(contains(cause));
    // These folders also have one whole case, which is judged all the same.
    if ["a.out", "out/a.txt"].iter().any(|answer| files.contains(answer)) {
        let report = json(&outcome);
        assert_eq!(report["passed"], 1);
        assert_eq!(report["not_judged"].as_array().unwrap().len(), 1);
    } else {
        outcome.stdout("");
    }
}

#[test]
fn a_compilers_a_out_is_no_answer() {
    let scratch = Scratch::empty();
    for (file, text) in [("1.in", "1"), ("1.out", "1"), ("a.out", "\x7fELF\0")] {
        scratch.write(format!("cases/{file}"), text);
    }
    assert_eq!(json(&echo(&scratch).success().stderr(""))["passed"], 1);
}

#[test]
fn a_library_checker_folder_has_the_cases_in_in() {
    let scratch = Scratch::empty();
    for file in ["in/example_00.in", "out/example_00.out", "gen/example_00.in", "gen/random.cpp"] {
        scratch.write(format!("cases/{file}"), "1");
    }
    assert_eq!(json(&echo(&scratch).success())["passed"], 1);
}

#[test]
fn a_lone_input_among_the_cases_points_to_the_flag() {
    let scratch = Scratch::new();
    scratch.write("judge-cases/hdu2175/max.in", "1 1\n0 0\n");
    scratch
        .judge(&["test", "hdu2175"])
        .code(2)
        .stderr(contains("max has no answer").and(contains("--input FILE")));
}

#[test]
fn an_input_with_no_answer_yet_does_not_stop_another_case() {
    let scratch = Scratch::with_case("1", "1");
    let echo = misbehave("right");
    scratch.write("cases/b.in", "2");
    scratch
        .test(&["--run", &echo, "--case", "a"])
        .success()
        .stderr(is_match("^warning: .*b has no answer").unwrap());
    scratch.test(&["--run", &echo, "--case", "b"]).code(2).stderr(contains("has no answer"));
}

#[test]
fn a_case_with_no_answer_fails_the_run_and_hides_no_other() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("cases/b.in", "2");
    let report = json(&scratch.test(&["--run", &misbehave("right"), "--json"]).code(2));
    assert_eq!((&report["passed"], &report["not_judged"][0]["case"]), (&1.into(), &"b".into()));
    let outcome = scratch.judge(&["test", "--cases=cases/a.in", "--run=echo"]);
    outcome.code(2).stderr(contains("is a file; unpack it"));
}
