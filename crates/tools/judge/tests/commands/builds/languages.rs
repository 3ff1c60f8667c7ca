//! `judge test --source`, in each of the five languages.

use crate::support::output::json;
use crate::support::scratch::Scratch;
use predicates::prelude::*;
use predicates::str::{contains, is_match};
use rstest::rstest;

pub const C: &str = r#"#include <stdio.h>
int main() { long long x; scanf("%lld", &x); printf("%lld\n", x * x); }"#;

const CPP: &str =
    "#include <iostream>\nint main() { long long x; std::cin >> x; std::cout << x * x << '\\n'; }";

const RUST: &str = r#"fn main() {
    let x: i64 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", x * x);
}"#;

const JAVA: &str = "public class Main { public static void main(String[] args) {
    long x = new java.util.Scanner(System.in).nextLong(); System.out.println(x * x); } }";

pub fn squaring(file: &str, source: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::with_case("100000\n", "10000000000\n");
    scratch.write(file, source);
    scratch
}

#[rstest]
#[case::c("my file.c", C)]
#[case::rust("1 a.rs", RUST)]
#[case::cpp("a.CPP", CPP)]
#[case::cpp_20("a.cc", &format!("template <class T> concept Any = true;\n{CPP}"))]
#[case::python("a.py", "print(int(input()) ** 2)")]
#[case::java("hdu-2175 (1).java", JAVA)]
#[case::java_named_otherwise("a.java", &format!("package x.y;\n{}", JAVA.replace("Main", "Square")))]
#[ignore = "needs Python, a C++ compiler and a JDK"]
fn each_language_is_judged_and_its_errors_are_ce(#[case] file: &str, #[case] source: &str) {
    let scratch = squaring(file, format!("\u{feff}{}", source.replace('\n', "\r\n")));
    scratch.test(&["--source", file, "--memory-limit", "32"]).success().stdout(contains("AC  a"));
    scratch.write(file, format!("{source}\n) broken"));
    let outcome = scratch.test(&["--source", file]).code(1);
    // MinGW cannot open a file in a Chinese folder to quote it.
    let quote = if cfg!(windows) { "error" } else { ") broken" };
    outcome.stdout(contains(format!("CE  {file}")).and(contains(quote)));
    assert_eq!(scratch.path(".").read_dir().unwrap().count(), 2, "nothing is left beside the file");
}

#[rstest]
#[case::both(&C.replace("%lld", "%I64d").replace("long long", "__int64"))]
#[case::widths(&C.replace("%lld\\n", "%011I64u\\n").replace("long long", "unsigned __int64"))]
#[case::own_typedef(&format!("typedef long long __int64;\n{}", C.replace("%lld", "%I64d")))]
fn the_spellings_of_windows_judges_work_with_a_note(#[case] source: &str) {
    // The comment is in GBK.
    let scratch =
        squaring("a.c", [b"/* \xba\xba\xc5\xb5\xcb\xfe */\n", source.as_bytes()].concat());
    scratch.test(&["--source", "a.c"]).success().stderr(contains("note: a.c: %I64d and __int64"));
}

#[test]
fn a_missing_compiler_or_file_is_no_verdict() {
    let scratch = squaring("a.c", C);
    scratch
        .judge_with(&[("CC", "no-such-cc")], &["test", "--cases", "cases", "--source", "a.c"])
        .code(2)
        .stdout("")
        .stderr(contains("no-such-cc"));
    scratch.test(&["--source", "b.c"]).code(2).stderr(contains("there is no file b.c"));
    scratch.write("a.pas", "");
    scratch.test(&["--source", "a.pas"]).code(2).stderr(contains("none of .c, .cpp, .rs"));
}

#[rstest]
#[case::rust("a.rs", &RUST.replace("i64", "i32"), "(?s)a.rs:3.*multiply with overflow")]
#[ignore = "needs sanitizers"]
#[case::c("a.c", &C.replace("long long", "int").replace("lld", "d"), "a.c:2.*integer overflow")]
#[ignore = "needs sanitizers"]
#[case::c_heap(
    "a.c",
    "#include <stdlib.h>\nint main() { volatile int *p = malloc(4); free((void *)p); return *p; }",
    "use-after-free .*a.c:2"
)]
fn debug_names_the_fault_and_its_line(
    #[case] file: &str,
    #[case] source: &str,
    #[case] says: &str,
) {
    let outcome = squaring(file, source).test(&["--source", file, "--debug"]);
    outcome.code(1).stdout(contains("RE").and(is_match(says).unwrap()));
}

#[test]
fn debug_checks_a_crate_for_overflow() {
    let scratch = Scratch::with_problem("", &RUST.replace("i64", "i32"), ["100000", "10000000000"]);
    scratch.judge(&["test", "mine"]).code(1).stdout(contains("1410065408"));
    let says = contains("main.rs:3").and(contains("with overflow"));
    scratch.judge(&["test", "mine", "--debug"]).code(1).stdout(says);
}

#[rstest]
#[ignore = "needs a JDK"]
#[case::garbage("for (int i = 0; i < 500; i++) kept.add(0, new byte[1 << 20].length);", "AC")]
#[ignore = "needs a JDK"]
#[case::hoard("for (int i = 0; i < 500; i++) kept.add(new byte[1 << 20]);", "MLE")]
fn java_is_charged_for_what_it_keeps(#[case] statement: &str, #[case] verdict: &str) {
    let body =
        format!("java.util.List<Object> kept = new java.util.ArrayList<>(); {statement} long x");
    let scratch = squaring("a.java", JAVA.replace("long x", &body));
    let outcome = scratch.test(&["--source", "a.java", "--memory-limit", "32", "--json"]);
    assert_eq!(json(&outcome)["cases"][0]["verdict"], verdict);
}

#[test]
#[cfg(unix)]
fn what_newer_compilers_made_an_error_is_still_a_warning() {
    let source = r#"#include <stdio.h>
        main() { char line[99]; long long x = 1; gets(line);
        for (int i = 0; i < 2; i++) x *= atoi(line);
        printf("%lld\n", x); }"#;
    let as_gcc_14 = "-Werror=implicit-function-declaration -Werror=implicit-int";
    let args = ["test", "--cases=cases", "--source=a.c"];
    squaring("a.c", source).judge_with(&[("CFLAGS", as_gcc_14)], &args).success().stderr("");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp_saved_as_c_is_built_as_cpp() {
    let scratch = squaring("m.c", CPP);
    scratch.test(&["--source", "m.c"]).success().stderr(contains("note: m.c: compiled as C++"));
    scratch.edit("m.c", "std::cin", "std::cinn");
    scratch
        .test(&["--source", "m.c"])
        .code(1)
        .stdout(contains("cinn").and(contains("No such").not()));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_program_hides_no_header_and_a_header_beside_the_source_is_found() {
    let includes = "#include <queue>\n#include <angled.h>\n#include \"quoted.h\"\n";
    let scratch = squaring("queue.cpp", format!("{includes}{CPP}"));
    for (file, text) in [("queue", "\x7fELF\0"), ("angled.h", ""), ("quoted.h", "")] {
        scratch.write(file, text);
    }
    scratch.test(&["--source", "queue.cpp"]).success();
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a C++ compiler"]
fn the_header_of_gcc_is_supplied_where_it_is_missing() {
    let scratch = squaring("a.cpp", CPP.replace("iostream", "bits/stdc++.h"));
    // A copy of GCC's own headers, without that one.
    let script = r#"test -d "$HEADERS" || for folder in $(g++ -xc++ -E -v /dev/null 2>&1 | grep '^ /.*c++/[0-9]*$'); do
            mkdir -p "$HEADERS" && cp -R "$folder"/. "$HEADERS" && rm -f "$HEADERS"/bits/stdc++.h
        done
        exec g++ -nostdinc++ -isystem "$HEADERS" "$@""#;
    let path = scratch.path_with("lacking", script);
    let headers = scratch.path("headers");
    let variables = [("PATH", &*path), ("CXX", "lacking"), ("HEADERS", headers.to_str().unwrap())];
    scratch.judge_with(&variables, &["test", "--cases=cases", "--source=a.cpp"]).success();
    assert!(headers.join("vector").exists() && !headers.join("bits/stdc++.h").exists());
}

#[rstest]
#[ignore = "needs a JDK"]
#[case::java("a.java", &JAVA.replace("x * x", "\"汉诺塔\""))]
#[ignore = "needs Python"]
#[case::python("a.py", "print('汉诺塔')")]
fn output_is_utf_8_in_any_locale(#[case] file: &str, #[case] source: &str) {
    let scratch = Scratch::with_case("1\n", "汉诺塔\n");
    scratch.write(file, source);
    let variables = [("LC_ALL", "C"), ("PYTHONCOERCECLOCALE", "0"), ("PYTHONUTF8", "0")];
    scratch.judge_with(&variables, &["test", "--cases=cases", "--source", file]).success();
}

#[test]
fn the_problem_may_follow_the_sources() {
    let scratch = Scratch::new();
    scratch.write("hdu2175", "a program of that name");
    let outcome = scratch.judge(&["test", "--source", "crates/hdu2175/twin.c", "hdu2175"]);
    outcome.success().stdout(contains("AC  hdu2175/sample"));
}
