//! A file compiles as on a judge, and the user's own flags mean what they mean to make.

use crate::support::scratch::Scratch;
use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;
use rstest::rstest;

const LOOP: &str = "for (int i = 0; i < 1; i++) ;";

/// Judges a C or C++ file that has these items, does `body`, and prints the right answer.
fn judge(
    scratch: &Scratch,
    file: &str,
    variables: &[(&str, &str)],
    [items, body]: [&str; 2],
) -> Assert {
    let main = format!("int main(void) {{ {body} puts(\"1\"); return 0; }}");
    scratch.write(file, format!("#include <stdio.h>\n{items}\n{main}\n"));
    scratch.judge_with(variables, &["test", "--cases=cases", "--source", file])
}

fn one_case() -> Scratch {
    Scratch::with_case("1", "1")
}

#[rstest]
#[case::index("a.c", "#include <string.h>\nint index;", "-std=c17")]
#[case::y1("a.c", "#include <math.h>\nint y1;", "-std=c17")]
#[ignore = "needs a C++ compiler"]
#[case::cpp_23("a.cpp", "#include <string>\nbool b = std::string().contains('a');", "-std=gnu++23")]
// The headers of macOS hide these names in no dialect.
#[cfg(target_os = "linux")]
fn another_dialect_is_tried(#[case] file: &str, #[case] items: &str, #[case] dialect: &str) {
    judge(&one_case(), file, &[], [items, ""])
        .success()
        .stderr(contains(format!("compiled with {dialect},")));
}

#[rstest]
#[case::quoted("CFLAGS", "-I \"my libs\"")]
#[case::escaped("CPPFLAGS", r"-Imy\ libs")]
#[case::in_the_compilers_words("CC", "cc -I'my libs'")]
#[case::relative_compiler("CC", "./bin/mycc")]
fn flags_are_split_as_by_a_shell_and_start_from_here(#[case] name: &str, #[case] value: &str) {
    let scratch = one_case();
    scratch.write("my libs/mine.h", "");
    scratch.path_with("mycc", "exec cc '-Imy libs' \"$@\"");
    judge(&scratch, "src/a.c", &[(name, value)], ["#include <mine.h>", ""]).success().stderr("");
    assert_eq!(scratch.path(".").read_dir().unwrap().count(), 4, "nothing is left here");
}

#[test]
fn an_open_quote_is_a_fault_of_the_set_up() {
    let outcome = judge(&one_case(), "a.c", &[("CFLAGS", "-I'a")], ["", ""]);
    outcome.code(2).stderr(contains("CFLAGS has a quote"));
}

#[rstest]
#[case("CFLAGS", "-std=c89 -pedantic-errors", LOOP)]
#[case("CFLAGS", "--std=c89", "int restrict; restrict = 1; inline int f(void);")]
#[case("CFLAGS", "-ansi", "typeof(1) x;")]
#[case("CFLAGS", "-std=c89", LOOP)]
#[case("CC", "cc -Wall -Werror", "int unused;")]
#[case("CFLAGS", "-Werror=unused-variable", "int unused;")]
#[ignore = "needs GCC, as clang allows it"]
fn what_the_users_flags_refuse_is_ce(#[case] name: &str, #[case] value: &str, #[case] body: &str) {
    judge(&one_case(), "a.c", &[(name, value)], ["", body]).code(1).stdout(contains("CE  a.c"));
}

#[rstest]
#[ignore = "needs a C++ compiler"]
#[case::no_dialect("-stdlib=libc++", true)]
#[ignore = "needs a C++ compiler"]
#[case::two_dashes("--std=c++20", false)]
fn only_a_dialect_counts_as_one(#[case] flag: &str, #[case] has_note: bool) {
    let scratch = one_case();
    // GCC takes -stdlib only where it was built for it.
    let script = "for it; do shift; [ \"$it\" = -stdlib=libc++ ] || set -- \"$@\" \"$it\"; done; exec c++ \"$@\"";
    let variables =
        [("PATH", &*scratch.path_with("cxx", script)), ("CXX", "cxx"), ("CXXFLAGS", flag)];
    let outcome =
        judge(&scratch, "a.cpp", &variables, ["template <class T> concept Any = true;", ""]);
    assert_eq!(!outcome.success().get_output().stderr.is_empty(), has_note);
}

#[test]
fn a_parameter_with_no_type_is_forgiven_where_gcc_15_refuses_it() {
    let scratch = one_case();
    let script = r#"case "$*" in *-Wno-declaration-missing-parameter-type*) exec cc "$@";; esac
        for it; do case $it in *main.c) grep -q 'old(x)' "$it" || exec cc "$@";; esac; done
        echo 'error: parameter names (without types) [-Wdeclaration-missing-parameter-type]' | tee refused
        exit 1"#;
    let variables = [("PATH", &*scratch.path_with("gcc15", script)), ("CC", "gcc15")];
    judge(&scratch, "a.c", &variables, ["", ""]).success();
    assert!(!scratch.path("refused").exists());
    judge(&scratch, "a.c", &variables, ["int old(x) { return x; }", ""]).success().stderr("");
    assert!(scratch.path("refused").exists());
}

#[rstest]
#[case(
    "#ifdef _WIN32\ntypedef __int64 ll;\nconst char *f = \"%I64d\";\n#else\ntypedef long long ll;\n#endif"
)]
#[case("/* not __int64, nor \"%I64d\" */")]
fn a_spelling_that_is_not_compiled_gets_no_note(#[case] items: &str) {
    judge(&one_case(), "a.c", &[], [items, ""]).success().stderr("");
}

fn java(files: &[(&str, &str)]) -> Assert {
    let scratch = Scratch::with_case("1.5", "3.0");
    for (file, text) in files {
        scratch.write(file, text);
    }
    let in_german = [("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE")];
    scratch.judge_with(&in_german, &["test", "--cases=cases", "--source", files[0].0])
}

const MAIN: &str = r#"public static void main(String[] args) {
    System.out.printf("%.1f%n", 2 * new java.util.Scanner(System.in).nextDouble()); }"#;

#[test]
#[ignore = "needs a JDK"]
fn java_has_a_decimal_point_and_finds_the_class_with_the_method() {
    let source = format!("class Other {{ String s = \"main\"; }}\nclass Twice {{ {MAIN} }}");
    java(&[("a.java", &source)]).success();
}

#[test]
#[ignore = "needs a JDK"]
fn java_is_told_that_a_judge_takes_one_file() {
    let source = format!("class Main {{ Helper helper; {MAIN} }}");
    let outcome = java(&[("Main.java", &source), ("Helper.java", "class Helper {}")]).code(1);
    outcome.stdout(contains("a judge takes one file").and(contains("Helper.java")));
    java(&[("Main.java", &source)]).code(1).stdout(contains("one file").not());
}

#[test]
fn microsofts_compiler_gets_its_own_flags() {
    // Only the source knows the answer, so it has to reach the compiler.
    let scratch = Scratch::with_case("2", "1");
    let script = r#"echo "$@" >call; for it; do case $it in *.cpp) file=$it;; /Fe*) cc -xc "$file" -o "${it#/Fe}";; esac; done"#;
    let variables = [("PATH", &*scratch.path_with("cl", script)), ("CXX", "cl")];
    judge(&scratch, "a.cpp", &variables, ["", ""]).success();
    let flags = r"^/nologo /O2 /DONLINE_JUDGE /EHsc /utf-8 /I[^-]*汉诺塔\S+ /I\S+supplied /std:c\+\+17 \S+main.cpp /Fo\S+ /Fe\S+ /link\n$";
    assert!(predicate::str::is_match(flags).unwrap().eval(&scratch.read("call")));
}

#[rstest]
#[case("gcc", "a.c")]
#[case("javac", "a.java")]
#[case("python3", "a.py")]
#[cfg(unix)]
fn the_callers_colours_and_language_reach_no_compiler(#[case] compiler: &str, #[case] file: &str) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write(file, "");
    let script = r#"echo "[$FORCE_COLOR$_JAVA_OPTIONS]" >"$SEEN"; exit 1"#;
    let path = scratch.path_with(compiler, script);
    let seen = scratch.path("seen");
    let variables = [
        ("PATH", &*path),
        ("CC", ""),
        ("SEEN", seen.to_str().unwrap()),
        ("FORCE_COLOR", "1"),
        ("_JAVA_OPTIONS", "-Duser.language=zh"),
    ];
    scratch.judge_with(&variables, &["test", "--cases=cases", "--source", file]).code(2);
    assert_eq!(scratch.read("seen"), "[]\n");
}
