//! Asking a checker, and telling a wrong output from a broken checker.

use crate::ending::Mismatch;
use crate::program::Program;
use crate::run::{Starter, run_helper};
use crate::text::{as_clean_file, last_lines};
use anyhow::{Result, bail};

// The exit statuses of testlib.
const RIGHT: i32 = 0;
const WRONG: i32 = 1;
const WRONG_LAYOUT: i32 = 2;
const OWN_FAULT: i32 = 3;

#[derive(PartialEq)]
pub(crate) struct Reply {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    pub message: String,
}

pub(crate) fn consult(
    checker: &Program,
    start: Starter,
    [input, output, answer]: [&[u8]; 3],
) -> Result<Option<Mismatch>> {
    let reply_to = |output: &[u8]| reply(checker, start, [input, output, answer]);
    let reply = reply_to(output)?;
    // An empty answer stands for one that nobody knows.
    let is_in_doubt = reply.status != Some(RIGHT) && !answer.trim_ascii().is_empty();
    reply.weighed(is_in_doubt.then(|| reply_to(&as_clean_file(answer))).transpose()?)
}

pub(crate) fn reply(
    checker: &Program,
    start: Starter,
    [input, output, answer]: [&[u8]; 3],
) -> Result<Reply> {
    ask(checker, input, output, answer, |checker| {
        let run = run_helper(start, checker, b"")?;
        let message = last_lines(&[run.stdout, run.stderr].concat());
        Ok(Reply { status: run.report.status, ending: run.report.ending, message })
    })
}

pub(crate) fn ask(
    checker: &Program,
    input: &[u8],
    output: &[u8],
    answer: &[u8],
    run: impl FnOnce(&Program) -> Result<Reply>,
) -> Result<Reply> {
    let folder = tempfile::tempdir()?;
    let files = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for (file, text) in files.iter().zip([input, output, &as_clean_file(answer)]) {
        fs_err::write(file, text)?;
    }
    let reply = run(&checker.clone().with_args(files))?;
    // The folder's name would make two replies differ.
    let message = reply.message.replace(&*folder.path().join("").to_string_lossy(), "");
    Ok(Reply { message, ..reply })
}

impl Reply {
    /// What this reply to an output means, beside the reply to the answer itself.
    pub(crate) fn weighed(self, to_answer: Option<Reply>) -> Result<Option<Mismatch>> {
        let Reply { status, ending, message } = self;
        let fails_alike = to_answer.as_ref().is_some_and(|other| {
            other.ending == ending && other.message.lines().last() == message.lines().last()
        });
        let takes_the_answer = to_answer.is_some_and(|other| other.status == Some(RIGHT));
        let detail = match status {
            Some(RIGHT) => return Ok(None),
            Some(OWN_FAULT) => {
                bail!("status 3 says that the fault is the checker's own\n{message}")
            }
            _ if fails_alike => {
                bail!("it ends in the same way, with {ending}, on the answer itself\n{message}")
            }
            Some(WRONG | WRONG_LAYOUT) if message.is_empty() => {
                "the checker rejects it, with no message".to_string()
            }
            Some(WRONG | WRONG_LAYOUT) => format!("the checker says:\n{message}"),
            _ if takes_the_answer => {
                format!(
                    "the checker takes the answer, and on this output ends with {ending}\n{message}"
                )
            }
            Some(status) => {
                bail!("status {status} is none of 0 (AC), 1 (WA) and 2 (PE)\n{message}")
            }
            None => bail!("it ended with {ending}\n{message}"),
        };
        Ok(Some(Mismatch { is_presentation: status == Some(WRONG_LAYOUT), line: None, detail }))
    }
}
