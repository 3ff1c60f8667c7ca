//! An input, and the files that say what a program must do on it.

use crate::text::{as_clean_file, decoded, shown};
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use std::path::PathBuf;

/// Whose programs a case is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Valid input: any solution must pass.
    Statement,
    /// Under `lenient/`: beyond what the problem allows, and answered all the same.
    Lenient,
    /// Under `invalid/`: refused with exit status 1.
    Invalid,
}

/// An input, and the files that say what a program must do on it.
#[derive(Debug)]
pub struct Case {
    /// The path within the folder, with `/` and no extension. It is safe to print.
    pub name: String,
    /// It follows from the subfolder.
    pub kind: Kind,
    /// The file of the input.
    pub input: PathBuf,
    pub(super) answer: Option<PathBuf>,
    pub(super) message: Option<PathBuf>,
}

/// What a program must do.
pub struct Expected {
    /// The answer, as it was saved but for its encoding.
    pub stdout: Vec<u8>,
    /// Whether there is an answer at all. A checker or an interactor may do without.
    pub(crate) is_known: bool,
    /// `None` where anything goes, as on a judge.
    pub stderr: Option<Vec<u8>>,
    /// The exit status.
    pub status: i32,
}

impl Expected {
    /// What a judge asks: this output, and exit status 0. An empty one stands for one that nobody knows.
    pub fn answer(stdout: impl Into<Vec<u8>>) -> Expected {
        let stdout = stdout.into();
        Expected { is_known: !stdout.is_empty(), stdout, stderr: None, status: 0 }
    }
}

impl Case {
    /// What the program reads. Valid input comes as a judge would send it, however it was saved;
    /// lenient and invalid input keeps its bytes.
    pub fn stdin(&self) -> Result<Vec<u8>> {
        let saved = fs_err::read(&self.input)?;
        let is_cleaned = self.kind == Kind::Statement && is_text(&decoded(&saved));
        Ok(if is_cleaned { as_clean_file(&saved).into_owned() } else { saved })
    }

    /// What a program must do on it.
    pub fn expected(&self) -> Result<Expected> {
        let read = |path: &Option<PathBuf>| match path {
            Some(path) => fs_err::read(path).map(|saved| decoded(&saved).into_owned()),
            None => Ok(Vec::new()),
        };
        let stderr_counts = self.kind != Kind::Statement || self.message.is_some();
        Ok(Expected {
            stdout: read(&self.answer)?,
            is_known: self.answer.is_some(),
            stderr: stderr_counts.then_some(read(&self.message)?),
            status: i32::from(self.kind == Kind::Invalid),
        })
    }

    /// An error if a file is not UTF-8, for use once a program has failed: the file is then the
    /// likelier cause. A program that matches such bytes has still passed.
    pub fn ensure_text(&self) -> Result<()> {
        let input = Some(&self.input).filter(|_| self.kind == Kind::Statement);
        for file in input.into_iter().chain(&self.answer).chain(&self.message) {
            let is_text = is_text(&decoded(&fs_err::read(file)?));
            ensure!(is_text, "{} is not UTF-8 text; save it as UTF-8", shown(file));
        }
        Ok(())
    }
}

fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && bytes.find_byte(0).is_none()
}
