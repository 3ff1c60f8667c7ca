//! The files that `judge bundle` writes, replaces and leaves alone.

#[cfg(unix)]
use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

const RUST_FILE: &str = "target/submissions/hdu2175.rs";

const C_FILE: &str = "target/submissions/hdu2175.c";

#[test]
fn the_solution_is_on_top_and_the_same_source_gives_the_same_bytes() {
    let scratch = Scratch::new();
    let outcome = scratch.judge(&["bundle", "hdu2175"]).success().stderr("");
    let bundle = scratch.read(RUST_FILE);
    outcome.stdout(
        is_match(format!(r"hdu2175\.rs +{} KB +[1-9]", bundle.len().div_ceil(1000))).unwrap(),
    );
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
fn a_failure_names_the_case_and_leaves_no_submission_of_ours() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.write("crates/mine/twin.c", "int main(void) { return 0; }");
    let bundle = |flags: &[&str]| scratch.judge(&[&["bundle", "mine"], flags].concat());
    let count = |folder| scratch.path(folder).read_dir().unwrap().count();
    bundle(&[]).success();
    bundle(&["--lang", "c", "--out", "my files"]).success();

    scratch.write("judge-cases/mine/a.out", "1\n");
    let named = || contains("WA on mine/a");
    bundle(&["--lang", "c", "--stdout"]).code(1).stdout("").stderr(named());
    assert_eq!(count("target/submissions"), 2, "--stdout touches no file");
    bundle(&[]).code(1).stderr(named());
    bundle(&["--lang", "c", "--out", "my files"]).code(1).stderr(named());
    assert_eq!((count("target/submissions"), count("my files")), (0, 0));

    scratch.write("crates/mine/twin.c", "broken");
    bundle(&["--lang", "c"]).code(1).stderr(contains("rejects it"));
    scratch.write("crates/mine/src/main.rs", "broken");
    bundle(&["--lang", "rust"]).code(1).stderr(contains("does not build"));
}

#[test]
fn a_file_that_the_tool_did_not_write_is_never_lost() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.write("out/mine.c", "for a problem with no twin");
    scratch.judge(&["bundle", "mine", "--out", "out"]).success().stderr("");
    assert_eq!(scratch.read("out/mine.c"), "for a problem with no twin");

    let bundle = || scratch.judge(&["bundle", "hdu2175", "--lang", "c", "--out", "out"]);
    scratch.write("out/hdu2175.c", "my own");
    bundle().success().stderr(contains("it is now out").and(contains("hdu2175.kept-1.c")));
    bundle().success().stderr("");
    scratch.edit("out/hdu2175.c", "Hanoi", "my edit");
    scratch.write("crates/hdu2175/twin.c", "broken");
    bundle().code(1).stderr(contains("hdu2175.kept-2.c"));
    assert_eq!(scratch.read("out/hdu2175.kept-1.c"), "my own");
    assert!(scratch.read("out/hdu2175.kept-2.c").contains("my edit"));
    assert!(!scratch.path("out/hdu2175.c").exists());
}

#[test]
#[cfg(unix)]
fn each_row_says_where_its_file_goes_and_a_caveat_stands_once() {
    let scratch = Scratch::with(&["hdu2175", "hdu2511", "uva101-blocks"]);
    scratch.edit("crates/hdu2511/Cargo.toml", r#""HDU 2511" = "c""#, r#""Luogu P1" = "rust""#);
    let without_rustup = scratch.path_with("rustup", "");
    let outcome = scratch.judge_with(&[("PATH", &without_rustup)], &["bundle"]).success();
    let rows = [
        r"hdu2175.rs +\d+ KB +\d+ cases passed +none of its judges takes Rust",
        r"hdu2175.c +\d KB +7 cases passed +for HDU 2175",
        r"hdu2511.rs .* for Luogu P1: Rust 1.88, edition 2024 \[1\]",
        r"hdu2511.c .* none of its judges takes C",
        r"uva101-blocks.rs .* for Luogu P2790: Rust 1.88, edition 2024 \[1\]",
        r"uva101-blocks.c .* for POJ 1208, UVa 101",
        r"\[1\] Only std's functions were checked; `rustup toolchain install 1.88` .*",
        r"The files are in target/submissions",
    ];
    assert!(stdout(&outcome).lines().all(|line| line.len() <= 100), "{outcome}");
    outcome.stdout(is_match(format!("^{}\n$", rows.join("\n"))).unwrap());
}
