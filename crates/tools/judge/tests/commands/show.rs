//! `judge show`

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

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
