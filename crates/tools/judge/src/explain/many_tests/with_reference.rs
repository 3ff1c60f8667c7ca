//! Finding the failing test where a reference answers any part of the input.

use super::counted::{Alone, FailingTest, Numbering, bisect, lines_of};
use super::ends::Ends;
use super::reader::Reader;
use crate::explain::investigation::{Failure, Investigation};
use crate::inputs::Input;
use anyhow::{Result, ensure};
use judge_core::cases::Expected;
use judge_core::{Judge, Verdict};

/// `answer` is the reference's to the whole input.
pub(super) fn find(reader: &Reader, verdict: Verdict, answer: &str) -> Result<Option<FailingTest>> {
    let tests = reader.tests;
    let hurried = reader.investigation.judge.cut_off_at(reader.time);
    let number = bisect(1..tests.count, |count| {
        Ok(judged(reader, &hurried, tests.input_from(count, 0))?.verdict() == verdict)
    })?;
    let Some(lines) = Ends::new(reader, answer)?.confirmed_lines_of(number)? else {
        return Ok(None);
    };
    let input = tests.input(1, lines);

    let failure = judged(reader, reader.investigation.judge, input.clone())?;
    let alone = if failure.verdict() == verdict {
        Alone::Fails(Box::new(failure))
    } else if !failure.trial.passed() || number == 1 || verdict.is_over_limit() {
        // Time and memory add up over the tests, so none of them is to blame.
        return Ok(None);
    } else if verdict == Verdict::RE || prints_otherwise_alone(reader, number, &input, answer)? {
        Alone::PassesWithFreshState
    } else {
        Alone::Passes
    };
    Ok(Some(FailingTest { number, count: tests.count, input, alone }))
}

/// The solution's trial against the reference's answer, which it may have passed.
fn judged(reader: &Reader, judge: &Judge, input: Input) -> Result<Failure> {
    let Investigation { subject, .. } = reader.investigation;
    let answer = reader.run(&input)?;
    ensure!(answer.has_ended_well(), "the reference does not take a part of the input");
    let expected = Expected::of_valid_input(Some(answer.output.into()));
    let trial = judge.input(&subject.program, input.bytes(), &expected)?;
    Ok(Failure { input, expected, trial })
}

/// If not, the solution stops early, or what it prints between two tests is wrong.
fn prints_otherwise_alone(
    reader: &Reader,
    number: usize,
    input: &Input,
    answer: &str,
) -> Result<bool> {
    let before = reader.run_solution(&reader.tests.input_from(number - 1, 0))?.output;
    let with_it = reader.run_solution(&reader.tests.input_from(number, 0))?.output;
    let Some(in_company) = with_it.strip_prefix(before.trim_end()) else { return Ok(false) };
    let in_company = lines_of(in_company);
    let alone = reader.run_solution(input)?.output;
    let renumbered = Numbering::of(answer, reader.tests.count).shifted(&alone, number - 1);
    Ok(!in_company.is_empty()
        && !in_company.ends_with(&lines_of(&alone))
        && !in_company.ends_with(&lines_of(&renumbered)))
}
