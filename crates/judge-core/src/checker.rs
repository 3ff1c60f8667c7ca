//! Asking a checker, and telling a wrong output from a broken checker.

use crate::compare::Difference;
use crate::text::{as_clean_file, last_lines};
use crate::{helper::Helper, run::Run};
use anyhow::{Result, bail};
use bstr::ByteSlice;

// The exit statuses of testlib.
pub(crate) const RIGHT: i32 = 0;
pub(crate) const WRONG: i32 = 1;
pub(crate) const WRONG_LAYOUT: i32 = 2;
pub(crate) const OWN_FAULT: i32 = 3;

/// With a part of the points, testlib's status is their number, which may well be 0.
pub(crate) fn status_of(run: &Run) -> Option<i32> {
    let is_partial = run.stderr.lines().any(|line| line.starts_with(b"partially correct"));
    if is_partial { Some(WRONG) } else { run.status }
}

#[derive(PartialEq)]
pub(crate) struct Reply {
    /// `None` after a signal.
    status: Option<i32>,
    /// The status or signal, in words.
    ending: String,
    message: String,
}

pub(crate) fn reply(checker: &Helper, [input, output, answer]: [&[u8]; 3]) -> Result<Reply> {
    let folder = tempfile::tempdir()?;
    let files = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for (file, text) in files.iter().zip([input, output, &as_clean_file(answer)]) {
        fs_err::write(file, text)?;
    }
    let run = checker.run(&files, b"")?;
    let status = status_of(&run);
    // The folder's name would make two replies differ.
    let message = last_lines(&[run.stdout, run.stderr].concat());
    let message = message.replace(&*folder.path().join("").to_string_lossy(), "");
    Ok(Reply { status, ending: run.ending, message })
}

/// What the reply to an output means, beside the reply to the answer itself.
pub(crate) fn consult(checker: &Helper, files: [&[u8]; 3]) -> Result<Option<Difference>> {
    let (Reply { status, ending, message }, [input, _, answer]) = (reply(checker, files)?, files);
    // An empty answer stands for one that nobody knows.
    let is_in_doubt = status != Some(RIGHT) && !answer.trim_ascii().is_empty();
    let to_answer = is_in_doubt.then(|| reply(checker, [input, &as_clean_file(answer), answer]));
    let to_answer = to_answer.transpose()?;
    let fails_alike = to_answer.as_ref().is_some_and(|other| {
        other.ending == ending && other.message.lines().last() == message.lines().last()
    });
    let detail = match status {
        Some(RIGHT) => return Ok(None),
        Some(OWN_FAULT) => bail!("status 3 says that the fault is the checker's own\n{message}"),
        _ if fails_alike => {
            bail!("it ends in the same way, with {ending}, on the answer itself\n{message}")
        }
        Some(WRONG | WRONG_LAYOUT) if message.is_empty() => {
            "the checker rejects it, with no message".to_string()
        }
        Some(WRONG | WRONG_LAYOUT) => format!("the checker says:\n{message}"),
        _ if to_answer.is_some_and(|other| other.status == Some(RIGHT)) => {
            format!(
                "the checker takes the answer, and on this output ends with {ending}\n{message}"
            )
        }
        Some(status) => bail!("status {status} is none of 0 (AC), 1 (WA) and 2 (PE)\n{message}"),
        None => bail!("it ended with {ending}\n{message}"),
    };
    Ok(Some(Difference { is_presentation: status == Some(WRONG_LAYOUT), line: None, detail }))
}
