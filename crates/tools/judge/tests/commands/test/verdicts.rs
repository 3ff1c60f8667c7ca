//! `cargo judge test`: each verdict, earned by a real program, and how it is reported.

use crate::support::misbehave::{SHORT_LIMIT, misbehave, quoted};
use crate::support::output::{json, stdout};
use crate::support::scratch::Scratch;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;
use serde_json::Value;

fn test(scratch: &Scratch, behaviour: &str, flags: &[&str]) -> Assert {
    scratch.test(&[&["--run", &misbehave(behaviour)], flags].concat())
}

fn first_case(outcome: &Assert) -> Value {
    json(outcome)["cases"][0].take()
}

#[rstest]
#[case::ac("right", "AC", "1 passed, 0 failed")]
#[case::wa("wrong", "WA", "expected:\n    1\n  > 2\nfound:\n    1\n  > 3\n")]
#[case::pe("trailing-space", "PE", "found    \"1 \\n\"\n")]
#[case::last_blank_of_pe("trailing-space", "PE", "found:\n  > 1 \n    2 \n")]
#[case::input("wrong", "WA", "WA on a:\n    1\n    2\n")]
#[case::path("wrong", "WA", "a.in\n")]
#[case::stderr_of_wa("debug", "WA", "stderr:\n    x=42\n")]
#[case::re_status("fail", "RE", ": 3; end of stderr")]
#[case::re_stderr("fail", "RE", "chatter\n    last words\n")]
#[cfg_attr(unix, case::re_signal("abort", "RE", "SIGABRT"))]
#[case::ole("flood", "OLE", "far more than the answer holds\n")]
#[case::stderr_of_ole("flood", "OLE", "stderr:\n    here goes\n\n")]
#[case::mle("use-64-mb", "MLE", "The limit is 32.0 MB")]
#[case::untouched_memory_is_free("reserve-512-mb", "AC", "1 passed")]
fn earns(#[case] behaviour: &str, #[case] verdict: &str, #[case] detail: &str) {
    let limits = ["--time-limit", "30", "--memory-limit", "32"];
    // Only this one has 40 lines of stderr to show.
    let most = if behaviour == "fail" { 1000 } else { 500 };
    test(&Scratch::with_case("1\n2\n", "1\n2\n"), behaviour, &limits)
        .code(i32::from(verdict != "AC"))
        .stdout(predicate::str::starts_with(verdict).and(contains(detail)))
        .stdout(contains('\x1b').not().and(predicate::function(|text: &str| text.len() < most)));
}

#[test]
fn limits_come_from_the_problem_which_a_judges_number_names() {
    let scratch = Scratch::with(&["hdu-hanoi8", "hdu2175"]);
    scratch.edit("crates/hdu-hanoi8/Cargo.toml", "time-limit-ms = 1000", "time-limit-ms = 150");
    for name in ["hdu-hanoi8", "hdu2184", "HDU 2184"] {
        let args = ["test", name, "--case", "sample", "--run", &misbehave("spin"), "--json"];
        let case = first_case(&scratch.judge(&args).code(1));
        assert_eq!(
            [&case["verdict"], &case["problem"], &case["case"]],
            ["TLE", "hdu-hanoi8", "sample"]
        );
        assert_eq!(case["detail"], "the limit is 150ms of CPU time");
    }
    scratch.edit("crates/hdu2175/Cargo.toml", "HDU 2175", "HDU 2184");
    scratch.judge(&["test", "hdu2184"]).code(2).stderr(contains("any of hdu-hanoi8, hdu2175"));
}

#[test]
#[ignore = "waits 3 s"]
fn waiting_is_free_until_the_limit_by_the_clock() {
    let scratch = Scratch::with_case("1\n", "1\n");
    let case = first_case(&test(&scratch, "nap", &["--time-limit", "0.3", "--json"]).success());
    let [cpu, clock] = ["cpu_ms", "time_ms"].map(|key| case[key].as_f64().unwrap());
    assert!(cpu < 300.0 && clock > 300.0, "{case}");
    let outcome = test(&scratch, "hang", &["--time-limit", SHORT_LIMIT]);
    outcome.code(1).stdout(contains("TLE").and(contains("by the clock")));
}

#[test]
fn case_runs_the_matching_cases_alone() {
    let scratch = Scratch::new();
    let names = |wanted| {
        let outcome = scratch.judge(&["test", "hdu2175", "--json", "--case", wanted]).success();
        let cases = json(&outcome)["cases"].take();
        cases.as_array().unwrap().iter().map(|case| case["case"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(names("no-t"), ["lenient/no-terminator"]);
    assert_eq!(names("hdu2175/sample"), ["sample"]);
    assert_eq!(names("judge-cases/hdu2175/sample.in"), ["sample"]);
    scratch.judge(&["test", "--case", "smaple"]).code(2).stderr(contains("matches no case"));
}

#[test]
fn growing_memory_is_stopped_well_above_the_limit() {
    let flags = ["--memory-limit", "32", "--time-limit", "60", "--json"];
    let case = first_case(&test(&Scratch::with_case("1\n", "1\n"), "grow", &flags).code(1));
    assert_eq!(case["verdict"], "MLE");
    assert!((256.0..2000.0).contains(&case["memory_mb"].as_f64().unwrap()), "{case}");
}

#[test]
fn the_memory_that_the_judge_uses_is_not_charged_to_the_program() {
    let scratch = Scratch::with_case("1\n", format!("2\n{}", "x".repeat(40 << 20)));
    let case = first_case(&test(&scratch, "right", &["--memory-limit", "32", "--json"]).code(1));
    assert_eq!((&case["verdict"], &case["case"]), (&"WA".into(), &"a".into()));
}

#[rstest]
#[case::late_line("1\n".repeat(49_999), "line 50000, column 1:")]
#[case::long_line("汉".repeat(350_000), "line 1, column 350001:")]
fn a_difference_stays_short(#[case] before: String, #[case] place: &str) {
    let text = format!("{before}2{}\n", "0".repeat(1000));
    let report = stdout(&test(&Scratch::with_case(&text, &text), "wrong", &[]).code(1));
    assert!(report.contains(place) && report.len() < 500, "{report:.600}");
}

#[rstest]
#[case::unknown_problem(&["test", "hdu1"], "the problems are")]
#[case::run_for_every_problem(&["test", "--run", "true"], "name it")]
#[case::source_as_command(&["test", "hdu2175", "--run", "crates/hdu2175/twin.c"], "use --source")]
#[case::bad_limit(&["test", "--time-limit", "0"], "above 0")]
fn a_wrong_call_has_status_2(#[case] args: &[&str], #[case] cause: &str) {
    Scratch::with(&["hdu2175", "wiki3145"]).judge(args).code(2).stderr(contains(cause));
}

#[rstest]
fn an_unknown_command_is_no_verdict(#[values("nosuch", "nosuch 1 2")] command: &str) {
    Scratch::with_case("1", "1")
        .test(&["--run", command])
        .code(2)
        .stdout("")
        .stderr(contains("cannot run"));
}

#[test]
fn crlf_is_a_line_end_only_on_windows() {
    let outcome = test(&Scratch::with_case("1\n2\n", "1\n2\n"), "crlf", &["--json"]);
    assert_eq!(first_case(&outcome)["verdict"], if cfg!(windows) { "AC" } else { "PE" });
}

#[test]
fn a_program_that_spins_is_stopped_by_its_cpu_time() {
    let flags = ["--time-limit", SHORT_LIMIT, "--json"];
    let case = first_case(&test(&Scratch::with_case("1", "1"), "spin", &flags));
    let reason = format!("the limit is {SHORT_LIMIT} of CPU time");
    assert_eq!([&case["verdict"], &case["detail"]], ["TLE", &reason]);
}

#[test]
fn our_binary_gets_every_case_and_a_command_only_those_with_valid_input() {
    let scratch = Scratch::new();
    let beyond = || contains("lenient/").or(contains("invalid/"));
    let lenient_and_invalid = contains("lenient/64-disks").and(contains("invalid/65-disks"));
    scratch.judge(&["test", "hdu2175"]).success().stdout(lenient_and_invalid);
    let command = quoted(&scratch.path("target/release/hdu2175"));
    let outcome = scratch.judge(&["test", "hdu2175", "--run", &command]);
    outcome.success().stdout(contains("hdu2175/sample").and(beyond().not()));

    scratch.write("judge-cases/hdu2175/invalid/65-disks.err", "another message\n");
    scratch.write("judge-cases/hdu2175/invalid/move-zero.in", "0 0\n");
    let outcome = scratch.judge(&["test", "hdu2175", "--verbose"]).code(1);
    outcome.stdout(contains("on stderr, line 1").and(contains("should refuse")));

    scratch.write("crates/hdu2175/src/main.rs", "broken");
    scratch
        .judge(&["test", "hdu2175"])
        .code(1)
        .stdout(contains("CE  hdu2175\n    hdu2175 does not build"));
}

#[test]
fn the_job_summary_gains_a_table_in_which_names_stay_text() {
    let scratch = Scratch::empty();
    scratch.write("cases/[a]_b.in", "1\n");
    scratch.write("cases/[a]_b.out", "1\n");
    scratch.write("summary.md", "earlier step\n");
    let mut command = scratch.command(&["test", "--cases", "cases", "--run", &misbehave("right")]);
    assert!(command.env("GITHUB_STEP_SUMMARY", "summary.md").output().unwrap().status.success());
    let summary = scratch.read("summary.md");
    assert!(summary.starts_with("earlier step\n\n| verdict |"), "{summary}");
    assert!(summary.contains(r"| AC | \[a\]\_b |"), "{summary}");
}

#[rstest]
#[case("PYTHONOPTIMIZE", "")]
#[case("JAVA_TOOL_OPTIONS", "")]
#[case("_JAVA_OPTIONS", "")]
#[case("FORCE_COLOR", "")]
#[case("PYTHONPATH", "1")]
#[cfg(unix)]
fn only_a_variable_that_leaves_the_run_as_it_is_reaches_the_program(
    #[case] variable: &str,
    #[case] seen: &str,
) {
    let scratch = Scratch::with_case("", format!("[{seen}]\n"));
    let call = ["test", "--cases=cases", &format!("--run=echo \"[${variable}]\"")];
    scratch.judge_with(&[(variable, "1")], &call).success();
}
