//! `judge bundle` when it is called wrongly or cannot start. The target `slow` has the files that it makes.

use crate::support::scratch::Scratch;
use predicates::str::contains;

#[test]
fn no_c_compiler_is_a_fault_of_the_set_up() {
    let args = ["bundle", "hdu2175", "--lang", "c"];
    Scratch::new()
        .judge_with(&[("CC", "no-such-cc")], &args)
        .code(2)
        .stderr(contains("no-such-cc"));
}

#[test]
#[cfg(unix)]
fn a_rustc_that_cannot_work_is_a_fault_of_the_set_up() {
    let scratch = Scratch::new();
    scratch.path_with("broken", "echo 'error: toolchain is not installed' >&2; exit 1");
    let outcome = scratch.judge(&["bundle", "hdu2175", "--lang=rust", "--rustc=bin/broken"]);
    outcome.code(2).stderr(contains("toolchain is not installed"));
}

#[test]
fn a_case_with_no_answer_is_a_fault_of_the_set_up_unless_the_file_is_forced() {
    let scratch = Scratch::new();
    scratch.write("judge-cases/hdu2175/lonely.in", "0 0");
    let outcome = scratch.judge(&["bundle", "hdu2175", "--lang=c"]).code(2);
    outcome.stderr(contains("lonely has no answer"));
    scratch.judge(&["bundle", "hdu2175", "--lang=c", "--force"]).code(1);
    assert!(scratch.path("target/submissions/hdu2175.c").exists());
}

#[test]
fn a_forced_file_gets_its_verdict_and_no_report() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", "1"]);
    scratch.write("crates/mine/twin.c", "int main(void) { return 0; }");
    let outcome = scratch.judge(&["bundle", "mine", "--lang=c", "--force"]).code(1);
    outcome.stderr("warning: mine.c is forced, despite this: WA on mine/a\n");
}

#[test]
fn a_wrong_call_has_status_2() {
    let scratch = Scratch::with(&["hdu2175", "wiki3145"]);
    scratch.judge(&["bundle", "--stdout"]).code(2).stderr(contains("name one problem"));
    scratch.judge(&["bundle", "--rustc", "missing"]).code(2).stderr(contains("cannot run missing"));
}

#[test]
#[cfg(unix)]
fn a_call_that_makes_no_file_or_times_nothing_is_an_error() {
    let scratch = Scratch::empty();
    for name in ["a", "b"] {
        scratch.judge(&["new", name]).success();
    }
    scratch.judge(&["bundle", "--lang=c"]).code(2).stderr(contains("no problem here has a twin"));
    scratch.judge(&["bench"]).code(2).stderr(contains("no problem here has a workload"));
}
