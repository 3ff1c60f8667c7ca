//! A solution and an interactor, each reading what the other prints.
//!
//! Neither learns that the other has ended until it is clear who is at fault, since it would then
//! fail too, on the end of its input or on a broken pipe.

use crate::checker::status_of;
use crate::program::MB;
use crate::relay::{INTERACTOR, Record, SOLUTION, relay};
use crate::run::{Job, Run, Starter};
use anyhow::Result;
use std::io::{PipeWriter, pipe};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

/// With no word and no CPU time for so long, both are waiting.
const STALL: Duration = Duration::from_secs(2);
/// The same, for an interactor that has to catch up with a solution that has ended.
const CATCH_UP: Duration = Duration::from_millis(300);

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
    began: Instant,
    clock: Duration,
    is_late: bool,
}

/// What became of the interactor.
#[derive(PartialEq)]
pub(crate) enum Fate {
    /// It ended on what the solution said.
    Decided,
    /// It ended once it was told that the solution had.
    LeftWaiting,
    /// It was stopped, as the solution had failed.
    Dismissed,
    /// Each was waiting for the other.
    Stalled,
    /// It neither ended nor stirred, even at the end of its input.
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
            let (now, elapsed) = ((self.record().bytes, self.cpu), self.began.elapsed());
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
                self.is_late = true;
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

    /// Sees it to the point where the outcome is clear.
    fn follow(&mut self) -> Fate {
        match self.wait(STALL) {
            Event::Late => Fate::Dismissed,
            // It is not listening. Whether the solution prints without end shows once it has gone.
            Event::Quiet if self.record().is_pending => {
                self.stop(INTERACTOR);
                self.wait(CATCH_UP);
                Fate::Stalled
            }
            Event::Quiet => {
                let before = (self.record().bytes, self.cpu[INTERACTOR]);
                self.stop(SOLUTION);
                self.stdins[INTERACTOR] = None;
                // One that was waiting for the solution would stir now.
                let is_deaf = self.runs[INTERACTOR].is_none() && self.wait(STALL) == Event::Quiet;
                let is_hung = is_deaf && before == (self.record().bytes, self.cpu[INTERACTOR]);
                if is_hung { Fate::Hung } else { Fate::Stalled }
            }
            Event::Ended if self.runs[INTERACTOR].is_some() => {
                if self.has_ended_well(INTERACTOR) {
                    self.stdins[SOLUTION] = None;
                    self.wait(Duration::MAX);
                }
                Fate::Decided
            }
            Event::Ended if self.wait(CATCH_UP) == Event::Ended => Fate::Decided,
            Event::Ended if !self.has_ended_well(SOLUTION) => Fate::Dismissed,
            Event::Ended => {
                self.stdins[INTERACTOR] = None;
                if self.wait(STALL) == Event::Ended { Fate::LeftWaiting } else { Fate::Hung }
            }
        }
    }
}

/// Runs the solution's job and the interactor's. The solution has until `clock`, while the
/// interactor is not busy. Returns their runs, the lines that they said, and how it ended.
pub(crate) fn hold(
    jobs: &[Job; 2],
    start: Starter,
    clock: Duration,
) -> Result<([Run; 2], Vec<String>, Fate)> {
    let (record, (sender, endings)) = (Arc::<Mutex<Record>>::default(), mpsc::channel());
    let (ears, mouths) = ([pipe()?, pipe()?], [pipe()?, pipe()?]);
    let stdins = vec![Some(ears[0].1.try_clone()?), Some(ears[1].1.try_clone()?)];
    let (runs, cpu, is_late) = Default::default();
    let mut dialogue = Dialogue {
        jobs,
        endings,
        runs,
        stdins,
        record,
        cpu,
        began: Instant::now(),
        clock,
        is_late,
    };
    let fate = std::thread::scope(|scope| {
        let [(stdin_0, to_0), (stdin_1, to_1)] = ears;
        let sides = mouths.into_iter().zip([(stdin_0, to_1), (stdin_1, to_0)]);
        for (side, ((from, stdout), (stdin, to_other))) in sides.enumerate() {
            let (job, sender, streams) =
                (&jobs[side], sender.clone(), [stdin.into(), stdout.into()]);
            relay(side, (from, to_other), dialogue.record.clone(), job.stopper());
            scope.spawn(move || _ = sender.send((side, job.run_on(start, streams, 16 * MB))));
        }
        let fate = dialogue.follow();
        (0..2).for_each(|side| dialogue.stop(side));
        fate
    });
    let [run, its_run] = std::mem::take(&mut dialogue.runs).map(|it| it.expect("both have ended"));
    let (mut run, record) = (run?, dialogue.record());
    run.flooded = run.flooded.or(record.is_flooded.then_some(0));
    run.timed_out |= dialogue.is_late;
    Ok(([run, its_run?], record.lines(), fate))
}
