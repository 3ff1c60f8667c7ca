//! Asking a checker about an output, and telling a wrong output from a broken checker.

use crate::compare::Difference;
use crate::helper::Helper;
use crate::testlib::{Files, Status};
use crate::text::{as_clean_file, last_lines};
use anyhow::{Result, bail};

/// What a checker makes of an output.
pub(crate) enum Opinion {
    /// With its message, which may be empty.
    Right(String),
    Wrong(Difference),
}

/// How one call of a checker ended.
#[derive(PartialEq)]
struct Reply {
    status: Status,
    /// The exit status or signal, in words.
    ending: String,
    message: String,
}

/// With no `output`, that file does not exist.
fn ask(checker: &Helper, input: &[u8], output: Option<&[u8]>, answer: &[u8]) -> Result<Reply> {
    let files = Files::new(input, Some(answer))?;
    if let Some(output) = output {
        fs_err::write(files.output(), output)?;
    }
    let run = checker.run(&files.arguments(), b"")?;
    let status = Status::of(&run);
    let message = files.with_short_paths(&last_lines(&[run.stdout, run.stderr].concat()));
    Ok(Reply { status, ending: run.ending, message })
}

/// With no `answer`, the checker gets an empty file. An error is a fault of the checker.
pub(crate) fn opinion(
    checker: &Helper,
    input: &[u8],
    output: &[u8],
    answer: Option<&[u8]>,
) -> Result<Opinion> {
    let reply = ask(checker, input, Some(output), answer.unwrap_or_default())?;
    let Reply { status, ending, message } = &reply;
    match status {
        Status::Accepted => return Ok(Opinion::Right(reply.message)),
        Status::OwnFault => bail!("status 3 says that the fault is the checker's own\n{message}"),
        Status::WrongAnswer | Status::PresentationError | Status::Crashed => {}
    }
    let takes_the_answer = ensure_it_works(checker, input, answer, &reply)?;
    let detail = match status {
        Status::Crashed if takes_the_answer => {
            format!(
                "the checker takes the answer, and on this output ends with {ending}\n{message}"
            )
        }
        Status::Crashed => {
            bail!("it ended with {ending}, which is none of 0 (AC), 1 (WA) and 2 (PE)\n{message}")
        }
        _ if message.is_empty() => "the checker rejects it, with no message".to_string(),
        _ => format!("the checker says:\n{message}"),
    };
    let is_presentation = *status == Status::PresentationError;
    Ok(Opinion::Wrong(Difference { is_presentation, line: None, answer_line: None, detail }))
}

/// It is an error if the checker's `rejection` has nothing to do with the output. Returns whether
/// the checker accepts the answer itself.
fn ensure_it_works(
    checker: &Helper,
    input: &[u8],
    answer: Option<&[u8]>,
    rejection: &Reply,
) -> Result<bool> {
    let Reply { ending, message, .. } = rejection;
    if let Some(answer) = answer {
        let reply = ask(checker, input, Some(&as_clean_file(answer)), answer)?;
        if reply.status == Status::Accepted {
            return Ok(true);
        }
        if reply.ending != *ending || reply.message.lines().last() != message.lines().last() {
            return Ok(false);
        }
        // A case that its checker judges alone has a blank answer, which a checker may well reject.
        if !answer.trim_ascii().is_empty() {
            bail!("it ends in the same way, with {ending}, on the answer itself\n{message}");
        }
    }
    // One that got as far as opening OUTPUT would notice that it is missing.
    if !message.is_empty() && ask(checker, input, None, answer.unwrap_or_default())? == *rejection {
        bail!("it ends in the same way, with {ending}, when there is no OUTPUT file\n{message}");
    }
    Ok(false)
}
