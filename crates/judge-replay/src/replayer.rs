//! Replaying a case as `cargo judge test` judges it, except that time and memory are not measured.

use anyhow::Result;
use judge_core::cases::Case;
use judge_core::program::{Limits, Program};
use judge_core::run::unmeasured;
use judge_core::verdict::{Judge, Verdict};
use judge_core::workspace::Problem;
use std::path::Path;
use std::time::Duration;

/// Long enough for a busy machine. It catches hangs and measures nothing.
pub const TIME_OUT: Duration = Duration::from_secs(10);

/// A problem's rule for a right output.
pub struct Replayer(pub Judge);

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
        let judgement = self.0.case(&Program::new(program), case)?.judgement;
        let (verdict, input) = (judgement.verdict, case.input.display());
        Ok((verdict != Verdict::AC)
            .then(|| format!("{verdict:?} on {input}:\n{}", judgement.detail())))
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
