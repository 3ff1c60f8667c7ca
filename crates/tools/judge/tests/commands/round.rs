//! What a competitor does and reads first.

use crate::common::{Scratch, json, misbehave, stdout};
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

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
#[ignore = "is slow"]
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

#[test]
fn an_input_may_come_from_stdin() {
    let command = Scratch::new();
    let mut call = Command::from_std(command.command(&["test", "hdu2175", "--input=-"]));
    call.write_stdin("3 4\n0 0").assert().success().stdout(contains("output:\n    3\nAC"));
}

#[test]
#[cfg(not(target_os = "macos"))]
fn run_gives_the_program_its_stack_and_the_terminal_and_adds_nothing() {
    let solution = "fn depth(n: u32) -> u32 {
            let frame = std::hint::black_box([1; 100]);
            if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame)[0] }
        }
        fn main() { proconio::input! { n: u32 } eprint!(\"deep\"); print!(\"{}\", depth(n)) }";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    let run = |input| {
        let mut command = Command::from_std(scratch.command(&["run"]));
        command.current_dir(scratch.path("crates/mine")).write_stdin(input).assert()
    };
    run("100000").success().stdout("100000").stderr("deep");
    run("x").code(1).stdout("").stderr(contains("ended with exit"));
    scratch.write("a.c", "broken");
    scratch.judge(&["run", "--source=a.c"]).code(1).stdout("").stderr(contains("CE  a.c"));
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

#[rstest]
#[case::too_large_to_start("dp[100005][100005]", "37.3 GB")]
#[case::too_large_to_link("other[30005][30005], dp[30005][30005], last[9][9]", "6.7 GB")]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[ignore = "is slow"]
fn arrays_that_are_far_too_large_are_measured(#[case] arrays: &str, #[case] size: &str) {
    let (scratch, names) = (Scratch::with_case("1", "1"), arrays.split(", "));
    let uses: String =
        names.map(|name| format!("{}[1][1] = 1;", name.split('[').next().unwrap())).collect();
    // A machine that has so much memory starts it, and then it crashes here.
    scratch.write("a.c", format!("int {arrays}; int main() {{ {uses} *(volatile int *)0 = 0; }}"));
    let says = format!("Its global arrays need {size}, and the limit is 256 MB.");
    scratch
        .test(&["--source=a.c"])
        .code(1)
        .stdout(contains(says).and(contains("relocation").not()));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_vector_that_is_far_too_large_gets_a_sentence() {
    let scratch = Scratch::with_case("1", "1");
    scratch
        .write("a.cpp", "#include <vector>\nint main() { return std::vector<int>(4e12).at(1); }");
    let says = is_match("a.cpp:2: it asks for more memory than there is").unwrap();
    scratch.test(&["--source=a.cpp"]).code(1).stdout(says);
}

#[test]
fn run_has_overflow_checks_unless_it_is_for_release() {
    let solution = "fn main() { print!(\"{}\", std::hint::black_box(255_u8) + 1) }";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    scratch.judge(&["run", "mine"]).code(1).stderr(contains("attempt to add with overflow"));
    scratch.judge(&["run", "mine", "--release"]).success().stdout("0");
}
