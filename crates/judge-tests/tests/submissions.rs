//! The cases of every problem, on each other form of its solution: `hdu2511/bundle`, `hdu2511/twin.c`
//! and so on. The files to submit are compiled alone, as a judge would.

use anyhow::{Result, ensure};
use judge_bundle::{Toolchain, submission};
use judge_core::cases::{discover, discover_within_statement};
use judge_core::compiler::rejection;
use judge_core::{Problem, Program, Source, Submit};
use judge_replay::{Form, ensure_passes, judge_of};
use judge_tests::OUR_FIVE;

/// The manual promises this of our five bundles.
const MOST_BYTES: usize = 25_000;

fn main() -> std::process::ExitCode {
    judge_replay::test_each_form(passes_its_cases)
}

fn passes_its_cases(problem: &Problem, form: Form) -> Result<()> {
    // Only the full solution has to forgive odd input, and to refuse wrong input.
    let cases = match form {
        Form::Bundle => discover(problem)?,
        _ => discover_within_statement(problem)?,
    };
    let judge = judge_of(problem)?;
    let complaint = complaint(problem, form);
    let programs = match build(problem, form) {
        Err(error) if rejection(&error).is_some() => return Err(error.context(complaint)),
        built => built?,
    };
    for case in &cases {
        for program in &programs {
            ensure_passes(&judge, program, case, &complaint)?;
        }
    }
    Ok(())
}

/// A bundle has a build for each of its judges.
fn build(problem: &Problem, form: Form) -> Result<Vec<Program>> {
    let kind = match form {
        Form::Bundle => Submit::Rust,
        Form::Twin => Submit::C,
        Form::PlainC | Form::PlainRust => {
            let file = problem.folder().join(form.name());
            return Ok(vec![Source::saved(&file, Some(problem)).program()?]);
        }
    };
    let file = submission(problem, kind, &Toolchain::default())?;
    if is_ours(problem) {
        ensure!(file.text.len() < MOST_BYTES, "the file has {} bytes", file.text.len());
    }
    Ok(file.programs)
}

/// The start of a failure's message. A crate that was copied may still hold the other problem's files.
fn complaint(problem: &Problem, form: Form) -> String {
    let file = problem.folder().join(form.name());
    let file = file.display();
    match form {
        Form::Bundle => {
            format!("the bundle of {} fails", problem.folder().join("src/main.rs").display())
        }
        _ if is_ours(problem) => format!("{file} fails"),
        Form::PlainRust => format!("{file} fails; mend it, or delete it and its [[example]]"),
        Form::Twin | Form::PlainC => format!("{file} fails; mend it or delete it"),
    }
}

fn is_ours(problem: &Problem) -> bool {
    OUR_FIVE.contains(&problem.name.as_str())
}
