//! Which known mistakes a failing program behaves like.

use crate::explain::investigation::LARGE;
use crate::subject::Subject;
use crate::terminal::or_warn;
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::{Case, Kind, scan};
use judge_core::text::{as_clean_file, indented, one_line};
use judge_core::{Compare, Judge, Problem, Program, Verdict};
use std::collections::HashSet;

#[derive(Default)]
pub(crate) struct KnownMistakes {
    /// What was observed.
    heading: String,
    pub mistakes: Vec<KnownMistake>,
}

pub(crate) struct KnownMistake {
    pub name: String,
    pub explanation: String,
}

impl KnownMistakes {
    pub(crate) fn in_words(&self) -> Option<String> {
        if self.mistakes.is_empty() {
            return None;
        }
        let mut lines = vec![self.heading.clone()];
        for mistake in &self.mistakes {
            lines.push(indented(&one_line(&mistake.explanation)));
        }
        Some(lines.join("\n"))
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
) -> KnownMistakes {
    // These go by what a program prints for an input, and in a dialogue it reads something else.
    if judge.interactor.is_some() {
        return KnownMistakes::default();
    }
    let stored = problem.and_then(|problem| scan(&problem.cases, false).ok()).unwrap_or_default();
    let judged_inputs: HashSet<_> = judged.iter().map(|case| &case.input).collect();
    let mut cases = judged.to_vec();
    cases.extend(stored.cases.iter().filter(|case| !judged_inputs.contains(&case.input)));
    cases.retain(|case| case.kind == Kind::Statement);
    // The small ones rule out most mistakes at little cost.
    cases.sort_by_cached_key(|case| case.size());

    if let Some(known) = or_warn("no hint", first_line_not_read(judge, subject, &cases)) {
        return known;
    }
    let only_prints_wrongly = verdicts.iter().all(|verdict| verdict.is_wrong_output());
    match problem {
        Some(problem) if only_prints_wrongly && !cases.is_empty() => {
            or_warn("no hint", printing_the_same(problem, judge, &subject.program, &cases))
        }
        _ => KnownMistakes::default(),
    }
}

/// No list could hold this mistake, as each program misreads in its own way.
fn first_line_not_read(
    judge: &Judge,
    subject: &Subject,
    cases: &[&Case],
) -> Result<Option<KnownMistakes>> {
    let mut judge = judge.cut_off_at(subject.cut_off(None));
    // A checker could not read such an input.
    judge.checker = None;
    judge.comparison.compare = Compare::Lines;
    let mut count = 0;
    for case in cases.iter().filter(|case| case.size() < LARGE as u64 / 100) {
        let input = case.stdin()?;
        let expected = case.expected()?;
        if expected.answer.is_none() {
            continue;
        }
        let (first_line, rest) = input.split_once_str("\n").unwrap_or_default();
        if rest.is_empty() || !first_line.trim_ascii().iter().all(u8::is_ascii_digit) {
            return Ok(None);
        }
        let run = judge.input(&subject.program, rest, &expected)?.run;
        // Without T, it may well answer only one query.
        let output = as_clean_file(&run.stdout);
        let starts_right = as_clean_file(expected.answer_or_empty()).starts_with(&output);
        if run.status != Some(0) || output.is_empty() || !starts_right {
            return Ok(None);
        }
        let as_given = judge.input(&subject.program, &input, &expected)?;
        if !as_given.passed() && as_given.run.stdout != run.stdout {
            count += 1;
        }
    }
    // One case could be chance.
    if count < 2 {
        return Ok(None);
    }
    let heading = format!(
        "With the first line taken away, it prints only right answers on {count} cases that it \
         fails. That is a known mistake:"
    );
    let explanation = "The input starts with a line that holds a count, such as T, but yours does \
        not read it as one.";
    let mistake =
        KnownMistake { name: "first-line-not-read".into(), explanation: explanation.into() };
    Ok(Some(KnownMistakes { heading, mistakes: vec![mistake] }))
}

/// The problem's listed mistakes that print what `program` prints on every case.
fn printing_the_same(
    problem: &Problem,
    judge: &Judge,
    program: &Program,
    cases: &[&Case],
) -> Result<KnownMistakes> {
    let Some(edited) = judge_mistakes::build(problem)? else { return Ok(KnownMistakes::default()) };
    let mut fitting = edited.wrong;
    for case in cases {
        // An edit to a solution that is wrong already would explain nothing.
        if !judge.case(&edited.right, case)?.passed() {
            return Ok(KnownMistakes::default());
        }
        let output = output_of(judge, program, case)?;
        for (mistake, wrong_program) in std::mem::take(&mut fitting) {
            if output.is_some() && output_of(judge, &wrong_program, case)? == output {
                fitting.push((mistake, wrong_program));
            }
        }
        if fitting.is_empty() {
            break;
        }
    }
    let heading = match fitting.len() {
        1 => "On every case, the output is that of a known mistake:",
        _ => "On every case, the output is that of these known mistakes, so it may be any of them:",
    };
    let mut mistakes = Vec::new();
    for (mistake, _) in fitting {
        mistakes.push(KnownMistake { name: mistake.name, explanation: mistake.explanation });
    }
    Ok(KnownMistakes { heading: heading.into(), mistakes })
}

/// `None` unless the program ends well.
fn output_of(judge: &Judge, program: &Program, case: &Case) -> Result<Option<Vec<u8>>> {
    let trial = judge.case(program, case)?;
    if !trial.verdict.has_ended_well() {
        return Ok(None);
    }
    // On Windows, C prints CRLF where Rust prints LF.
    Ok(Some(trial.run.stdout.replace("\r\n", "\n")))
}
