//! The installed tool, in a repository of the user's own.

use crate::common::Scratch;
use crate::new::{assert_refused, message};
use assert_cmd::{Command, assert::Assert};
use predicates::prelude::*;
use predicates::str::contains;

fn installed(scratch: &Scratch, args: &[&str]) -> Assert {
    Command::from_std(scratch.command(args)).env_remove("CARGO_PKG_NAME").assert()
}

#[test]
fn an_empty_folder_gets_a_workspace_that_needs_nothing_of_ours() {
    let scratch = Scratch::empty();
    scratch.write("sum.json", message().to_string());
    scratch.write(".gitignore", "mine");
    let said = contains("Created a workspace")
        .and(contains(" judge test sum"))
        .and(contains("cargo judge").not());
    installed(&scratch, &["new", "sum", "--from", "sum.json"]).success().stdout(said);
    assert_eq!(scratch.read(".gitignore"), "mine");
    let manifest = scratch.read("crates/sum/Cargo.toml");
    assert!(!["path", "workspace", "replay"].iter().any(|it| manifest.contains(it)), "{manifest}");
    let solution = "fn main() { proconio::input! { a: i64, b: i64 } println!(\"{}\", a + b) }";
    scratch.write("crates/sum/src/main.rs", solution);
    installed(&scratch, &["test"]).success().stdout(contains("2 passed"));
    installed(&scratch, &["test", "--help"]).success().stdout(contains("Usage: judge test"));
}

#[test]
fn a_workspace_gains_a_member_only_if_the_problem_is_made() {
    let (scratch, manifest) =
        (Scratch::empty(), "[workspace]\nmembers = ['old'] # mine\nresolver = '2'\n");
    scratch.write("Cargo.toml", manifest);
    scratch.write("old/Cargo.toml", "[package]\nname = 'old'\nedition = '2021'");
    scratch.write("old/src/lib.rs", "");
    assert_refused(&scratch, &["old"], "not usable");
    assert_eq!(scratch.read("Cargo.toml"), manifest);
    installed(&scratch, &["new", "fresh"]).success().stdout(contains("Added crates/fresh"));
    assert_eq!(scratch.read("Cargo.toml"), manifest.replace("'old'", "'old', \"crates/fresh\""));
    installed(&scratch, &["list"]).success().stdout(contains("fresh"));
}

#[test]
fn other_files_and_a_lone_package_are_left_alone() {
    let scratch = Scratch::empty();
    scratch.write("src/main.rs", "");
    assert_refused(
        &scratch,
        &["fresh"],
        "has other files, and no workspace; call this in an empty",
    );
    scratch.write("Cargo.toml", "[package]\nname = 'lone'");
    assert_refused(&scratch, &["fresh"], "add a line `[workspace]`");
}
