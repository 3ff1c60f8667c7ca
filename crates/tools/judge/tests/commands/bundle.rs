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
