//! Making one file, and running it on its problem's cases.

use super::args::{Args, File};
use crate::run::measured;
use anyhow::{Result, bail};
use judge_bundle::{Submission, submission};
use judge_core::cases::Case;
use judge_core::compiler::Rejected;
use judge_core::text::{indented, shown};
use judge_core::{Judge, Problem, Source, Submit, Workspace, cases, unchecked};

/// A file that compiles, and how it did on its cases.
pub(super) struct Tested {
    pub(super) problem: Problem,
    pub(super) submission: Submission,
    pub(super) cases: Cases,
}

pub(super) enum Cases {
    /// So many.
    Passed(usize),
    /// It failed one, or there are none.
    Failed { reason: String, may_need_a_checker: bool },
}

/// An error other than [`Rejected`] is a fault of the set-up.
pub(super) fn build_and_test(workspace: &Workspace, file: File, args: &Args) -> Result<Tested> {
    let problem = workspace.problem(file.problem)?;
    let judge = match Judge::new(&problem.settings, Some(&problem), measured) {
        Err(error) if !args.force => return Err(error),
        judge => judge,
    };
    let submission = submission(&problem, file.kind, &args.toolchain())?;
    let cases = match judge.and_then(|judge| run_cases(&problem, file.kind, &judge, &submission)) {
        Ok(cases) => cases,
        Err(error) if args.force && unchecked(&error).is_some() => {
            Cases::Failed { reason: format!("{error:#}"), may_need_a_checker: false }
        }
        Err(error) => return Err(error),
    };
    if let Cases::Failed { reason, may_need_a_checker } = &cases
        && !args.force
    {
        let mut report = format!("{reason}\n--force writes the file all the same.");
        if *may_need_a_checker {
            report += " Only if the problem has several right answers, give it a `checker`.";
        }
        bail!(Rejected(report));
    }
    Ok(Tested { problem, submission, cases })
}

fn run_cases(
    problem: &Problem,
    kind: Submit,
    judge: &Judge,
    submission: &Submission,
) -> Result<Cases> {
    let cases = match kind {
        Submit::Rust => cases::discover(problem),
        Submit::C => cases::discover_within_statement(problem),
    };
    let cases = match cases {
        Ok(cases) => cases,
        Err(error) => {
            return Ok(Cases::Failed { reason: format!("{error:#}"), may_need_a_checker: false });
        }
    };
    for case in &cases {
        for program in &submission.programs {
            let trial = judge.case(program, case)?;
            if !trial.passed() {
                let detail = indented(&format!("case: {}\n{}", shown(&case.input), trial.detail()));
                let versions = versions_to_blame(problem, judge, submission, case)?;
                return Ok(Cases::Failed {
                    reason: format!(
                        "{versions}{:?} on case {}\n{detail}",
                        trial.verdict, case.name
                    ),
                    may_need_a_checker: trial.verdict.is_wrong_output() && trial.line.is_some(),
                });
            }
        }
    }
    Ok(Cases::Passed(cases.len()))
}

/// Whole lines on the crates that the judge has in another version, if cargo's own build passes the
/// case that the file has failed.
fn versions_to_blame(
    problem: &Problem,
    judge: &Judge,
    submission: &Submission,
    case: &Case,
) -> Result<String> {
    if submission.other_versions.is_empty() {
        return Ok(String::new());
    }
    if !judge.case(&Source::solution(problem)?.program()?, case)?.passed() {
        return Ok(String::new());
    }
    Ok(format!(
        "cargo's build passes a case that the file fails.\n{}\n",
        submission.other_versions.join("\n")
    ))
}
