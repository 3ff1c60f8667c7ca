//! Replays `judge-cases/PROBLEM` against each of our five binaries, byte for byte. No verdict of the
//! tool's takes part, so this is a second opinion on it.

use assert_cmd::assert::Assert;
use judge_core::{cases::Expected, text::as_clean_file};
use judge_tests::{Program, assert_or_time_out, cases_of, first_difference};
use predicates::prelude::*;
use rstest::rstest;

#[rstest]
#[case::uva101_blocks("uva101-blocks")]
#[case::wiki3145("wiki3145")]
#[case::hdu_hanoi8("hdu-hanoi8")]
#[case::hdu2175("hdu2175")]
#[case::hdu2511("hdu2511")]
fn passes_its_cases(#[case] problem: &str) {
    let solution = Program::solution(problem);
    let folder = cases_of(problem);
    assert!(!folder.cases.is_empty(), "{problem} has no cases");

    // An input with no answer is a failure too.
    let mut failures: Vec<String> =
        folder.unfinished.into_iter().map(|case| case.complaint).collect();
    for case in folder.cases {
        let run = assert_or_time_out(&solution.executable, &case.stdin().unwrap());
        let had_to_be_stopped = run.is_err();
        if let Err(reason) = run.and_then(|run| check(run, case.expected().unwrap())) {
            failures.push(format!("{problem}/{}: {reason}", case.name));
        }
        if had_to_be_stopped {
            failures.push("The remaining cases were not run.".into());
            break;
        }
    }
    assert!(failures.is_empty(), "{solution} fails:\n{}", failures.join("\n"));
}

fn check(run: Assert, expected: Expected) -> Result<(), String> {
    let output = run.get_output().clone();
    let stdout = as_clean_file(expected.answer_or_empty());
    let stderr = as_clean_file(expected.stderr.as_deref().unwrap_or_default());
    let differs = |stream, expected, found| {
        format!("{stream} differs at {}", first_difference(expected, found).unwrap_or_default())
    };

    let Ok(run) = run.try_code(predicate::eq(expected.status)) else {
        let message = String::from_utf8_lossy(&output.stderr);
        return Err(format!(
            "it ends with {}, and not {}\n{message}",
            output.status, expected.status
        ));
    };
    let Ok(run) = run.try_stdout(predicate::eq(&stdout[..])) else {
        return Err(differs("stdout", &stdout, &output.stdout));
    };
    if run.try_stderr(predicate::eq(&stderr[..])).is_err() {
        return Err(differs("stderr", &stderr, &output.stderr));
    }
    Ok(())
}
