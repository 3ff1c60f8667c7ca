//! `cargo judge stress`, on plain solutions with a mistake put in.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::workspaces::ONE_MOVE_AHEAD;
use predicates::str::{contains, starts_with};
use rstest::rstest;

/// Stresses the problem's plain.c with one edit, checks that it fails, and returns the saved case.
fn shrunk(problem: &str, [right, wrong]: [&str; 2], seed: &str, runs: &str) -> [String; 2] {
    let scratch = Scratch::with(&[problem]);
    scratch.wrong_solution("mine.c", problem, right, wrong);
    let flags = ["--source", "mine.c", "--seed", seed, "--runs", runs, "--save", "found"];
    let outcome = scratch.judge(&[&["stress", problem], &flags[..]].concat());
    outcome
        .code(1)
        .stdout(contains(format!("--seed {seed} --runs {runs}, with this input:\n    ")));
    let input = scratch.read(&format!("judge-cases/{problem}/found.in"));
    let answer = scratch.read(&format!("judge-cases/{problem}/found.out"));
    [input, answer]
}

// With one run the first input is full size, so only shrinking can make it small.
#[rstest]
fn the_copied_hdu_2184_mistake_shrinks_to_2_2(
    #[values("1", "2", "3")] seed: &str,
    #[values("1", "300")] runs: &str,
) {
    assert_eq!(shrunk("hdu-hanoi8", ONE_MOVE_AHEAD, seed, runs), ["1\n2 2\n", "0\n1 1\n1 2\n"]);
}

#[test]
fn a_32_bit_m_shrinks_to_the_first_move_that_needs_33_bits() {
    let edit = ["read_long();", "read_long(); if (m >> 32) continue;"];
    assert_eq!(shrunk("hdu2175", edit, "1", "1"), ["33 4294967296\n0 0\n", "33\n"]);
}

#[rstest]
fn a_blocks_mistake_shrinks_to_two_commands_on_three_blocks(#[values("1", "2")] seed: &str) {
    let [input, _] = shrunk("uva101-blocks", ["if (is_onto) uncover(b);", ""], seed, "30");
    assert!(input.starts_with("3\n") && input.lines().count() == 4, "{input}");
}

#[test]
fn a_seed_repeats_a_report_that_has_the_input_and_both_outputs() {
    let scratch = Scratch::with(&["wiki3145"]);
    scratch.wrong_solution("mine.c", "wiki3145", "'B', 'C'", "'C', 'B'");
    let args = ["stress", "wiki3145", "--source", "mine.c", "--seed", "7"];
    let report = stdout(&scratch.judge(&args).code(1));
    let outputs = "expected:\n    1\n  > 1 from A to C\nfound:\n    1\n  > 1 from A to B\n";
    assert!(report.contains("with this input:\n    1\nShrinking it.\n"), "{report}");
    assert!(report.contains(&format!("wiki3145:\n    1\n{outputs}")), "{report}");
    scratch.judge(&args).stdout(report);
}

/// Stresses a program that does `first` on its first run alone, and is right otherwise.
fn once(first: &str) -> (Scratch, assert_cmd::assert::Assert) {
    let scratch = Scratch::with(&["wiki3145"]);
    // On Windows, `fopen` cannot take the Chinese in the scratch folder's name.
    let plain_folder = tempfile::tempdir().unwrap();
    let ran = plain_folder.path().join("ran").display().to_string().replace('\\', "/");
    let fails_once =
        format!(r#"if (!fopen("{ran}", "r")) {{ fclose(fopen("{ran}", "w")); {first} }} moves ="#);
    scratch.wrong_solution("mine.c", "wiki3145", "moves =", &fails_once);
    let args = ["--source=mine.c", "--runs=9", "--seed=2", "--save=found", "--time-limit=200ms"];
    let outcome = scratch.judge(&[&["stress", "wiki3145"], &args[..]].concat());
    (scratch, outcome)
}

#[rstest]
#[case("puts(\"0\");", "WA")]
#[case("puts(\"\");", "PE")]
#[case("return 1;", "RE")]
fn a_wrong_run_fails_though_the_next_one_passes(#[case] first: &str, #[case] verdict: &str) {
    let (scratch, outcome) = once(first);
    let outcome = outcome.code(1).stdout(starts_with(format!("{verdict} on run 1 of")));
    outcome
        .stdout(contains("does not behave the same on every run"))
        .stdout(contains("on a random input for wiki3145:\n    1\n"));
    assert_eq!(scratch.read("judge-cases/wiki3145/found.out"), "1\n1 from A to C\n");
}

#[test]
fn a_time_out_that_does_not_repeat_is_neither_shrunk_nor_saved() {
    let (scratch, outcome) = once("for (;;) ;");
    let outcome = outcome.success().stderr(starts_with("warning: TLE on run 1 of"));
    outcome.stdout(starts_with("8 runs agree with the reference, and 1 failed only once"));
    assert!(!scratch.path("judge-cases/wiki3145/found.in").exists());
}
