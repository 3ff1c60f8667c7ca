//! A problem that `judge new` has made, on its way through the other commands.

use crate::support::companion::{TITLE, listening, message, post};
use crate::support::scratch::Scratch;
use judge_core::Workspace;
use predicates::prelude::*;
use predicates::str::contains;

#[test]
fn a_problem_goes_from_the_browser_through_test_to_a_bundle() {
    let scratch = Scratch::new();
    let (listener, address) = &mut listening(&scratch, "a-plus-b");
    let body = message().to_string();
    let json = "application/json; charset=utf-8";
    let length = body.len() as u64;
    let replies = [
        (post(address, "text/plain", length, &body), "must be application/json"),
        (post(address, json, u64::MAX, ""), "over 8 MB"),
        (post(address, json, 2, "{}"), "missing field"),
        (post(address, json, length, &body), "200 OK"),
    ];
    for (reply, expected) in replies {
        assert!(reply.contains(expected), "{reply}");
    }
    assert!(listener.wait().unwrap().success());

    let workspace = Workspace::open(&scratch.path(".")).unwrap();
    let statement = &workspace.problem("a-plus-b").unwrap().settings;
    assert_eq!(
        (&*statement.title, statement.time_limit_ms, statement.memory_limit_mb),
        (TITLE, 9500, 63)
    );
    assert_eq!(scratch.read("judge-cases/a-plus-b/sample-2.in"), "-5 5\n");
    scratch.judge(&["list"]).success().stdout(contains("A+B 问题"));
    scratch.judge(&["test", "a-plus-b"]).code(1).stdout(contains("0 passed, 2 failed"));
    scratch.judge(&["bundle", "a-plus-b"]).code(1).stderr(contains("RE on a-plus-b/sample-1"));

    let main = "crates/a-plus-b/src/main.rs";
    scratch.edit(main, "first: String", "a: i64, b: i64");
    scratch.edit(
        main,
        r#"todo!("solve the problem; its input starts with {}", first)"#,
        r#"println!("{}", a + b)"#,
    );
    scratch.judge(&["test", "a-plus-b"]).success().stdout(contains("2 passed, 0 failed"));
    scratch.judge(&["bundle", "a-plus-b"]).success().stderr("");
    assert!(scratch.read("target/submissions/a-plus-b.rs").starts_with("// A+B 问题"));
    let advice = contains("no generator. Put gen.py").and(contains("no reference. Put brute.py"));
    scratch.judge(&["stress", "a-plus-b"]).code(2).stderr(advice);
}

#[test]
fn a_problem_with_no_cases_yet_does_not_pass() {
    let scratch = Scratch::new();
    let steps = contains("1. Set the limits").and(contains("2. Add cases"));
    scratch.judge(&["new", "Blank_1"]).success().stdout(steps);
    scratch.judge(&["test", "Blank_1"]).code(2).stderr(contains("has no cases"));
    scratch.judge(&["bundle", "Blank_1"]).code(2).stderr(contains("has no cases"));
}
