//! The words for how a run can end.

use crate::compare::Difference;
use serde::Serialize;

/// What a judge says of a program.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "these are the names that judges use")]
pub enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Presentation error.
    PE,
    /// Runtime error.
    RE,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Output limit exceeded.
    OLE,
    /// Compile error.
    CE,
}

impl Verdict {
    /// Whether the program ended well, having printed the wrong thing.
    pub fn is_wrong_output(self) -> bool {
        matches!(self, Verdict::WA | Verdict::PE)
    }
}

/// Why an output is wrong.
pub struct Mismatch {
    /// The answer is there, in the wrong layout.
    pub is_presentation: bool,
    /// The first wrong line of the output, where that is known.
    pub line: Option<usize>,
    /// The first difference, or the checker's message.
    pub detail: String,
}

/// How a program ended, and what it printed.
pub struct Ending<'a> {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// Its output.
    pub stdout: &'a [u8],
    /// Its messages, which count only where a case has an `.err` file or is not valid input.
    pub stderr: &'a [u8],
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
