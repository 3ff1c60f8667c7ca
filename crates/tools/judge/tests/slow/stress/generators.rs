//! The sizes and inputs that `judge stress` asks a generator for, and what it stores of them.

use crate::support::doubling::{DOUBLE, HELPERS, SPIN, doubling, loose_files};
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn max_size_bounds_the_size() {
    let wrong_above_nine = "--run=read n; echo $((n > 9 ? 0 : 2 * n))";
    let stress = |flag| {
        loose_files(":")
            .judge(&[&["stress", wrong_above_nine, "--runs=20", flag][..], &HELPERS].concat())
    };
    stress("--max-size=9").success();
    stress("--max-size=10").code(1).stdout(contains("--max-size 10, with this input:\n    10\n"));
}

#[test]
#[ignore = "waits 4 s"]
fn stress_goes_on_below_a_size_that_is_too_slow_for_the_reference() {
    let scratch = loose_files(&format!("[ $n -le 40 ] || {SPIN}"));
    let outcome =
        scratch.judge(&[&["stress", DOUBLE, "--runs=6"][..], &HELPERS].concat()).success();
    outcome
        .stderr(contains("too slow at size 64"))
        .stdout(contains("6 runs agree").and(contains("up to 36")));
}

/// Runs the command on the last line of the report, which stores a case that still fails.
fn run_last_line(scratch: &Scratch, outcome: &assert_cmd::assert::Assert) {
    let report = crate::support::output::stdout(outcome);
    let arguments =
        shlex::split(report.lines().last().unwrap().split_once("judge ").unwrap().1).unwrap();
    scratch.judge(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).code(1);
}

#[test]
fn with_no_workspace_a_failure_ends_with_the_command_that_stores_the_input_shown() {
    let scratch = loose_files(":");
    // It ignores its seed, and never prints one input twice.
    scratch.path_with("generate", "echo $$");
    let call = [&["stress", "--run=echo 2"][..], &HELPERS].concat();
    let report = crate::support::output::stdout(&scratch.judge(&call).code(1));
    let command = format!("{}; cat *.in *.out", report.lines().last().unwrap());
    let mut shell = assert_cmd::Command::new("sh");
    let stored = shell.args(["-c", &command]).current_dir(scratch.path(".")).assert().success();
    let stored = crate::support::output::stdout(&stored);
    let input: u64 = stored.lines().next().unwrap().parse().unwrap();
    assert_eq!(stored, format!("{input}\n{}\n", 2 * input));
    assert!(report.contains(&format!("\n    {input}\n")), "{report}");
}

#[test]
fn stress_counts_the_distinct_inputs() {
    let scratch = loose_files(":");
    let call = [&["stress", DOUBLE, "--runs=8"][..], &HELPERS].concat();
    let outcome = scratch.judge(&call).success().stderr("");
    outcome.stdout(contains("8 runs agree with the reference, on 6 distinct inputs"));
    scratch.path_with("generate", "echo $(($2 / 64))");
    let outcome = scratch.judge(&call).success().stdout(contains("on only 2 distinct inputs"));
    outcome.stderr(contains("most runs repeated an input"));
}

#[test]
fn gen_and_brute_need_no_metadata_and_a_failure_can_be_added() {
    let scratch = Scratch::with_problem("", "fn main() { println!(\"2\") }", ["1\n", "2\n"]);
    let main =
        |body: &str| format!("#include <stdio.h>\nint main(int n, char **args) {{ {body}; }}");
    scratch.write("crates/mine/gen.c", main("puts(args[2])"));
    scratch.write("crates/mine/brute.c", main(r#"scanf("%d", &n); printf("%d\n", 2 * n)"#));
    scratch.write("crates/mine/brute.txt", "notes");
    run_last_line(&scratch, &scratch.judge(&["stress", "mine"]).code(1));
    assert_eq!(scratch.read("judge-cases/mine/case-1.out"), "4\n");

    scratch.write("crates/mine/src/bin/brute.rs", "fn main() {}");
    let both = contains("crates/mine/brute.c and crates/mine/src/bin/brute.rs");
    scratch.judge(&["stress", "mine"]).code(2).stderr(both);
}

#[test]
fn stress_fails_if_every_run_times_out_once() {
    let scratch = doubling("echo $((2 * n))");
    let flaky = "--run=rm ran || { touch ran; while :; do :; done; }; read n; echo $((2 * n))";
    let helpers = ["--generator=bin/generate", "--reference=bin/answer"];
    let call = ["stress", "mine", flaky, "--runs=2", "--time-limit=100ms"];
    let outcome = scratch.judge(&[&call[..], &helpers].concat());
    outcome.code(1).stdout(contains("2 of 2 runs went over a limit"));
}
