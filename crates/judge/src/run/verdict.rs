//! From a run to its verdict.

use super::{Bounds, Run, run, run_helper};
use anyhow::Result;
use bstr::ByteSlice;
use judge_core::cases::{Case, Expected};
use judge_core::program::{Limits, MB, Program, Runtime, megabytes};
use judge_core::rule::{Ending, Rule};
use judge_core::text::last_lines;
use serde::Serialize;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(clippy::upper_case_acronyms, reason = "these are the names that judges use")]
pub enum Verdict {
    AC,
    WA,
    PE,
    RE,
    TLE,
    MLE,
    OLE,
    CE,
}

impl Verdict {
    /// Whether the program ended well, having printed the wrong thing.
    pub fn is_wrong_output(self) -> bool {
        matches!(self, Verdict::WA | Verdict::PE)
    }
}

#[derive(Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    /// By the clock.
    pub time_ms: f64,
    pub cpu_ms: f64,
    pub memory_mb: f64,
    /// Why it failed, and the end of its stderr. Empty for AC.
    pub detail: String,
    /// The first wrong line of the output, where that is known.
    #[serde(skip)]
    pub line: Option<usize>,
}

impl Judgement {
    pub fn compile_error(report: &str) -> Judgement {
        let (verdict, detail) = (Verdict::CE, report.to_string());
        Judgement { verdict, time_ms: 0.0, cpu_ms: 0.0, memory_mb: 0.0, detail, line: None }
    }
}

/// One run, judged.
pub struct Trial {
    pub judgement: Judgement,
    pub output: Vec<u8>,
}

pub struct Judge {
    pub rule: Rule,
    pub limits: Limits,
}

impl Judge {
    pub fn case(&self, program: &Program, case: &Case) -> Result<Trial> {
        let trial = self.input(program, &case.stdin()?, &case.expected()?, None);
        let trial = trial.map_err(|error| error.context(format!("on {}", case.input.display())))?;
        if trial.judgement.verdict != Verdict::AC {
            case.ensure_text()?;
        }
        Ok(trial)
    }

    /// A run that lasts past `cut_off` counts as TLE.
    pub fn input(
        &self,
        program: &Program,
        input: &[u8],
        expected: &Expected,
        cut_off: Option<Duration>,
    ) -> Result<Trial> {
        let ample_room = 2 * expected.stdout.len() as u64 + 16 * MB;
        let bounds = Bounds { cut_off, ..Bounds::new(self.limits, ample_room) };
        let run = run(program, input, bounds)?;
        let Run { report, stdout, stderr } = &run;
        let mut line = None;
        // Limits come first: a program that was stopped also ends badly, with a wrong output.
        let (verdict, mut detail) = if let Some(excess) = over_a_limit(&run, program, bounds) {
            excess
        } else if report.status != Some(0) && report.status != Some(expected.status) {
            (Verdict::RE, report.ending.clone())
        } else {
            let run_checker = |checker: &Program| {
                run_helper(checker, b"")
                    .map(|(status, run)| (status, [run.stdout, run.stderr].concat()))
            };
            let ending = Ending { status: report.status, stdout, stderr };
            match self.rule.check(input, expected, &ending, run_checker)? {
                None => (Verdict::AC, String::new()),
                Some(mismatch) => {
                    line = mismatch.line;
                    (
                        if mismatch.is_presentation { Verdict::PE } else { Verdict::WA },
                        mismatch.detail,
                    )
                }
            }
        };
        if verdict != Verdict::AC && !stderr.trim_ascii().is_empty() {
            let joint = if verdict == Verdict::RE { "; " } else { "\n" };
            detail += &format!("{joint}end of stderr:\n{}", last_lines(stderr));
        }
        let millis = |time: Duration| time.as_micros() as f64 / 1000.0;
        let (time_ms, cpu_ms) = (millis(report.time), millis(report.usage.cpu));
        let memory_mb = megabytes(report.usage.memory);
        let judgement = Judgement { verdict, time_ms, cpu_ms, memory_mb, detail, line };
        Ok(Trial { judgement, output: run.stdout })
    }
}

pub(super) fn over_a_limit(
    run: &Run,
    program: &Program,
    bounds: Bounds,
) -> Option<(Verdict, String)> {
    let (report, limits) = (&run.report, program.allowance(bounds.limits));
    let allowance = match program.runtime {
        Runtime::Java => ", with Java's allowance",
        Runtime::Debug => ", with the allowance for --debug",
        Runtime::Plain | Runtime::Shell => "",
    };
    let heap_is_full = program.runtime == Runtime::Java
        && report.status != Some(0)
        && run.stderr.contains_str("java.lang.OutOfMemoryError");
    if report.flooded {
        Some((Verdict::OLE, "printed far more than the answer holds".to_string()))
    } else if report.usage.memory > limits.memory || heap_is_full {
        let limit = megabytes(limits.memory);
        Some((
            Verdict::MLE,
            format!("the limit is {limit:.1} MB{allowance}; --memory-limit sets another"),
        ))
    } else if report.usage.cpu > limits.time {
        Some((Verdict::TLE, format!("the limit is {:?} of CPU time{allowance}", limits.time)))
    } else if report.timed_out {
        let (seconds, limit) = (report.time.as_secs_f64(), limits.time);
        let detail = format!(
            "still running after {seconds:.1}s by the clock, though within {limit:?} of CPU time"
        );
        Some((Verdict::TLE, detail))
    } else {
        None
    }
}
