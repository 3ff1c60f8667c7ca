//! The rule for a right output: from flags, and from a problem's metadata.

use crate::support::misbehave::misbehave;
use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

#[rstest]
#[case("--compare=exact", "1 2\n", "1 2 \n", "PE")]
#[case("--compare=lines", "1 2\n", "1 2 \n", "AC")]
#[case("--ignore-case --compare=tokens", "Yes no\n", "YES\nNo\n", "AC")]
#[case("--ignore-case --tolerance=0.1", "Yes 0.5\n", "YES 0.51\n", "AC")]
fn each_flag_sets_its_rule(
    #[case] flag: &str,
    #[case] answer: &str,
    #[case] output: &str,
    #[case] verdict: &str,
) {
    let echo = misbehave("right");
    let flags: Vec<_> = flag.split(' ').chain(["--json", "--run", &echo]).collect();
    let outcome = Scratch::with_case(output, answer).test(&flags);
    assert_eq!(json(&outcome)["cases"][0]["verdict"], verdict);
}

#[test]
fn a_difference_is_placed_in_the_output() {
    let scratch = Scratch::with_case("1\n\n2 7\n", "1 2 3\n");
    let report = "line 3, column 3:\n  expected \"1 2 3\\n\"\n  found    \"2 7\\n\"";
    scratch.test(&["--compare=tokens", "--run", &misbehave("right")]).stdout(contains(report));
}

/// Repeats the first word of each file, and exits with the output's.
const TELLING_CHECKER: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **files) {
    int word[4], i;
    for (i = 1; i < count; i++) if (fscanf(fopen(files[i], "r"), "%d", &word[i]) != 1) abort();
    fprintf(stderr, "input %d, output %d, answer %d\n", word[1], word[2], word[3]);
    return word[2];
}"#;

#[rstest]
#[case::ac("0", 0, "AC")]
#[case::wa("1", 1, "WA")]
#[case::files_in_order("1", 1, "input 7, output 1, answer 9")]
#[case::pe("2", 1, "PE")]
#[case::own_failure(
    "3",
    2,
    "the checker check.c failed: status 3 says that the fault is the checker's own"
)]
#[case::crash("x", 2, "the checker check.c failed")]
fn a_checker_decides_by_its_status(#[case] output: &str, #[case] status: i32, #[case] says: &str) {
    let scratch = Scratch::with_case("7", "\u{feff}9");
    scratch.write("check.c", TELLING_CHECKER);
    let outcome = scratch.test(&["--checker", "check.c", "--run", &format!("echo {output}")]);
    match status {
        2 => outcome.code(2).stdout("").stderr(contains(says)),
        _ => outcome.code(status).stdout(contains(says)),
    };
}

/// Each checker is C, where `output` and `answer` are the first numbers of those files, or else 0.
#[rstest]
#[case::rejects_all("return 1;", "1", 2)]
#[case::wrong_argument(r#"if (count < 6) { fputs("no argument 5", stderr); return 1; }"#, "1", 2)]
#[case::always_crashes("abort();", "2", 2)]
#[cfg_attr(unix, case::assertion_on_bad_output("if (output != answer) abort();", "2", 1))]
#[case::exception_on_bad_output("if (!output) return 101;", "x", 1)]
#[case::owns_up("if (output != answer) return 3;", "2", 2)]
#[case::no_points(r#"if (output != answer) fputs("partially correct (0)", stderr);"#, "2", 1)]
#[case::three_points(
    r#"if (output != answer) return fputs("partially correct (3)", stderr), 3;"#,
    "2",
    1
)]
fn a_checker_is_at_fault_if_it_fails_alike_on_the_answer(
    #[case] body: &str,
    #[case] output: &str,
    #[case] status: i32,
) {
    let scratch = Scratch::with_case("1", "1");
    let checker = format!(
        r#"#include <stdio.h>
        #include <stdlib.h>
        int first(char *file) {{ int n = 0; fscanf(fopen(file, "r"), "%d", &n); return n; }}
        int main(int count, char **files) {{ int output = first(files[2]), answer = first(files[3]); {body} }}"#
    );
    scratch.write("check.c", checker);
    let outcome =
        scratch.test(&["--checker=check.c", "--run", &format!("echo {output}")]).code(status);
    match status {
        2 => outcome.stdout("").stderr(contains("the checker check.c failed")),
        _ => outcome.stdout(contains("WA  a")),
    };
}

#[rstest]
#[ignore = "needs Python"]
#[case::broken("open(sys.argv[5])", 2)]
#[ignore = "needs Python"]
#[case::assertion("assert open(sys.argv[2]).read() == open(sys.argv[3]).read()", 1)]
#[ignore = "needs Python"]
#[case::exception("int(open(sys.argv[2]).read())", 1)]
fn a_python_checkers_traceback_is_weighed_too(#[case] line: &str, #[case] status: i32) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("check.py", format!("import sys\n{line}"));
    scratch.test(&["--checker=check.py", "--run", "echo x"]).code(status);
}

#[rstest]
#[case::no_case_for_a_checker(&["--ignore-case", "--checker=broken.c"], "decides alone")]
#[case::missing_checker(&["--checker=none.c"], "there is no file none.c")]
#[case::broken_checker(&["--checker=broken.c"], "cannot use the checker broken.c")]
#[case::negative(&["--tolerance", "-1"], "0 or more")]
#[case::typed_without_its_minus(&["--tolerance=1e6"], "such as 1e-6")]
#[case::both(&["--tolerance=0.1", "--checker=broken.c"], "decides alone")]
fn a_wrong_rule_has_status_2(#[case] flags: &[&str], #[case] cause: &str) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("broken.c", "broken");
    scratch.test(&[flags, &["--run", "echo 1"]].concat()).code(2).stderr(contains(cause));
}

#[test]
fn a_strange_key_gets_a_warning_and_a_wrong_value_an_error() {
    let scratch = Scratch::with_problem("difficulty = 3", "fn main() {}", ["", ""]);
    scratch.judge(&["test", "mine"]).success().stderr(contains("unknown key \"difficulty\""));
    scratch.edit("crates/mine/Cargo.toml", "\"lines\"", "\"words\"");
    scratch.judge(&["test", "mine"]).code(2).stderr(contains("words").and(contains("tokens")));
}

#[rstest]
#[case::cannot_start("echo 'No module named nothing' >&2; exit 1", 2, "no OUTPUT file")]
#[case::rejects_what_it_reads("[ \"$(cat \"$2\")\" = 7 ] || { echo no; exit 1; }", 1, "no")]
#[cfg(unix)]
fn a_checker_is_tried_even_where_the_answer_is_empty(
    #[case] checker: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let scratch = Scratch::with_case("1", "");
    scratch.path_with("check", checker);
    let outcome = scratch.test(&["--checker=bin/check", "--run=echo 1"]).code(status);
    assert!(outcome.to_string().contains(says), "{outcome}");
}
