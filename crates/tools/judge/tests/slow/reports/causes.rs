//! A report ends with the cause, for the bugs that students really have.

#[cfg(unix)]
use crate::support::misbehave::misbehave;
use crate::support::output::{stderr, stdout};
use crate::support::scratch::Scratch;
use crate::support::screen::{assert_matches, last_screen};
use predicates::str::is_match;
use rstest::rstest;

/// The conclusion and the total, for the problem's plain.c with one edit.
fn report_on(problem: &str, edit: [&str; 2], flags: &[&str]) -> String {
    report_in(&Scratch::with(&[problem]), problem, edit, flags)
}

/// The same for hdu2175 and the one query m = 2^bits, which leaves a busy machine time to shrink it.
fn report_on_power(bits: u32, addition: &str, flags: &[&str]) -> String {
    let scratch = Scratch::new();
    let disk = bits + 1;
    scratch.write("cases/a.in", format!("{disk} {}\n0 0\n", 1_u64 << bits));
    scratch.write("cases/a.out", format!("{disk}\n"));
    let edit = ["read_long();", &format!("read_long(); {addition}")];
    report_in(&scratch, "hdu2175", edit, &[&["--cases=cases"], flags].concat())
}

fn report_in(
    scratch: &Scratch,
    problem: &str,
    [right, wrong]: [&str; 2],
    flags: &[&str],
) -> String {
    scratch.wrong_solution("mine.c", problem, right, wrong);
    let outcome = scratch.judge(&[&["test", problem, "--source", "mine.c"], flags].concat());
    let report = stdout(&outcome.code(1).stderr(""));
    last_screen(&report)
}

#[rstest]
#[case::int("if (m >> 31) break;", 31, "2147483647, and fails with 2147483648")]
#[case::unsigned("m = (unsigned)m;", 32, "4294967295, and fails with 4294967296")]
#[case::double("if (m < 1LL << 62) m = (double)m;", 53, r"\d+, and fails with 9007199254740993")]
fn the_width_of_a_type_is_observed(#[case] loss: &str, #[case] bits: u32, #[case] numbers: &str) {
    let report = report_on("hdu2175", ["read_long();", &format!("read_long(); {loss}")], &[]);
    assert_matches(
        &report,
        &format!("\nIt passed every input tried whose numbers fit {bits} bits.*\n.*{numbers}"),
    );
}

#[test]
fn a_bug_that_has_no_width_gets_no_such_hint() {
    let report = report_on("hdu2175", ["return disk;", "return disk + (n == 40);"], &[]);
    assert_matches(&report, "^WA on hdu2175/.*, shrunk to this input:\n    40 1\n");
}

#[test]
fn a_warning_about_a_bug_comes_with_its_line_and_one_about_style_is_left_out() {
    let edit = ["moves = (1 << n) - 1;", "int unused; printf(\"%s\", \"\", n); moves = 1 << n;"];
    let report = report_on("wiki3145", edit, &[]);
    assert_matches(
        &report,
        "\nThe compiler warns:\n    mine.c:20: .*format.*\n        int unused;",
    );
    assert!(!report.contains("unused variable"), "{report}");
}

#[rstest]
#[ignore = "needs sanitizers"]
#[case::shift("hdu2511", ["(long long)1 <<", "1 <<"], "mine.c:30: .*shift.*'int'")]
#[ignore = "needs sanitizers"]
#[case::array("uva101-blocks", ["[MAX_BLOCKS][MAX_BLOCKS]", "[20][20]"], "mine.c:14: index 20 out of bounds")]
#[ignore = "needs sanitizers"]
#[case::local_array("hdu2175", ["int disk = 1;", "int disk = 2; char few[4], *volatile at = few; at[4] = 0;"], "mine.c:20: it writes outside the local array `few`")]
fn the_debug_build_names_the_line(
    #[case] problem: &str,
    #[case] edit: [&str; 2],
    #[case] finding: &str,
) {
    let report = report_on(problem, edit, &[]);
    assert_matches(
        &report,
        &format!("(?m)^A build with checks .*stops here:\n    {finding}.*\n.*\n\n"),
    );
}

#[test]
fn a_loop_that_never_ends_gets_a_tiny_input_and_few_full_time_outs() {
    let edit = ["obey_commands();", "{ volatile int forever = 1; while (forever) ; }"];
    let report = report_on("uva101-blocks", edit, &["--time-limit", "0.8"]);
    assert_matches(&report, "\nThe input is tiny, .*never ends");
    assert_matches(
        &report,
        "shrunk to this input:\n    1\n    quit\n.*\n.*\n\n0 passed, [1-3] failed, 1[2-4] skipped",
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_recursion_gets_its_likely_causes_and_no_advice_on_the_limit() {
    let scratch = Scratch::with_case("2 1\n1 2\n", "1\n");
    let visit = "int visit(volatile int at) { return 2 * visit(3 - at) + at; }";
    scratch.write("a.c", format!("{visit}\nint main() {{ return visit(1); }}"));
    let report =
        last_screen(&stdout(&scratch.test(&["--source=a.c", "--memory-limit=32"]).code(1)));
    assert_matches(&report, "(?s)^MLE on a.*The input is tiny, so look for a recursion");
    assert!(!report.contains("--memory-limit"), "{report}");
}

#[test]
#[ignore = "needs a JDK"]
fn an_exception_that_ends_a_thread_stands_in_the_conclusion() {
    let scratch = Scratch::with_case("1\n", "1\n");
    let solution = r#"public class Main {
        static int down(int n) { return n == 0 ? 1 / n : down(n - 1); }
        public static void main(String[] args) {
            new Thread(null, () -> System.out.println(down(50)), "work", 1 << 26).start();
        }
    }"#;
    scratch.write("Main.java", solution);
    let report = last_screen(&stdout(&scratch.test(&["--source=Main.java"]).code(1)));
    assert_matches(&report, "It printed nothing, and stderr has:\n.*ArithmeticException");
}

#[test]
fn a_cause_that_would_fill_the_screen_stands_above_the_conclusion() {
    let scratch = Scratch::with_case("1\n", "1\n");
    scratch.write("a.c", format!("int main(int n) {{\n{}}}", "if (n = n) n += 0;\n".repeat(15)));
    let report = stdout(&scratch.test(&["--source=a.c", "--verbose"]).code(1));
    assert_eq!(report.matches("-Wparentheses").count(), 15, "{report}");
    assert_matches(&last_screen(&report), "^WA on a:");
}

#[test]
fn a_slow_method_shows_its_time_growing() {
    let count = "for (volatile long long i = 0; i < m; i++) ;";
    let report = report_on_power(34, count, &["--time-limit=300ms"]);
    assert_matches(
        &report,
        r"\nIts CPU time on smaller inputs.*\n( +\d+ ms +\d+ \d+ / 0 0\n)+ +too much ",
    );
    assert!(!report.contains("bits") && !report.contains("steps"), "{report}");
}

#[test]
#[cfg(unix)]
fn a_hungry_method_shows_its_memory_growing() {
    let hoard = "{ void *malloc(unsigned long); volatile char *all = malloc(1 << 26);
        for (long long i = 0; i < m && i < 1 << 26; i += 4096) all[i] = 1; }";
    let report = report_on_power(26, hoard, &[]);
    assert_matches(&report, r"\nIts memory on smaller inputs.*\n( +\d+ MB .*\n)+ +too much ");
}

#[rstest]
#[case::status(["return 0;", "return 14;"], "\nThe output is right, but the exit status is 14.\n.*return 0")]
#[case::input_file(
    ["int moves;", r#"int moves; freopen("hanoi.in", "r", stdin);"#],
    "\nIt never read its standard input:\n    mine.c:18: "
)]
#[case::file_only_at_home(
    ["int moves;", "int moves;\n#ifndef ONLINE_JUDGE\nfreopen(\"a\", \"r\", stdin);\n#endif\nreturn 3;"],
    "\nIt ended with exit status: 3"
)]
#[case::output_file(
    ["int moves;", r#"int moves; freopen("hanoi.out", "w", stdout);"#],
    "\nIt printed nothing to its standard output, and made the file hanoi.out"
)]
#[case::letter_case(["%d from", "%d FROM"], "\nThe outputs differ only in letter case.\n.*Only if it allows.*\n.*--ignore-case")]
fn a_wrong_form_is_named(#[case] edit: [&str; 2], #[case] cause: &str) {
    assert_matches(&report_on("wiki3145", edit, &[]), cause);
}

#[rstest]
#[case::kept("hdu-hanoi8", ["heights[0] = heights[1] = heights[2] = 0;", "heights[0] = heights[2] = 0; heights[1] %= 2;"], true)]
#[case::kept_in_hdu2175("hdu2175", ["int disk = 1;", "static int disk = 1;"], true)]
#[case::kept_in_hdu2511("hdu2511", ["int from = 1,", "static int from = 1,"], true)]
#[case::only_one_is_answered("hdu2511", ["print_move(n, m);", "print_move(n, m); break;"], false)]
fn queries_that_fail_only_together_are_named(
    #[case] problem: &str,
    #[case] edit: [&str; 2],
    #[case] is_kept: bool,
) {
    let report = report_on(problem, edit, &[]);
    assert_matches(&report, r"\nIt answers each query of this input rightly|, in test \d+ of");
    assert_eq!(report.contains("for a variable that is not reset"), is_kept, "{report}");
}

const CHECK: &str = "if (position[a] == position[b]) continue;";

#[test]
fn a_command_that_is_ignored_only_in_part_is_named() {
    let mistakes = ["ignores-only-a-equal-to-b", "uncovers-both-before-the-check"];
    let scratch = Scratch::with_mistakes("uva101-blocks", &mistakes);
    let report = |wrong: &str| {
        report_in(&scratch, "uva101-blocks", [CHECK, &format!("{wrong} {CHECK}")], &[])
    };
    let uncover = "if (is_onto) uncover(b); if (is_move) uncover(a);";
    assert_matches(
        &report(uncover),
        "\nOn every case.*\n.*above a and b, because its check comes too late or is missing",
    );
    assert_matches(
        &report(&format!("if (a == b) continue; {uncover}")),
        "\nOn every case.*\n.*only if a = b",
    );
    assert_matches(
        &report("if (a != b && !is_move && is_onto) uncover(b);"),
        "\nIt passes this input without the commands whose a and b share",
    );
}

#[test]
#[ignore = "needs Python"]
fn a_slow_start_does_not_hide_the_small_cases() {
    let scratch = Scratch::with(&["uva101-blocks"]);
    scratch.write(
        "mine.py",
        "import sys, time
while time.process_time() < 0.12: pass
words = sys.stdin.read().split()
stacks = [[block] for block in range(int(words[0]))]
for verb, a, landing, b in zip(*[iter(words[1:])] * 4):
    a, b = int(a), int(b)
    source, target = [next(it for it in stacks if block in it) for block in (a, b)]
    while source is target: pass
    for stack, block, uncovers in (source, a, verb == 'move'), (target, b, landing == 'onto'):
        while uncovers and stack[-1] != block: stacks[stack[-1]].append(stack.pop())
    target += source[source.index(a):]
    del source[source.index(a):]
for position, stack in enumerate(stacks): print(f'{position}:', *stack)",
    );
    let report = stdout(&scratch.judge(&["test", "uva101", "--source=mine.py"]).code(1));
    assert_matches(
        &report,
        "(?s)AC  uva101-blocks/pile-over.*:\n    \\d\n(    [mp][^\n]*\n){1,2}    quit.*share a stack.*never ends",
    );
}

#[test]
#[cfg(unix)]
fn with_no_reference_a_time_out_comes_with_the_time_on_each_smaller_case() {
    let scratch = Scratch::with_case("1 ".repeat(50), "");
    scratch.write("cases/b.in", "1 ".repeat(3 << 20));
    scratch.write("cases/b.out", "");
    let command = format!("[ $(wc -c) -lt 500 ] || {}", misbehave("spin"));
    let report = stdout(&scratch.test(&["--run", &command, "--time-limit=200ms"]).code(1));
    assert_matches(&report, r"\n +\d+ ms   101 bytes, from a\n +too much   6291457 bytes");
}

#[test]
fn the_likeliest_warning_comes_first_in_any_colour_and_verbose_shows_all() {
    let scratch = Scratch::with(&["wiki3145"]);
    let harmless = "if (n = n) n += 0;\n".repeat(3);
    let edit =
        format!("{harmless} n == 2;\n{{ int unset; n += unset; }} moves = 0; if (0) moves =");
    scratch.wrong_solution("mine.c", "wiki3145", "moves =", &edit);
    let report = |flag| {
        let args = ["test", "wiki3145", "--source=mine.c", "--case=sample", flag];
        stdout(&scratch.judge_with(&[("CFLAGS", "-fdiagnostics-color=always")], &args).code(1))
    };
    assert_matches(
        &report("--fail-fast"),
        "warns:\n    mine.c:24: .*uninitialized.*\n.*\n    mine.c:23: .*unused-(value|comparison)",
    );
    assert_eq!(report("--verbose").matches("-Wparentheses").count(), 3);
}

#[test]
fn with_no_reference_the_smallest_failing_case_is_looked_into() {
    let solution = r#"fn main() {
        let x: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        println!("{}", (x as i32 - 1) as i64 + 1);
    }"#;
    let scratch = Scratch::with_problem("", solution, ["1000000000000\n"; 2]);
    for (name, number) in [("b", "2147483647"), ("c", "2147483648")] {
        scratch.write(format!("judge-cases/mine/{name}.in"), number);
        scratch.write(format!("judge-cases/mine/{name}.out"), number);
    }
    scratch.write("judge-cases/mine/c.out", "2147483649");
    let report = stdout(&scratch.judge(&["test", "mine"]).code(1).stderr(""));
    assert_matches(
        &report,
        "(?s)WA on mine/c:.*main.rs:3: attempt to subtract with overflow.*fit 31 bits",
    );
}

#[test]
fn bundle_gives_the_causes_that_test_gives() {
    let solution = r#"fn main() { println!("0.3333333333") }"#;
    let scratch = Scratch::with_problem("", solution, ["1\n", "0.333333\n"]);
    let tested = last_screen(&stdout(&scratch.judge(&["test", "mine"]).code(1)));
    let (conclusion, _total) = tested.split_once("\n\n").unwrap();
    assert!(conclusion.contains("only in late decimals"), "{conclusion}");
    let bundled = stderr(&scratch.judge(&["bundle", "mine"]).code(1));
    assert!(bundled.contains(conclusion) && !bundled.contains("checker"), "{bundled}");
}

#[rstest]
#[case::too_large_to_start("dp[100005][100005]", "37.3 GB")]
#[case::too_large_to_link("other[30005][30005], dp[30005][30005], last[9][9]", "6.7 GB")]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn arrays_that_are_far_too_large_are_measured(#[case] arrays: &str, #[case] size: &str) {
    let scratch = Scratch::with_case("1", "1");
    let mut uses = String::new();
    for array in arrays.split(", ") {
        let (name, _dimensions) = array.split_once('[').unwrap();
        uses += &format!("{name}[1][1] = 1;");
    }
    // A machine that has so much memory starts it, and then it crashes here.
    scratch.write("a.c", format!("int {arrays}; int main() {{ {uses} *(volatile int *)0 = 0; }}"));
    let says = format!("Its global arrays need {size}, and the limit is 256 MB.");
    let report = stdout(&scratch.test(&["--source=a.c"]).code(1));
    assert!(report.contains(&says) && !report.contains("relocation"), "{report}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_vector_that_is_far_too_large_gets_a_sentence() {
    let scratch = Scratch::with_case("1", "1");
    scratch
        .write("a.cpp", "#include <vector>\nint main() { return std::vector<int>(4e12).at(1); }");
    let says = is_match("a.cpp:2: it asks for more memory than there is").unwrap();
    scratch.test(&["--source=a.cpp"]).code(1).stdout(says);
}
