//! What a report shows of a failure, and where. The target `slow` has the causes that take more runs.

use crate::support::misbehave::{SHORT_LIMIT, misbehave};
use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::screen::{assert_matches, last_screen};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

#[rstest]
#[case("0.333333333", "0.3333333333333", true)]
#[case("0.333333333", "0.34", false)]
#[case("1000000007", "1000000008", false)]
#[case("7", "07", false)]
#[case("7", "7.0", false)]
#[case("0.333333333 7", "0.3333333333 7.0", false)]
fn only_late_decimals_suggest_a_tolerance(
    #[case] answer: &str,
    #[case] output: &str,
    #[case] is_late: bool,
) {
    let outcome = Scratch::with_case(output, answer).test(&["--run", &misbehave("right")]).code(1);
    assert_eq!(stdout(&outcome).contains("--tolerance"), is_late);
}

#[rstest]
#[case("7", "7.0", "--compare=exact", "The format differs: an integer, 7, was expected")]
#[case("1000000007", "1000000008", "--tolerance=1e-6", "Two integers must be equal")]
#[case("0.5", "0.50001", "--tolerance=1e-6", "within 1e-5, but must agree to within 1e-6")]
#[case("1", "1\n\n7", "--compare=lines", "line 3, column 1:\n.*\n +found +\"7")]
#[case("1\n\n7", "1", "--compare=lines", "expected \"7")]
fn a_number_is_explained_with_no_advice_to_loosen_the_rule(
    #[case] answer: &str,
    #[case] output: &str,
    #[case] rule: &str,
    #[case] says: &str,
) {
    let outcome = Scratch::with_case(output, answer).test(&[rule, "--run", &misbehave("right")]);
    let report = stdout(&outcome.code(1));
    assert_matches(&report, says);
    assert!(!report.contains("--tolerance"), "{report}");
}

#[test]
fn a_program_that_reads_nothing_is_not_said_to_skip_the_first_line() {
    let scratch = Scratch::with_case("1\n2\n", "YES\n2\n");
    scratch.write("cases/b.in", "1\n3\n");
    scratch.write("cases/b.out", "YES\n3\n");
    scratch
        .test(&["--run", "echo YES"])
        .code(1)
        .stdout(predicate::str::contains("first line").not());
}

#[test]
fn a_large_case_is_run_once() {
    let text = "1\n".repeat(2 << 20);
    let scratch = Scratch::with_case(format!("{text}2"), format!("{text}2"));
    let outcome = scratch.test(&["--run", &format!("echo run>>log&& {}", misbehave("wrong"))]);
    assert_matches(&stdout(&outcome.code(1)), "(?s)line 2097153, column 1.*no experiment was made");
    assert_eq!(scratch.read("log").lines().count(), 1);
}

#[test]
fn a_panic_is_printed_once() {
    let scratch = Scratch::new();
    scratch.write("a.rs", "fn main() { panic!(\"bo{}\", \"om\") }");
    let report = stdout(&scratch.judge(&["test", "hdu2175", "--source", "a.rs"]).code(1));
    assert!(report.matches("boom").count() == 1 && !report.contains("steps"), "{report}");
}

#[test]
#[cfg(unix)]
fn a_right_program_is_built_once_and_gets_no_advice() {
    let scratch = Scratch::new();
    scratch.wrong_solution("mine.c", "hdu2175", "int n;", "int n; printf(\"\", 1);");
    let path = scratch.path_with(
        "counting",
        &format!("echo >>'{}'; exec cc \"$@\"", scratch.path("log").display()),
    );
    let outcome = scratch.judge_with(
        &[("PATH", &path), ("CC", "counting")],
        &["test", "hdu2175", "--source=mine.c"],
    );
    outcome.success().stderr("").stdout(predicate::str::contains("\n\n").not());
    assert_eq!(scratch.read("log"), "\n");
}

#[test]
fn a_sample_that_fills_the_screen_stands_above_the_conclusion() {
    let numbers: String = (1..=30).map(|number| format!("{number} 0\n")).collect();
    let scratch = Scratch::with_case(&numbers, numbers.replace("18 0", "18 1"));
    let report = stdout(&scratch.test(&["--run", &misbehave("right")]).code(1));
    assert_matches(&last_screen(&report), "^WA on a.\n.*line 18, column 4:\n  expected \"18 1");
    assert_eq!(report.matches(" 30 0\n").count(), 3, "{report}");
}

#[test]
fn among_several_problems_the_report_comes_last_and_the_total_names_the_problem() {
    let scratch = Scratch::with(&["hdu2175", "wiki3145"]);
    scratch.write("crates/hdu2175/src/main.rs", "fn main() {}");
    let report = last_screen(&stdout(&scratch.judge(&["test"]).code(1)));
    assert_matches(&report, "^WA on hdu2175/");
    assert_matches(&report, r"\n\d+ passed, \d+ failed: WA on hdu2175$");
}

#[test]
fn a_time_out_is_named_in_the_list_and_once_in_the_report() {
    let scratch = Scratch::with_case("1", "1");
    let outcome = scratch.test(&["--run", &misbehave("spin"), "--time-limit", SHORT_LIMIT]);
    let report = stdout(&outcome.code(1));
    assert_eq!(report.split_once('\n').unwrap().1.matches("TLE").count(), 1, "{report}");
}

#[test]
fn the_first_of_several_compile_errors_comes_last() {
    let solution = "fn main() {\n let _: u8 = 'a';\n let _: u8 = 1.5;\n let _: u8 = \"c\";\n}";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    let report = stdout(&scratch.judge(&["test", "mine"]).code(1));
    assert_matches(&report, r"\nThe first error:\n    main.rs:2:14: error.*\n0 passed.*\n$");
}

fn numbers(lines: usize) -> String {
    (1..=lines).map(|n| format!("{n}\n")).collect()
}

#[rstest]
#[case(40, "--fail-fast")]
#[case(40, "--verbose")]
#[case(1500, "--verbose")]
fn a_failing_case_is_shown_whole_and_once(#[case] lines: usize, #[case] flag: &str) {
    let answer = numbers(lines).replace("\n18\n", "\neighteen\n");
    let outcome =
        Scratch::with_case(numbers(lines), answer).test(&["--run", &misbehave("right"), flag]);
    let report = stdout(&outcome.code(1));
    for line in ["1".to_string(), lines.to_string()] {
        assert_eq!(report.matches(&format!("        {line}\n")).count(), 3, "{report}");
    }
    assert!(report.contains("  > eighteen\n") && report.contains("  > 18\n"), "{report}");
}

#[test]
fn verbose_says_where_it_cut() {
    let scratch = Scratch::with_case(numbers(5000), numbers(4999));
    let outcome = scratch.test(&["--run", &misbehave("right"), "--verbose"]).code(1);
    outcome.stdout(
        contains("(3000 more lines)").and(contains("(from line 4000)")).and(contains("> 5000")),
    );
}

#[test]
fn stderr_is_shown_for_a_failure_with_an_input_and_when_verbose() {
    let solution = "fn main() { for n in 0..30 { eprintln!(\"<{n}>\") } println!(\"1\") }";
    let scratch = Scratch::with_problem("", solution, ["", "1"]);
    let count = |flags: &[&str]| {
        let command = scratch.command(&[&["test", "mine"], flags].concat());
        stdout(&Command::from_std(command).write_stdin("7").assert()).matches(">\n").count()
    };
    assert_eq!([count(&[]), count(&["--verbose"]), count(&["--input", "-"])], [0, 30, 30]);
    scratch.write("judge-cases/mine/a.out", "2");
    assert_eq!([count(&[]), count(&["--verbose"])], [30, 30]);
}
