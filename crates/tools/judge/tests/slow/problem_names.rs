//! A problem may be named by a letter, by its contest, or by the current folder.

use crate::support::scratch::Scratch;
use crate::support::workspaces::add_crate;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

/// No problem has cases, so `test` names each that it was asked for, and builds none.
#[rstest]
#[case::a_letter("abc-a", "test b", "abc-b has no cases")]
#[case::in_capitals("abc-a", "test B", "abc-b has no cases")]
#[case::a_contest("other-a", "test abc", "could not judge abc-a, abc-b, abc-c\n")]
#[case::parking_helps_only_a_run_of_all(
    "other-a",
    "test --workspace",
    "other-a; `unsolved = true`"
)]
#[case::another_command("abc-a", "stress b", "abc-b has no reference")]
#[case::an_exact_name_wins("abc-a", "test c", "judge-cases/c has no cases")]
#[case::outside_the_contest("other-a", "test b", "\"b\" names no problem")]
#[case::ambiguous("abc-b", "test a", "may be any of a-z, abc-a;")]
#[case::one_is_needed("other-a", "run abc", "name one of abc-a, abc-b, abc-c")]
fn a_word_means(#[case] inside: &str, #[case] call: &str, #[case] says: &str) {
    let scratch = Scratch::with(&[]);
    for name in ["abc-a", "abc-b", "abc-c", "abcd-a", "other-a", "c", "a-z"] {
        let metadata =
            "[package.metadata.judge]\ntitle = ''\ntime-limit-ms = 1\nmemory-limit-mb = 1";
        add_crate(&scratch, name, metadata, &[("src/main.rs", "")]);
        fs_err::create_dir_all(scratch.path(format!("judge-cases/{name}"))).unwrap();
    }
    let mut command = Command::from_std(scratch.command(&call.split(' ').collect::<Vec<_>>()));
    let outcome = command.current_dir(scratch.path(format!("crates/{inside}"))).assert();
    let said = String::from_utf8_lossy(&outcome.code(2).get_output().stderr).replace('\\', "/");
    assert!(said.contains(says), "{said}");
}

#[rstest]
fn the_problem_is_that_of_the_current_folder(
    #[values("crates/hdu2175/src", "judge-cases/hdu2175")] folder: &str,
) {
    let scratch = Scratch::with(&["hdu2175", "wiki3145"]);
    let inside = |args: &[&str]| -> Assert {
        assert_cmd::Command::from_std(scratch.command(args))
            .current_dir(scratch.path(folder))
            .write_stdin("3 4")
            .assert()
    };
    let path = |file| scratch.path(file).display().to_string();
    let plain = path("crates/hdu2175/plain.c");
    let sample = path("judge-cases/hdu2175/sample.in");
    inside(&["stress", "--runs=2"]).success().stdout(contains("2 runs agree"));
    inside(&["show"]).success().stdout(contains("n = 3, m = 4"));
    inside(&["show", &sample]).success().stdout(contains("n = 63, m = 2"));
    inside(&["test", "--input", &sample]).success().stdout(contains("AC"));
    let only_this = || contains("hdu2175").and(contains("wiki3145").not());
    for args in [
        &["test", "--source", &plain][..],
        &["test", ".", "--case=sample"],
        &["test", "--case=sample"],
        &["bundle", "--lang=c"],
    ] {
        inside(args).success().stdout(only_this());
    }
    inside(&["test", "--workspace", "--case=sample"]).success().stdout(contains("wiki3145/sample"));
    inside(&["bundle", "--workspace", "--lang=c"]).success().stdout(contains("wiki3145.c"));
    scratch.judge(&["stress"]).code(2).stderr(contains("name a problem"));
}
