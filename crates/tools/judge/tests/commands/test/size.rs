//! `judge test --size`: the generator's input of one size.

use crate::support::doubling::{DOUBLE, HELPERS, SPIN, loose_files};
use crate::support::scratch::Scratch;
use predicates::str::{contains, is_match};
use rstest::rstest;
use std::io::{BufRead, BufReader};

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
#[ignore = "waits 2 s"]
fn a_brute_force_that_is_too_slow_leaves_the_output_unchecked() {
    let outcome = loose_files(SPIN).judge(&[&["test", DOUBLE, "--size=99"][..], &HELPERS].concat());
    outcome.success().stdout(contains("was not checked: the reference needs too much time"));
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
