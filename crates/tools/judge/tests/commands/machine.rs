//! A fault of the machine is never a verdict, and loses nothing.

use crate::common::{Scratch, misbehave};
use crate::shared_builds::tool;
use predicates::str::contains;
use rstest::rstest;
use std::process::{Command, Stdio};

#[rstest]
#[case::no_jdk(
    "javac",
    "a.java",
    "echo 'Unable to locate a Java Runtime.' >&2; exit 1",
    "Unable to locate"
)]
#[case::python_placeholder("python3", "a.py", "exit 49", "found no Python 3")]
#[case::half_a_compiler(
    "gcc",
    "a.c",
    "echo 'cannot execute cc1' >&2; exit 1",
    "cannot execute cc1"
)]
#[case::killed_compiler("gcc", "a.c", "kill -9 $$", "SIGKILL")]
#[case::full_folder(
    "gcc",
    "a.c",
    "for it; do case $it in *main.c) grep -q long \"$it\" || exit 0;; esac; done; echo 'error writing to a.s: No space left on device' >&2; exit 1",
    "No space left"
)]
fn a_compiler_that_cannot_work_is_no_ce(
    #[case] compiler: &str,
    #[case] file: &str,
    #[case] script: &str,
    #[case] cause: &str,
) {
    let scratch = Scratch::with_case("1", "1");
    scratch.write(file, "long");
    let variables = [("PATH", &*scratch.path_with(compiler, script)), ("CC", "")];
    let outcome = scratch.judge_with(&variables, &["test", "--cases=cases", "--source", file]);
    outcome.code(2).stdout("").stderr(contains(cause));
}

#[test]
fn a_row_names_the_symbol_that_apples_linker_misses() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("class/a.c", "long");
    let linker = r#"for it; do case $it in *main.c*) grep -q long "$it" || exit 0;; esac; done
        printf 'Undefined symbols for architecture arm64:\n  "_solve", referenced from:\nclang: error: linker command failed\n'; exit 1"#;
    let path = scratch.path_with("apple", linker);
    let variables = [("PATH", &*path), ("CC", "apple"), ("CXX", "apple")];
    let outcome = scratch.judge_with(&variables, &["test", "--cases=cases", "--source=class"]);
    outcome.code(1).stdout(contains("a.c: undefined symbol \"_solve\""));
}

#[test]
#[ignore = "is slow"]
fn a_checker_is_compiled_again_only_when_it_or_its_header_changes() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("check.c", "#include \"status.h\"\nint main(void) { return STATUS; }");
    let log = scratch.path("log");
    let script = format!("case \"$*\" in *-lm*) echo >>'{}';; esac; exec cc \"$@\"", log.display());
    let (path, cache) = (scratch.path_with("counting", &script), scratch.path("cache"));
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

#[test]
#[cfg(target_os = "linux")]
fn the_tool_goes_on_when_cargo_replaces_it() {
    let scratch = Scratch::with_case("1", "1");
    scratch.write("cases/b.in", "1");
    scratch.write("cases/b.out", "1");
    let call = "cp \"$0\" tool && ./tool test --cases cases --run 'rm -f tool; cat'";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", call]).arg(tool()).current_dir(scratch.path("."));
    shell.assert().success().stdout(contains("2 passed"));
}

#[test]
fn nohup_still_shields_the_tool() {
    let scratch = Scratch::with_case("1", "1");
    // This is what nohup does, and that of macOS needs a console.
    let call = "echo $$ >pid; trap '' HUP; exec \"$0\" test --cases cases --run 'kill -HUP $(cat pid); sleep 0.1; cat'";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", call]).arg(tool()).current_dir(scratch.path("."));
    shell.assert().success().stdout(contains("1 passed"));
}

fn saved(scratch: &Scratch) -> [bool; 2] {
    ["in", "out"].map(|it| scratch.path(format!("judge-cases/hdu2175/found.{it}")).exists())
}

#[test]
fn a_closed_stdout_does_not_stop_a_case_from_being_saved() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let args = ["stress", "hdu2175", "--run", &misbehave("right"), "--save", "found"];
    let mut command: Command = scratch.command(&args);
    assert!(!command.stdout(writer).stderr(Stdio::null()).status().unwrap().success());
    assert_eq!(saved(&scratch), [true, true]);
}

#[test]
fn half_a_case_is_never_left() {
    let scratch = Scratch::new();
    // The answer's name is taken once the run has begun, so only the input can be written.
    let block = "ln -sf nowhere judge-cases/hdu2175/found.out";
    let outcome = scratch.judge(&["stress", "hdu2175", "--run", block, "--save", "found"]);
    outcome.code(2).stderr(contains("found is not saved")).stdout(contains("1 1"));
    assert_eq!(saved(&scratch), [false, false]);
}

#[rstest::rstest]
#[case::a_note(&["test", "--case=none"])]
#[case::an_error(&["test", "nothing"])]
fn a_closed_stderr_is_no_panic(#[case] args: &[&str]) {
    let scratch = Scratch::with_problem("unsolved = true", "fn main() {}", ["", ""]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = scratch.command(args).stderr(writer).status().unwrap();
    assert_eq!(status.code(), Some(2));
}
