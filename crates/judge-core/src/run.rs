//! The one way to start a program: its folder, environment, stack and cap on output.

use crate::files::locked;
use crate::program::{Limits, Program, Runtime};
use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// The time between two looks at a program. It grows as a run goes on, since each costs a few
/// milliseconds.
const WATCH_EVERY: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(40)];

/// How long a pipe may stay open once the program has ended. Only a process that got away keeps it so.
const DRAIN_FOR: Duration = Duration::from_secs(5);

/// What a program and its children have used.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Usage {
    /// User and system time.
    pub cpu: Duration,
    /// The peak of the sum, in bytes.
    pub memory: u64,
}

/// What a program did.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Run {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    /// By the clock.
    pub time: Duration,
    /// Zero if nothing measured it.
    pub usage: Usage,
    /// Whether it read anything from the stdin that it was given.
    pub has_read: bool,
    /// The bound on output, if it went past that.
    pub(crate) flooded: Option<u64>,
    /// It was stopped by the clock.
    pub(crate) timed_out: bool,
    /// Its output.
    pub stdout: Vec<u8>,
    /// Its messages.
    pub stderr: Vec<u8>,
    /// The names of what it left in its empty folder.
    pub files_left: Vec<String>,
}

/// Measures a running program, and ends the processes that it has started.
pub trait Watch {
    /// Starts the program.
    fn spawn(&mut self, command: &mut Command) -> Result<Child> {
        Ok(command.spawn()?)
    }

    /// Whether the program has to be stopped now.
    fn has_had_enough(&mut self, _limits: Limits) -> bool {
        false
    }

    /// The CPU time so far, which tells a program that waits from one that works. Linux gives it away.
    fn cpu(&self, program: &Child) -> Option<Duration> {
        let line = std::fs::read_to_string(format!("/proc/{}/stat", program.id())).ok()?;
        let ticks =
            line.rsplit_once(") ")?.1.split(' ').skip(11).take(2).flat_map(str::parse::<u64>);
        Some(Duration::from_millis(10 * ticks.sum::<u64>()))
    }

    /// Ends the program's other processes.
    fn kill(&mut self) {}

    /// Is called once the program itself has ended.
    fn end(&mut self, _program: &mut Child) -> Result<Usage> {
        Ok(Usage::default())
    }
}

/// Has [`Job::execute`] called on this stdin, stdout and stderr, with the caller's own [`Watch`].
pub type Starter = fn(&Job, [Stdio; 3]) -> Result<Run>;

/// The [`Starter`] of `cargo test`, which measures neither time nor memory.
pub fn unmeasured(job: &Job, streams: [Stdio; 3]) -> Result<Run> {
    struct Unwatched;
    impl Watch for Unwatched {}
    job.execute(&mut Unwatched, streams)
}

/// A run that is ready to start, in this process or in another.
#[derive(Deserialize, Serialize)]
pub struct Job {
    program: Program,
    /// The problem's, before any allowance for the kind of program.
    limits: Limits,
    pub(crate) clock: Duration,
    /// Whether [`Job::cpu_so_far`] is kept up to date.
    pub(crate) tells_cpu: bool,
    /// Holds the program's own folder, and the files that processes share about it.
    pub folder: PathBuf,
    /// The program runs only while this file is locked, so it ends however this process does.
    #[serde(skip)]
    lifeline: Option<(Arc<File>, tempfile::TempDir)>,
}

impl Job {
    /// A run of `program` under a problem's limits.
    pub fn new(program: &Program, limits: Limits) -> Result<Job> {
        let own = tempfile::tempdir()?;
        let (folder, clock) = (own.path().to_owned(), program.allowance(limits).clock());
        fs_err::create_dir(folder.join("work"))?;
        let lifeline = Some((Arc::new(locked(&folder.join("lifeline"))?), own));
        Ok(Job { program: program.clone(), limits, clock, tells_cpu: false, folder, lifeline })
    }

    pub(crate) fn cpu_so_far(&self) -> Option<Duration> {
        let millis = std::fs::read(self.folder.join("cpu")).ok()?.try_into().ok()?;
        Some(Duration::from_millis(u64::from_le_bytes(millis)))
    }

    /// A function that has the program stopped.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let lifeline = self.lifeline.as_ref().map(|(file, _)| Arc::downgrade(file));
        move || lifeline.iter().flat_map(|it| it.upgrade()).for_each(|file| _ = file.unlock())
    }

    /// A file that holds `input`, to be the program's stdin.
    pub fn stdin(&self, input: &[u8]) -> Result<File> {
        fs_err::write(self.folder.join("stdin"), input)?;
        Ok(File::open(self.folder.join("stdin"))?)
    }

    /// Runs it on `input`, and stops it past `bound` bytes on stdout or on stderr.
    pub(crate) fn run(&self, start: Starter, input: &[u8], bound: u64) -> Result<Run> {
        let (mut stdin, (stdout, printed)) = (self.stdin(input)?, self.collect(bound)?);
        let mut run = self.run_on(start, [stdin.try_clone()?.into(), stdout], bound)?;
        (run.stdout, run.has_read) = (printed(), stdin.stream_position()? > 0);
        run.flooded = run.flooded.or((run.stdout.len() as u64 > bound).then_some(bound));
        Ok(run)
    }

    /// Runs it on this stdin and stdout. An error is a fault of the set-up.
    pub fn run_on(&self, start: Starter, [stdin, stdout]: [Stdio; 2], bound: u64) -> Result<Run> {
        let (stderr, printed) = self.collect(bound)?;
        let mut run = start(self, [stdin, stdout, stderr])?;
        run.stderr = printed();
        run.flooded = (run.stderr.len() as u64 > bound).then_some(bound);
        if self.program.was_not_found(run.status, &run.stderr) {
            let reason = run.stderr.trim_ascii().as_bstr();
            bail!("cannot run the command: {reason}\nFor a source file, use --source FILE.");
        }
        // The program may have removed its folder.
        let entries = std::fs::read_dir(self.folder.join("work")).into_iter().flatten().flatten();
        run.files_left = entries.map(|it| it.file_name().display().to_string()).collect();
        run.files_left.sort();
        Ok(run)
    }

    /// A pipe for the program, and a function that returns what came through it.
    fn collect(&self, bound: u64) -> Result<(Stdio, impl FnOnce() -> Vec<u8> + use<>)> {
        let ((mut reader, writer), stop) = (io::pipe()?, self.stopper());
        let (kept, (is_open, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel::<()>());
        let shared = kept.clone();
        std::thread::spawn(move || {
            let (_is_open, mut piece) = (is_open, vec![0; 1 << 16]);
            // It reads on past the bound, or the program would complain of a broken pipe.
            while let (Ok(length @ 1..), Ok(mut kept)) = (reader.read(&mut piece), shared.lock()) {
                let room = (bound as usize + 1 - kept.len()).min(length);
                kept.extend_from_slice(&piece[..room]);
                (kept.len() as u64 > bound).then(&stop);
            }
        });
        Ok((writer.into(), move || {
            let _ = closed.recv_timeout(DRAIN_FOR);
            kept.lock().map(|mut kept| std::mem::take(&mut *kept)).unwrap_or_default()
        }))
    }

    /// Starts the program, and waits until it ends or has to be stopped.
    pub fn execute(&self, watch: &mut impl Watch, streams: [Stdio; 3]) -> Result<Run> {
        let (limits, [stdin, stdout, stderr]) = (self.program.allowance(self.limits), streams);
        let lifeline = File::open(self.folder.join("lifeline"))?;
        let mut command = self.program.command(self.limits);
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        // A command's paths start from the user's folder. Nothing else may reach the files there.
        if self.program.runtime != Runtime::Shell {
            command.current_dir(self.folder.join("work"));
        }
        let (start, child) = with_stack(limits, || (Instant::now(), watch.spawn(&mut command)))?;
        let mut child = child.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let mut timed_out = false;
        let status = loop {
            let pause = (start.elapsed() / 20).clamp(WATCH_EVERY[0], WATCH_EVERY[1]);
            if let Some(status) = child.wait_timeout(pause)? {
                break status;
            }
            if let Some(cpu) = self.tells_cpu.then(|| watch.cpu(&child)).flatten() {
                // Nobody needs it once the folder has gone.
                let _ =
                    std::fs::write(self.folder.join("cpu"), (cpu.as_millis() as u64).to_le_bytes());
            }
            timed_out = start.elapsed() > self.clock;
            if watch.has_had_enough(limits) || timed_out || lifeline.try_lock().is_ok() {
                watch.kill();
                // It fails if the program has just ended.
                let _ = child.kill();
                break child.wait()?;
            }
        };
        let (time, usage, ending) = (start.elapsed(), watch.end(&mut child)?, describe(status));
        Ok(Run { status: status.code(), ending, time, usage, timed_out, ..Run::default() })
    }
}

/// Lets the program that `spawn` starts have a stack as large as its memory limit, as far as the
/// system allows. On Windows a program's stack is fixed when it is linked.
pub fn with_stack<T>(_limits: Limits, spawn: impl FnOnce() -> T) -> Result<T> {
    // The limit belongs to this whole process, so its threads take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    #[cfg(unix)]
    {
        // Each thread of a C program reserves as much, and far more would be refused.
        let (soft, hard) = rlimit::Resource::STACK.get()?;
        rlimit::Resource::STACK.set(_limits.memory.min(1 << 32).clamp(soft, hard), hard)?;
    }
    Ok(spawn())
}

fn describe(status: ExitStatus) -> String {
    // A shell turns its command's fatal signal into a status of 128 more.
    #[cfg(unix)]
    if let Some(signal @ 1..32) = status.code().map(|code| code - 128) {
        let ended: ExitStatus = std::os::unix::process::ExitStatusExt::from_raw(signal);
        return format!("{status} (a shell's code for {ended})");
    }
    // Windows says "exit code".
    status.to_string().replace("exit code", "exit status")
}
