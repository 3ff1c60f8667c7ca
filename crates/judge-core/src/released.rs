//! Only for programs that were written against an earlier release. Nothing here is used within
//! the workspace, and each item keeps its old path through a re-export.

use crate::cases::Expected;
use crate::checker::{self, Reply};
use crate::compiler::Compiled;
use crate::ending::{Ending, Mismatch};
use crate::program::Program;
use crate::rule::{Checked, Rule};
use crate::source::{self, Source};
use anyhow::{Result, anyhow};
use std::path::Path;
use std::process::Command;

/// The problems that ship with the repository.
pub const OUR_FIVE: [&str; 5] = ["hdu-hanoi8", "hdu2175", "hdu2511", "uva101-blocks", "wiki3145"];

/// Compiles this text as `rustc -O` does, which is in edition 2015 unless one is given.
pub fn rust(source: &str, rustc: &Path, edition: Option<&str>) -> Result<Compiled> {
    let edition = edition.or(Some("2015"));
    Source { rustc, edition, ..Source::alone(Path::new("main.rs"), source) }.compile()
}

/// Compiles this text as C.
pub fn c(source: &str) -> Result<Compiled> {
    Source::alone(Path::new("main.c"), source).compile()
}

/// The call of `rustc -O`, without a file.
pub fn rustc_command(rustc: &Path, edition: Option<&str>) -> Command {
    source::rust::command(rustc, edition)
}

impl Rule {
    /// What is wrong with a program's output on `input`, if anything. `run` runs a checker under
    /// the caller's limits. New code should use [`Judge`](crate::verdict::Judge), which also knows
    /// `ignore-case` and tells a broken checker from a wrong output.
    pub fn check(
        &self,
        input: &[u8],
        expected: &Expected,
        ending: &Ending,
        run: impl FnOnce(&Program) -> Result<Checked>,
    ) -> Result<Option<Mismatch>> {
        self.mismatch(false, expected, ending, |program| {
            let reply = checker::ask(program, input, ending.stdout, &expected.stdout, |program| {
                let (status, message) = run(program)?;
                let message = crate::text::last_lines(&message);
                let status = status.map_err(|reason| anyhow!("{reason}\n{message}"))?;
                Ok(Reply { status: Some(status), ending: format!("status {status}"), message })
            })?;
            reply.weighed(None)
        })
    }
}
