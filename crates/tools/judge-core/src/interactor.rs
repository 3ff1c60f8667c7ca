//! Having an interactor judge a solution. The first row that applies gives the verdict, and
//! `crates/tools/judge/tests/commands/test/dialogues.rs` tests each.
//!
//! | row | the solution | the interactor | verdict |
//! |--:|---|---|---|
//! | 1 | | does nothing, even at the end of its input | set-up error |
//! | 2 | prints too much | is still running, or goes past its own limits | OLE |
//! | 3 | waits | waits | TLE: a deadlock |
//! | 4 | leaves its stdin full | waits to write | TLE: the replies are not read |
//! | 5 | fails | waits for more | the solution's RE, TLE or MLE |
//! | 6 | | goes past its own limits | set-up error |
//! | 7 | | ends with status 3 | set-up error |
//! | 8 | | fails, and fails too when nothing is said to it | set-up error |
//! | 9 | | fails in any other way | WA, or PE for status 2 |
//! | 10 | fails | accepts | the solution's RE, TLE, MLE or OLE |
//! | 11 | ends well | accepts | what [`crate::Judge`] makes of OUTPUT, or else AC |

use crate::compare::Difference;
use crate::dialogue::{self, CATCH_UP, Ending, Outcome, POLL, STALL};
use crate::helper::{Helper, Stopped};
use crate::job::Job;
use crate::run::{OutputLimit, Run};
use crate::testlib::{Files, Status};
use crate::text::last_lines;
use crate::transcript::Side;
use crate::trial::{Trial, Verdict};
use anyhow::{Context, Result, bail};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::{Duration, Instant};

const REPLIES_UNREAD: &str = "the solution does not read the interactor's replies, which have \
    filled its stdin, so that neither side can go on";

/// One input, for an interactor to judge a solution on.
pub(crate) struct Interaction<'a> {
    pub(crate) interactor: &'a Helper,
    pub(crate) input: &'a [u8],
    pub(crate) answer: Option<&'a [u8]>,
    /// How long both sides may be idle.
    pub(crate) patience: Duration,
}

impl Interaction<'_> {
    /// An error is a fault of the set-up.
    pub(crate) fn run(&self, solution: Job) -> Result<Trial> {
        let files = Files::new(self.input, self.answer)?;
        let interactor = self.interactor.job(&files.arguments())?;
        let outcome = dialogue::run(solution, interactor, self.interactor.start, self.patience)?;

        // An interactor that merely copies the replies leaves an empty file for a silent solution.
        // An empty file is no sign of that otherwise, since testlib always creates it.
        let was_silent = outcome.transcript.solution_bytes == 0;
        let mut output = None;
        if files.output().exists() {
            let written = fs_err::read(files.output())?;
            if !written.is_empty() || (was_silent && self.answer.is_some()) {
                output = Some(written);
            }
        }
        let trial = self.verdict(outcome, &files);
        let trial =
            trial.with_context(|| format!("the interactor {} failed", self.interactor.name))?;
        Ok(Trial { interactors_output: output, ..trial })
    }

    fn verdict(&self, outcome: Outcome, files: &Files) -> Result<Trial> {
        let Outcome { ending, mut solution, interactor, transcript } = outcome;
        solution.dialogue = Some(transcript.lines());
        let message = files.with_short_paths(&last_lines(&interactor.run.stderr));
        let within_limits = Stopped::check(&interactor);
        let has_decided = ending == Ending::InteractorEnded && within_limits.is_ok();

        match ending {
            Ending::InteractorHung => bail!("it neither ends nor reads its input\n{message}"),
            _ if solution.verdict == Verdict::OLE && !has_decided => return Ok(solution),
            Ending::Deadlock => return Ok(timed_out(solution, &deadlock(self.patience))),
            Ending::RepliesUnread => return Ok(timed_out(solution, REPLIES_UNREAD)),
            Ending::SolutionFailed => return Ok(solution),
            Ending::InteractorEnded | Ending::BothEnded => within_limits?,
        }
        let status = Status::of(&interactor.run);
        if status == Status::Accepted {
            return Ok(solution.accepted_with(&message));
        }
        if status == Status::OwnFault {
            bail!("status 3 says that the fault is its own\n{message}");
        }
        self.ensure_it_waits_in_silence(interactor.run.time)?;

        let mut detail = String::new();
        if ending == Ending::BothEnded && transcript.last_speaker() != Some(Side::Solution) {
            detail += "the solution ended with no reply, and ";
        }
        detail += &rejection(&interactor.run, status, &message);
        let is_presentation = status == Status::PresentationError;
        Ok(solution.rejected_for(Difference {
            is_presentation,
            line: None,
            answer_line: None,
            detail,
        }))
    }

    /// Runs the interactor again, with a stdin that stays open and silent. If it fails then too, it
    /// did not reject anything that it heard. It took `first_time` to fail the first time.
    fn ensure_it_waits_in_silence(&self, first_time: Duration) -> Result<()> {
        let files = Files::new(self.input, self.answer)?;
        let mut job = self.interactor.job(&files.arguments())?;
        job.reports_cpu = true;
        let (stdin, _kept_open) = std::io::pipe()?;
        let (sender, finished) = mpsc::channel();
        let start = self.interactor.start;
        let run = std::thread::scope(|scope| {
            scope.spawn(|| {
                let run = job.run_on(start, stdin.into(), Stdio::null(), OutputLimit::OneTurn);
                sender.send(run).expect("the receiver outlives this thread");
            });
            let run = wait_while_active(&job, &finished, first_time);
            job.stop();
            run
        });
        if let Some(run) = run.transpose()?
            && Status::of(&run) != Status::Accepted
        {
            let message = files.with_short_paths(&last_lines(&run.stderr));
            bail!("it ends with {} even when nothing is said to it\n{message}", run.ending);
        }
        Ok(())
    }
}

/// The job's run, or `None` once it is idle or has run for far longer than `first_time`.
fn wait_while_active(
    job: &Job,
    finished: &mpsc::Receiver<Result<Run>>,
    first_time: Duration,
) -> Option<Result<Run>> {
    let patience = (2 * first_time).clamp(CATCH_UP, STALL);
    let deadline = Instant::now() + 3 * first_time + STALL;
    let mut cpu = None;
    let mut idle_since = Instant::now();
    while idle_since.elapsed() < patience && Instant::now() < deadline {
        if let Ok(run) = finished.recv_timeout(POLL) {
            return Some(run);
        }
        let cpu_now = job.cpu_so_far();
        if cpu_now > cpu {
            cpu = cpu_now;
            idle_since = Instant::now();
        }
    }
    None
}

fn timed_out(solution: Trial, reason: &str) -> Trial {
    Trial { verdict: Verdict::TLE, reason: reason.into(), ..solution }
}

fn deadlock(patience: Duration) -> String {
    format!(
        "both sides waited for {} s, and neither said anything. The usual causes are output that \
         was not flushed, and a program that reads to the end of its input",
        patience.as_secs_f64()
    )
}

/// How the interactor ended, and what it said.
fn rejection(run: &Run, status: Status, message: &str) -> String {
    if status == Status::Crashed {
        return format!("the interactor ended with {}\n{message}", run.ending).trim_end().into();
    }
    if message.is_empty() {
        return format!("the interactor ended with {}, with no message", run.ending);
    }
    format!("the interactor ended with {}, and says:\n{message}", run.ending)
}
