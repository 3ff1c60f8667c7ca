//! What a contest needs beside `new`: no typing of names, and timing an input that has no answer.

use crate::common::Scratch;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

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
    let (plain, sample) = (path("crates/hdu2175/plain.c"), path("judge-cases/hdu2175/sample.in"));
    inside(&["stress", "--runs=2"]).success().stdout(contains("2 runs agree"));
    inside(&["show"]).success().stdout(contains("n = 3, m = 4"));
    inside(&["show", &sample]).success().stdout(contains("n = 63, m = 2"));
    let only_this = || contains("hdu2175").and(contains("wiki3145").not());
    for args in [&["test", "--source", &plain][..], &["test", "."], &["bundle", ".", "--lang=c"]] {
        inside(args).success().stdout(only_this());
    }
    inside(&["test", "--case=sample"]).success().stdout(contains("wiki3145/sample"));
    inside(&["bundle", "--lang=c"]).success().stdout(contains("wiki3145.c"));
    scratch.judge(&["stress"]).code(2).stderr(contains("name a problem"));
}
