//! `cargo judge stress`, on C twins with a mistake put in.

mod common;

use common::{Scratch, quoted, stdout};
use judge::compile::{self, Compiled};
use predicates::str::contains;
use rstest::rstest;

fn twin_with(scratch: &Scratch, problem: &str, right: &str, wrong: &str) -> Compiled {
    let twin = format!("crates/{problem}/twin.c");
    scratch.edit(&twin, right, wrong);
    compile::c(&scratch.read(&twin)).unwrap()
}

/// Checks that the run fails and returns what it saved.
fn shrunk(scratch: &Scratch, problem: &str, program: &Compiled, seed: &str, runs: &str) -> String {
    let command = quoted(&program.path);
    let flags = ["--run", &command, "--seed", seed, "--runs", runs, "--save", "found"];
    let outcome = scratch.judge(&[&["stress", problem], &flags[..]].concat());
    outcome.code(1).stdout(contains(format!("--seed {seed}")));
    scratch.read(&format!("judge-cases/{problem}/found.in"))
}

// With one run the first input is full size, so only shrinking can make it small.
#[rstest]
fn the_copied_hdu_2184_mistake_shrinks_to_2_2(
    #[values("1", "2", "3")] seed: &str,
    #[values("1", "300")] runs: &str,
) {
    let scratch = Scratch::new();
    let one_move_ahead = "print_state(n, m + (m > last / 2 && m < last));";
    let program = twin_with(&scratch, "hdu-hanoi8", "print_state(n, m);", one_move_ahead);
    let cases = scratch.judge(&["test", "hdu-hanoi8", "--run", &quoted(&program.path)]);
    cases.code(1).stdout(contains("AC  hdu-hanoi8/sample"));
    assert_eq!(shrunk(&scratch, "hdu-hanoi8", &program, seed, runs), "1\n2 2\n");
    assert_eq!(scratch.read("judge-cases/hdu-hanoi8/found.out"), "0\n1 1\n1 2\n");
}

#[test]
fn a_32_bit_m_shrinks_to_the_first_move_that_needs_33_bits() {
    let scratch = Scratch::new();
    let program = twin_with(&scratch, "hdu2175", "out += length", "if (!(m >> 32)) out += length");
    assert_eq!(shrunk(&scratch, "hdu2175", &program, "1", "1"), "33 4294967296\n0 0\n");
}

#[rstest]
fn a_blocks_mistake_shrinks_to_two_commands_on_three_blocks(#[values("1", "2")] seed: &str) {
    let scratch = Scratch::new();
    let program = twin_with(&scratch, "uva101-blocks", "if (is_onto) uncover(b);", "");
    let input = shrunk(&scratch, "uva101-blocks", &program, seed, "30");
    assert!(input.starts_with("3\n") && input.lines().count() == 4, "{input}");
}

#[test]
fn a_seed_repeats_a_report_that_has_the_input_and_both_outputs() {
    let scratch = Scratch::new();
    let program = twin_with(&scratch, "wiki3145", "0, 1, 2", "0, 2, 1");
    let args = ["stress", "wiki3145", "--run", &quoted(&program.path), "--seed", "7"];
    let report = stdout(&scratch.judge(&args).code(1));
    let outputs = "expected:\n    1\n    1 from A to C\nfound:\n    1\n    1 from A to B\n";
    assert!(report.contains(&format!("input:\n    1\n{outputs}")), "{report}");
    scratch.judge(&args).stdout(report);
}

#[test]
fn our_own_solution_passes_and_saves_nothing() {
    let scratch = Scratch::new();
    let outcome = scratch.judge(&["stress", "hdu2511", "--runs", "20", "--save", "found"]);
    outcome.success().stdout(contains("20 runs agree"));
    assert!(!scratch.path("judge-cases/hdu2511/found.in").exists());
}

#[rstest]
#[case::taken("--save=sample", "already")]
#[case::outside_the_folder("--save=../x", "plain name")]
#[case::no_runs("--runs=0", "--runs")]
fn a_wrong_call_has_status_2(#[case] flag: &str, #[case] cause: &str) {
    Scratch::new().judge(&["stress", "hdu2511", flag]).code(2).stderr(contains(cause));
}
