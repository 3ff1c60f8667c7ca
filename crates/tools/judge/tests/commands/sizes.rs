//! `test --size`, and what `test` and `stress` need when there is no workspace.

use crate::common::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;
use std::io::{BufRead, BufReader};

const DOUBLE: &str = "--run=read n; echo $((2 * n))";
const SPIN: &str = "while :; do :; done";

/// The input is its size, and the answer twice that. The reference first runs `prelude`.
fn loose_files(prelude: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.path_with("generate", "echo $2");
    scratch.path_with("brute", &format!("read n; {prelude}; echo $((2 * n))"));
    scratch
}

const HELPERS: [&str; 2] = ["--generator=bin/generate", "--reference=bin/brute"];

#[rstest]
#[case(
    DOUBLE,
    0,
    r"^size 200000: \d+ ms of 300 ms, [\d.]+ MB of 256 MB, on 7 bytes of input\nAC  by"
)]
#[case("--run=echo 1", 1, "WA on size 200000.\nIt fails a smaller input too")]
#[case(
    "--run=while :; do :; done",
    1,
    r"(?s)case: bin/generate with seed.*TLE on size 200000.*The limit is 300ms"
)]
fn a_size_is_held_against_the_limits(
    #[case] solution: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let call = ["test", solution, "--size=200000", "--time-limit=300ms"];
    loose_files(":")
        .judge(&[&call[..], &HELPERS].concat())
        .code(status)
        .stdout(is_match(says).unwrap());
}

#[test]
fn our_five_take_any_size() {
    let outcome = Scratch::new().judge(&[
        "test",
        "hdu2175",
        "--size=1000",
        "--source=crates/hdu2175/plain.c",
    ]);
    let said = is_match(r"of 1000 ms.* on \d{5} bytes of input\nAC  by the reference").unwrap();
    outcome.success().stdout(said);
}

/// The reference waits for a file that the test writes only once it has read the verdict.
#[rstest]
#[case(DOUBLE, "ms")]
#[case("--run=exit 3", "RE  n.in")]
fn the_solutions_result_comes_before_the_reference_is_asked(
    #[case] solution: &str,
    #[case] says: &str,
) {
    let scratch = Scratch::empty();
    scratch.path_with("generate", "echo $2");
    scratch.path_with(
        "brute",
        &format!("until [ -e '{}' ]; do sleep 0.01; done; echo 10", scratch.path("go").display()),
    );
    scratch.write("n.in", "5\n");
    let mut command =
        scratch.command(&[&["test", solution, "--input=n.in"][..], &HELPERS].concat());
    let mut tool = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(tool.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(says)));
    scratch.write("go", "");
    let rest: String = lines.map(Result::unwrap).collect();
    assert!(rest.contains(if solution == DOUBLE { "AC  by" } else { "RE on" }), "{rest}");
    tool.wait().unwrap();
}

#[test]
#[ignore = "takes 2 s"]
fn a_brute_force_that_is_too_slow_leaves_the_output_unchecked() {
    let outcome = loose_files(SPIN).judge(&[&["test", DOUBLE, "--size=99"][..], &HELPERS].concat());
    outcome.success().stdout(contains("was not checked: the reference needs too much time"));
}

#[test]
#[ignore = "is slow"]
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
#[ignore = "takes 4 s"]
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
    let report = crate::common::stdout(outcome);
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
    let report = crate::common::stdout(&scratch.judge(&call).code(1));
    let command = format!("{}; cat *.in *.out", report.lines().last().unwrap());
    let mut shell = assert_cmd::Command::new("sh");
    let stored = shell.args(["-c", &command]).current_dir(scratch.path(".")).assert().success();
    let stored = crate::common::stdout(&stored);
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
#[ignore = "is slow"]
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
fn a_brute_force_that_crashes_only_at_this_size_leaves_the_output_unchecked() {
    let call = [&["test", DOUBLE, "--size=99"][..], &HELPERS].concat();
    let outcome = loose_files("[ $n -lt 50 ] || kill -SEGV $$").judge(&call).success();
    outcome.stdout(contains("was not checked: the reference crashes at this size"));
    loose_files("kill -SEGV $$").judge(&call).code(2).stderr(contains("bin/brute failed"));
}

#[rstest]
#[case::fits("--size=1000", 0, "runs to its end too.\nThe output was not checked")]
#[case::overflows("--size=200000", 1, "pairs.rs:3: attempt to multiply with overflow")]
#[ignore = "is slow"]
fn an_output_that_nothing_can_check_still_gets_a_build_with_checks(
    #[case] size: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let scratch = loose_files(":");
    let solution = r#"fn main() {
        let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!("{}", n * (n - 1) / 2);
    }"#;
    scratch.write("pairs.rs", solution);
    let outcome = scratch.judge(&["test", "--source=pairs.rs", size, "--generator=bin/generate"]);
    outcome.code(status).stdout(contains(says));
}
