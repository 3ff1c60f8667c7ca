//! Shell scripts for a problem that asks for twice a number. They start at once.

use crate::support::scratch::Scratch;

/// Says the hidden number, and wants twice that.
pub const DOUBLING: &str = r#"read n <"$1"; echo $n; read heard || { echo 'no reply' >&2; exit 1; }
    case $heard in $((2 * n))) ;; [0-9]*) echo "$heard is wrong" >&2; exit 1;; *) exit 2;; esac"#;

pub const DOUBLE: &str = "--run=read n; echo $((2 * n))";

pub const SPIN: &str = "while :; do :; done";

/// The input is its size, and the answer twice that. The reference first runs `prelude`.
pub fn loose_files(prelude: &str) -> Scratch {
    let scratch = Scratch::empty();
    scratch.path_with("generate", "echo $2");
    scratch.path_with("brute", &format!("read n; {prelude}; echo $((2 * n))"));
    scratch
}

pub const HELPERS: [&str; 2] = ["--generator=bin/generate", "--reference=bin/brute"];

/// The problem is to double a number, and has the case 21.
pub fn doubling(reference: &str) -> Scratch {
    let scratch = Scratch::with_problem("", "fn main() {}", ["21\n", "42\n"]);
    scratch.path_with("generate", "echo $2");
    scratch.path_with("answer", &format!("read n; {reference}"));
    scratch.write("n.in", "5\n");
    scratch
}
