//! A checker or a reference is tried before it is believed, and is built only when it changes.

use crate::support::doubling::doubling;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

const DOUBLE: &str = "--run=read n; echo $((2 * n))";

#[rstest]
#[case(&["stress", "--generator=bin/generate", "--save=f"])]
#[case(&["test", "--input=n.in"])]
fn a_reference_that_fails_a_stored_case_blames_nobody(#[case] command: &[&str]) {
    let scratch = doubling("echo $((n + 1))");
    let outcome = scratch.judge(&[command, &["mine", DOUBLE, "--reference=bin/answer"]].concat());
    let said = contains("the reference bin/answer fails the case judge-cases/mine/a.in");
    outcome.code(2).stderr(said).stdout(contains("WA").not());
    assert!(!scratch.path("judge-cases/mine/f.in").exists());
}

#[rstest]
#[case::too_slow("while :; do :; done")]
#[case::too_small("exit 1")]
fn a_brute_force_need_not_finish_every_case(#[case] on_large: &str) {
    let scratch = doubling(&format!("[ $n -lt 20 ] || {on_large}; echo $((2 * n))"));
    let outcome =
        scratch.judge(&["test", "mine", DOUBLE, "--input=n.in", "--reference=bin/answer"]);
    outcome.success().stdout(contains("AC  by")).stderr(contains("did not finish these cases: a"));
}

#[rstest]
#[case::accepts(r#"[ "$(cat "$2")" = 10 ]"#, 0, "AC  by the checker")]
#[case::rejects(r#"[ "$(cat "$2")" = 11 ]"#, 1, "WA on n.in")]
#[case::in_other_words_each_time(
    r#"[ "$(cat "$2")" = 11 ] || { echo $$; exit 1; }"#,
    1,
    "WA on n.in"
)]
fn a_checker_judges_an_input_alone_once_it_is_said_to_need_no_answer(
    #[case] checker: &str,
    #[case] status: i32,
    #[case] says: &str,
) {
    let scratch = doubling("");
    scratch.path_with("check", checker);
    let call = ["test", "mine", DOUBLE, "--input=n.in", "--checker=bin/check"];
    scratch.judge(&call).success().stdout(is_match("was not checked.*--no-answer.\n$").unwrap());
    scratch.judge(&[&call[..], &["--no-answer"]].concat()).code(status).stdout(contains(says));
}

#[test]
fn a_stored_case_with_no_answer_names_the_way_out() {
    let scratch = Scratch::with_problem("checker = '../../bin/check'", "fn main() {}", ["1", ""]);
    // An empty ANSWER would let any output pass.
    scratch.path_with("check", r#"[ $(wc -c <"$2") -ge $(wc -c <"$3") ]"#);
    fs_err::remove_file(scratch.path("judge-cases/mine/a.out")).unwrap();
    let outcome = scratch.judge(&["test", "mine"]).code(2);
    outcome.stdout(contains("AC").not()).stderr(contains("set `needs-answer = false`"));

    scratch.edit("crates/mine/Cargo.toml", "# needs-answer", "needs-answer");
    scratch.judge(&["test", "mine"]).success();
    // The key is about the problem's own checker.
    scratch.judge(&["test", "mine", "--checker=bin/check"]).code(2);
}

#[rstest]
fn a_helper_with_no_code_is_a_fault_of_the_set_up(
    #[values("--checker", "--interactor", "--reference")] flag: &str,
    #[values("", "\u{feff}\r\n", "#!/usr/bin/env python3\n# To do.\n")] text: &str,
) {
    let scratch = Scratch::empty();
    scratch.write("n.in", "5\n");
    scratch.write("blank.py", text);
    let outcome = scratch.judge(&["test", DOUBLE, "--input=n.in", flag, "blank.py"]);
    outcome.code(2).stdout(contains("AC").not()).stderr(contains("blank.py: it has no code"));
}

#[test]
fn the_solution_cannot_be_its_own_reference() {
    let scratch = doubling("");
    std::os::unix::fs::symlink("crates/mine/src/main.rs", scratch.path("link.rs")).unwrap();
    for reference in ["--reference=crates/mine/src/main.rs", "--reference=link.rs"] {
        let outcome = scratch.judge(&["stress", "mine", "--generator=bin/generate", reference]);
        outcome.code(2).stderr(contains("is the solution itself"));
    }
}

#[test]
fn a_checker_is_compiled_again_only_when_it_or_its_header_changes() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("check.c", "#include \"status.h\"\nint main(void) { return STATUS; }");
    let log = scratch.path("log");
    let script = format!("case \"$*\" in *-lm*) echo >>'{}';; esac; exec cc \"$@\"", log.display());
    let path = scratch.path_with("counting", &script);
    let cache = scratch.path("cache");
    let variables =
        [("PATH", &*path), ("CC", "counting"), ("XDG_CACHE_HOME", cache.to_str().unwrap())];
    for (status, code, builds) in [(0, 0, 1), (0, 0, 1), (3, 2, 2)] {
        scratch.write("status.h", format!("#define STATUS {status}\n"));
        let args = ["test", "--cases=cases", "--checker=check.c", "--run=cat"];
        scratch.judge_with(&variables, &args).code(code);
        assert_eq!(scratch.read("log").len(), builds);
    }
}

#[test]
fn an_old_checker_leaves_the_cache_and_a_file_of_the_user_stays() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("check.c", "int main(void) { return 0; }");
    let files = ["cache/cargo-judge/0123456789abcdef", "cache/cargo-judge/notes.txt"];
    for file in files {
        scratch.write(file, "");
        let opened = std::fs::File::open(scratch.path(file)).unwrap();
        opened.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let cache = scratch.path("cache");
    let args = ["test", "--cases=cases", "--checker=check.c", "--run=cat"];
    scratch.judge_with(&[("XDG_CACHE_HOME", cache.to_str().unwrap())], &args).success();
    assert_eq!(files.map(|file| scratch.path(file).exists()), [false, true]);
}
