//! A problem or a case that gets no verdict is named, and hides no other.

use crate::parking::in_mid_term;
use crate::support::misbehave::misbehave;
use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

#[test]
fn unfinished_problems_are_reported_and_the_rest_are_judged() {
    let scratch = in_mid_term();
    let broken = contains("broken does not build");
    let later = contains("later has no cases");
    let outcome = scratch.judge_with(&[("GITHUB_STEP_SUMMARY", "summary.md")], &["test"]).code(2);
    outcome.stdout(contains("AC  mine/a").and(broken.clone())).stderr(later.clone());
    let rows =
        r"(?s)\| CE \| broken .*\| AC \| mine.*\| not judged \| later .*1 failed, 1 not judged";
    assert!(is_match(rows).unwrap().eval(&scratch.read("summary.md")));
    let report = json(&scratch.judge(&["test", "--json"]).code(2));
    assert_eq!([&report["passed"], &report["failed"]], [1, 1]);
    assert_eq!(report["not_judged"][0]["problem"], "later");
    let alone = json(&scratch.judge(&["test", "broken", "--json"]).code(1));
    for first in [&report["cases"][0], &alone["cases"][0]] {
        assert_eq!([&first["problem"], &first["verdict"]], ["broken", "CE"]);
    }
    scratch.judge(&["bundle"]).code(2).stderr(broken.and(later));
    assert!(scratch.path("target/submissions/mine.rs").exists());

    scratch.edit("crates/broken/Cargo.toml", "compare", "checker = 'missing.c'\ncompare");
    scratch.judge(&["bundle"]).code(2).stderr(contains("missing.c"));
    assert!(scratch.path("target/submissions/mine.rs").exists());
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let args = ["test", "hdu2175", "--run", &misbehave("right"), "--fail-fast", "--json"];
    let report = json(&Scratch::new().judge(&args).code(1));
    assert_eq!(report["cases"].as_array().unwrap().len(), 1);
    assert_eq!(report["not_judged"].as_array().unwrap().len(), 6);
}

#[test]
#[cfg(unix)]
fn a_case_folder_that_no_problem_owns_fails_a_run_of_all() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    scratch.edit("crates/mine/Cargo.toml", "metadata.judge", "metadata.judeg");
    for command in [["test", "--case=sample"], ["bundle", "--lang=c"]] {
        scratch.judge(&command).code(2).stderr(contains("judge-cases/mine belongs to no problem"));
    }
    scratch.judge(&["test", "hdu2175", "--case=sample"]).success();
}

#[test]
#[ignore = "waits 3 s"]
#[cfg(unix)]
fn json_says_why_a_case_was_skipped() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("cases/b.in", "1");
    scratch.write("cases/b.out", "1");
    let reason = |behaviour, flag| {
        let report = json(&scratch.test(&["--run", &misbehave(behaviour), "--json", flag]));
        report["not_judged"][0]["reason"].to_string()
    };
    assert!(reason("spin", "--time-limit=2").contains("cut off early"));
    assert!(reason("abort", "--fail-fast").contains("an earlier case failed"));
}
