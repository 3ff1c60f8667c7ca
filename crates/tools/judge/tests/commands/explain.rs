//! How `cargo judge test` explains a failure, and `cargo judge show`.

use crate::common::{ONE_MOVE_AHEAD, Scratch, json, stdout};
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
#[ignore = "is slow"]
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
#[ignore = "is slow"]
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
#[ignore = "is slow"]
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

fn show(args: &[&str], input: &str) -> assert_cmd::assert::Assert {
    let problem = if args[0].starts_with("uva") { "uva101-blocks" } else { args[0] };
    let scratch = Scratch::with(&[&problem.replace("2184", "-hanoi8")]);
    let command = scratch.command(&[&["show"], args].concat());
    assert_cmd::Command::from_std(command).write_stdin(input).assert()
}

#[test]
fn blocks_show_what_moved_what_went_home_and_why_nothing_happened() {
    let input = "\u{feff}3\r\nMOVE 1 onto 2\r\npile 0 onto 2\r\nmove 2 over 0\r\nmove 1 over 1\r\n";
    let pictures = "\
1. move 1 onto 2
       *1
  0     2
---------
  0  1  2

2. pile 0 onto 2
       *0
    ^1  2
---------
  0  1  2

3. move 2 over 0 does nothing, as 2 and 0 are in the same stack
        0
     1  2
---------
  0  1  2

4. move 1 over 1 does nothing, as a and b are the same block
";
    show(&["uva101"], input).success().stderr("").stdout(predicate::str::starts_with(pictures));
}

#[test]
fn a_long_run_is_cut_and_steps_picks_others() {
    let report = stdout(&show(&["wiki3145"], "30\n").success());
    assert!(report.contains("\n20. disk 3") && !report.contains("\n21. "), "{report}");
    assert!(report.contains("Drew 1 to 20 of 1073741823 steps"), "{report}");
    let picture = "3. disk 1 from C to B\n   |      *1*      |\n===3===  ==2==     |\n---A--- ---B--- ---C---\n";
    show(&["wiki3145", "--steps", "3"], "3\n")
        .success()
        .stdout(predicate::str::starts_with(picture));
}

#[rstest]
#[case("uva101-blocks", "24\npile 23 onto 22\nmove 10 onto 22\n", "^23")]
#[case("uva101-blocks", "1000\nquit\n", "999")]
#[case("hdu2511", "1\n63 4611686018427387904\n", "*63*")]
#[case("hdu-hanoi8", "1\n64 0\n", "(63 to 2)")]
#[case("hdu2175", "63 3074457345618258570\n0 0\n", "*2*")]
fn the_largest_inputs_fit_80_columns(
    #[case] problem: &str,
    #[case] input: &str,
    #[case] part: &str,
) {
    let report = stdout(&show(&[problem], input).success());
    assert!(report.contains(part) && report.lines().all(|line| line.len() <= 80), "{report}");
}

#[rstest]
#[case(&["uva101"], "3\nmove 1 onto 2\nmove 1 under 2\n", "line 3: expected onto or over, found \"under\"")]
#[case(&["hdu2511"], "2\r3 1\r\r3 8\r", "line 4: expected m (a number from 1 to 7), found \"8\"")]
#[case(&["hdu2184"], "2\n3 1\n", "line 2: expected n (a number from 1 to 64), found the end")]
#[case(&["hdu2175"], "0 5\n", "line 1: expected m")]
#[case(&["wiki3145", "--steps", "8-9"], "3\n", "the last is 7")]
#[case(&["wiki3145", "--steps", "1-99999"], "30\n", "up to 10000")]
fn bad_input_is_named(#[case] args: &[&str], #[case] input: &str, #[case] cause: &str) {
    show(args, input).code(2).stdout("").stderr(contains(cause));
}
