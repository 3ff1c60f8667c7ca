//! A panic names the line of the solution, wherever it happens.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use crate::support::workspaces::{add_crate, add_problem};
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const LIBRARY: &str = "#[inline]
pub fn at(list: &[u8], index: usize) -> u8 {
    list[index]
}
pub fn double(number: u8) -> u8 {
    number * 2
}";

/// The statement is on line 4, just after a call that passes and that an optimiser merges it with.
fn solution_with(statement: &str) -> String {
    format!(
        "fn main() {{
            let list = std::hint::black_box(vec![200_u8; 3]);
            let first = library::at(&list, std::hint::black_box(1));
            {statement}
            eprintln!(\"{{first}}\");
        }}"
    )
}

fn problem_with(statement: &str) -> Scratch {
    let scratch = Scratch::new();
    add_crate(&scratch, "library", "", &[("src/lib.rs", LIBRARY)]);
    let dependencies = "library.path = '../library'\nproconio.workspace = true";
    add_problem(&scratch, dependencies, &[("src/main.rs", &solution_with(statement))], "400\n");
    scratch
}

#[rstest]
#[case::in_a_library(
    "library::at(&list, std::hint::black_box(9));",
    "It panicked:\n    crates.library.src.lib.rs:3: index out of bounds"
)]
#[case::in_std(
    "let _ = vec![0_u64; usize::MAX - list.len()];",
    "It panicked:\n.*capacity overflow"
)]
#[case::in_a_macro("proconio::input! { _numbers: [u8; 9] }", "It panicked:\n    proconio-")]
#[case::only_with_checks(
    "println!(\"{}\", library::double(first));",
    "stops here:\n    crates.library.src.lib.rs:6: attempt to multiply with overflow"
)]
fn the_report_has_the_line_that_called_it(#[case] statement: &str, #[case] place: &str) {
    let optimised = [("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3")];
    let outcome = problem_with(statement).judge_with(&optimised, &["test", "mine"]).code(1);
    let report = stdout(&outcome.stderr(""));
    assert!(is_match(place).unwrap().eval(&report), "{report}");
    let caller = format!("main.rs:4: the solution calls it from here\n        {statement}\n");
    assert!(report.contains(&caller), "{report}");
    assert!(!report.contains("RUST_BACKTRACE"), "{report}");
}

#[test]
fn a_file_with_no_crate_gets_its_line_too_and_keeps_its_own_stderr() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("a.rs", "fn main() {\n eprintln!(\"x=4{}\", 2);\n \"ab\".repeat(usize::MAX);\n}");
    let caller = contains("a.rs:3: the solution calls it from here");
    scratch.test(&["--source=a.rs"]).code(1).stdout(caller.and(contains("stderr:\n    x=42\n\n")));
}

#[test]
fn run_follows_rust_backtrace() {
    let scratch = problem_with("library::at(&list, 9);");
    let run = |value| scratch.judge_with(&[("RUST_BACKTRACE", value)], &["run", "mine"]).code(1);
    run("1").stderr(contains("stack backtrace").and(contains("main.rs:4")));
    run("0").stderr(contains("stack backtrace").not());
}
