//! A report names the test that fails, in an input that starts with a count of tests.

use crate::support::output::stdout;
use crate::support::scratch::Scratch;
use assert_cmd::Command;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

/// For each list of numbers, one to a line, it says whether any of them stands there twice.
const SOLUTION: &str = r#"#include <stdio.h>
#include <string.h>
int seen[1000];
int main() {
    int tests, n, x;
    scanf("%d", &tests);
    for (int test = 1; test <= tests; test++) {
        int repeats = 0;
        memset(seen, 0, sizeof seen);
        scanf("%d", &n);
        while (n--) { scanf("%d", &x); repeats += seen[x]++; }
        puts(repeats ? "YES" : "NO");
    }
}"#;

/// Each of these edits makes the test with 777 fail first.
const WRONG_FORMULA: [&str; 2] = ["seen[x]++;", "seen[x]++ + (x == 777);"];

const FORGOTTEN_RESET: [&str; 2] =
    ["memset(seen, 0, sizeof seen);", "memset(seen, 0, 700 * sizeof(int));"];

const CRASH: [&str; 2] = ["repeats +=", "if (x == 777) return 3; repeats +="];

const ENDLESS_LOOP: [&str; 2] = ["repeats +=", "for (volatile int y = x; y == 777;); repeats +="];

const TEST_71: &str = "    1\n    4\n    5\n    777\n    6\n    800\n";

const UP_TO_777: &str = "of which the program has read:\n    1\n    4\n    5\n    777\n";

/// 100 lists of 1 to 6 numbers. The 71st shares only 800 with an earlier one.
fn lists() -> Vec<Vec<usize>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut lists: Vec<Vec<usize>> = Vec::new();
    for _ in 0..100 {
        let length = rng.usize(1..=6);
        lists.push((0..length).map(|_| rng.usize(..12)).collect());
    }
    lists[20] = vec![800];
    lists[70] = vec![5, 777, 6, 800];
    lists
}

fn input_of(lists: &[Vec<usize>]) -> String {
    let mut input = format!("{}\n", lists.len());
    for list in lists {
        input += &format!("{}\n", list.len());
        input.extend(list.iter().map(|number| format!("{number}\n")));
    }
    input
}

fn answer_to(lists: &[Vec<usize>]) -> String {
    let mut answer = String::new();
    for list in lists {
        let repeats = (0..list.len()).any(|place| list[..place].contains(&list[place]));
        answer += if repeats { "YES\n" } else { "NO\n" };
    }
    answer
}

fn scratch_with(lists: &[Vec<usize>], [right, wrong]: [&str; 2]) -> Scratch {
    let scratch = Scratch::with_case(input_of(lists), answer_to(lists));
    scratch.write("right.c", SOLUTION);
    scratch.write("mine.c", SOLUTION);
    scratch.edit("mine.c", right, wrong);
    scratch
}

fn report(scratch: &Scratch, flags: &[&str]) -> String {
    stdout(&scratch.test(&[&["--source=mine.c", "--time-limit=500ms"], flags].concat()).code(1))
}

const BY_THE_PROGRAM: &str = "which the program reads as:";
const RESET: &str = "it prints something else.\nIf the tests are independent, look for a variable";

/// The solution reads no further than 777 if it crashes or loops there.
#[rstest]
#[case::wrong_formula(WRONG_FORMULA, "WA", format!("{BY_THE_PROGRAM}\n{TEST_71}The"))]
#[case::forgotten_reset(FORGOTTEN_RESET, "WA", format!("{BY_THE_PROGRAM}\n{TEST_71}The"))]
#[case::crash(CRASH, "RE", format!("{UP_TO_777}It ended"))]
#[case::endless_loop(ENDLESS_LOOP, "TLE", format!("{UP_TO_777}The limit"))]
fn the_lines_of_the_failing_test_are_shown(
    #[case] edit: [&str; 2],
    #[case] verdict: &str,
    #[case] without_reference: String,
) {
    let scratch = scratch_with(&lists(), edit);
    let with_reference = format!("which the reference reads as:\n{TEST_71}");
    for (flags, lines) in [(&[][..], without_reference), (&["--reference=right.c"], with_reference)]
    {
        let report = report(&scratch, flags);
        assert!(
            report.contains(&format!("{verdict} on a, in test 71 of 100, {lines}")),
            "{report}"
        );
        assert_eq!(report.contains(RESET), edit == FORGOTTEN_RESET, "{report}");
    }
}

#[rstest]
#[case::first(0)]
#[case::second(1)]
#[case::last(4)]
fn a_test_at_either_end_is_found(
    #[case] place: usize,
    #[values(WRONG_FORMULA, CRASH)] edit: [&str; 2],
) {
    let mut lists = lists();
    lists.swap(place, 70);
    let report = report(&scratch_with(&lists[..5], edit), &[]);
    let lines =
        if edit == CRASH { UP_TO_777.into() } else { format!("{BY_THE_PROGRAM}\n{TEST_71}") };
    assert!(report.contains(&format!("in test {} of 5, {lines}", place + 1)), "{report}");
}

#[test]
fn a_reset_that_spoils_every_later_test_is_found() {
    let lists = [vec![1, 2], vec![3, 2, 4], vec![4], vec![1, 3], vec![5, 5]];
    let report = report(&scratch_with(&lists, ["memset(seen, 0, sizeof seen);", ""]), &[]);
    let lines = format!("in test 2 of 5, {BY_THE_PROGRAM}\n    1\n    3\n    3\n    2\n    4\nThe");
    assert!(report.contains(&lines) && report.contains(RESET), "{report}");
}

/// It takes the one number of the second test for the length of the third.
#[rstest]
#[case::within_the_input([2, 4], "    2\n    3\n    4\n")]
#[case::past_its_end([900, 6], "    900\n    3\n    4\n    5\n    6\n    2\n    8\n    9\n")]
fn an_early_return_shows_what_the_program_reads(#[case] numbers: [usize; 2], #[case] read: &str) {
    let lists = [vec![1, 2], vec![numbers[0]], vec![4, 5, numbers[1]], vec![8, 9]];
    let early_return = ["while (n--)", r#"if (n == 1) { puts("NO"); continue; } while (n-- > 0)"#];
    let scratch = scratch_with(&lists, early_return);
    let without = report(&scratch, &[]);
    assert!(
        without.contains(&format!("test 3 of 4, {BY_THE_PROGRAM}\n    1\n{read}The")),
        "{without}"
    );
    assert!(!without.contains(RESET), "{without}");

    let with = report(&scratch, &["--reference=right.c"]);
    let lines = "test 3 of 4, which the reference reads as:\n    1\n    3\n    4\n    5\n";
    assert!(with.contains(lines) && with.contains("an earlier test leaves unread"), "{with}");
}

#[rstest]
fn the_answers_may_have_the_numbers_of_their_tests(
    #[values(WRONG_FORMULA, FORGOTTEN_RESET)] edit: [&str; 2],
) {
    let scratch = scratch_with(&lists(), edit);
    scratch.edit("mine.c", "puts(", r#"printf("Case #%d: ", test); puts("#);
    let mut answer = String::new();
    for (number, line) in (1..).zip(answer_to(&lists()).lines()) {
        answer += &format!("Case #{number}: {line}\n");
    }
    scratch.write("cases/a.out", answer);
    let report = report(&scratch, &[]);
    assert!(report.contains("in test 71 of 100") && report.contains(TEST_71), "{report}");
    assert_eq!(report.contains(RESET), edit == FORGOTTEN_RESET, "{report}");
}

#[rstest]
fn a_checker_may_decide(#[values(WRONG_FORMULA, FORGOTTEN_RESET)] edit: [&str; 2]) {
    let scratch = scratch_with(&lists(), edit);
    let checker = r#"#include <stdio.h>
        #include <string.h>
        int main(int count, char **files) {
            FILE *output = fopen(files[2], "r"), *answer = fopen(files[3], "r");
            char found[9], expected[9];
            int tests;
            fscanf(fopen(files[1], "r"), "%d", &tests);
            while (tests--) {
                if (fscanf(output, "%8s", found) != 1 || fscanf(answer, "%8s", expected) != 1) return 1;
                if (strcmp(found, expected)) return 1;
            }
        }"#;
    scratch.write("check.c", checker);
    let report = report(&scratch, &["--checker=check.c"]);
    assert!(report.contains("in test 71 of 100") && report.contains(TEST_71), "{report}");
}

#[rstest]
#[case::by_lines(
    "tests = int(input())\nlists = ([int(input()) for _ in range(int(input()))] for _ in range(tests))"
)]
#[case::all_at_once(
    "import itertools, sys\nwords = map(int, sys.stdin.read().split())
lists = (list(itertools.islice(words, next(words))) for _ in range(next(words)))"
)]
#[case::by_lines_that_may_be_blank(
    "lists = ([int(x) for _ in range(int(input())) for x in input().split()] for _ in range(int(input())))"
)]
#[ignore = "needs Python"]
fn the_language_makes_no_difference(#[case] reading: &str) {
    let scratch = scratch_with(&lists(), WRONG_FORMULA);
    let answering =
        "for all in lists: print('YES' if len(set(all)) < len(all) or 777 in all else 'NO')";
    scratch.write("mine.py", format!("{reading}\n{answering}"));
    let heading = format!("in test 71 of 100, {BY_THE_PROGRAM}\n{TEST_71}");
    scratch.test(&["--source=mine.py"]).code(1).stdout(contains(heading));
}

/// Each input is the length of one list, and then its numbers.
#[rstest]
#[case::one_sum("sum += x + (x == 7); if (!n) print(sum);", "25\n")]
#[case::one_first_number("if (!sum++) print(x + 1);", "2\n")]
#[case::a_crash_before_one_sum("if (x == 2) return 3;", "25\n")]
#[case::backwards(
    "all[n] = x; if (!n) while (all[sum]) print(all[sum++] + 1);",
    "7\n3\n7\n5\n1\n2\n"
)]
fn another_number_on_the_first_line_names_no_test(#[case] step: &str, #[case] answer: &str) {
    let report = report_on_steps(step, answer);
    assert!(report.contains(" on a:\n") && !report.contains("test"), "{report}");
}

fn report_on_steps(step: &str, answer: &str) -> String {
    let scratch = Scratch::with_case("6\n2\n1\n5\n7\n3\n7\n", answer);
    let program = format!(
        r#"#include <stdio.h>
        int all[9];
        void print(int number) {{ printf("%d\n", number); }}
        int main() {{ int n, x, sum = 0; scanf("%d", &n); while (n--) {{ scanf("%d", &x); {step} }} }}"#
    );
    scratch.write("mine.c", program);
    report(&scratch, &[])
}

/// The answers are running sums, so the fourth step is right if it is the only one.
#[test]
fn a_program_that_forgets_what_is_meant_to_last_gets_only_the_place() {
    let report = report_on_steps("if (x == 7) sum = 0; print(sum += x);", "2\n3\n8\n15\n18\n25\n");
    assert!(report.contains(&format!("test 4 of 6, {BY_THE_PROGRAM}\n    1\n    7\n")), "{report}");
    assert!(!report.contains("alone") && !report.contains(RESET), "{report}");
}

#[test]
fn a_line_that_is_left_out_is_counted() {
    let lists = [vec![1], vec![777], vec![2, 2], vec![3]];
    let scratch = scratch_with(&lists, ["puts(", r#"puts("list"); if (x != 777) puts("#]);
    scratch.edit("right.c", "puts(", r#"puts("list"); puts("#);
    scratch.write("cases/a.out", "list\nNO\nlist\nNO\nlist\nYES\nlist\nNO\n");
    // Only a reference shows that the second test should have printed more.
    for (flags, place) in
        [(&[][..], "in test 3 of 4"), (&["--reference=right.c"], "in test 2 of 4")]
    {
        let report = report(&scratch, flags);
        let count = "On a, the output has fewer lines than the answer: 7, and not 8.";
        assert!(report.contains(place) && report.contains(count), "{report}");
    }
}

#[test]
fn verbose_says_why_the_search_gave_up() {
    let scratch = scratch_with(&lists(), WRONG_FORMULA);
    scratch.edit(
        "right.c",
        "    for (int test",
        "    if (tests < 100) return 3;\n    for (int test",
    );
    let call = ["--source=mine.c", "--reference=right.c", "--verbose"];
    scratch.test(&call[..2]).code(1).stderr("");
    scratch.test(&call).code(1).stderr(contains("gave up: the reference fails with a count of 50"));
}

#[test]
fn a_long_test_is_kept_in_a_file() {
    let long: Vec<usize> = (700..800).collect();
    let scratch = scratch_with(&[vec![1], long.clone(), vec![2, 2]], WRONG_FORMULA);
    let temporary = scratch.path("");
    let variables = [("TMPDIR", temporary.to_str().unwrap())];
    let outcome = scratch.judge_with(&variables, &["test", "--cases=cases", "--source=mine.c"]);
    let report = stdout(&outcome.code(1));
    let (_, rest) = report.split_once("All of those lines are in ").expect(&report);
    let file = &shlex::split(rest.lines().next().unwrap()).unwrap()[0];
    assert_eq!(scratch.read(file), input_of(&[long]));
}

#[test]
fn add_names_the_test_and_stress_stores_the_generators_input() {
    let solution = r#"fn main() {
        proconio::input! { pairs: [(u8, u8)] }
        pairs.iter().for_each(|(a, b)| println!("{}", a | b));
    }"#;
    let scratch = Scratch::with_problem("", solution, ["1\n1 2\n", "3\n"]);
    let printing = |body: &str| format!("#include <stdio.h>\nint main() {{ {body} }}");
    let brute = r#"int t, a, b; scanf("%d", &t); while (t-- && scanf("%d%d", &a, &b) == 2) printf("%d\n", a + b);"#;
    scratch.write("crates/mine/brute.c", printing(brute));
    let mut add = Command::from_std(scratch.command(&["add", "mine"]));
    let heading = "in test 2 of 3, which the reference reads as:\n    1\n    3 1\n";
    add.write_stdin("3\n1 2\n3 1\n4 1\n").assert().code(1).stdout(contains(heading));

    scratch.write("crates/mine/gen.c", printing(r#"puts("3\n1 2\n3 1\n4 1");"#));
    let outcome = scratch.judge(&["stress", "mine", "--save=found"]).code(1);
    outcome.stdout(contains(heading).and(contains("saved as")));
    assert_eq!(scratch.read("judge-cases/mine/found.in"), "3\n1 2\n3 1\n4 1\n");
    assert_eq!(scratch.read("judge-cases/mine/found.out"), "3\n4\n5\n");
}

/// The output is the same if the fourth test ends at 777, and the last starts with the 4 after that.
#[test]
#[ignore = "needs Python"]
fn a_test_whose_end_is_in_doubt_has_only_its_number() {
    let scratch =
        scratch_with(&[vec![1], vec![2], vec![3], vec![3, 777, 4, 5], vec![9, 9]], WRONG_FORMULA);
    let slicing = "import sys
words = list(map(int, sys.stdin.read().split()))
for _ in range(words.pop(0)):
    all, words = words[1:1 + words[0]], words[1 + words[0]:]
    print('YES' if len(set(all)) < len(all) or 777 in all else 'NO')";
    scratch.write("mine.py", slicing);
    scratch
        .test(&["--source=mine.py"])
        .code(1)
        .stdout(contains("in test 4 of 5").and(contains("reads as").not()));
}

#[test]
fn a_program_whose_runs_differ_is_told_only_that() {
    let scratch = Scratch::with_case("2\n1\n30\n", format!("1\n{}\n", "1 ".repeat(30).trim_end()));
    let solution = r#"fn main() {
        for line in std::io::stdin().lines().skip(1) {
            let numbers: std::collections::HashSet<u8> = (1..=line.unwrap().parse().unwrap()).collect();
            println!("{}", numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(" "));
        }
    }"#;
    scratch.write("mine.rs", solution);
    let report = stdout(&scratch.test(&["--source=mine.rs"]).code(1));
    assert!(report.contains("two different outputs") && !report.contains("test"), "{report}");
}
