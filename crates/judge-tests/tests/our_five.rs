//! The case folders of our five problems, replayed against each form of each solution.
//!
//! They are judged byte for byte, so no verdict of the tool's takes part.

use assert_cmd::Command;
use judge::submission::{Submission, Toolchain};
use judge_core::cases::{Kind, discover};
use judge_core::program::{Limits, MB, Program};
use judge_core::run::{Bounds, run, unmeasured};
use judge_core::source::Source;
use judge_core::text::as_clean_file;
use judge_core::workspace::Problem;
use judge_tests::{TIME_OUT, WORKSPACE};
use predicates::prelude::*;
use rstest::rstest;

#[rstest]
fn passes_its_cases(
    #[values("uva101-blocks", "wiki3145", "hdu-hanoi8", "hdu2175", "hdu2511")] name: &str,
    #[values("binary", "checked binary", "bundle", "twin.c", "plain.c", "plain.rs")] form: &str,
) {
    judge_replay::keep_temporary_files_in_target();
    let problem = WORKSPACE.problem(name).unwrap();
    let (program, limits) = (build(problem, form), Limits::of(&problem.statement));
    let mut cases = discover(&problem.cases).unwrap();
    // Only the full solution has to forgive odd input, and to refuse wrong input.
    cases.retain(|case| case.kind == Kind::Statement || !form.contains('.'));
    assert!(!cases.is_empty());

    for case in cases {
        let (input, expected) = (case.stdin().unwrap(), case.expected().unwrap());
        // assert_cmd keeps all of an output, so an endless one has to be caught first.
        let capped = run(unmeasured, &program, &input, Bounds::new(limits, 16 * MB)).unwrap();
        let printed = capped.stdout.len() + capped.stderr.len();
        assert!(printed as u64 <= 16 * MB, "{name}/{} prints without end", case.name);

        let line_end = if cfg!(windows) && form.ends_with(".c") { "\r\n" } else { "\n" };
        let text =
            |saved: &[u8]| str::from_utf8(&as_clean_file(saved)).unwrap().replace('\n', line_end);
        Command::from_std(program.command(limits))
            .write_stdin(input)
            .timeout(TIME_OUT)
            .assert()
            .append_context("case", case.input.display().to_string())
            .code(predicate::eq(expected.status))
            .stdout(predicate::str::diff(text(&expected.stdout)))
            .stderr(predicate::str::diff(text(&expected.stderr.unwrap_or_default())));
    }
}

fn build(problem: &Problem, form: &str) -> Program {
    let from = |file: &str, is_checked| {
        let file = problem.folder().join(file);
        Source { is_checked, ..Source::saved(&file, Some(problem)) }.program().unwrap()
    };
    match form {
        "binary" => from("src/main.rs", false),
        // Ours must not overflow, even where that would do no harm.
        "checked binary" => from("src/main.rs", true),
        "bundle" => {
            let bundle = Submission::bundle(problem, Toolchain::default()).unwrap();
            assert!(bundle.source.len() < 25_000, "it has {} bytes", bundle.source.len());
            bundle.compiled.into()
        }
        "twin.c" => Submission::twin(problem).unwrap().compiled.into(),
        "plain.c" => from("plain.c", false),
        _ => from("examples/plain.rs", false),
    }
}
