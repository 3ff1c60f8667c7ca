//! `cargo judge list`, `bundle` and `bench` on our own problems.

mod common;

use common::{Scratch, stdout};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

const RUST_FILE: &str = "target/submissions/hdu2175.rs";
const C_FILE: &str = "target/submissions/hdu2175.c";

#[test]
fn list_says_which_file_goes_where() {
    Scratch::new()
        .judge(&["list"])
        .success()
        .stdout(is_match("hdu2175 +Hanoi IX +1000 ms +32 MB +hdu2175.c to HDU 2175").unwrap())
        .stdout(contains("uva101-blocks.rs to Luogu P2790"));
}

#[test]
fn the_solution_is_on_top_and_the_same_source_gives_the_same_bytes() {
    let scratch = Scratch::new();
    let outcome = scratch.judge(&["bundle", "hdu2175"]).success().stderr("");
    let bundle = scratch.read(RUST_FILE);
    outcome.stdout(is_match(format!(r"hdu2175\.rs +{} +[1-9]", bundle.len())).unwrap());
    let solution = scratch.read("crates/hdu2175/src/main.rs");
    assert!(bundle.starts_with(solution.split("\nuse ").next().unwrap()));
    assert!(bundle.contains("// proconio 0.6.0, licence MIT OR Apache-2.0"));
    assert_eq!(scratch.read(C_FILE), scratch.read("crates/hdu2175/twin.c"));

    let elsewhere = Scratch::new();
    elsewhere
        .write("crates/hdu2175/src/main.rs", format!("\u{feff}{}", solution.replace('\n', "\r\n")));
    let mut offline = elsewhere.command(&["bundle", "hdu2175", "--stdout"]);
    assert!(offline.env("CARGO_NET_OFFLINE", "true").output().unwrap().stdout == bundle.as_bytes());
    assert!(!elsewhere.path(RUST_FILE).exists());
}

#[test]
fn a_failure_names_the_case_and_leaves_no_file_old_or_new() {
    let scratch = Scratch::new();
    let fails = |flags: &[&str], cause: &str, gone: &str| {
        scratch.write(gone, "old");
        let outcome = scratch.judge(&[&["bundle", "hdu2175"], flags].concat());
        let outcome = outcome.code(1).stderr(contains(cause));
        assert!(!scratch.path(gone).exists());
        stdout(&outcome)
    };
    scratch.write("judge-cases/hdu2175/sample.out", "1\n3\n");
    fails(&["--lang", "rust"], "WA on case sample", RUST_FILE);
    fails(&["--lang", "c", "--out", "my files"], "WA on case sample", "my files/hdu2175.c");
    assert_eq!(fails(&["--lang", "c", "--stdout"], "WA on case sample", C_FILE), "");

    scratch.write("crates/hdu2175/twin.c", "broken");
    fails(&["--lang", "c"], "rejects it", C_FILE);
    scratch.write("crates/hdu2175/src/main.rs", "broken");
    fails(&[], "does not build", RUST_FILE);
}

#[test]
fn a_wrong_call_has_status_2() {
    let scratch = Scratch::new();
    scratch.judge(&["bundle", "--stdout"]).code(2).stderr(contains("name one problem"));
    scratch.judge(&["bundle", "--rustc", "missing"]).code(2).stderr(contains("cannot run missing"));
}

#[test]
fn bench_reports_every_program_and_fails_when_outputs_differ() {
    let scratch = Scratch::new();
    let args = ["bench", "hdu2175", "--size", "100", "--rounds", "1"];
    let rows =
        contains("binary").and(contains("bundle")).and(contains("C twin")).and(contains("floor"));
    scratch.judge(&args).success().stdout(rows);
    scratch.edit("crates/hdu2175/twin.c", ", disk);", ", disk + 1);");
    scratch.judge(&args).code(1).stdout("").stderr(contains("C twin differs"));
}
