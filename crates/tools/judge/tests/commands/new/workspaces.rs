//! `judge new` and `judge init` in a repository of the user's own.

use crate::new::one_problem::assert_refused;
use crate::support::companion::message;
use crate::support::scratch::Scratch;
use assert_cmd::Command;
use assert_cmd::assert::Assert;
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
    let scratch = Scratch::empty();
    let manifest = "[workspace]\nmembers = ['old'] # mine\nresolver = '2'\n";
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

#[test]
fn init_makes_a_workspace_beside_other_files_and_overwrites_none() {
    let scratch = Scratch::empty();
    for file in ["README.md", ".gitignore"] {
        scratch.write(file, "mine");
    }
    installed(&scratch, &["new", "sum"]).code(2).stderr(contains("`judge init`"));
    installed(&scratch, &["init"]).success().stdout(contains("Add the line /target"));
    let manifest = scratch.read("Cargo.toml");
    installed(&scratch, &["list"]).success();
    installed(&scratch, &["init"]).success().stdout(contains("There is a workspace already"));
    installed(&scratch, &["new", "sum"]).success();
    assert_eq!(scratch.read("Cargo.toml"), manifest);
    assert_eq!(scratch.read("README.md") + &scratch.read(".gitignore"), "minemine");
}

#[test]
fn one_edit_turns_on_a_tolerance_or_a_checker() {
    let scratch = Scratch::empty();
    installed(&scratch, &["new", "sum"]).success();
    let settings = || {
        judge_core::Workspace::open(&scratch.path(".")).unwrap().problem("sum").unwrap().settings
    };
    scratch.edit("crates/sum/Cargo.toml", "# tolerance", "tolerance");
    assert_eq!(settings().comparison.tolerance, Some(1e-6));
    scratch.edit("crates/sum/Cargo.toml", "tolerance = 1e-6\n# ", "");
    assert!(settings().checker.unwrap().ends_with("check.py"));
}

#[test]
fn cargo_runs_the_solution_beside_a_brute_force() {
    let scratch = Scratch::with_problem("", "fn main() { print!(\"solution\") }", ["", ""]);
    scratch.write("crates/mine/src/bin/brute.rs", "fn main() { print!(\"brute\") }");
    scratch.cargo(&["run", "--package=mine"]).success().stdout("solution");
}
