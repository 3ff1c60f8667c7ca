//! Making one file, and running it on its problem's cases.

use super::args::{Args, File};
use crate::explain::known_mistakes;
use crate::failed_case::{FailedCase, Inquiry, label};
use crate::helpers::HelperFiles;
use crate::run::measured;
use crate::subject::{Build, Candidate, Subject};
use anyhow::{Context, Result, bail};
use judge_bundle::{Submission, submission};
use judge_core::compiler::Rejected;
use judge_core::{Judge, Problem, Program, Submit, Unchecked, Workspace, cases, unchecked};

const FORCE: &str = "--force writes the file all the same.";

/// A file that compiles, and how it did on its cases.
pub(super) struct Tested {
    pub(super) problem: Problem,
    pub(super) submission: Submission,
    pub(super) cases: Cases,
}

pub(super) enum Cases {
    /// So many.
    Passed(usize),
    /// It failed one, or there are none. The text says which.
    Failed(String),
}

/// An error other than [`Rejected`] is a fault of the set-up.
pub(super) fn build_and_test(workspace: &Workspace, file: File, args: &Args) -> Result<Tested> {
    let problem = workspace.problem(file.problem)?;
    let judge = match Judge::new(&problem.settings, Some(&problem), measured) {
        Err(error) if !args.force => return Err(error),
        judge => judge,
    };
    let submission = submission(&problem, file.kind, &args.toolchain())?;
    let cases =
        match judge.and_then(|judge| run_cases(&problem, file.kind, &judge, &submission, args)) {
            Ok(cases) => cases,
            Err(error) if unchecked(&error).is_none() => return Err(error),
            Err(error) if args.force => Cases::Failed(format!("{error:#}")),
            Err(error) => bail!("{error:#}\n{FORCE}"),
        };
    if let Cases::Failed(reason) = &cases
        && !args.force
    {
        bail!(Rejected(format!("{reason}\n{FORCE}")));
    }
    Ok(Tested { problem, submission, cases })
}

fn run_cases(
    problem: &Problem,
    kind: Submit,
    judge: &Judge,
    submission: &Submission,
    args: &Args,
) -> Result<Cases> {
    let cases = match kind {
        Submit::Rust => cases::discover(problem),
        Submit::C => cases::discover_within_statement(problem),
    };
    let cases = cases.map_err(|error| Unchecked(format!("{error:#}")))?;
    for case in &cases {
        for program in &submission.programs {
            let trial = judge.case(program, case)?;
            if trial.passed() {
                continue;
            }
            // Whoever forces a file knows that it fails, and should not wait for a report.
            if args.force {
                let name = label(Some(problem), case);
                return Ok(Cases::Failed(format!("{:?} on {name}", trial.verdict)));
            }
            let failing_file = FailingFile { problem, kind, judge, submission, program };
            return Ok(Cases::Failed(failing_file.report(FailedCase { case, trial })?));
        }
    }
    Ok(Cases::Passed(cases.len()))
}

struct FailingFile<'a> {
    problem: &'a Problem,
    kind: Submit,
    judge: &'a Judge,
    submission: &'a Submission,
    /// Its build that has failed.
    program: &'a Program,
}

impl FailingFile<'_> {
    /// If the source fails the case too, it gets the report that `test` would give, with its own lines.
    fn report(&self, failed: FailedCase) -> Result<String> {
        let candidate = match self.kind {
            Submit::Rust => Candidate::Solution,
            Submit::C => Candidate::File(self.problem.twin().context("the twin is gone")?),
        };
        let mut preface = "it fails a case.".to_string();
        if let Build::Ready(source) =
            candidate.build(Some(self.problem), self.judge.limits, false)?
        {
            let trial = self.judge.case(&source.program, failed.case)?;
            if trial.verdict == failed.trial.verdict {
                let report = self.report_on(&source, FailedCase { trial, ..failed })?;
                return Ok(format!("{preface}\n\n{report}"));
            }
            if trial.passed() && self.kind == Submit::Rust {
                preface = "cargo's build passes a case that the file fails.".into();
                for sentence in &self.submission.other_versions {
                    preface += &format!("\n{sentence}");
                }
            }
        }
        let report = self.report_on(&Subject::without_source(self.program.clone()), failed)?;
        Ok(format!("{preface}\n\n{report}"))
    }

    fn report_on(&self, subject: &Subject, failed: FailedCase) -> Result<String> {
        let problem = Some(self.problem);
        let verdicts = [failed.trial.verdict];
        let inquiry = Inquiry {
            problem,
            judge: self.judge,
            subject,
            helper_files: &HelperFiles::default(),
            known_mistakes: &known_mistakes(problem, self.judge, subject, &[], &verdicts),
            judged: Vec::new(),
            is_verbose: false,
        };
        inquiry.report(failed)
    }
}
