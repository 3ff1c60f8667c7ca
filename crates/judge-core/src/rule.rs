//! The one rule for a right output, which each problem chooses.

use crate::cases::Expected;
use crate::compare::{Difference, difference, line_difference, token_difference};
use crate::program::Program;
use crate::settings::{Compare, Settings};
use crate::text::{as_clean_file, last_lines};
use crate::{source, workspace::Problem};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;

pub enum Rule {
    Text(Compare),
    Tolerance(f64),
    Checker { file: PathBuf, program: Program },
}

/// Why an output is wrong.
pub struct Mismatch {
    /// The answer is there, in the wrong layout.
    pub is_presentation: bool,
    /// The first wrong line of the output, where that is known.
    pub line: Option<usize>,
    pub detail: String,
}

/// How a program ended, and what it printed.
pub struct Ending<'a> {
    pub status: Option<i32>,
    pub stdout: &'a [u8],
    pub stderr: &'a [u8],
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

    /// What is wrong with a program's output on `input`, if anything. `run` runs a checker under
    /// the caller's limits. An error is a fault of the set-up, not of the program.
    pub fn check(
        &self,
        input: &[u8],
        expected: &Expected,
        ending: &Ending,
        run: impl FnOnce(&Program) -> Result<Checked>,
    ) -> Result<Option<Mismatch>> {
        let wrong = |detail| Mismatch { is_presentation: false, line: None, detail };
        let (answer, output) = (&expected.stdout[..], ending.stdout);
        if ending.status != Some(expected.status) {
            let detail =
                format!("took an input that it should refuse with status {}", expected.status);
            return Ok(Some(wrong(detail)));
        }
        let in_stdout = match self {
            Rule::Text(Compare::Exact) => difference(answer, output).map(Mismatch::from),
            Rule::Text(Compare::Lines) => line_difference(answer, output).map(Mismatch::from),
            Rule::Text(Compare::Tokens) => token_difference(answer, output, None).map(Into::into),
            Rule::Tolerance(by) => token_difference(answer, output, Some(*by)).map(Into::into),
            // A checker cannot read an input that is there to be refused.
            Rule::Checker { .. } if expected.status != 0 => {
                difference(answer, output).map(Mismatch::from)
            }
            Rule::Checker { file, program } => {
                consult(program, [input, output, &as_clean_file(answer)], run)
                    .with_context(|| format!("the checker {} failed", file.display()))?
            }
        };
        Ok(in_stdout.or_else(|| {
            let difference = difference(expected.stderr.as_ref()?, ending.stderr)?;
            Some(wrong(format!("on stderr, {difference}")))
        }))
    }
}

fn consult(
    checker: &Program,
    texts: [&[u8]; 3],
    run: impl FnOnce(&Program) -> Result<Checked>,
) -> Result<Option<Mismatch>> {
    let folder = tempfile::tempdir()?;
    let files = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for (file, text) in files.iter().zip(texts) {
        fs_err::write(file, text)?;
    }
    let (status, message) = run(&checker.clone().with_args(files))?;
    let message = last_lines(&message);
    match status {
        Ok(0) => Ok(None),
        Ok(status @ (1 | 2)) => {
            let detail = match message.is_empty() {
                true => "the checker rejects it, with no message".to_string(),
                false => format!("the checker says:\n{message}"),
            };
            Ok(Some(Mismatch { is_presentation: status == 2, line: None, detail }))
        }
        Ok(status) => bail!("status {status} is none of 0 (AC), 1 (WA) and 2 (PE)\n{message}"),
        Err(reason) => bail!("{reason}\n{message}"),
    }
}

impl From<Difference> for Mismatch {
    fn from(difference: Difference) -> Mismatch {
        Mismatch {
            is_presentation: difference.only_white_space,
            line: Some(difference.line()),
            detail: difference.to_string(),
        }
    }
}
