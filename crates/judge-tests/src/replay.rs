//! Replaying a case as `cargo judge test` judges it, except that time and memory are not measured.

use crate::TIME_OUT;
use anyhow::Result;
use assert_cmd::assert::OutputAssertExt;
use judge_core::cases::Case;
use judge_core::program::{Limits, Program};
use judge_core::run::unmeasured;
use judge_core::verdict::{Judge, Judgement, Trial, Verdict};
use judge_core::workspace::Problem;
use predicates::Predicate;
use predicates::reflection::{self, PredicateReflection};
use std::fmt;
use std::path::Path;
use std::process::Output;

/// A problem's rule for a right output.
pub struct Replayer(pub(crate) Judge);

impl Replayer {
    /// Builds the problem's checker, if it has one.
    pub fn new(problem: &Problem) -> Result<Replayer> {
        let mut limits = Limits::of(&problem.statement);
        // Only the clock stops a program here, and the other tests keep the machine busy.
        limits.time = limits.time.max(TIME_OUT / 5);
        Ok(Replayer(Judge::new(&problem.settings()?, Some(problem), limits, unmeasured)?))
    }

    /// Why `program` fails `case`, if it does. An error is a fault of the set-up.
    pub fn failure(&self, program: &Path, case: &Case) -> Result<Option<String>> {
        // assert_cmd's own `Command` would keep all of an endless output, so it is given this run.
        let Trial { judgement, run } = self.0.case(&Program::new(program), case)?;
        let output = Output { status: Default::default(), stdout: run.stdout, stderr: run.stderr };
        Ok(output.assert().try_stdout(IsAccepted { case, judgement }).err().map(|error| {
            // Both streams would follow in full, and bury the difference.
            let (message, streams) = (error.to_string(), error.assert().to_string());
            message.trim_end_matches(&streams).trim_end().to_string()
        }))
    }

    /// Panics, naming each case that `program` fails.
    #[track_caller]
    pub fn assert_passes<'a>(&self, program: &Path, cases: impl IntoIterator<Item = &'a Case>) {
        let outcomes: Vec<_> = cases.into_iter().map(|case| self.failure(program, case)).collect();
        assert!(!outcomes.is_empty(), "there are no cases to replay");
        let failure =
            |outcome: Result<_>| outcome.unwrap_or_else(|error| Some(format!("{error:#}")));
        let failures: Vec<String> = outcomes.into_iter().filter_map(failure).collect();
        assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    }
}

/// Holds for a run that has earned AC. It prints as the verdict and the first difference.
struct IsAccepted<'a> {
    case: &'a Case,
    judgement: Judgement,
}

impl Predicate<[u8]> for IsAccepted<'_> {
    fn eval(&self, _: &[u8]) -> bool {
        self.judgement.verdict == Verdict::AC
    }

    fn find_case(&self, expected: bool, stdout: &[u8]) -> Option<reflection::Case<'_>> {
        (self.eval(stdout) == expected).then(|| reflection::Case::new(Some(self), expected))
    }
}

impl PredicateReflection for IsAccepted<'_> {}

impl fmt::Display for IsAccepted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let IsAccepted { case, judgement } = self;
        write!(
            f,
            "with {:?} on {}:\n{}",
            judgement.verdict,
            case.input.display(),
            judgement.detail()
        )
    }
}
