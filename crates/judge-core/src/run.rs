//! The one way to start a program: its folder, environment, stack and cap on output.

use crate::ending::Verdict;
use crate::program::{Limits, MB, Program, Runtime, allow_stack, megabytes};
use crate::text::last_lines;
use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use fs_err::File;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;

/// The most that a program may print where no answer gives a bound.
pub(crate) const MOST_OUTPUT: u64 = 256 * MB;

/// The time between two looks at a program. It grows as a run goes on, since each costs a few
/// milliseconds.
const WATCH_EVERY: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(40)];

/// How long the pipes may stay open once the program has ended. Only a process that got away keeps
/// them so.
const DRAIN_FOR: Duration = Duration::from_secs(5);

/// What a program may use.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Bounds {
    /// The problem's limits, before any allowance for the kind of program.
    pub limits: Limits,
    /// Ends the run sooner by the clock than the limits would.
    pub cut_off: Option<Duration>,
    /// Bytes on stdout or on stderr.
    pub output: u64,
    /// Whether stdout is a file, with no bound. That is for timing only: a program that opens
    /// /dev/stdout would empty the file.
    pub writes_to_file: bool,
}

impl Bounds {
    /// These limits, and at most `output` bytes through each pipe.
    pub fn new(limits: Limits, output: u64) -> Bounds {
        Bounds { limits, cut_off: None, output, writes_to_file: false }
    }
}

/// What a program and its children have used.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Usage {
    /// User and system time.
    pub cpu: Duration,
    /// The peak of the sum, in bytes.
    pub memory: u64,
}

/// A run that is ready to start, in this process or in another.
#[derive(Deserialize, Serialize)]
pub struct Job {
    program: Program,
    bounds: Bounds,
    /// Holds the three streams as files, and the program's own folder.
    folder: PathBuf,
}

/// How a job ended.
#[derive(Deserialize, Serialize)]
pub struct Report {
    /// `None` after a signal.
    pub status: Option<i32>,
    /// The status or signal, in words.
    pub ending: String,
    /// By the clock.
    pub time: Duration,
    /// `None` if nothing measured it.
    pub usage: Option<Usage>,
    /// Whether it read anything from the stdin that it was given.
    pub has_read: bool,
    pub(crate) flooded: bool,
    /// It was stopped by the clock.
    pub(crate) timed_out: bool,
}

/// A job that has ended.
pub struct Run {
    /// How it ended.
    pub report: Report,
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

    /// Ends the program's other processes.
    fn kill(&mut self) {}

    /// Is called once the program itself has ended.
    fn end(&mut self, _program: &mut Child) -> Result<Option<Usage>> {
        Ok(None)
    }
}

/// Has [`Job::execute`] called, with the caller's own [`Watch`].
pub type Starter = fn(&Job) -> Result<Report>;

/// The [`Starter`] of `cargo test`, which measures neither time nor memory.
pub fn unmeasured(job: &Job) -> Result<Report> {
    struct Unwatched;
    impl Watch for Unwatched {}
    job.execute(&mut Unwatched)
}

/// Runs `program` on `input`. An error is a fault of the set-up.
pub fn run(start: Starter, program: &Program, input: &[u8], bounds: Bounds) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let path = |name| folder.path().join(name);
    fs_err::write(path("stdin"), input)?;
    fs_err::create_dir(path("work"))?;
    let report = start(&Job { program: program.clone(), bounds, folder: folder.path().into() })?;
    let (stdout, stderr) = (fs_err::read(path("stdout"))?, fs_err::read(path("stderr"))?);
    if program.was_not_found(report.status, &stderr) {
        let reason = stderr.trim_ascii().as_bstr();
        bail!("cannot run the command: {reason}\nFor a source file, use --source FILE.");
    }
    // The program may have removed its folder.
    let entries = std::fs::read_dir(path("work")).into_iter().flatten().flatten();
    let mut files_left: Vec<_> = entries.map(|it| it.file_name().display().to_string()).collect();
    files_left.sort();
    Ok(Run { report, stdout, stderr, files_left })
}

/// Runs a checker, generator or reference. It is an error if that has to be stopped.
pub fn run_helper(start: Starter, program: &Program, input: &[u8]) -> Result<Run> {
    let limits = Limits::HELPER;
    let bounds = Bounds { cut_off: Some(limits.time * 2), ..Bounds::new(limits, MOST_OUTPUT) };
    let run = run(start, program, input, bounds)?;
    if let Some((verdict, reason)) = over_a_limit(&run, program, bounds) {
        bail!("it was stopped with {verdict:?}: {reason}\n{}", last_lines(&run.stderr));
    }
    Ok(run)
}

pub(crate) fn over_a_limit(
    run: &Run,
    program: &Program,
    Bounds { limits, output, .. }: Bounds,
) -> Option<(Verdict, String)> {
    let (report, Limits { time, memory }) = (&run.report, program.allowance(limits));
    let usage = report.usage.unwrap_or_default();
    let allowance = match program.runtime {
        Runtime::Java => ", with Java's allowance",
        Runtime::Debug => ", with the allowance for --debug",
        Runtime::Plain | Runtime::Shell => "",
    };
    let heap_is_full = program.runtime == Runtime::Java
        && report.status != Some(0)
        && run.stderr.contains_str("java.lang.OutOfMemoryError");
    if report.flooded {
        let bound = match output {
            MOST_OUTPUT => &format!("more than {} MB", MOST_OUTPUT / MB),
            _ => "far more than the answer holds",
        };
        Some((Verdict::OLE, format!("printed {bound}")))
    } else if usage.memory > memory || heap_is_full {
        let limit = megabytes(memory);
        Some((
            Verdict::MLE,
            format!(
                "the limit is {limit:.1} MB{allowance}; --memory-limit sets another, if the statement does"
            ),
        ))
    } else if usage.cpu > time {
        Some((Verdict::TLE, format!("the limit is {time:?} of CPU time{allowance}")))
    } else if report.timed_out {
        let within = report.usage.map(|_| format!(", though within {time:?} of CPU time"));
        let (seconds, within) = (report.time.as_secs_f64(), within.unwrap_or_default());
        Some((Verdict::TLE, format!("still running after {seconds:.1}s by the clock{within}")))
    } else {
        None
    }
}

impl Job {
    /// Starts the program, and waits until it ends or has to be stopped.
    pub fn execute(&self, watch: &mut impl Watch) -> Result<Report> {
        let Job { program, bounds, folder } = self;
        let limits = program.allowance(bounds.limits);
        let clock = limits.clock().min(bounds.cut_off.unwrap_or(Duration::MAX));
        let mut stdin = File::open(folder.join("stdin"))?.into_file();
        let mut command = program.command(bounds.limits);
        command.stdin(stdin.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (stdout, stderr) =
            (File::create(folder.join("stdout"))?, File::create(folder.join("stderr"))?);
        if bounds.writes_to_file {
            command.stdout(stdout.file().try_clone()?);
        }
        // A command's paths start from the user's folder. Nothing else may reach the files there.
        if program.runtime != Runtime::Shell {
            command.current_dir(folder.join("work"));
        }

        let cannot_run = format!("cannot run {:?}", command.get_program());
        let (start, mut child) = while_nothing_starts(|| {
            allow_stack(limits.memory)?;
            anyhow::Ok((Instant::now(), watch.spawn(&mut command).context(cannot_run)?))
        })?;
        let (sender, copies) = mpsc::channel();
        copy(child.stdout.take(), stdout, bounds.output, sender.clone());
        copy(child.stderr.take(), stderr, bounds.output, sender);

        let (mut copied, mut timed_out) = (Vec::new(), false);
        let status = loop {
            let pause = (start.elapsed() / 20).clamp(WATCH_EVERY[0], WATCH_EVERY[1]);
            if let Some(status) = child.wait_timeout(pause)? {
                break status;
            }
            copied.extend(copies.try_iter());
            let is_unheard = copied.iter().any(|copy| !matches!(copy, Ok(Copied::All)));
            timed_out = start.elapsed() > clock;
            if watch.has_had_enough(limits) || is_unheard || timed_out {
                watch.kill();
                // It fails if the program has just ended.
                let _ = child.kill();
                break child.wait()?;
            }
        };
        let (time, usage) = (start.elapsed(), watch.end(&mut child)?);
        copied.extend(std::iter::from_fn(|| copies.recv_timeout(DRAIN_FOR).ok()));
        let copied = copied.into_iter().collect::<io::Result<Vec<_>>>()?;
        let flooded = copied.iter().any(|copy| matches!(copy, Copied::TooMuch { .. }));
        let (ending, has_read) = (describe(status), stdin.stream_position()? > 0);
        Ok(Report { status: status.code(), ending, time, usage, has_read, flooded, timed_out })
    }
}

/// Keeps other threads from starting a program. One would take on a stack limit that is being
/// changed, or a file that is being written, which then could not be run.
pub(crate) fn while_nothing_starts<T>(work: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    work()
}

enum Copied {
    All,
    /// The pipe stays open until the program is stopped, or that would complain of a broken one.
    TooMuch {
        _pipe: Box<dyn Send>,
    },
}

/// Copies a pipe to a file in the background, up to one byte past `bound`.
fn copy(
    pipe: Option<impl Read + Send + 'static>,
    mut file: File,
    bound: u64,
    done: mpsc::Sender<io::Result<Copied>>,
) {
    let Some(pipe) = pipe else { return };
    std::thread::spawn(move || {
        let mut bounded = io::BufReader::with_capacity(1 << 16, pipe.take(bound + 1));
        let bytes = io::copy(&mut bounded, &mut file);
        let too_much = Copied::TooMuch { _pipe: Box::new(bounded) };
        done.send(bytes.map(|bytes| if bytes > bound { too_much } else { Copied::All }))
    });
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
