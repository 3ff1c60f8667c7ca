//! `judge stress`, as far as it has nothing to shrink. The target `slow` has the rest.

use crate::support::scratch::Scratch;
use predicates::str::contains;
use rstest::rstest;

#[test]
fn our_own_solution_passes_and_saves_nothing() {
    let scratch = Scratch::new();
    let outcome = scratch.judge(&["stress", "hdu2175", "--runs", "20", "--save", "found"]);
    outcome.success().stdout(contains("20 runs agree"));
    assert!(!scratch.path("judge-cases/hdu2175/found.in").exists());
}

#[rstest]
#[case::taken("--save=sample", "already")]
#[case::outside_the_folder("--save=../x", "plain name")]
#[case::no_runs("--runs=0", "--runs")]
fn a_wrong_call_has_status_2(#[case] flag: &str, #[case] cause: &str) {
    Scratch::new().judge(&["stress", "hdu2175", flag]).code(2).stderr(contains(cause));
}
