//! The conventions of testlib, which checkers and interactors share: the files that they are
//! called with, and what their exit status means.

use crate::run::Run;
use crate::text::as_clean_file;
use anyhow::Result;
use bstr::ByteSlice;
use std::path::PathBuf;
use tempfile::TempDir;

/// What the ending of a checker or an interactor says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Accepted,
    /// Partial credit too.
    WrongAnswer,
    PresentationError,
    /// It says that it has failed itself.
    OwnFault,
    /// A signal, or a status that testlib does not use.
    Crashed,
}

impl Status {
    pub(crate) fn of(run: &Run) -> Status {
        // With a part of the points, testlib's status may be their number, which may well be 0.
        if run.stderr.lines().any(|line| line.starts_with(b"partially correct")) {
            return Status::WrongAnswer;
        }
        match run.status {
            Some(0) => Status::Accepted,
            Some(1 | 7) => Status::WrongAnswer,
            Some(2) => Status::PresentationError,
            Some(3) => Status::OwnFault,
            _ => Status::Crashed,
        }
    }
}

/// The files `INPUT OUTPUT [ANSWER]` of one call, in a temporary folder.
pub(crate) struct Files {
    folder: TempDir,
    has_answer: bool,
}

impl Files {
    /// OUTPUT is not created.
    pub(crate) fn new(input: &[u8], answer: Option<&[u8]>) -> Result<Files> {
        let files = Files { folder: tempfile::tempdir()?, has_answer: answer.is_some() };
        fs_err::write(files.path("input"), input)?;
        if let Some(answer) = answer {
            fs_err::write(files.path("answer"), as_clean_file(answer))?;
        }
        Ok(files)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn output(&self) -> PathBuf {
        self.path("output")
    }

    pub(crate) fn arguments(&self) -> Vec<PathBuf> {
        let mut arguments = vec![self.path("input"), self.output()];
        if self.has_answer {
            arguments.push(self.path("answer"));
        }
        arguments
    }

    /// A message without the name of the folder, which differs from call to call.
    pub(crate) fn with_short_paths(&self, message: &str) -> String {
        message.replace(&*self.path("").to_string_lossy(), "")
    }
}
