//! The one rule for a right output, which each problem chooses.

use crate::cases::Expected;
use crate::compare::{Unit, difference, first_difference};
pub use crate::ending::{Ending, Mismatch};
use crate::program::Program;
use crate::settings::{Compare, Settings};
use crate::{problems::Problem, source};
use anyhow::{Context, Result};
use std::path::PathBuf;

/// How an output is held against the answer.
#[derive(Clone)]
pub enum Rule {
    /// As text.
    Text(Compare),
    /// Token by token, with this much room for a number that is not written as an integer.
    Tolerance(f64),
    /// By a program.
    Checker {
        /// Its source, for messages.
        file: PathBuf,
        /// It is called as `checker INPUT OUTPUT ANSWER`.
        program: Program,
    },
}

/// A checker's exit status, or in words why it has none; and all that it printed.
pub type Checked = (Result<i32, String>, Vec<u8>);

impl Rule {
    /// Builds the checker, if there is one.
    pub fn new(settings: &Settings, problem: Option<&Problem>) -> Result<Rule> {
        Ok(match (&settings.checker, settings.tolerance) {
            (Some(file), _) => {
                let program = source::helper("checker", file, problem)?;
                Rule::Checker { file: file.clone(), program }
            }
            (None, Some(tolerance)) => Rule::Tolerance(tolerance),
            (None, None) => Rule::Text(settings.compare),
        })
    }

    /// An error is a fault of the set-up, not of the program.
    pub(crate) fn mismatch(
        &self,
        ignore_case: bool,
        expected: &Expected,
        ending: &Ending,
        consult: impl FnOnce(&Program) -> Result<Option<Mismatch>>,
    ) -> Result<Option<Mismatch>> {
        let wrong = |detail| Mismatch { is_presentation: false, line: None, detail };
        if ending.status != Some(expected.status) {
            let detail =
                format!("took an input that it should refuse with status {}", expected.status);
            return Ok(Some(wrong(detail)));
        }
        let by = |unit| {
            first_difference(&expected.stdout, ending.stdout, unit, ignore_case).map(Mismatch::from)
        };
        let in_stdout = match self {
            Rule::Text(Compare::Exact) => by(Unit::Byte),
            Rule::Text(Compare::Lines) => by(Unit::Line),
            Rule::Text(Compare::Tokens) => by(Unit::Token(None)),
            Rule::Tolerance(tolerance) => by(Unit::Token(Some(*tolerance))),
            // A checker cannot read an input that is there to be refused.
            Rule::Checker { .. } if expected.status != 0 => by(Unit::Byte),
            Rule::Checker { file, program } => consult(program)
                .with_context(|| format!("the checker {} failed", file.display()))?,
        };
        Ok(in_stdout.or_else(|| {
            let difference = difference(expected.stderr.as_ref()?, ending.stderr)?;
            Some(wrong(format!("on stderr, {difference}")))
        }))
    }
}
