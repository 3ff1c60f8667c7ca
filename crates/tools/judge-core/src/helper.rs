//! Building and running the programs that serve a problem: its checker, interactor, generator and
//! reference.

use crate::job::{Job, Starter};
use crate::language::Language;
use crate::problem::Problem;
use crate::program::{Limits, MB, Program};
use crate::run::{OutputLimit, Run};
use crate::source::Source;
use crate::text::{decoded, last_lines, shown};
use crate::trial::{Trial, Verdict};
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// They only stop a runaway.
const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MB };

/// A checker, interactor, generator or reference.
#[derive(Clone)]
pub struct Helper {
    /// Its file, for messages.
    pub name: String,
    pub(crate) program: Program,
    pub(crate) limits: Limits,
    pub(crate) start: Starter,
}

/// The error for a helper that went past one of its limits.
#[derive(Debug)]
pub struct Stopped {
    /// TLE, MLE or OLE.
    pub verdict: Verdict,
    detail: String,
}

impl Stopped {
    /// An error unless the helper ended by itself, with whatever status.
    pub(crate) fn check(trial: &Trial) -> Result<(), Stopped> {
        match trial.verdict {
            Verdict::AC | Verdict::RE => Ok(()),
            verdict => Err(Stopped { verdict, detail: trial.detail() }),
        }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it was stopped with {:?}: {}", self.verdict, self.detail)
    }
}

impl std::error::Error for Stopped {}

impl Helper {
    /// Builds the file, if one is named.
    pub fn new(
        role: &str,
        file: Option<&Path>,
        problem: Option<&Problem>,
        start: Starter,
    ) -> Result<Option<Helper>> {
        let Some(file) = file else { return Ok(None) };
        let name = shown(file);
        ensure!(!is_blank(file), "cannot use the {role} {name}: it has no code");
        match Source::saved(file, problem).cached() {
            Ok(program) => Ok(Some(Helper { name, program, limits: LIMITS, start })),
            // A new error, since a helper's compile error is no verdict on the solution.
            Err(error) => bail!("cannot use the {role} {name}: {error:#}"),
        }
    }

    /// The same helper, with this much CPU time.
    pub fn within(&self, time: Duration) -> Helper {
        Helper { limits: Limits { time, ..self.limits }, ..self.clone() }
    }

    pub(crate) fn job(&self, args: &[impl Into<OsString> + Clone]) -> Result<Job> {
        let mut job = Job::new(&self.program.clone().with_args(args.to_vec()), self.limits)?;
        job.clock = job.clock.min(2 * LIMITS.time);
        Ok(job)
    }

    /// It is an error if it has to be [`Stopped`].
    pub(crate) fn run(&self, args: &[impl Into<OsString> + Clone], input: &[u8]) -> Result<Run> {
        let run = self.job(args)?.run(self.start, input, OutputLimit::Maximum)?;
        let trial = Trial::by_ending(run, &self.program, self.limits, 0);
        Stopped::check(&trial)?;
        Ok(trial.run)
    }

    /// A run that has ended with status 0. Any other ending is an error.
    pub fn run_to_success(&self, args: &[String], input: &[u8]) -> Result<Run> {
        let run = self.run(args, input)?;
        if run.status != Some(0) {
            bail!("it ended with {}\n{}", run.ending, last_lines(&run.stderr));
        }
        Ok(run)
    }
}

/// Whether the file has only blank lines and comments. As a script, it would end with status 0, and
/// so accept anything.
fn is_blank(file: &Path) -> bool {
    let Ok(saved) = std::fs::read(file) else { return false };
    let comment_mark = match Language::of(file) {
        Some(Language::Python) | None => "#",
        Some(_) => "//",
    };
    let text = String::from_utf8_lossy(&decoded(&saved)).into_owned();
    text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with(comment_mark))
}
