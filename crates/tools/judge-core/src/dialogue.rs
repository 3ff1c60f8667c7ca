//! Running a solution and an interactor side by side, until it is clear how their dialogue ends.
//! The verdict for each way of ending is given in `interactor.rs`.

use crate::job::{Job, Starter};
use crate::relay::Relay;
use crate::run::{OutputLimit, Run};
use crate::testlib::Status;
use crate::transcript::{Side, Transcript};
use crate::trial::Trial;
use anyhow::Result;
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

/// The time between two looks at the programs.
pub(crate) const POLL: Duration = Duration::from_millis(40);
/// A program that prints nothing and uses no CPU time for so long is waiting.
pub(crate) const STALL: Duration = Duration::from_secs(2);
/// The same, for an interactor that only has to read what is there already.
pub(crate) const CATCH_UP: Duration = Duration::from_millis(300);

/// Two programs that keep talking get this much by the clock, and more for each turn.
const LONGEST_DIALOGUE: Duration = Duration::from_secs(60);
const TIME_PER_TURN: Duration = Duration::from_millis(10);

/// How a dialogue came to its end.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    /// The interactor ended while the solution was running, or on what the solution had said.
    InteractorEnded,
    /// The solution ended well, and then the interactor ended.
    BothEnded,
    /// The solution failed, and the interactor was stopped while it waited for more.
    SolutionFailed,
    /// Each waited for the other to speak.
    Deadlock,
    /// The interactor could not go on, as the solution's stdin was full.
    RepliesUnread,
    /// The interactor did nothing, even at the end of its input.
    InteractorHung,
}

pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    /// The two runs, each judged only by how it ended.
    pub(crate) solution: Trial,
    pub(crate) interactor: Trial,
    pub(crate) transcript: Transcript,
}

/// Runs both jobs. Both are taken to be waiting once they have been idle for `patience`.
pub(crate) fn run(
    solution: Job,
    interactor: Job,
    start: Starter,
    patience: Duration,
) -> Result<Outcome> {
    let transcript = Arc::new(Mutex::new(Transcript::default()));
    let (queries, query_ends) =
        Relay::start(Side::Solution, transcript.clone(), solution.stopper())?;
    let (replies, reply_ends) =
        Relay::start(Side::Interactor, transcript.clone(), solution.stopper())?;
    let (sender, finished) = mpsc::channel();
    let mut dialogue = Dialogue {
        solution: Party::new(solution),
        interactor: Party::new(interactor),
        queries,
        replies,
        transcript,
        finished,
        started: Instant::now(),
        last_turn: LastTurn { number: 0, began: Instant::now() },
        interactor_worked: Instant::now(),
    };
    for (side, stdin, stdout) in [
        (Side::Solution, reply_ends.listeners_stdin, query_ends.speakers_stdout),
        (Side::Interactor, query_ends.listeners_stdin, reply_ends.speakers_stdout),
    ] {
        let job = dialogue.party(side).job.clone();
        let sender = sender.clone();
        std::thread::spawn(move || {
            let run = job.run_on(start, stdin.into(), stdout.into(), OutputLimit::OneTurn);
            drop(job);
            sender.send((side, run)).expect("the dialogue waits for both sides");
        });
    }
    let ending = dialogue.follow(patience);
    dialogue.stop(Side::Solution);
    dialogue.stop(Side::Interactor);
    dialogue.into_outcome(ending)
}

struct Dialogue {
    solution: Party,
    interactor: Party,
    /// From the solution to the interactor.
    queries: Relay,
    /// From the interactor to the solution.
    replies: Relay,
    transcript: Arc<Mutex<Transcript>>,
    /// Each side's run arrives here when it ends.
    finished: mpsc::Receiver<(Side, Result<Run>)>,
    started: Instant,
    last_turn: LastTurn,
    /// When the interactor was last seen to use CPU time.
    interactor_worked: Instant,
}

/// One of the two programs.
struct Party {
    job: Arc<Job>,
    /// Its limit by the clock, which starts again with each turn.
    clock: Duration,
    /// `None` while that is not known.
    cpu: Option<Duration>,
    timed_out: bool,
    /// `None` while it runs. An error is a fault of the set-up.
    trial: Option<Result<Trial>>,
}

/// The state of things when the speaker last changed.
struct LastTurn {
    number: usize,
    began: Instant,
}

/// It changes whenever either side prints or computes.
#[derive(PartialEq)]
struct Activity {
    bytes: u64,
    solutions_cpu: Option<Duration>,
    interactors_cpu: Option<Duration>,
}

#[derive(PartialEq)]
enum Event {
    Ended(Side),
    Idle,
}

impl Party {
    fn new(mut job: Job) -> Party {
        let clock = std::mem::replace(&mut job.clock, Duration::MAX);
        job.reports_cpu = true;
        Party { job: Arc::new(job), clock, cpu: None, timed_out: false, trial: None }
    }

    fn is_running(&self) -> bool {
        self.trial.is_none()
    }

    fn time_out(&mut self) {
        self.timed_out = true;
        self.job.stop();
    }
}

// The ways in which a dialogue can go.
impl Dialogue {
    fn follow(&mut self, patience: Duration) -> Ending {
        loop {
            match self.wait(patience) {
                Event::Ended(Side::Interactor) => return self.after_the_interactor(),
                Event::Ended(Side::Solution) => return self.after_the_solution(),
                Event::Idle if self.knows_cpu_times() => return self.after_a_stall(),
                // Either may be computing, so only the clock can tell.
                Event::Idle => {}
            }
        }
    }

    /// After an acceptance the solution still has to end well. After a rejection nothing counts.
    fn after_the_interactor(&mut self) -> Ending {
        if let Some(Ok(trial)) = &self.interactor.trial
            && Status::of(&trial.run) == Status::Accepted
        {
            self.replies.close();
            self.wait(Duration::MAX);
        }
        Ending::InteractorEnded
    }

    fn after_the_solution(&mut self) -> Ending {
        if !matches!(&self.solution.trial, Some(Ok(trial)) if trial.passed()) {
            // The interactor may yet reject what it has heard, but gets no end of input to complain of.
            return match self.wait(CATCH_UP) {
                Event::Ended(_) => Ending::InteractorEnded,
                Event::Idle => Ending::SolutionFailed,
            };
        }
        self.queries.close();
        while self.wait(STALL) == Event::Idle {
            if self.knows_cpu_times() {
                return Ending::InteractorHung;
            }
        }
        Ending::BothEnded
    }

    fn after_a_stall(&mut self) -> Ending {
        if self.replies.is_writing() {
            // Once nothing holds the solution back, it shows whether it prints without end.
            self.stop(Side::Interactor);
            if self.solution.is_running() {
                self.wait(CATCH_UP);
            }
            return Ending::RepliesUnread;
        }
        // An interactor that was waiting for the solution reacts to the end of its input.
        let cpu_before = self.interactor.cpu;
        self.stop(Side::Solution);
        self.queries.close();
        let closed = Instant::now();
        while self.interactor.is_running() && self.interactor.cpu == cpu_before {
            if closed.elapsed() > STALL {
                return Ending::InteractorHung;
            }
            self.wait(Duration::ZERO);
        }
        Ending::Deadlock
    }
}

// Watching the two programs.
impl Dialogue {
    /// Until a side ends, or both have been idle for `patience`.
    fn wait(&mut self, patience: Duration) -> Event {
        let mut activity = self.activity();
        let mut idle_since = Instant::now();
        loop {
            if let Ok((side, run)) = self.finished.recv_timeout(POLL) {
                self.record(side, run);
                return Event::Ended(side);
            }
            let interactors_cpu = self.interactor.cpu;
            for party in [&mut self.solution, &mut self.interactor] {
                party.cpu = party.job.cpu_so_far().or(party.cpu);
            }
            if self.interactor.cpu != interactors_cpu {
                self.interactor_worked = Instant::now();
            }
            self.apply_the_clocks();
            // An interactor may close its stdout and read on. One that is ending has gone by now.
            if self.replies.ended_for() > Some(POLL) {
                self.replies.close();
            }
            if self.activity() != activity {
                activity = self.activity();
                idle_since = Instant::now();
            }
            if idle_since.elapsed() >= patience {
                return Event::Idle;
            }
        }
    }

    /// Stops a side that has taken too long.
    fn apply_the_clocks(&mut self) {
        let turn = self.transcript().turn_count;
        // Without CPU times, nothing else would end a dialogue that goes on for ever.
        if turn != self.last_turn.number && self.knows_cpu_times() {
            self.last_turn = LastTurn { number: turn, began: Instant::now() };
        }
        let turn_time = self.last_turn.began.elapsed();
        if turn_time > self.interactor.clock.saturating_add(self.solution.clock) {
            self.interactor.time_out();
        }
        // The solution's clock starts only once the interactor has stopped working.
        let solutions_time = turn_time.min(self.interactor_worked.elapsed());
        let clock = self.solution.clock;
        let longest = clock.saturating_add(LONGEST_DIALOGUE + TIME_PER_TURN * turn as u32);
        if solutions_time > clock
            || self.solution.cpu > Some(clock)
            || self.started.elapsed() > longest
        {
            self.solution.time_out();
        }
    }

    /// Stops a side, and waits until it has ended.
    fn stop(&mut self, side: Side) {
        self.party(side).job.stop();
        while self.party(side).is_running() {
            let (ended, run) = self.finished.recv().expect("each side reports its end");
            self.record(ended, run);
        }
    }

    fn record(&mut self, side: Side, run: Result<Run>) {
        let exceeded = self.transcript().exceeded;
        let party = self.party(side);
        party.trial = Some(run.map(|mut run| {
            run.timed_out = party.timed_out;
            if side == Side::Solution {
                run.exceeded = run.exceeded.or(exceeded);
            }
            Trial::by_ending(run, &party.job.program, party.job.limits, 0)
        }));
    }

    fn into_outcome(self, ending: Ending) -> Result<Outcome> {
        let transcript = std::mem::take(&mut *self.transcript());
        let solution = self.solution.trial.expect("it has been stopped")?;
        let interactor = self.interactor.trial.expect("it has been stopped")?;
        Ok(Outcome { ending, solution, interactor, transcript })
    }

    fn activity(&self) -> Activity {
        Activity {
            bytes: self.transcript().total_bytes,
            solutions_cpu: self.solution.cpu,
            interactors_cpu: self.interactor.cpu,
        }
    }

    fn knows_cpu_times(&self) -> bool {
        let is_known = |party: &Party| party.cpu.is_some() || !party.is_running();
        is_known(&self.solution) && is_known(&self.interactor)
    }

    fn party(&mut self, side: Side) -> &mut Party {
        match side {
            Side::Solution => &mut self.solution,
            Side::Interactor => &mut self.interactor,
        }
    }

    fn transcript(&self) -> MutexGuard<'_, Transcript> {
        self.transcript.lock().expect("nothing panics under this lock")
    }
}
