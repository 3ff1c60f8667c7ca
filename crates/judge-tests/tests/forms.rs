//! The cases of our five problems, on each other form of each solution, byte for byte.

use judge_bundle::{Toolchain, submission};
use judge_core::cases::{Kind, discover};
use judge_core::{Problem, Program, Source, Submit, text::as_clean_file};
use judge_replay::WORKSPACE;
use judge_tests::run;
use predicates::prelude::*;
use rstest::rstest;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Release,
    Bundle,
    Twin,
    PlainC,
    PlainRust,
}
use Shape::*;

fn build(problem: &Problem, form: Shape) -> Program {
    let from = |file| Source::saved(&problem.folder().join(file), Some(problem)).program().unwrap();
    let alone = |kind| {
        let file = submission(problem, kind, &Toolchain::default()).unwrap();
        assert!(file.text.len() < 25_000, "it has {} bytes", file.text.len());
        file.program
    };
    match form {
        Release => from("src/main.rs"),
        Bundle => alone(Submit::Rust),
        Twin => alone(Submit::C),
        PlainC => from("plain.c"),
        PlainRust => from("examples/plain.rs"),
    }
}

#[rstest]
fn passes_its_cases(
    #[values("uva101-blocks", "wiki3145", "hdu-hanoi8", "hdu2175", "hdu2511")] name: &str,
    #[values(Release, Bundle, Twin, PlainC, PlainRust)] form: Shape,
) {
    let problem = WORKSPACE.problem(name).unwrap();
    let (program, mut cases) = (build(&problem, form), discover(&problem).unwrap());
    // Only the full solution has to forgive odd input, and to refuse wrong input.
    cases.retain(|case| case.kind == Kind::Statement || matches!(form, Release | Bundle));
    assert!(!cases.is_empty());

    let line_end = if cfg!(windows) && matches!(form, Twin | PlainC) { "\r\n" } else { "\n" };
    let text =
        |saved: &[u8]| str::from_utf8(&as_clean_file(saved)).unwrap().replace('\n', line_end);
    for case in cases {
        let expected = case.expected().unwrap();
        run(program.path(), case.stdin().unwrap())
            .append_context("case", case.input.display().to_string())
            .code(predicate::eq(expected.status))
            .stdout(predicate::str::diff(text(expected.answer_or_empty())))
            .stderr(predicate::str::diff(text(&expected.stderr.unwrap_or_default())));
    }
}
