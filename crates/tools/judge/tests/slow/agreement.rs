//! `cargo test`, `test`, `stress` and `bundle` give one verdict, and lose no file on the way.

use crate::support::output::json;
use crate::support::scratch::Scratch;
use judge_core::cases::discover;
use judge_core::{Source, Workspace};
use judge_replay::{ensure_passes, judge_of};
use predicates::str::contains;
use rstest::rstest;

const HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n";

const DEEP: &str = "int deep(int n) { volatile char frame[1000]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }";

#[rstest]
#[case::right(r#"puts("yes 7");"#, "AC")]
#[case::by_the_rule(r#"puts("YES 7  ");"#, "AC")]
#[case::as_on_a_judge("\n#ifdef ONLINE_JUDGE\nputs(\"yes 7\");\n#endif\n", "AC")]
#[case::in_an_empty_folder(r#"puts(fopen("Cargo.toml", "r") ? "no" : "yes 7");"#, "AC")]
#[cfg_attr(not(target_os = "macos"), case::deep(r#"printf("yes %d\n", 7 + deep(30000));"#, "AC"))]
#[case::wrong(r#"puts("yes 8");"#, "WA")]
#[case::layout(r#"puts("yes  7");"#, "PE")]
#[case::status(r#"puts("yes 7"); exit(3);"#, "RE")]
#[case::endless_output(r#"for (;;) printf("%9999d", 7);"#, "OLE")]
#[case::endless_loop("for (;;) rand();", "TLE")]
fn all_four_agree(#[case] body: &str, #[case] verdict: &str) {
    assert_agreement("", body, verdict, verdict);
}

#[rstest]
#[case::right(r#"getchar(); puts("yes 7");"#, "AC")]
#[case::rejected(r#"puts("no");"#, "WA")]
#[case::wrong_in_its_output(r#"puts("yes 8");"#, "WA")]
#[case::crash("abort();", "RE")]
#[case::endless_output(r#"for (;;) printf("%9999d", 7);"#, "OLE")]
#[cfg(target_os = "linux")]
#[case::deadlock("while (getchar() != EOF) ;", "TLE")]
fn all_four_agree_on_a_dialogue(#[case] body: &str, #[case] verdict: &str) {
    assert_agreement("interactor = 'talk.c'", body, verdict, verdict);
}

/// `cargo test` measures no memory, but its stack has the same bound, whatever ran before.
#[rstest]
#[case::heap(
    r#"char *volatile p = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) p[i] = 1; puts("yes 7");"#,
    "AC"
)]
#[case::stack(r#"printf("yes %d\n", 7 + deep(120000));"#, "RE")]
#[cfg(target_os = "linux")]
fn only_the_tool_gives_mle(#[case] body: &str, #[case] under_cargo_test: &str) {
    assert_agreement("checker = 'check.c'", body, "MLE", under_cargo_test);
}

/// Says a line, rejects "no", and leaves any other reply to be judged.
const INTERACTOR: &str = r#"int main(int count, char **files) {
    char reply[9] = "";
    puts("go"), fflush(stdout);
    if (!fgets(reply, 9, stdin) || reply[0] == 'n') return 1;
    fputs(reply, fopen(files[2], "w"));
    while (getchar() != EOF) ;
}"#;

fn assert_agreement(keys: &str, body: &str, verdict: &str, under_cargo_test: &str) {
    let scratch = problem_with_twin(keys, body);
    if verdict == "MLE" {
        scratch.edit("crates/mine/Cargo.toml", "mb = 256", "mb = 32");
    }
    let tested = scratch.judge(&["test", "mine", "--source", TWIN, "--json"]);
    let stressed = scratch.judge(&["stress", "mine", "--source", TWIN, "--runs", "1"]);
    let bundled = scratch.judge(&["bundle", "mine", "--lang", "c"]);

    assert_eq!(json(&tested)["cases"][0]["verdict"], verdict);
    if verdict == "AC" {
        tested.success();
        stressed.success();
        bundled.success();
    } else {
        tested.code(1);
        stressed.code(1).stdout(contains(format!("{verdict} on run 1")));
        bundled.code(1).stderr(contains(format!("{verdict} on mine/a")));
    }
    // The second run shows whether a checker has left it a larger stack.
    let runs = if verdict == "MLE" { 2 } else { 1 };
    assert_replay_gives(&scratch, under_cargo_test, runs);
}

const TWIN: &str = "crates/mine/twin.c";

/// The answer is `yes 7`, and `body` is that of the twin's `main`.
fn problem_with_twin(keys: &str, body: &str) -> Scratch {
    let mut metadata = format!("{keys}\ngenerator = 'say.c'\nreference = 'say.c'");
    if !keys.contains("checker") {
        metadata += "\nignore-case = true";
    }
    let scratch = Scratch::with_problem(&metadata, "fn main() {}", ["yes 7\n", "yes 7\n"]);
    scratch.write("crates/mine/say.c", format!("{HEADERS}int main() {{ puts(\"yes 7\"); }}"));
    scratch.write("crates/mine/talk.c", format!("{HEADERS}{INTERACTOR}"));
    scratch.write("crates/mine/check.c", "int main() { return 0; }");
    scratch.write(TWIN, format!("{HEADERS}{DEEP}\nint main() {{ {body} return 0; }}"));
    scratch
}

/// This calls what each test of `cargo test` calls. scripts/new-problem.sh runs cargo itself.
fn assert_replay_gives(scratch: &Scratch, verdict: &str, runs: usize) {
    let workspace = Workspace::open(&scratch.path(".")).unwrap();
    let problem = &workspace.problem("mine").unwrap();
    let twin = Source::saved(&scratch.path(TWIN), Some(problem)).compile().unwrap();
    let case = &discover(problem).unwrap()[0];
    let judge = judge_of(problem).unwrap();
    for _ in 0..runs {
        let Err(failure) = ensure_passes(&judge, &twin, case, "it fails") else {
            assert_eq!(verdict, "AC");
            continue;
        };
        let failure = failure.to_string();
        assert!(failure.starts_with(&format!("it fails: {verdict} on")), "{failure}");
        assert!(failure.len() < 800, "{failure}");
        if let Some(checker) = &judge.checker {
            checker.run_to_success(&[], b"").unwrap();
        }
    }
}

#[test]
fn a_program_that_writes_its_own_file_cannot_reach_the_answer() {
    let scratch = Scratch::empty();
    scratch.write("sum.in", "1\n");
    scratch.write("sum.out", "1\n");
    scratch.write(
        "s.c",
        format!("{HEADERS}int main() {{ return !freopen(\"sum.out\", \"w\", stdout); }}"),
    );
    for _ in 0..2 {
        scratch
            .judge(&["test", "--cases", ".", "--source", "s.c"])
            .code(1)
            .stdout(contains("WA  sum"));
        assert_eq!(scratch.read("sum.out"), "1\n");
    }
}

#[test]
fn a_twin_is_built_as_a_judge_would_and_no_warning_is_silenced() {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    let args = ["bundle", "mine", "--lang", "c"];
    scratch.write("crates/mine/twin.c", "#ifdef ONLINE_JUDGE\n#error here\n#endif\nint main() {}");
    scratch.judge(&args).code(1).stderr(contains("#error here"));
    scratch.write("crates/mine/twin.c", "int main(void) { int unused; return 0; }");
    scratch.judge(&args).success().stderr("");
    scratch.judge_with(&[("CFLAGS", "-Wall -Werror")], &args).code(1).stderr(contains("unused"));
}

/// The checker of a problem that is to double a number.
#[derive(Clone, Copy, PartialEq)]
#[cfg(unix)]
enum Checker {
    Absent,
    WorksItOut,
    /// It rejects only an output that is below the answer.
    ReadsTheAnswer,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg(unix)]
enum Interactor {
    Absent,
    JudgesAlone,
    /// It leaves the reply in OUTPUT, and accepts anything.
    Copies,
}

/// The solution of that problem prints 0, so it is wrong on each input.
#[cfg(unix)]
fn doubling(checker: Checker, interactor: Interactor, has_reference: bool) -> Scratch {
    let mut keys = "generator = '../../bin/gen'\n".to_string();
    for (key, is_set) in [
        ("checker", checker != Checker::Absent),
        ("interactor", interactor != Interactor::Absent),
        ("reference", has_reference),
    ] {
        if is_set {
            keys += &format!("{key} = '../../bin/{key}'\n");
        }
    }
    if checker == Checker::WorksItOut {
        keys += "needs-answer = false\n";
    }
    let scratch = Scratch::with_problem(&keys, "fn main() { println!(\"0\") }", ["21\n", "42\n"]);
    scratch.write("crates/mine/twin.c", format!("{HEADERS}int main() {{ puts(\"0\"); }}"));
    scratch.path_with("gen", "echo $2");
    scratch.path_with("reference", "read n; echo $((2 * n))");
    let best =
        if checker == Checker::WorksItOut { r#"2 * $(cat "$1")"# } else { r#"$(cat "$3") + 0"# };
    scratch.path_with("checker", &format!(r#"[ $(($(cat "$2") + 0)) -ge $(({best})) ]"#));
    let verdict = if interactor == Interactor::Copies { "true" } else { "[ $reply = $((2 * n)) ]" };
    let copy = if interactor == Interactor::Copies { r#"echo $reply >"$2";"# } else { "" };
    scratch.path_with(
        "interactor",
        &format!(r#"read n <"$1"; echo $n; read reply; {copy} {verdict}"#),
    );
    scratch
}

#[rstest]
#[cfg(unix)]
fn every_command_rejects_a_wrong_output_or_says_that_nothing_can_judge_it(
    #[values(Checker::Absent, Checker::WorksItOut, Checker::ReadsTheAnswer)] checker: Checker,
    #[values(Interactor::Absent, Interactor::JudgesAlone, Interactor::Copies)]
    interactor: Interactor,
    #[values(false, true)] has_reference: bool,
) {
    let scratch = doubling(checker, interactor, has_reference);
    let needs_no_answer = checker == Checker::WorksItOut || interactor == Interactor::JudgesAlone;
    let status = |can_be_judged: bool| if can_be_judged { 1 } else { 2 };

    // A new input gets its answer from the reference.
    let can_be_judged = needs_no_answer || has_reference;
    scratch.write("n.in", "5\n");
    for input in ["--input=n.in", "--size=5"] {
        let outcome = scratch.judge(&["test", "mine", input]);
        if can_be_judged {
            outcome.code(1).stdout(contains("WA"));
        } else {
            outcome.code(0).stdout(contains("The output was not checked"));
        }
    }
    // These two refuse a checker that lacks its answer, before an interactor can reject anything.
    let can_be_judged = can_be_judged && (has_reference || checker != Checker::ReadsTheAnswer);
    scratch.judge(&["stress", "mine", "--runs=1"]).code(status(can_be_judged));
    scratch.judge(&["add", "mine", "--input=n.in", "--name=b"]).code(status(can_be_judged));
    assert_eq!(scratch.path("judge-cases/mine/b.in").exists(), can_be_judged);

    // A stored case gets it from its file.
    fs_err::remove_dir_all(scratch.path("judge-cases/mine")).unwrap();
    scratch.write("judge-cases/mine/a.in", "21\n");
    for has_answer in [false, true] {
        if has_answer {
            scratch.write("judge-cases/mine/a.out", "42\n");
        }
        let can_be_judged = needs_no_answer || has_answer;
        scratch.judge(&["test", "mine"]).code(status(can_be_judged));
        let bundled = scratch.judge(&["bundle", "mine", "--lang=c"]).failure();
        let report = crate::support::output::stderr(&bundled);
        assert_eq!(report.contains("WA on"), can_be_judged, "{report}");

        let workspace = Workspace::open(&scratch.path(".")).unwrap();
        let problem = workspace.problem("mine").unwrap();
        let twin = Source::saved(&problem.twin().unwrap(), Some(&problem)).compile().unwrap();
        let judge = judge_of(&problem).unwrap();
        let replayed = discover(&problem)
            .and_then(|cases| ensure_passes(&judge, &twin, &cases[0], "it fails"));
        assert_eq!(replayed.unwrap_err().to_string().starts_with("it fails: WA on"), can_be_judged);
    }
}
