//! What is particular to Windows. Each compiler or interpreter here is a stand-in.

use crate::support::misbehave::{MISBEHAVE, SHORT_LIMIT, misbehave};
use crate::support::output::json;
use crate::support::scratch::Scratch;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use rstest::rstest;

/// Judges an empty file on a machine that has only these programs.
fn judge(scratch: &Scratch, programs: &[&str], file: &str) -> Assert {
    for program in programs {
        scratch.write(format!("bin/{program}.exe"), fs_err::read(&*MISBEHAVE).unwrap());
    }
    scratch.write(file, "");
    let path = scratch.path("bin").display().to_string();
    let args = ["test", "--cases=cases", "--memory-limit=64", "--source", file];
    scratch.judge_with(&[("PATH", &path), ("CC", ""), ("CXX", "")], &args)
}

#[rstest]
#[case::c("my 程序.c", "gcc", "-Wl,--stack,67108864")]
#[case::cpp("my 程序.cpp", "g++", "-Wl,--stack,67108864")]
#[case::rust("my 程序.rs", "rustc", "67108864")]
fn the_linker_is_asked_for_the_stack(#[case] file: &str, #[case] name: &str, #[case] flag: &str) {
    let scratch = Scratch::with_case("1", "1");
    judge(&scratch, &["cl", "gcc", "g++", "rustc"], file).success();
    let arguments = scratch.read(&format!("bin/{name}.txt"));
    assert!(arguments.contains(flag), "{arguments}");
}

#[test]
fn the_stores_placeholder_is_not_python() {
    let scratch = Scratch::with_case("1", "1");
    judge(&scratch, &["python"], "a.py").code(2).stderr(contains("found no Python 3"));
    judge(&scratch, &["python", "py", "main"], "a.py").success();
}

/// Under Wine this takes the place of the tests that tell CPU time from time by the clock.
#[rstest]
fn a_program_that_never_ends_is_stopped(#[values("spin", "hang")] behaviour: &str) {
    let flags = ["--run", &misbehave(behaviour), "--time-limit", SHORT_LIMIT, "--json"];
    let report = json(&Scratch::with_case("1", "1").test(&flags).code(1));
    assert_eq!(report["cases"][0]["verdict"], "TLE");
}
