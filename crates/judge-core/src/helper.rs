//! A checker, interactor, generator or reference.

use crate::problem::Problem;
use crate::program::{Limits, MB, Program};
use crate::run::{Job, Run, Starter};
use crate::source::Source;
use crate::text::{last_lines, shown};
use crate::trial::{MOST_OUTPUT, Trial, Verdict};
use anyhow::{Context, Result, bail, ensure};
use std::{ffi::OsString, path::Path, time::Duration};

/// They only stop a runaway.
pub(crate) const LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MB };

/// A program that serves a problem: a checker, interactor, generator or reference.
#[derive(Clone)]
pub struct Helper {
    /// Its file, for messages.
    pub name: String,
    pub(crate) program: Program,
    pub(crate) start: Starter,
}

impl Helper {
    /// Builds the file, if one is named.
    pub fn new(
        role: &str,
        file: Option<&Path>,
        problem: Option<&Problem>,
        start: Starter,
    ) -> Result<Option<Helper>> {
        let Some(file) = file else { return Ok(None) };
        let (name, program) = (shown(file), Source::saved(file, problem).cached());
        // Its compile error is no verdict on the solution.
        let program = program.map_err(|error| anyhow::anyhow!("{error:#}"));
        let program = program.with_context(|| format!("cannot use the {role} {name}"))?;
        Ok(Some(Helper { name, program, start }))
    }

    /// It is an error if it has to be stopped.
    pub(crate) fn run(&self, args: &[impl Into<OsString> + Clone], input: &[u8]) -> Result<Run> {
        let mut job = Job::new(&self.program.clone().with_args(args.to_vec()), LIMITS)?;
        job.clock = 2 * LIMITS.time;
        let run = job.run(self.start, input, MOST_OUTPUT)?;
        match Trial::by_ending(run, &self.program, LIMITS, 0) {
            Trial { verdict: Verdict::AC | Verdict::RE, run, .. } => Ok(run),
            stopped => bail!("it was stopped with {:?}: {}", stopped.verdict, stopped.detail()),
        }
    }

    /// What it prints. It is an error unless it ends well.
    pub fn output(&self, args: &[String], input: &[u8]) -> Result<Vec<u8>> {
        let Run { status, ending, stdout, stderr, .. } = self.run(args, input)?;
        ensure!(status == Some(0), "it ended with {ending}\n{}", last_lines(&stderr));
        Ok(stdout)
    }
}
