//! Each problem is judged by its own programs, whatever those of another are called.

use crate::support::output::json;
use crate::support::scratch::Scratch;
use judge_core::files::visible_files;

/// `mine`, and a copy of it that differs in the package's name alone.
fn with_copy(metadata: &str, solution: &str) -> Scratch {
    let scratch = Scratch::with_problem(metadata, solution, ["", "1"]);
    for folder in ["crates", "judge-cases"] {
        let mine = scratch.path(folder).join("mine");
        for file in visible_files(&mine).unwrap() {
            let copy = scratch.path(folder).join("other").join(file.strip_prefix(&mine).unwrap());
            scratch.write(copy, fs_err::read(&file).unwrap());
        }
    }
    scratch.edit(
        "crates/other/Cargo.toml",
        "[package]\nname = \"mine\"",
        "[package]\nname = 'other'",
    );
    scratch
}

fn verdicts(scratch: &Scratch) -> [serde_json::Value; 2] {
    let report = json(&scratch.judge(&["test", "mine", "other", "--json"]).code(1));
    [0, 1].map(|nth| report["cases"][nth]["verdict"].clone())
}

#[test]
fn two_solutions_may_have_one_name() {
    let scratch = with_copy("", "fn main() { println!(\"1\") }");
    scratch.write("crates/mine/src/main.rs", "fn main() {}");
    assert_eq!(verdicts(&scratch), ["WA", "AC"]);
}

#[test]
fn two_checkers_may_have_one_name() {
    let scratch = with_copy("checker = 'src/bin/check.rs'", "fn main() {}");
    let strict = "fn main() {
        let output = std::fs::read(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit(output.is_empty().into())
    }";
    scratch.write("crates/mine/src/bin/check.rs", strict);
    scratch.write("crates/other/src/bin/check.rs", "fn main() {}");
    assert_eq!(verdicts(&scratch), ["WA", "AC"]);
}

#[test]
#[cfg(unix)]
fn a_helper_outlasts_whatever_cargo_does_meanwhile() {
    let metadata = "generator = 'src/bin/say.rs'\nreference = 'src/bin/say.rs'";
    let scratch = Scratch::with_problem(metadata, "fn main() {}", ["", "1"]);
    scratch.write("crates/mine/src/bin/say.rs", "fn main() { println!(\"1\") }");
    let outcome = scratch.judge(&["stress", "mine", "--runs=3", "--run=rm -rf target; cat"]);
    outcome.success().stdout(predicates::str::contains("3 runs agree"));
}
