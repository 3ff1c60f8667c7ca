//! `judge add`, with the input in a file or on a pipe.

use crate::support::scratch::Scratch;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
#[cfg(unix)]
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const PRINTS_ONE: &str = "fn main() { println!(\"1\") }";

fn add(scratch: &Scratch, args: &[&str], stdin: &str) -> Assert {
    Command::from_std(scratch.command(&[&["add"], args].concat())).write_stdin(stdin).assert()
}

#[test]
fn a_case_gets_the_next_free_name_and_is_judged_alone() {
    let scratch = Scratch::with_problem("", PRINTS_ONE, ["", "1"]);
    scratch.write("judge-cases/mine/case-10.in", "");
    scratch.write("judge-cases/mine/case-10.out", "1");
    scratch.write("n.txt", "\u{feff}7\r\n");
    add(&scratch, &["mine", "--input=n.txt", "--answer=-"], "1")
        .success()
        .stdout(contains("1 passed"));
    add(&scratch, &["mine", "--answer=n.txt"], "8").code(1).stdout(contains("WA  mine/case-2"));
    let stored = ["case-1.in", "case-1.out", "case-2.in", "case-2.out"];
    let stored = stored.map(|file| scratch.read(&format!("judge-cases/mine/{file}")));
    assert_eq!(stored, ["7\n", "1\n", "8\n", "7\n"]);
}

#[test]
fn it_judges_the_program_that_is_named() {
    let scratch = Scratch::with_problem("", PRINTS_ONE, ["", "1"]);
    scratch.write("two.c", "#include <stdio.h>\nint main() { puts(\"2\"); }");
    scratch.write("two.txt", "2");
    for program in ["--source=two.c", "--run=echo 2"] {
        add(&scratch, &["mine", program, "--answer=two.txt"], "5").success();
    }
    add(&scratch, &["mine", "--source=two.c"], "5")
        .code(2)
        .stderr(contains("add mine --source two.c --input"));
}

#[test]
fn with_no_answer_it_takes_the_references() {
    let scratch = Scratch::new();
    add(&scratch, &["hdu2175", "--name=fourth"], "3 4\n0 0")
        .success()
        .stdout(contains("AC  hdu2175/fourth"));
    assert_eq!(scratch.read("judge-cases/hdu2175/fourth.out"), "3\n");
}

#[rstest]
#[case::no_reference("", &["mine"], "1", "has no reference")]
#[case::its_own_reference("reference = 'src/main.rs'", &["mine"], "1", "is the solution itself")]
#[case::taken("", &["mine", "--name=A"], "1", "called A already")]
#[case::no_source("", &["mine", "--source=none.c"], "1", "there is no file none.c")]
#[case::no_input("", &["mine"], "", "the input is empty")]
#[case::one_pipe_for_both("", &["mine", "--answer=-"], "1", "only one of")]
#[case::invalid("", &["hdu2175"], "3 8\n0 0", "expected m (a number from 1 to 7)")]
fn nothing_is_stored(
    #[case] keys: &str,
    #[case] args: &[&str],
    #[case] stdin: &str,
    #[case] says: &str,
) {
    let scratch = Scratch::with_problem(keys, PRINTS_ONE, ["", "1"]);
    let files = || judge_core::files::visible_files(&scratch.path("judge-cases")).unwrap();
    let before = files();
    add(&scratch, args, stdin).code(2).stderr(contains(says));
    assert_eq!(files(), before);
}

#[test]
#[cfg(unix)]
fn an_interactor_needs_no_answer() {
    let scratch = Scratch::with_problem("interactor = '../../bin/talk'", PRINTS_ONE, ["1", ""]);
    scratch.path_with("talk", r#"read reply; [ $reply = "$(cat "$1")" ]"#);
    add(&scratch, &["mine"], "2").code(1).stdout(contains("case-1.in\n").and(contains("WA")));
}
