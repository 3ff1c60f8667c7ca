//! Which known mistakes a failing program behaves like.

use crate::mistakes::{self, Mistake};
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::{Case, Kind, scan};
use judge_core::text::{indented, one_line};
use judge_core::verdict::{Judge, Verdict};
use judge_core::{program::Program, workspace::Problem};
use std::path::Path;

/// The mistakes that print exactly what `program` does: on `judged`, and on every other valid
/// case of the problem, since a few cases would fit too many.
pub fn fitting_mistakes(
    problem: &Problem,
    target: &Path,
    judge: &Judge,
    program: &Program,
    judged: &[&Case],
) -> Result<Vec<Mistake>> {
    let known = mistakes::read(problem)?;
    if known.is_empty() {
        return Ok(known);
    }
    let built = mistakes::build(problem, &known, target)?;
    let stored = scan(&problem.cases)?.cases;
    let others = stored.iter().filter(|case| judged.iter().all(|it| it.input != case.input));
    let mut fitting: Vec<_> = known.into_iter().zip(built.wrong.iter().map(Program::new)).collect();

    for case in judged.iter().copied().chain(others).filter(|case| case.kind == Kind::Statement) {
        // `None` unless the program ends well. On Windows, C prints CRLF where Rust prints LF.
        let printed = |program: &Program| {
            let trial = judge.case(program, case)?;
            let verdict = trial.judgement.verdict;
            anyhow::Ok(
                (verdict == Verdict::AC || verdict.is_wrong_output())
                    .then(|| trial.run.stdout.replace("\r\n", "\n")),
            )
        };
        // An edit to a solution that is wrong already would explain nothing.
        let base = judge.case(&Program::new(&built.right), case)?.judgement.verdict;
        let Some(theirs) = printed(program)?.filter(|_| base == Verdict::AC) else {
            return Ok(Vec::new());
        };
        for (mistake, program) in std::mem::take(&mut fitting) {
            if printed(&program)?.as_ref() == Some(&theirs) {
                fitting.push((mistake, program));
            }
        }
        if fitting.is_empty() {
            break;
        }
    }
    Ok(fitting.into_iter().map(|(mistake, _)| mistake).collect())
}

pub fn mistakes_in_words(fitting: &[Mistake]) -> Option<String> {
    let heading = match fitting.len() {
        0 => return None,
        1 => "On every case, the output is that of a known mistake:",
        _ => "On every case, the output is that of these known mistakes, so it may be any of them:",
    };
    let sentences: Vec<_> = fitting.iter().map(|it| one_line(&it.explanation)).collect();
    Some(format!("{heading}\n{}", indented(&sentences.join("\n"))))
}
