//! Status 0 means that something was checked, and a helper is tried before it is believed.

use crate::common::{Scratch, json, misbehave};
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const DOUBLE: &str = "--run=read n; echo $((2 * n))";

/// The problem is to double a number, and has the case 21.
fn doubling(reference: &str) -> Scratch {
    let scratch = Scratch::with_problem("", "fn main() {}", ["21\n", "42\n"]);
    scratch.path_with("generate", "echo $2");
    scratch.path_with("answer", &format!("read n; {reference}"));
    scratch.write("n.in", "5\n");
    scratch
}

#[rstest]
#[case(&["stress", "--generator=bin/generate", "--save=f"])]
#[case(&["test", "--input=n.in"])]
fn a_reference_that_fails_a_stored_case_blames_nobody(#[case] command: &[&str]) {
    let scratch = doubling("echo $((n + 1))");
    let outcome = scratch.judge(&[command, &["mine", DOUBLE, "--reference=bin/answer"]].concat());
    let said = contains("the reference bin/answer fails the case judge-cases/mine/a.in");
    outcome.code(2).stderr(said).stdout(contains("WA").not());
    assert!(!scratch.path("judge-cases/mine/f.in").exists());
}

#[rstest]
#[case::too_slow("while :; do :; done")]
#[case::too_small("exit 1")]
#[ignore = "is slow"]
fn a_brute_force_need_not_finish_every_case(#[case] on_large: &str) {
    let scratch = doubling(&format!("[ $n -lt 20 ] || {on_large}; echo $((2 * n))"));
    let outcome =
        scratch.judge(&["test", "mine", DOUBLE, "--input=n.in", "--reference=bin/answer"]);
    outcome.success().stdout(contains("AC  by")).stderr(contains("did not finish these cases: a"));
}

#[rstest]
#[case::accepts(r#"[ "$(cat "$2")" = 10 ]"#, 0, "AC  by the checker")]
#[case::rejects(r#"[ "$(cat "$2")" = 11 ]"#, 1, "WA on n.in")]
#[case::needs_an_answer(r#"cmp -s "$2" "$3""#, 0, "was not checked")]
fn a_checker_judges_an_input_alone(#[case] checker: &str, #[case] status: i32, #[case] says: &str) {
    let scratch = doubling("");
    scratch.path_with("check", checker);
    let outcome = scratch.judge(&["test", "mine", DOUBLE, "--input=n.in", "--checker=bin/check"]);
    outcome.code(status).stdout(contains(says));
}

#[test]
#[ignore = "is slow"]
fn stress_fails_if_every_run_times_out_once() {
    let scratch = doubling("echo $((2 * n))");
    let flaky = "--run=rm ran || { touch ran; while :; do :; done; }; read n; echo $((2 * n))";
    let helpers = ["--generator=bin/generate", "--reference=bin/answer"];
    let call = ["stress", "mine", flaky, "--runs=2", "--time-limit=100ms"];
    let outcome = scratch.judge(&[&call[..], &helpers].concat());
    outcome.code(1).stdout(contains("2 of 2 runs went over a limit"));
}

#[test]
fn a_call_that_makes_no_file_or_times_nothing_is_an_error() {
    let scratch = Scratch::empty();
    for name in ["a", "b"] {
        scratch.judge(&["new", name]).success();
    }
    scratch.judge(&["bundle", "--lang=c"]).code(2).stderr(contains("no problem here has a twin"));
    scratch.judge(&["bench"]).code(2).stderr(contains("no problem here has a workload"));
}

#[test]
#[ignore = "is slow"]
fn a_case_folder_that_no_problem_owns_fails_a_run_of_all() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.edit("crates/mine/Cargo.toml", "metadata.judge", "metadata.judeg");
    for command in [["test", "--case=sample"], ["bundle", "--lang=c"]] {
        scratch.judge(&command).code(2).stderr(contains("judge-cases/mine belongs to no problem"));
    }
    scratch.judge(&["test", "hdu2175", "--case=sample"]).success();
}

#[test]
#[ignore = "takes 3 s"]
fn json_says_why_a_case_was_skipped() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("cases/b.in", "1");
    scratch.write("cases/b.out", "1");
    let reason = |behaviour, flag| {
        let report = json(&scratch.test(&["--run", &misbehave(behaviour), "--json", flag]));
        report["not_judged"][0]["reason"].to_string()
    };
    assert!(reason("spin", "--time-limit=2").contains("cut off early"));
    assert!(reason("abort", "--fail-fast").contains("an earlier case failed"));
}

#[rstest]
fn a_helper_with_no_code_is_a_fault_of_the_set_up(
    #[values("--checker", "--interactor", "--reference")] flag: &str,
    #[values("", "\u{feff}\r\n", "#!/usr/bin/env python3\n# To do.\n")] text: &str,
) {
    let scratch = Scratch::empty();
    scratch.write("n.in", "5\n");
    scratch.write("blank.py", text);
    let outcome = scratch.judge(&["test", DOUBLE, "--input=n.in", flag, "blank.py"]);
    outcome.code(2).stdout(contains("AC").not()).stderr(contains("blank.py: it has no code"));
}

#[test]
fn the_solution_cannot_be_its_own_reference() {
    let scratch = doubling("");
    std::os::unix::fs::symlink("crates/mine/src/main.rs", scratch.path("link.rs")).unwrap();
    for reference in ["--reference=crates/mine/src/main.rs", "--reference=link.rs"] {
        let outcome = scratch.judge(&["stress", "mine", "--generator=bin/generate", reference]);
        outcome.code(2).stderr(contains("is the solution itself"));
    }
}

#[test]
fn a_checker_that_reads_the_answer_only_for_a_no_leaves_that_unchecked() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["1\n", "YES\n"]);
    scratch.path_with("check", r#"[ "$(cat "$2")" != NO ] || [ "$(cat "$3")" != YES ]"#);
    let call =
        ["test", "mine", "--run=echo NO", "--input=judge-cases/mine/a.in", "--checker=bin/check"];
    scratch.judge(&call).success().stdout(contains("was not checked"));
}
