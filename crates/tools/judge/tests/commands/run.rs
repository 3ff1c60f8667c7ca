//! `judge run`

use crate::support::scratch::Scratch;
use predicates::str::contains;

#[test]
#[cfg(not(target_os = "macos"))]
fn run_gives_the_program_its_stack_and_the_terminal_and_adds_nothing() {
    let solution = "fn depth(n: u32) -> u32 {
            let frame = std::hint::black_box([1; 100]);
            if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame)[0] }
        }
        fn main() { proconio::input! { n: u32 } eprint!(\"deep\"); print!(\"{}\", depth(n)) }";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    let run = |input| {
        let mut command = assert_cmd::Command::from_std(scratch.command(&["run"]));
        command.current_dir(scratch.path("crates/mine")).write_stdin(input).assert()
    };
    run("100000").success().stdout("100000").stderr("deep");
    run("x").code(1).stdout("").stderr(contains("ended with exit"));
    scratch.write("a.c", "broken");
    scratch.judge(&["run", "--source=a.c"]).code(1).stdout("").stderr(contains("CE  a.c"));
}

#[test]
fn run_has_overflow_checks_unless_it_is_for_release() {
    let solution = "fn main() { print!(\"{}\", std::hint::black_box(255_u8) + 1) }";
    let scratch = Scratch::with_problem("", solution, ["", ""]);
    scratch.judge(&["run", "mine"]).code(1).stderr(contains("attempt to add with overflow"));
    scratch.judge(&["run", "mine", "--release"]).success().stdout("0");
}
