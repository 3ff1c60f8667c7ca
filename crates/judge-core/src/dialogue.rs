//! A solution and an interactor, each reading what the other prints.
//!
//! Neither learns that the other has ended until it is clear who is at fault, since it would then
//! fail too, on the end of its input or on a broken pipe.

use crate::checker::{OWN_FAULT, RIGHT, WRONG, WRONG_LAYOUT, status_of};
use crate::compare::Difference;
use crate::helper::{Helper, LIMITS};
use crate::program::{Limits, MB, Program};
use crate::relay::{INTERACTOR, Record, SOLUTION, relay};
use crate::run::{Job, Run};
use crate::text::last_lines;
use crate::trial::{Trial, Verdict};
use anyhow::{Result, bail};
use std::io::{PipeWriter, pipe};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

/// With no word and no CPU time for so long, both are waiting.
const STALL: Duration = Duration::from_secs(2);
/// The same, for an interactor that has to catch up with a solution that has ended.
const CATCH_UP: Duration = Duration::from_millis(300);

const STALLED: &str = "both sides waited for 2 s, and neither said anything. The usual causes are \
    output that was not flushed, and a program that reads to the end of its input";

/// Python and Java end with status 1 on any exception. These are how they reject what they read.
const REJECTIONS: [&str; 5] =
    ["Assertion", "ValueError", "InputMismatch", "NumberFormat", "EOFError"];

#[derive(PartialEq)]
enum Event {
    Ended,
    Quiet,
    /// The solution's time by the clock is up.
    Late,
}

struct Dialogue<'a> {
    jobs: &'a [Job; 2],
    endings: mpsc::Receiver<(usize, Result<Run>)>,
    runs: [Option<Result<Run>>; 2],
    /// Each side's stdin stays open as long as this does.
    stdins: Vec<Option<PipeWriter>>,
    record: Arc<Mutex<Record>>,
    cpu: [Option<Duration>; 2],
    start: Instant,
    clock: Duration,
}

/// What became of the interactor.
#[derive(PartialEq)]
enum Fate {
    /// It ended on what the solution said.
    Decided,
    /// It ended once it was told that the solution had.
    LeftWaiting,
    /// It was stopped, as the solution had failed.
    Dismissed,
    Stalled,
    Hung,
}

impl Dialogue<'_> {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().expect("nothing panics under this lock")
    }

    /// Until a side ends, or nothing has happened for `patience`.
    fn wait(&mut self, patience: Duration) -> Event {
        let (mut seen, mut since) = ((self.record().bytes, self.cpu), Instant::now());
        loop {
            if let Ok((side, run)) = self.endings.recv_timeout(Duration::from_millis(40)) {
                self.runs[side] = Some(run);
                return Event::Ended;
            }
            self.cpu = [0, 1].map(|side| self.jobs[side].cpu_so_far().or(self.cpu[side]));
            let (now, elapsed) = ((self.record().bytes, self.cpu), self.start.elapsed());
            let is_known = |side: usize| self.runs[side].is_some() || self.cpu[side].is_some();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if since.elapsed() > patience
                && (patience < STALL || (is_known(0) && is_known(1)))
            {
                return Event::Quiet;
            }
            // A busy interactor is left to its own limits.
            let is_busy =
                self.runs[INTERACTOR].is_none() && self.cpu[INTERACTOR] > Some(elapsed / 4);
            if elapsed > self.clock && !is_busy && self.runs[SOLUTION].is_none() {
                return Event::Late;
            }
        }
    }

    fn stop(&mut self, side: usize) {
        self.jobs[side].stopper()();
        while let Some(Ok((side, run))) = self.runs[side].is_none().then(|| self.endings.recv()) {
            self.runs[side] = Some(run);
        }
    }

    fn has_ended_well(&self, side: usize) -> bool {
        matches!(&self.runs[side], Some(Ok(run)) if status_of(run) == Some(0))
    }

    /// Sees it to its end. The flag says that the solution ran out of time by the clock.
    fn follow(&mut self) -> (Fate, bool) {
        match self.wait(STALL) {
            Event::Late => (Fate::Dismissed, true),
            // It is not listening. Whether the solution prints without end shows once it has gone.
            Event::Quiet if self.record().is_pending => {
                self.stop(INTERACTOR);
                self.wait(CATCH_UP);
                (Fate::Stalled, false)
            }
            Event::Quiet => {
                let before = (self.record().bytes, self.cpu[INTERACTOR]);
                self.stop(SOLUTION);
                self.stdins[INTERACTOR] = None;
                // One that was waiting for the solution would stir now.
                let is_deaf = self.runs[INTERACTOR].is_none() && self.wait(STALL) == Event::Quiet;
                let is_hung = is_deaf && before == (self.record().bytes, self.cpu[INTERACTOR]);
                (if is_hung { Fate::Hung } else { Fate::Stalled }, false)
            }
            Event::Ended if self.runs[INTERACTOR].is_some() => {
                let goes_on = self.has_ended_well(INTERACTOR);
                self.stdins[SOLUTION].take_if(|_| goes_on);
                (Fate::Decided, goes_on && self.wait(Duration::MAX) == Event::Late)
            }
            Event::Ended if self.wait(CATCH_UP) == Event::Ended => (Fate::Decided, false),
            Event::Ended if !self.has_ended_well(SOLUTION) => (Fate::Dismissed, false),
            Event::Ended => {
                self.stdins[INTERACTOR] = None;
                (
                    if self.wait(STALL) == Event::Ended { Fate::LeftWaiting } else { Fate::Hung },
                    false,
                )
            }
        }
    }
}

/// The trial's output is what the interactor wrote to its OUTPUT. An error is a fault of the set-up.
pub(crate) fn converse(
    interactor: &Helper,
    program: &Program,
    limits: Limits,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Trial> {
    let folder = tempfile::tempdir()?;
    let mut files = Vec::new();
    for (name, text) in [("input", Some(input)), ("output", Some(b"")), ("answer", answer)] {
        files.extend(
            text.map(|text| {
                fs_err::write(folder.path().join(name), text).map(|()| folder.path().join(name))
            })
            .transpose()?,
        );
    }
    let mut jobs = [
        Job::new(program, limits)?,
        Job::new(&interactor.program.clone().with_args(&files), LIMITS)?,
    ];
    let (clock, record) = (jobs[SOLUTION].clock, Arc::<Mutex<Record>>::default());
    for (job, margin) in jobs.iter_mut().zip([3, 2]) {
        (job.clock, job.tells_cpu) = (clock.saturating_add(margin * LIMITS.time), true);
    }
    let ([(from_0, stdout_0), (from_1, stdout_1)], [(stdin_0, to_0), (stdin_1, to_1)]) =
        ([pipe()?, pipe()?], [pipe()?, pipe()?]);
    let stdins = vec![Some(to_0.try_clone()?), Some(to_1.try_clone()?)];
    relay(SOLUTION, (from_0, to_1), record.clone(), jobs[SOLUTION].stopper());
    relay(INTERACTOR, (from_1, to_0), record.clone(), || ());
    let (sender, endings) = mpsc::channel();
    let (runs, cpu, start) = ([None, None], [None, None], Instant::now());
    let mut dialogue = Dialogue { jobs: &jobs, endings, runs, stdins, record, cpu, start, clock };
    let (fate, is_late) = std::thread::scope(|scope| {
        for (side, (stdin, stdout)) in
            [(stdin_0, stdout_0), (stdin_1, stdout_1)].into_iter().enumerate()
        {
            let (job, sender, start) = (&jobs[side], sender.clone(), interactor.start);
            scope.spawn(move || {
                _ = sender.send((side, job.run_on(start, [stdin.into(), stdout.into()], 16 * MB)))
            });
        }
        let outcome = dialogue.follow();
        (0..2).for_each(|side| dialogue.stop(side));
        outcome
    });
    let [run, its_run] =
        std::mem::take(&mut dialogue.runs).map(|run| run.expect("both have ended"));
    let (mut run, its_run, record) = (run?, its_run?, dialogue.record());
    run.flooded = run.flooded.or(record.is_flooded.then_some(0));
    (run.timed_out, run.has_read, run.stdout) =
        (run.timed_out || is_late, true, fs_err::read(&files[1])?);
    let trial =
        Trial { dialogue: Some(record.lines()), ..Trial::by_ending(run, program, limits, 0) };
    let its_own = Trial::by_ending(its_run, &interactor.program, LIMITS, 0);
    weigh(trial, its_own, fate)
        .map_err(|error| error.context(format!("the interactor {} failed", interactor.name)))
}

/// The verdict on the solution, from how each side ended.
fn weigh(trial: Trial, its_own: Trial, fate: Fate) -> Result<Trial> {
    let message = last_lines(&its_own.run.stderr);
    let has_crashed =
        ["Traceback (most recent", "Exception in thread"].iter().any(|it| message.contains(it))
            && !REJECTIONS.iter().any(|it| message.contains(it));
    let (status, ending) = (status_of(&its_own.run), &its_own.run.ending);
    let early = if fate == Fate::LeftWaiting {
        "the solution ended while the interactor was waiting, and "
    } else {
        ""
    };
    let detail = match status {
        _ if fate == Fate::Hung => bail!("it neither ends nor reads its input\n{message}"),
        _ if fate == Fate::Stalled && trial.verdict != Verdict::OLE => {
            return Ok(Trial { verdict: Verdict::TLE, reason: STALLED.into(), ..trial });
        }
        _ if matches!(fate, Fate::Dismissed | Fate::Stalled) => return Ok(trial),
        // It ended with status 0, but over a limit.
        _ if fate == Fate::LeftWaiting && !trial.passed() => return Ok(trial),
        _ if !matches!(its_own.verdict, Verdict::AC | Verdict::RE)
            && trial.verdict == Verdict::OLE =>
        {
            return Ok(trial);
        }
        _ if !matches!(its_own.verdict, Verdict::AC | Verdict::RE) => {
            bail!("it was stopped with {:?}: {}", its_own.verdict, its_own.detail())
        }
        Some(RIGHT) => return Ok(trial),
        Some(OWN_FAULT) => bail!("status 3 says that the fault is its own\n{message}"),
        Some(WRONG | WRONG_LAYOUT) if message.is_empty() => "rejects it, with no message".into(),
        Some(WRONG | WRONG_LAYOUT) if !has_crashed => format!("says:\n{message}"),
        _ if fate == Fate::LeftWaiting => format!("then ended with {ending}\n{message}"),
        _ => bail!("it ended with {ending}\n{message}"),
    };
    let detail = format!("{early}the interactor {}", detail.trim_end());
    Ok(trial.with(Difference { is_presentation: status == Some(WRONG_LAYOUT), line: None, detail }))
}
