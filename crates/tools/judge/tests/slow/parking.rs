//! A parked problem is skipped until it is named, and is unparked once it passes.

use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const MANIFEST: &str = "crates/mine/Cargo.toml";

const RIGHT: &str = "fn main() { println!(\"1\") }";

#[rstest]
#[case("test", "unsolved = true\r\n", "")]
#[case("bundle", "unsolved = true # for now\r\n", "unsolved = false # for now\r\n")]
fn a_pass_unparks_and_keeps_all_else(
    #[case] command: &str,
    #[case] mark: &str,
    #[case] left: &str,
) {
    let scratch = Scratch::with_problem("MARK", RIGHT, ["", "1"]);
    let saved = format!("\u{feff}{}", scratch.read(MANIFEST).replace('\n', "\r\n"));
    scratch.write(MANIFEST, saved.replace("MARK", mark));
    scratch.judge(&[command, "mine"]).success().stderr(contains("no longer marks it unsolved"));
    assert_eq!(scratch.read(MANIFEST), saved.replace("MARK", left));
}

#[test]
fn a_run_that_shows_less_unparks_nothing() {
    let scratch = Scratch::with_problem("unsolved = true", RIGHT, ["", "1"]);
    let before = scratch.read(MANIFEST);
    for flag in [
        "--case=a",
        "--source=crates/mine/src/main.rs",
        "--run=echo 1",
        "--cases=judge-cases/mine",
        "--input=judge-cases/mine/a.in",
        "--ignore-case",
        "--time-limit=9",
    ] {
        scratch.judge(&["test", "mine", flag]).success().stderr("");
    }
    scratch.write("judge-cases/mine/a.out", "2");
    scratch.judge(&["test", "mine"]).code(1);
    assert_eq!(scratch.read(MANIFEST), before);
}

#[test]
fn a_problem_whose_checker_fails_is_not_said_to_pass() {
    let scratch = Scratch::with_problem("unsolved = true\nchecker = 'c.c'", RIGHT, ["", "1"]);
    scratch.write("crates/mine/c.c", "int main(void) { return 3; }");
    let said = contains("could not judge mine").and(contains("passes").not());
    scratch.judge(&["test", "mine", "hdu2175"]).code(2).stderr(said);
    assert!(scratch.read(MANIFEST).contains("unsolved = true"));
}

#[test]
fn wrong_metadata_fails_its_own_problem_alone_and_leaves_no_submission() {
    let scratch = Scratch::with_problem("", RIGHT, ["", "1"]);
    scratch.judge(&["bundle", "mine"]).success();
    scratch.edit(MANIFEST, "time-limit-ms", "time_limit_ms");
    let said = || contains("did you mean \"time-limit-ms\"?");
    let left_out = said().and(contains("could not list mine"));
    scratch.judge(&["list"]).code(2).stdout(contains("hdu2175")).stderr(left_out);
    scratch.judge(&["test", "--case=sample"]).code(2).stdout(contains("AC  hdu")).stderr(said());
    scratch.judge(&["test", "hdu2175", "--case=sample"]).success().stderr("");
    scratch.judge(&["bundle", "mine"]).code(2).stderr(said());
    assert!(!scratch.path("target/submissions/mine.rs").exists());
}

#[test]
fn a_read_only_manifest_stays_as_it_is() {
    let scratch = Scratch::with_problem("unsolved = true", "fn main() {}", ["", ""]);
    let manifest = scratch.path("crates/mine/Cargo.toml");
    let mut command = scratch.command(&["test", "mine"]);
    let mut permissions = fs_err::metadata(&manifest).unwrap().permissions();
    permissions.set_readonly(true);
    fs_err::set_permissions(&manifest, permissions).unwrap();
    let outcome = assert_cmd::assert::OutputAssertExt::assert(&mut command);
    outcome.success().stderr(contains("is read-only"));
    assert!(scratch.read("crates/mine/Cargo.toml").contains("unsolved = true"));
}

/// Beside `mine`, which is right, `later` has no cases and `broken` does not compile.
pub fn in_mid_term() -> Scratch {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    for name in ["broken", "later"] {
        scratch.judge(&["new", name]).success();
    }
    scratch.write("crates/broken/src/main.rs", "broken");
    for file in ["a.in", "a.out"] {
        scratch.write(format!("judge-cases/broken/{file}"), "");
    }
    fs_err::remove_dir_all(scratch.path("crates/hdu2175")).unwrap();
    fs_err::remove_dir_all(scratch.path("judge-cases/hdu2175")).unwrap();
    scratch
}

#[test]
fn a_parked_problem_is_judged_only_when_it_is_named() {
    let scratch = in_mid_term();
    for name in ["broken", "later"] {
        scratch.edit(&format!("crates/{name}/Cargo.toml"), "compare", "unsolved = true\ncompare");
    }
    for command in ["test", "bundle"] {
        scratch
            .judge(&[command])
            .success()
            .stderr(contains("later is skipped, as it is marked unsolved"));
        scratch.judge(&[command, "later"]).failure().stderr(contains("has no cases"));
    }
    scratch
        .judge(&["list"])
        .success()
        .stdout(contains("later (unsolved)").and(contains("mine (").not()));
}

#[test]
fn our_five_cannot_be_parked() {
    let scratch = Scratch::new();
    scratch.edit("crates/hdu2175/Cargo.toml", "title", "unsolved = true\ntitle");
    scratch.judge(&["test"]).code(2).stderr(contains("cannot be parked"));
}
