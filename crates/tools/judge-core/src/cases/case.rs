//! An input, and the files that say what a program must do on it.

use crate::text::{as_clean_file, decoded, shown};
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use std::path::{Path, PathBuf};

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
    /// As it was saved but for its encoding. `None` if nobody knows it: a checker or an interactor
    /// may do without.
    pub answer: Option<Vec<u8>>,
    /// `None` where anything goes, as on a judge.
    pub stderr: Option<Vec<u8>>,
    /// The exit status.
    pub status: i32,
}

impl Expected {
    /// What a judge asks: this output, and exit status 0.
    pub fn of_valid_input(answer: Option<Vec<u8>>) -> Expected {
        Expected { answer, stderr: None, status: 0 }
    }

    /// For a valid input whose answer nobody knows.
    pub fn without_answer() -> Expected {
        Expected::of_valid_input(None)
    }

    /// The answer, or nothing if it is not known.
    pub fn answer_or_empty(&self) -> &[u8] {
        self.answer.as_deref().unwrap_or_default()
    }
}

impl Case {
    /// The size of its input in bytes, or 0 if that cannot be read.
    pub fn size(&self) -> u64 {
        self.input.metadata().map_or(0, |file| file.len())
    }

    /// What the program reads. Valid input comes as a judge would send it, however it was saved;
    /// lenient and invalid input keeps its bytes.
    pub fn stdin(&self) -> Result<Vec<u8>> {
        let saved = fs_err::read(&self.input)?;
        let is_cleaned = self.kind == Kind::Statement && is_text(&decoded(&saved));
        Ok(if is_cleaned { as_clean_file(&saved).into_owned() } else { saved })
    }

    /// What a program must do on it.
    pub fn expected(&self) -> Result<Expected> {
        let mut expected = Expected::of_valid_input(None);
        if let Some(file) = &self.answer {
            expected.answer = Some(read_decoded(file)?);
        }
        if let Some(file) = &self.message {
            expected.stderr = Some(read_decoded(file)?);
        } else if self.kind != Kind::Statement {
            expected.stderr = Some(Vec::new());
        }
        if self.kind == Kind::Invalid {
            expected.answer.get_or_insert_default();
            expected.status = 1;
        }
        Ok(expected)
    }

    /// An error if a file is not UTF-8, for use once a program has failed: the file is then the
    /// likelier cause. A program that matches such bytes has still passed.
    pub fn ensure_text(&self) -> Result<()> {
        let mut files: Vec<&PathBuf> = self.answer.iter().chain(&self.message).collect();
        if self.kind == Kind::Statement {
            files.insert(0, &self.input);
        }
        for file in files {
            let bytes = read_decoded(file)?;
            ensure!(is_text(&bytes), "{} is not UTF-8 text; save it as UTF-8", shown(file));
        }
        Ok(())
    }
}

fn read_decoded(file: &Path) -> Result<Vec<u8>> {
    Ok(decoded(&fs_err::read(file)?).into_owned())
}

fn is_text(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && bytes.find_byte(0).is_none()
}
