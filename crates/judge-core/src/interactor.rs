//! Having an interactor judge a solution, and telling whose fault a failure is.

use crate::checker::{OWN_FAULT, RIGHT, WRONG, WRONG_LAYOUT, status_of};
use crate::dialogue::{Fate, hold};
use crate::helper::{Helper, LIMITS};
use crate::program::{Limits, Program};
use crate::trial::{Trial, Verdict};
use crate::{compare::Difference, run::Job, text::last_lines};
use anyhow::{Context, Result, bail};

const STALLED: &str = "both sides waited for 2 s, and neither said anything. The usual causes are \
    output that was not flushed, and a program that reads to the end of its input";

/// Python and Java end with status 1 on any exception. These are how they reject what they read.
const REJECTIONS: [&str; 4] = ["Assertion", "ValueError", "InputMismatch", "NumberFormat"];
const EXCEPTIONS: [&str; 2] = ["Traceback (most recent", "Exception in thread"];

/// The trial's output is what the interactor wrote to its OUTPUT. An error is a fault of the set-up.
pub(crate) fn converse(
    interactor: &Helper,
    (program, limits): (&Program, Limits),
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Trial> {
    let (folder, texts) = (tempfile::tempdir()?, [input, b""].into_iter().chain(answer));
    let files = ["input", "output", "answer"].map(|name| folder.path().join(name));
    let files = &files[..texts.clone().count()];
    files.iter().zip(texts).try_for_each(|(file, text)| fs_err::write(file, text))?;
    let called = interactor.program.clone().with_args(files);
    let mut jobs = [Job::new(program, limits)?, Job::new(&called, LIMITS)?];
    // The solution must not be the first to go while a slow interactor works.
    let clock = jobs[0].clock;
    for (job, margin) in jobs.iter_mut().zip([3, 2]) {
        (job.clock, job.tells_cpu) = (clock.saturating_add(margin * LIMITS.time), true);
    }
    let ([mut run, its_run], lines, fate) = hold(&jobs, interactor.start, clock)?;
    (run.has_read, run.stdout) = (true, fs_err::read(&files[1])?);
    let trial = Trial { dialogue: Some(lines), ..Trial::by_ending(run, program, limits, 0) };
    let weighed = weigh(trial, Trial::by_ending(its_run, &called, LIMITS, 0), fate);
    weighed.with_context(|| format!("the interactor {} failed", interactor.name))
}

/// The verdict on the solution, from how each side ended.
fn weigh(trial: Trial, its_own: Trial, fate: Fate) -> Result<Trial> {
    let (message, status) = (last_lines(&its_own.run.stderr), status_of(&its_own.run));
    let was_stopped = !matches!(its_own.verdict, Verdict::AC | Verdict::RE);
    let start = match fate {
        Fate::Hung => bail!("it neither ends nor reads its input\n{message}"),
        // A flood can take the interactor past its own limits.
        _ if trial.verdict == Verdict::OLE && (was_stopped || fate != Fate::Decided) => {
            return Ok(trial);
        }
        Fate::Stalled => {
            return Ok(Trial { verdict: Verdict::TLE, reason: STALLED.into(), ..trial });
        }
        Fate::Dismissed => return Ok(trial),
        Fate::LeftWaiting if !trial.passed() => return Ok(trial),
        _ if was_stopped => {
            bail!("it was stopped with {:?}: {}", its_own.verdict, its_own.detail())
        }
        Fate::LeftWaiting => {
            "the solution ended while the interactor was waiting, and the interactor"
        }
        Fate::Decided => "the interactor",
    };
    let has = |signs: &[&str]| signs.iter().any(|sign| message.contains(sign));
    let (has_crashed, ending) = (has(&EXCEPTIONS) && !has(&REJECTIONS), &its_own.run.ending);
    let detail = match status {
        Some(RIGHT) => return Ok(trial),
        Some(OWN_FAULT) => bail!("status 3 says that the fault is its own\n{message}"),
        Some(WRONG | WRONG_LAYOUT) if message.is_empty() => "rejects it, with no message".into(),
        Some(WRONG | WRONG_LAYOUT) if !has_crashed => format!("says:\n{message}"),
        _ if fate == Fate::LeftWaiting => format!("then ended with {ending}\n{message}"),
        _ => bail!("it ended with {ending}\n{message}"),
    };
    let (is_presentation, detail) = (status == Some(WRONG_LAYOUT), format!("{start} {detail}"));
    Ok(trial.with(Difference { is_presentation, line: None, detail: detail.trim_end().into() }))
}
