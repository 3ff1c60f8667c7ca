//! Which known mistakes a failing program behaves like.

use crate::explain::hunt::{LARGE, has_ended};
use crate::mistakes::{self, Edited};
use crate::subject::Subject;
use crate::terminal::or_warn;
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::{Case, Kind, scan};
use judge_core::text::{as_clean_file, indented, one_line};
use judge_core::{Compare, Judge, Problem, Program, Verdict};
use std::collections::HashSet;

#[derive(Default)]
pub(crate) struct Known {
    /// What was observed.
    heading: String,
    /// The name and the explanation of each.
    pub mistakes: Vec<[String; 2]>,
}

impl Known {
    pub(crate) fn in_words(&self) -> Option<String> {
        let sentences = Vec::from_iter(self.mistakes.iter().map(|[_, it]| one_line(it))).join("\n");
        (!sentences.is_empty()).then(|| format!("{}\n{}", self.heading, indented(&sentences)))
    }
}

/// For a program that has failed with these verdicts. It is tried on `judged`, and on every other
/// valid case of the problem, since a few cases would fit too many mistakes.
pub(crate) fn known_mistakes(
    problem: Option<&Problem>,
    judge: &Judge,
    subject: &Subject,
    judged: &[&Case],
    verdicts: &[Verdict],
) -> Known {
    // These go by what a program prints for an input, and in a dialogue it reads something else.
    if judge.interactor.is_some() {
        return Known::default();
    }
    let stored = problem.and_then(|it| scan(&it.cases, false).ok()).unwrap_or_default().cases;
    let judged_inputs: HashSet<_> = judged.iter().map(|case| &case.input).collect();
    let others = stored.iter().filter(|case| !judged_inputs.contains(&case.input));
    let mut cases: Vec<_> =
        judged.iter().copied().chain(others).filter(|it| it.kind == Kind::Statement).collect();
    // The small ones rule out most mistakes at little cost.
    cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |file| file.len()));

    if let Some(count) = or_warn("no hint", passes_without_the_first_line(judge, subject, &cases)) {
        let heading = format!(
            "With the first line taken away, it prints only right answers on {count} cases that it fails. That is a known mistake:"
        );
        let explanation = "The input starts with a line that holds a count, such as T, but yours does not read it as one.";
        return Known {
            heading,
            mistakes: vec![["first-line-not-read".into(), explanation.into()]],
        };
    }
    let problem = problem.filter(|_| verdicts.iter().all(|it| it.is_wrong_output()));
    let mistakes = problem.map(|it| printing_the_same(it, judge, &subject.program, &cases));
    let mistakes = or_warn("no hint", mistakes.unwrap_or(Ok(Vec::new())));
    let heading = match mistakes.len() {
        1 => "On every case, the output is that of a known mistake:",
        _ => "On every case, the output is that of these known mistakes, so it may be any of them:",
    };
    Known { heading: heading.into(), mistakes }
}

/// How many cases show it. No list could hold this mistake, as each program misreads in its own way.
fn passes_without_the_first_line(
    judge: &Judge,
    subject: &Subject,
    cases: &[&Case],
) -> Result<Option<usize>> {
    // A checker could not read such an input.
    let mut judge = judge.cut_off_at(subject.cut_off(None));
    (judge.checker, judge.comparison.compare) = (None, Compare::Lines);
    let mut count = 0;
    let is_small =
        |case: &&&Case| case.input.metadata().is_ok_and(|it| it.len() < LARGE as u64 / 100);
    for case in cases.iter().filter(is_small) {
        let (input, expected) = (case.stdin()?, case.expected()?);
        let (first, rest) = input.split_once_str("\n").unwrap_or_default();
        if rest.is_empty() || !first.trim_ascii().iter().all(u8::is_ascii_digit) {
            return Ok(None);
        }
        let run = judge.input(&subject.program, rest, &expected)?.run;
        // Without T, it may well answer only one query.
        let output = as_clean_file(&run.stdout);
        if run.status != Some(0)
            || output.is_empty()
            || !as_clean_file(expected.answer_or_empty()).starts_with(&output)
        {
            return Ok(None);
        }
        let as_given = judge.input(&subject.program, &input, &expected)?;
        count += usize::from(as_given.verdict != Verdict::AC && as_given.run.stdout != run.stdout);
    }
    // One case could be chance.
    Ok(Some(count).filter(|&count| count > 1))
}

fn printing_the_same(
    problem: &Problem,
    judge: &Judge,
    program: &Program,
    cases: &[&Case],
) -> Result<Vec<[String; 2]>> {
    let built = (!cases.is_empty()).then(|| mistakes::build(problem)).transpose()?.flatten();
    let Some(Edited { right, wrong: mut fitting }) = built else { return Ok(Vec::new()) };
    for case in cases {
        // `None` unless the program ends well. On Windows, C prints CRLF where Rust prints LF.
        let printed = |program: &Program| {
            let trial = judge.case(program, case)?;
            anyhow::Ok(has_ended(trial.verdict).then(|| trial.run.stdout.replace("\r\n", "\n")))
        };
        // An edit to a solution that is wrong already would explain nothing.
        let base = judge.case(&right, case)?.verdict;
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
    Ok(fitting.into_iter().map(|(it, _)| [it.name, it.explanation]).collect())
}
