//! `judge test --input`: one input that has no stored answer.

use crate::support::scratch::Scratch;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const COUNT_UP: &str = r#"fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    (1..=n).for_each(|i| println!("{}", i + 0));
}"#;

fn on_input(metadata: &str, solution: &str, flags: &[&str]) -> Assert {
    let scratch = Scratch::with_problem(metadata, solution, ["1", "1"]);
    let reference = r#"#include <stdio.h>
        int main() { int n; scanf("%d", &n); for (int i = 1; i <= n; i++) printf("%d\n", i); }"#;
    scratch.write("crates/mine/right.c", reference);
    scratch.write("crates/mine/crash.c", "int main() { return 3; }");
    scratch.write("max.in", "\u{feff}99\r\n");
    scratch.judge(&[&["test", "mine", "--input", "max.in"], flags].concat())
}

#[test]
fn an_output_that_nothing_checks_is_shown_and_is_never_ac() {
    let shown = r"^max.in: \d+ ms, [\d.]+ MB\noutput:\n    1\n(.*\n){19}    \(79 more lines\)\nA build with checks.*\nThe output was not checked: the problem has no reference";
    on_input("", COUNT_UP, &[])
        .success()
        .stdout(is_match(shown).unwrap().and(contains("AC").not()));
}

#[test]
fn a_reference_that_crashes_on_an_input_is_a_fault_of_the_set_up() {
    on_input("reference = 'crash.c'", COUNT_UP, &[]).code(2).stderr(contains("crash.c failed"));
}

#[rstest]
#[case("i + 0", 0, "AC  by the reference")]
#[case("i % 99", 1, "(?s)WA on max.in.*line 99")]
#[case("[i; 50][i]", 1, "(?s)RE on max.in.*index out of bounds")]
#[case(
    "(0..).find(|it: &u64| std::hint::black_box(*it) == !0).unwrap() + i as u64",
    1,
    "TLE on max.in"
)]
#[case(
    "std::hint::black_box(vec![1_u8; (i == 1) as usize * 99_000_000]).len()",
    1,
    "MLE on max.in"
)]
fn an_input_with_no_answer_is_judged_as_usual(
    #[case] value: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let limits =
        ["--time-limit", if says.contains("TLE") { "300ms" } else { "9s" }, "--memory-limit=64"];
    let outcome = on_input("reference = 'right.c'", &COUNT_UP.replace("i + 0", value), &limits);
    outcome.code(status).stdout(is_match(says).unwrap());
}

#[test]
fn the_program_runs_once_and_our_model_gives_up_at_once_on_a_huge_answer() {
    let scratch = Scratch::with(&["wiki3145"]);
    let on = |input: &str| {
        scratch.write("n.in", input);
        scratch
            .judge(&["test", "wiki3145", "--input=n.in", "--run=echo run>>log&& echo 0"])
            .success()
    };
    on("0").stdout(contains("AC"));
    assert_eq!(scratch.read("log").lines().count(), 1);
    on("30").stdout(contains("not checked").and(contains("at most 22 disks")));
}

#[test]
fn an_input_may_come_from_stdin() {
    let command = Scratch::new();
    let mut call = Command::from_std(command.command(&["test", "hdu2175", "--input=-"]));
    call.write_stdin("3 4\n0 0").assert().success().stdout(contains("output:\n    3\nAC"));
}
