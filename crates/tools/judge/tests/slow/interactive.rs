//! An interactive problem, from `new` to its file.

use crate::support::companion::message;
use crate::support::doubling::DOUBLING;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn a_problem_goes_from_the_browser_to_a_file_with_an_interactor_or_without() {
    let scratch = Scratch::new();
    let mut sent = message();
    sent["interactive"] = true.into();
    scratch.write("sent.json", sent.to_string());
    scratch.judge(&["new", "mine", "--from=sent.json"]).success().stdout(contains("dialogue.txt"));
    assert!(scratch.read("crates/mine/dialogue.txt").contains("says:\n-5 5\n"));
    assert_eq!(scratch.path("judge-cases/mine").read_dir().unwrap().count(), 0);
    scratch.judge(&["test", "mine"]).code(2).stderr(contains("run mine").and(contains("--force")));
    scratch.write("n.txt", "1\n");
    scratch.write("crates/mine/src/main.rs", "fn main() { println!(\"1\") }");
    for call in [&["add", "mine", "--input=n.txt", "--answer=n.txt"][..], &["bundle", "mine"]] {
        scratch.judge(call).code(2).stderr(contains("no `interactor`"));
    }
    assert_eq!(scratch.path("judge-cases/mine").read_dir().unwrap().count(), 0);
    scratch.judge(&["bundle", "mine", "--force"]).code(1).stdout(contains("forced"));
    assert!(scratch.read("crates/mine/Cargo.toml").contains("unsolved = true"));

    scratch.path_with("talk", DOUBLING);
    scratch.path_with("gen", "echo $2");
    let keys = "generator = '../../bin/gen'\ninteractor = '../../bin/talk'";
    scratch.edit("crates/mine/Cargo.toml", "# interactor = \"interactor.py\"", keys);
    let small = "--run=read n; echo $((2 * n % 100))";
    scratch
        .judge(&["stress", "mine", small, "--runs=2", "--save=big"])
        .code(1)
        .stdout(contains("big.in\n"));
    let solution = "fn main() { proconio::input! { n: u32 } println!(\"{}\", 2 * n) }";
    scratch.write("crates/mine/src/main.rs", solution);
    scratch.judge(&["bundle", "mine"]).success().stderr(contains("no longer marks it unsolved"));
    let outcome = scratch.judge(&["test", "mine", "--input=judge-cases/mine/big.in"]).success();
    outcome.stdout(contains("solution:   128\nAC  by the interactor"));
}
