//! One unfinished problem or stray file does not hide the others.

use crate::common::{Scratch, json, misbehave};
use predicates::prelude::*;
use predicates::str::{contains, is_match};

/// Beside `mine`, which is right, `later` has no cases and `broken` does not compile.
fn in_mid_term() -> Scratch {
    let scratch = Scratch::with_problem("", "fn main() {}", ["", ""]);
    for name in ["broken", "later"] {
        scratch.judge(&["new", name]).success();
    }
    scratch.write("crates/broken/src/main.rs", "broken");
    for file in ["a.in", "a.out"] {
        scratch.write(format!("judge-cases/broken/{file}"), "");
    }
    fs_err::remove_dir_all(scratch.path("crates/hdu2175")).unwrap();
    fs_err::remove_dir_all(scratch.path("judge-cases/hdu2175")).unwrap();
    scratch
}

#[test]
#[ignore = "is slow"]
fn unfinished_problems_are_reported_and_the_rest_are_judged() {
    let scratch = in_mid_term();
    let (broken, later) = (|| contains("broken does not build"), || contains("later has no cases"));
    let outcome = scratch.judge_with(&[("GITHUB_STEP_SUMMARY", "summary.md")], &["test"]).code(2);
    outcome.stdout(contains("AC  mine/a").and(broken())).stderr(later());
    let rows =
        r"(?s)\| CE \| broken .*\| AC \| mine.*\| not judged \| later .*1 failed, 1 not judged";
    assert!(is_match(rows).unwrap().eval(&scratch.read("summary.md")));
    let report = json(&scratch.judge(&["test", "--json"]).code(2));
    assert_eq!([&report["passed"], &report["failed"]], [1, 1]);
    assert_eq!(report["not_judged"][0]["problem"], "later");
    let alone = json(&scratch.judge(&["test", "broken", "--json"]).code(1));
    for first in [&report["cases"][0], &alone["cases"][0]] {
        assert_eq!([&first["problem"], &first["verdict"]], ["broken", "CE"]);
    }
    scratch.judge(&["bundle"]).code(1).stderr(broken().and(later()));
    assert!(scratch.path("target/submissions/mine.rs").exists());

    scratch.edit("crates/broken/Cargo.toml", "compare", "checker = 'missing.c'\ncompare");
    scratch.judge(&["bundle"]).code(2).stderr(contains("missing.c"));
    assert!(scratch.path("target/submissions/mine.rs").exists());
}

#[test]
#[ignore = "is slow"]
fn a_parked_problem_is_judged_only_when_it_is_named() {
    let scratch = in_mid_term();
    for name in ["broken", "later"] {
        scratch.edit(&format!("crates/{name}/Cargo.toml"), "compare", "unsolved = true\ncompare");
    }
    for command in ["test", "bundle"] {
        scratch
            .judge(&[command])
            .success()
            .stderr(contains("later is skipped, as it is marked unsolved"));
        scratch.judge(&[command, "later"]).failure().stderr(contains("has no cases"));
    }
    scratch
        .judge(&["list"])
        .success()
        .stdout(contains("later (unsolved)").and(contains("mine (").not()));
}

#[test]
fn our_five_cannot_be_parked() {
    let scratch = Scratch::new();
    scratch.edit("crates/hdu2175/Cargo.toml", "title", "unsolved = true\ntitle");
    scratch.judge(&["test"]).code(2).stderr(contains("cannot be parked"));
}

#[test]
fn an_input_with_no_answer_yet_does_not_stop_another_case() {
    let (scratch, echo) = (Scratch::with_case("1", "1"), misbehave("right"));
    scratch.write("cases/b.in", "2");
    scratch
        .test(&["--run", &echo, "--case", "a"])
        .success()
        .stderr(is_match("^warning: .*b has no answer").unwrap());
    scratch.test(&["--run", &echo, "--case", "b"]).code(2).stderr(contains("has no answer"));
}

#[test]
fn cargo_runs_the_solution_beside_a_brute_force() {
    let scratch = Scratch::with_problem("", "fn main() { print!(\"solution\") }", ["", ""]);
    scratch.write("crates/mine/src/bin/brute.rs", "fn main() { print!(\"brute\") }");
    scratch.cargo(&["run", "--package=mine"]).success().stdout("solution");
}

#[test]
#[ignore = "is slow"]
fn a_folder_gets_a_row_for_each_file_whatever_it_is() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("class/essay.docx", "PK");
    #[cfg(unix)]
    fs_err::set_permissions(
        scratch.path("class/essay.docx"),
        std::os::unix::fs::PermissionsExt::from_mode(0o777),
    )
    .unwrap();
    scratch.write("class/li/main.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    scratch.write("class/undefined.c", "int solve(void);\nint main() { return solve(); }");
    scratch.write("class/wrong.rs", "fn main() {\n    solve()\n}");
    let rows = "^verdict.*\n- +class.essay.docx +not judged: it is no program.*\nAC +class.li.main.c +1/1 .*\n\
        CE +class.undefined.c .*solve.*\nCE +class.wrong.rs .* wrong.rs:2:5: .*`solve`.*\n1 of 4 files passed\n$";
    scratch.test(&["--source", "class"]).code(1).stdout(is_match(rows).unwrap());
    let outcome = scratch.test(&["--source", "class/essay.docx", "class/li/main.c"]);
    outcome.code(1).stdout(contains("not judged").and(contains("1 of 2 files passed")));

    let args = ["test", "--cases=cases", "--source=class"];
    let outcome = scratch.judge_with(&[("CC", "no-such-cc")], &args).code(2);
    outcome.stdout(contains("cannot run no-such-cc").and(contains("0 of 4 files passed")));
}

#[test]
#[ignore = "needs a JDK and Python"]
fn a_ce_row_has_the_files_own_name() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("class/F.java", "public class F {\n int x }");
    scratch.write("class/g.py", "\nprint(1");
    let rows = is_match(" F.java:2: error: ';' expected\n.* g.py:2: SyntaxError").unwrap();
    scratch.test(&["--source", "class"]).code(1).stdout(rows);
}
