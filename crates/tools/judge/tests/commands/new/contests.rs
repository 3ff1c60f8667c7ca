//! `cargo judge new` on a whole contest.

use crate::support::companion::{listening, message, post};
use crate::support::scratch::Scratch;
use assert_cmd::assert::OutputAssertExt;
use judge_core::Workspace;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use rstest::rstest;
use serde_json::{Value, json};

fn problem(title: &str, url: &str) -> Value {
    let mut problem = message();
    (problem["name"], problem["url"], problem["batch"]["size"]) =
        (json!(title), json!(url), json!(4));
    problem
}

/// The problems other than ours, which must all be parked.
fn added(scratch: &Scratch) -> Vec<String> {
    let workspace = Workspace::open(&scratch.path(".")).unwrap();
    let names = workspace.names().into_iter().filter(|&name| name != "hdu2175");
    names.inspect(|name| assert!(workspace.is_parked(name))).map(String::from).collect()
}

fn click(scratch: &Scratch, problems: &[Value]) -> assert_cmd::assert::Assert {
    let (listener, address) = listening(scratch, "cf");
    // Browsers open connections that they never use. It stays open until the tool has ended.
    let _idle = std::net::TcpStream::connect(&address).unwrap();
    for body in problems.iter().map(Value::to_string) {
        assert!(post(&address, "application/json", body.len() as u64, &body).contains("200 OK"));
    }
    listener.wait_with_output().unwrap().assert()
}

#[test]
#[ignore = "waits 4 s"]
fn a_batch_that_stops_short_is_completed_by_a_second_run() {
    let scratch = Scratch::new();
    let mut batch = ["A. Guess", "B. Sum", "C1. Easy", "C2. Hard"]
        .map(|it| problem(it, "https://example.com/problems"));
    batch[0]["input"] = json!({ "type": "file" });
    let mut stray = problem("Z. Stray", "");
    stray["batch"]["id"] = json!("2");
    let outcome =
        click(&scratch, &[batch[0].clone(), stray, batch[1].clone(), batch[3].clone()]).code(2);
    let said = contains("uses a file")
        .and(contains("another batch"))
        .and(contains("1 of the 4 problems did not come"));
    outcome.stderr(said.and(contains("ignored a request").not()));
    assert_eq!(added(&scratch), ["cf-b", "cf-c2"]);

    let solution = "fn main() { proconio::input! { a: i64, b: i64 } println!(\"{}\", a + b) }";
    scratch.write("crates/cf-b/src/main.rs", solution);
    let said = contains("Kept cf-b").and(contains("Created cf-c1")).and(contains("parked"));
    click(&scratch, &batch).code(2).stdout(said.and(ends_with("cargo judge test cf-b\n")));
    assert_eq!(added(&scratch), ["cf-b", "cf-c1", "cf-c2"]);
    assert!(scratch.read("Cargo.lock").contains("cf-c1"));

    scratch.judge(&["test", "--case=sample"]).success();
    scratch.judge(&["test", "cf-b"]).success().stderr(contains("no longer marks it unsolved"));
    click(&scratch, &batch).code(2).stdout(ends_with("cargo judge test cf-c1\n"));
}

#[rstest]
#[case::several(&["1.json", "2.json"])]
#[case::one(&["all.json"])]
fn a_batch_is_read_from_one_file_or_from_several(#[case] files: &[&str]) {
    let scratch = Scratch::new();
    let first = problem("A - Day", "https://x/c");
    let second = problem("Ex - Last", "https://x/h");
    scratch.write("1.json", first.to_string());
    scratch.write("2.json", second.to_string());
    scratch.write("all.json", format!("\u{feff} [{first}, {second}]"));

    let outcome = scratch.judge(&[&["new", "n", "--from"], files].concat());
    outcome.success().stderr(contains("had 4 problems"));
    assert_eq!(added(&scratch), ["n-a", "n-ex"]);
}

#[test]
fn two_problems_with_one_letter_are_both_made_and_kilobytes_are_understood() {
    let scratch = Scratch::new();
    let mut sent = [problem("A. One", ""), problem("A. Two", ""), problem("No letter", "")];
    sent[0]["memoryLimit"] = json!(524288);
    scratch.write("all.json", json!(sent).to_string());
    let outcome = scratch.judge(&["new", "n", "--from", "all.json"]).success();
    outcome.stdout(contains("A. One (9500 ms, 512 MB"));
    assert_eq!(added(&scratch), ["n-a-one", "n-a-two", "n-no-letter"]);
}

#[test]
fn a_second_run_keeps_the_names_and_another_contest_adds_nothing() {
    let scratch = Scratch::new();
    let new = |sent: &[(&str, &str)]| {
        let sent: Vec<_> = sent.iter().map(|(title, url)| problem(title, url)).collect();
        scratch.write("all.json", json!(sent).to_string());
        scratch.judge(&["new", "n", "--from", "all.json"])
    };
    let ours = [("A. One", "x/7/1/text"), ("Two", "x/7/2/text"), ("Three", "x/7/3/text")];
    new(&ours).success();
    new(&ours).success().stdout(contains("Created").not());
    for other in
        [[("A. Else", "x/7/1/text"), ("D. More", "x/7/4")], [("E. A", "x/8/a"), ("F. B", "x/8/b")]]
    {
        new(&other).code(2).stderr(contains("of another contest"));
    }
    assert_eq!(added(&scratch), ["n-2", "n-3", "n-a"]);
}

fn click_one(scratch: &Scratch, name: &str, title: &str, url: &str) -> assert_cmd::assert::Assert {
    let (listener, address) = listening(scratch, name);
    let mut sent = problem(title, url);
    sent["batch"]["size"] = json!(1);
    let body = sent.to_string();
    post(&address, "application/json", body.len() as u64, &body);
    listener.wait_with_output().unwrap().assert()
}

#[test]
fn problems_that_are_clicked_one_at_a_time_join_their_contest() {
    let scratch = Scratch::new();
    let url = |contest: &str, letter: &str| {
        format!("https://x.jp/contests/{contest}/tasks/{contest}_{letter}")
    };
    click_one(&scratch, "abc400", "A - One", &url("abc400", "a")).success();
    click_one(&scratch, "abc400", "B - Two", &url("abc400", "b")).success();
    click_one(&scratch, "abc400", "B - Two", &url("abc400", "b"))
        .success()
        .stdout(contains("Kept"));
    click_one(&scratch, "abc400", "C - Else", &url("abc401", "c"))
        .code(2)
        .stderr(contains("another contest"));
    assert_eq!(added(&scratch), ["abc400-a", "abc400-b"]);
}

#[rstest]
#[case::practice("melon", "https://x.com/problemset/problem/4/A")]
#[case::named_in_full("cf4-a", "https://x.com/contest/4/problem/A")]
fn any_other_lone_problem_keeps_its_name(#[case] name: &str, #[case] url: &str) {
    click_one(&Scratch::new(), name, "A. Melon", url)
        .success()
        .stdout(contains(format!("Created {name}:")));
}
