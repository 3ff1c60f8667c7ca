//! A program that prints what a known mistake prints gets that mistake's explanation.

use crate::support::output::{json, stdout};
use crate::support::scratch::Scratch;
use crate::support::workspaces::ONE_MOVE_AHEAD;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

fn with_copied_mistake() -> Scratch {
    let known = ["one-move-ahead-after-the-largest-disk", "never-counts-a-middle-move"];
    let scratch = Scratch::with_mistakes("hdu-hanoi8", &known);
    scratch.wrong_solution("mine.c", "hdu-hanoi8", ONE_MOVE_AHEAD[0], ONE_MOVE_AHEAD[1]);
    scratch
}

#[test]
fn a_failure_comes_with_a_small_input_a_picture_and_the_known_mistake() {
    let scratch = with_copied_mistake();
    let args = ["test", "hdu2184", "--source", "mine.c", "--case", "just-moved"];
    let evidence =
        "    1\n    2 2\nexpected:\n    0\n  > 1 1\n    1 2\nfound:\n    0\n  > 0\n    2 2 1\n";
    let picture = "disk 2 from A to C\n      |    =1=  **2**\n    --A-- --B-- --C--\n";
    let hint = "so you print the pegs after m + 1 moves.";
    scratch
        .judge(&args)
        .code(1)
        .stdout(contains(evidence).and(contains(picture)).and(contains(hint)));
}

#[test]
fn a_known_mistake_is_found_whatever_ends_the_lines() {
    let scratch = with_copied_mistake();
    scratch.edit(
        "mine.c",
        r#"printf("\n")"#,
        if cfg!(windows) { r#"puts("")"# } else { r#"printf("\r\n")"# },
    );
    let report = json(&scratch.judge(&["test", "hdu2184", "--source", "mine.c", "--json"]));
    assert_eq!(report["known_mistakes"][0]["name"], "one-move-ahead-after-the-largest-disk");
}

#[test]
fn only_the_first_failure_is_shown_in_full_unless_verbose() {
    let scratch = Scratch::with_mistakes("hdu2175", &["answers-on-one-line"]);
    scratch.wrong_solution("mine.c", "hdu2175", "%d\\n", "%d \\n");
    let report = |flags: &[&str]| {
        stdout(
            &scratch.judge(&[&["test", "hdu2175", "--source", "mine.c"], flags].concat()).code(1),
        )
    };
    let brief = report(&[]);
    assert!(brief.lines().count() <= 40 && brief.contains("PE on hdu2175/one-disk"), "{brief}");
    assert!(!brief.contains("known mistake"), "{brief}");
    assert_eq!(brief.matches("  found  ").count(), 1);
    let verbose = report(&["--verbose"]);
    assert_eq!(verbose.matches("    case: ").count(), verbose.matches("PE  hdu2175/").count());
}

#[test]
fn a_hint_needs_the_same_output_on_every_case_and_a_right_program_builds_no_mistake() {
    let scratch = with_copied_mistake();
    let report =
        |flags: &[&str]| json(&scratch.judge(&[&["test", "hdu2184", "--json"], flags].concat()));
    assert_eq!(
        report(&["--source", "crates/hdu-hanoi8/twin.c"])["known_mistakes"],
        serde_json::json!([])
    );
    assert!(!scratch.path("target/judge/mistakes").exists());

    // On the one case that is asked for, the two print the same.
    let nearly = ONE_MOVE_AHEAD[1].replace("disk == n", "disk == n && n < 63");
    scratch.wrong_solution("nearly.c", "hdu-hanoi8", ONE_MOVE_AHEAD[0], &nearly);
    let known =
        report(&["--case", "just-moved", "--source", "nearly.c", "mine.c"])["known_mistakes"]
            .take();
    assert_eq!(known.as_array().unwrap().len(), 1, "{known}");
    assert_eq!(
        [&known[0]["source"], &known[0]["name"]],
        ["mine.c", "one-move-ahead-after-the-largest-disk"]
    );
}

#[rstest]
fn a_first_line_that_is_not_read_is_a_known_mistake(#[values("1 << 30", "1")] queries: &str) {
    let scratch = Scratch::with(&["hdu2511"]);
    let edit = [r#"if (scanf("%d", &queries) != 1) return 1;"#, &format!("queries = {queries};")];
    scratch.wrong_solution("mine.c", "hdu2511", edit[0], edit[1]);
    let args =
        ["test", "hdu2511", "--source=mine.c", "--case=sample", "--time-limit=200ms", "--json"];
    assert_eq!(
        json(&scratch.judge(&args).code(1))["known_mistakes"][0]["name"],
        "first-line-not-read"
    );
}
