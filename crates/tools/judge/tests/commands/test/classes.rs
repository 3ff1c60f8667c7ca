//! `judge test --source` with several files prints a row for each.

use crate::builds::languages::{C, squaring};
use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

#[test]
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

#[test]
fn a_class_gets_a_row_for_each_file() {
    let scratch = squaring("right.c", C);
    scratch.write("wrong.c", C.replace("x * x", "x + x"));
    scratch.write("broken.c", "broken");
    let files = ["--source", "broken.c", "wrong.c", "right.c"];
    let rows = "^verdict.*\nCE +broken.c +0/1 .*error.*\nWA +wrong.c +0/1 .*a.in\nAC +right.c +1/1 .*\n1 of 3 files passed\n$";
    scratch.test(&files).code(1).stdout(is_match(rows).unwrap());

    let report = json(&scratch.test(&[&files[..], &["--json"]].concat()).code(1));
    let cases = report["cases"].as_array().unwrap().iter();
    let rows: Vec<_> =
        cases.map(|case| format!("{} {}", case["source"], case["verdict"])).collect();
    assert_eq!(rows, [r#""broken.c" "CE""#, r#""wrong.c" "WA""#, r#""right.c" "AC""#]);
}
