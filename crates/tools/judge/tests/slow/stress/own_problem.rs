//! `stress`, shrinking and hints on a problem that the tool knows nothing of: the largest sum of
//! one or more neighbouring numbers.

use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const SOLUTION: &str = r#"fn main() {
    proconio::input! { numbers: [i64] }
    let (mut best, mut ending_here) = (i64::MIN, 0);
    for number in numbers {
        ending_here = number.max(ending_here + number);
        best = best.max(ending_here);
    }
    println!("{best}");
}"#;

const BRUTE_FORCE: &str = r#"fn main() {
    proconio::input! { numbers: [i64] }
    let sums = (1..=numbers.len()).flat_map(|len| numbers.windows(len)).map(|run| run.iter().sum::<i64>());
    println!("{}", sums.max().unwrap());
}"#;

const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **args) {
    int size = atoi(args[2]);
    unsigned long long state = atoi(args[1]); /* Each system has a rand() of its own. */
    printf("%d\n", size);
    while (size--) printf("%d\n", (int)((state = state * 48271 % 2147483647) % 19) - 9);
    return count != 3;
}"#;

const HELPERS: &str = "generator = 'gen.c'\nreference = 'src/bin/brute.rs'";

fn problem(metadata: &str, solution: &str) -> Scratch {
    let scratch = Scratch::with_problem(metadata, solution, ["5\n-5 -2 -7 -3 -4\n", "-2\n"]);
    scratch.write("crates/mine/gen.c", GENERATOR);
    if metadata == HELPERS {
        scratch.write("crates/mine/src/bin/brute.rs", BRUTE_FORCE);
    }
    scratch
}

#[test]
fn its_own_generator_and_brute_force_lead_to_a_minimal_failure() {
    // It forgets to start afresh, which takes two numbers to show, the first of them negative.
    let wrong = SOLUTION.replace("number.max(ending_here + number)", "ending_here + number");
    let scratch = problem(HELPERS, &wrong);
    let outcome =
        scratch.judge(&["stress", "mine", "--runs", "1", "--seed", "1", "--save", "small"]);
    outcome
        .code(1)
        .stdout(is_match(r"a smaller input too, from .*gen.c with seed \d+, size 2:").unwrap());
    let saved = scratch.read("judge-cases/mine/small.in");
    assert!(is_match(r"^2\n-\d\n\d\n$").unwrap().eval(&saved), "{saved}");
    assert_eq!(scratch.read("judge-cases/mine/small.out").trim(), saved.lines().last().unwrap());
    scratch.write("judge-cases/mine/a.in", format!("40 -5{}", " -2".repeat(39)));
    let outcome = scratch.judge(&["test", "mine", "--case", "mine/a"]);
    outcome.code(1).stdout(contains("WA on mine/a.\nIt fails a smaller input too, from"));

    scratch.write("crates/mine/src/main.rs", SOLUTION);
    scratch.judge(&["test", "mine"]).success().stdout(contains("2 passed"));
    scratch.judge(&["stress", "mine", "--runs", "20"]).success().stderr("");
}

#[test]
#[cfg(unix)]
fn shrinking_stops_once_nothing_is_left_to_try() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    let script = format!("echo >>'{}'; echo $(($1 % 9))", scratch.path("calls").display());
    scratch.path_with("gen", &script);
    let args = ["stress", "mine", "--generator=bin/gen", "--reference=/bin/cat", "--run=echo x"];
    scratch.judge(&args).code(1).stdout(contains("WA on run 1 "));
    assert!(scratch.read("calls").len() < 10);
}

#[test]
fn a_checker_may_need_no_reference_and_flags_stand_for_the_keys() {
    let scratch = problem("", SOLUTION);
    let checker = "#include <stdio.h>\nint main(int count, char **files) { return getc(fopen(files[2], \"r\")) == 'x'; }";
    scratch.write("check.c", checker);
    let args = [
        "stress",
        "mine",
        "--runs=5",
        "--checker=check.c",
        "--no-answer",
        "--generator=crates/mine/gen.c",
    ];
    scratch.judge(&args).success().stdout(contains("5 runs satisfy the checker"));
    scratch
        .judge(&[&args[..], &["--run", "echo x"]].concat())
        .code(1)
        .stdout(contains("WA on run 1"));
    fs_err::remove_file(scratch.path("crates/mine/gen.c")).unwrap();
    scratch.judge(&args[..5]).code(2).stderr(contains("has no generator"));
}

#[test]
fn any_other_checker_needs_a_reference() {
    let scratch = problem("checker = 'check.c'\ngenerator = 'gen.c'", SOLUTION);
    scratch.write("crates/mine/check.c", "int main() { return 0; }");
    let outcome = scratch.judge(&["stress", "mine", "--run", "echo 5", "--save", "found"]);
    outcome.code(2).stdout("").stderr(contains("has no reference").and(contains("--no-answer")));
    assert!(!scratch.path("judge-cases/mine/found.in").exists());
}

#[rstest]
#[case::generator_crashes(
    "gen.c",
    "count != 3",
    "abort(), 0",
    r"generator .*gen.c failed on seed \d+"
)]
#[case::generator_is_silent("gen.c", "int size =", "exit(0); int size =", "printed nothing")]
#[case::generator_hangs("gen.c", "return count", "for (;;) rand(); return count", r"seed \d+.*TLE")]
#[case::reference_crashes(
    "src/bin/brute.rs",
    "sums.max()",
    "sums.take(0).max()",
    r"(?s)reference .*brute.rs failed on .*seed \d+.*panicked"
)]
fn a_failing_helper_is_a_fault_of_the_set_up(
    #[case] file: &str,
    #[case] right: &str,
    #[case] wrong: &str,
    #[case] says: &str,
) {
    let scratch = problem(
        if file == "gen.c" { "generator = 'gen.c'\nreference = 'say.c'" } else { HELPERS },
        SOLUTION,
    );
    scratch.write("crates/mine/say.c", "#include <stdio.h>\nint main() { puts(\"-2\"); }");
    scratch.edit(&format!("crates/mine/{file}"), right, wrong);
    let outcome = scratch.judge(&["stress", "mine", "--seed", "5", "--run", "echo 1"]).code(2);
    outcome.stdout("").stderr(contains("run 1 of --seed 5").and(is_match(says).unwrap()));
}

#[test]
fn with_no_twin_a_mistake_edits_main_rs() {
    let scratch = problem("", SOLUTION);
    let mistake = "[[mistake]]\nname = 'empty-run'\nexplanation = 'A run has a number in it.'
        replace = 'i64::MIN'\nwith = '0'";
    scratch.write("crates/mine/mistakes.toml", mistake);
    let known = |args: &[&str]| {
        let outcome = scratch.judge(&[&["test", "mine", "--json"], args].concat()).code(1);
        json(&outcome.stderr(""))["known_mistakes"].take()
    };
    assert_eq!(known(&["--run", "echo 0"])[0]["explanation"], "A run has a number in it.");
    assert_eq!(known(&["--run", "echo 1"]), serde_json::json!([]));

    // The edit now changes nothing, so the solution matches it for another reason.
    scratch.edit("crates/mine/src/main.rs", "{best}", "7");
    scratch.edit("crates/mine/src/main.rs", "    println", "    let _ = best; println");
    assert_eq!(known(&[]), serde_json::json!([]));

    // A twin goes before main.rs, and the key `file` before both.
    let printing =
        |text: &str| format!("#include <stdio.h>\nint main() {{ printf(\"%d\\n\", {text}); }}");
    scratch.write("crates/mine/twin.c", format!("/* i64::MIN */ {}", printing("-2")));
    assert_eq!(known(&["--run", "echo 0"]), serde_json::json!([]));
    scratch.write("crates/mine/plain.c", printing("-2"));
    scratch.write(
        "crates/mine/mistakes.toml",
        format!("file = 'plain.c'\n{}", mistake.replace("i64::MIN", "-2")),
    );
    assert_eq!(known(&["--run", "echo 0"])[0]["name"], "empty-run");
}

#[rstest]
#[case::far_smaller(100, 1, true)]
#[case::hardly_smaller(100, 80, false)]
#[case::short_already(8, 1, false)]
#[cfg(unix)]
fn the_users_own_case_is_shown_with_any_smaller_input(
    #[case] own_length: usize,
    #[case] generated_length: usize,
    #[case] is_shown: bool,
) {
    let helpers = "generator = '../../bin/gen'\nreference = '/bin/cat'";
    let scratch = Scratch::with_problem(helpers, "fn main() {}", ["", ""]);
    scratch.path_with("gen", &format!("echo {}", "1".repeat(generated_length)));
    let own = "7".repeat(own_length);
    let mut add = assert_cmd::Command::from_std(scratch.command(&["add", "mine"]));
    let report = crate::support::output::stdout(&add.write_stdin(&*own).assert().code(1));
    assert!(report.contains(&format!("    {own}\n")), "{report}");
    assert_eq!(report.contains("smaller input"), is_shown, "{report}");
}
