//! The examples of the guide, crates/tools/README.md, do what it says.

use crate::support::output::{json, stdout};
use crate::support::scratch::{Scratch, repository};
use predicates::prelude::*;
use predicates::str::contains;

fn guide() -> String {
    let text = fs_err::read_to_string(repository().join("crates/tools/README.md")).unwrap();
    text.replace('\r', "")
}

/// The first block of code after these words.
fn block_after(words: &str) -> String {
    let guide = guide();
    let (_, rest) = guide.split_once(words).expect(words);
    let block = rest.split("```").nth(1).unwrap();
    let (_language, code) = block.split_once('\n').unwrap();
    code.into()
}

fn copy_from_the_guide(scratch: &Scratch, files: &[&str]) {
    for file in files {
        scratch.write(file, block_after(&format!("`{file}`:\n")));
    }
}

fn add_metadata(scratch: &Scratch, problem: &str, line: &str) {
    let table = "[package.metadata.judge]\n";
    scratch.edit(&format!("crates/{problem}/Cargo.toml"), table, &format!("{table}{line}\n"));
}

const SOLUTION: &str = "crates/largest/src/main.rs";

/// The problem of the quick start, with its wrong solution.
fn largest() -> Scratch {
    let scratch = Scratch::empty();
    let url = "--url=https://codeforces.com/problemset/problem/1/A";
    scratch.judge(&["new", "largest", url]).success();
    let sample = ["judge-cases/largest/sample.in", "judge-cases/largest/sample.out"];
    copy_from_the_guide(&scratch, &sample);
    copy_from_the_guide(&scratch, &[SOLUTION]);
    scratch
}

fn mend(scratch: &Scratch) {
    scratch.edit(SOLUTION, "largest = 0", "largest = i64::MIN");
}

#[test]
fn the_quick_start_ends_with_a_file() {
    let scratch = largest();
    let conclusion = block_after("and ends with this:");
    scratch.judge(&["test", "largest"]).code(1).stdout(contains(conclusion));
    mend(&scratch);
    scratch.judge(&["bundle", "largest"]).success().stdout(contains("1 case passed"));
}

#[test]
fn a_template_brings_its_library() {
    let scratch = Scratch::empty();
    scratch.judge(&["init"]).success();
    let setting = block_after("starts as a copy of that folder.");
    scratch.write("Cargo.toml", scratch.read("Cargo.toml") + &setting);
    copy_from_the_guide(&scratch, &["template/Cargo.toml", "template/src/main.rs"]);
    copy_from_the_guide(&scratch, &["algo/Cargo.toml", "algo/src/lib.rs"]);
    scratch.judge(&["new", "divisor"]).success();
    scratch.write("judge-cases/divisor/a.in", "12 18\n");
    scratch.write("judge-cases/divisor/a.out", "6\n");
    let outcome = scratch.judge(&["bundle", "divisor", "--stdout"]).success();
    outcome.stdout(contains("fn gcd").and(contains("lcm").not()));
}

#[test]
#[ignore = "needs Python"]
fn the_generator_and_the_reference_find_the_fault() {
    let scratch = largest();
    copy_from_the_guide(&scratch, &["crates/largest/gen.py", "crates/largest/brute.py"]);
    scratch.judge(&["stress", "largest", "--seed=1", "--save=found"]).code(1);
    assert_eq!(scratch.read("judge-cases/largest/found.in"), "1\n1\n-1\n");
    mend(&scratch);
    scratch.judge(&["stress", "largest", "--runs=5"]).success();
    scratch.judge(&["test", "largest", "--size=200000"]).success().stdout(contains("AC  by"));

    let reset = "let mut largest = i64::MIN;";
    scratch.edit(SOLUTION, reset, "");
    scratch.edit(SOLUTION, "for list in", &format!("{reset} for list in"));
    scratch.judge(&["stress", "largest", "--seed=1"]).code(1).stdout(contains("is not reset"));
}

#[test]
#[ignore = "needs Python"]
fn the_checker_needs_no_answer() {
    let scratch = Scratch::empty();
    scratch.judge(&["new", "split"]).success();
    add_metadata(&scratch, "split", "checker = 'check.py'");
    copy_from_the_guide(&scratch, &["crates/split/check.py"]);
    scratch.write("judge-cases/split/a.in", "2\n2\n5\n");
    scratch.judge(&["test", "split", "--run=echo 1 1 2 3"]).code(2);
    add_metadata(&scratch, "split", "needs-answer = false");
    scratch.judge(&["test", "split", "--run=echo 1 1 2 3"]).success();
    scratch.judge(&["test", "split", "--run=echo 1 1"]).code(1);
    let outcome = scratch.judge(&["test", "split", "--run=echo 1 1 0 5"]).code(1);
    outcome.stdout(contains("0 and 5 are no split of 5"));
}

#[test]
#[ignore = "needs Python"]
fn the_interactor_takes_a_bisection_and_rejects_counting_up() {
    let scratch = Scratch::empty();
    scratch.judge(&["new", "guess"]).success();
    add_metadata(&scratch, "guess", "interactor = 'interactor.py'");
    let solution = "crates/guess/src/main.rs";
    copy_from_the_guide(
        &scratch,
        &["judge-cases/guess/a.in", "crates/guess/interactor.py", solution],
    );
    scratch.judge(&["test", "guess"]).success().stdout(contains("1 passed"));
    scratch.edit(solution, "(low + high) / 2", "low");
    let report = stdout(&scratch.judge(&["test", "guess"]).code(1));
    assert!(report.contains("WA") && report.contains("solution:   10\n"), "{report}");
}

#[test]
fn the_known_mistake_is_recognised() {
    let scratch = largest();
    scratch.write("crates/largest/src/bin/pupil.rs", scratch.read(SOLUTION));
    mend(&scratch);
    copy_from_the_guide(&scratch, &["crates/largest/mistakes.toml"]);
    let source = "--source=crates/largest/src/bin/pupil.rs";
    let report = json(&scratch.judge(&["test", "largest", source, "--json"]).code(1));
    assert_eq!(report["known_mistakes"][0]["name"], "starts-from-zero");
}
