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
#[case("--run=echo 1", 1, "WA on this smaller input")]
#[case(
    "--run=while :; do :; done",
    1,
    r"\nTLE the limit is 300ms.*\nThe input is from bin/generate with seed"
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
    outcome.success().stdout(contains("of 1000 ms").and(contains("AC  by the reference")));
}

/// The reference waits for a file that the test writes only once it has read the verdict.
#[rstest]
#[case(DOUBLE, "ms")]
#[case("--run=exit 3", "RE  exit status: 3")]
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
