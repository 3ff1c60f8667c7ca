//! From a run to its verdict.

use crate::cases::{Case, Expected};
pub use crate::ending::Verdict;
use crate::ending::{Ending, Mismatch};
use crate::program::{Limits, MB, Program};
use crate::rule::Rule;
use crate::run::{Bounds, MOST_OUTPUT, Run, Starter, Usage, over_a_limit, run};
use crate::text::last_lines;
use crate::{checker, problems::Problem, settings::Settings};
use anyhow::{Context, Result};
use std::time::Duration;

/// A verdict, with its grounds.
#[derive(Clone)]
pub struct Judgement {
    /// The first of them that applies.
    pub verdict: Verdict,
    /// By the clock.
    pub time: Duration,
    /// Zero if nothing measured it.
    pub usage: Usage,
    /// Why it failed. Empty for AC.
    pub reason: String,
    /// The end of its stderr, if it failed and wrote any.
    pub stderr: Option<String>,
    /// The first wrong line of the output, where that is known.
    pub line: Option<usize>,
}

impl Judgement {
    /// CE, with the compiler's report.
    pub fn compile_error(report: &str) -> Judgement {
        let (time, usage, stderr, line) = Default::default();
        Judgement { verdict: Verdict::CE, time, usage, reason: report.into(), stderr, line }
    }

    /// Why it failed, and the end of its stderr.
    pub fn detail(&self) -> String {
        let Some(stderr) = &self.stderr else { return self.reason.clone() };
        let joint = if self.verdict == Verdict::RE { "; " } else { "\n" };
        format!("{}{joint}end of stderr:\n{stderr}", self.reason)
    }
}

/// One run, judged.
pub struct Trial {
    /// What came of it.
    pub judgement: Judgement,
    /// What the program did.
    pub run: Run,
}

/// A problem's rule and limits.
#[derive(Clone)]
pub struct Judge {
    /// What a right output is.
    pub rule: Rule,
    /// Whether a text rule takes `YES` for `yes`.
    pub ignore_case: bool,
    /// Time and memory count only if `start` measures them.
    pub limits: Limits,
    /// Starts the programs, and the checker.
    pub start: Starter,
}

impl Judge {
    /// Builds the checker, if there is one.
    pub fn new(
        settings: &Settings,
        problem: Option<&Problem>,
        limits: Limits,
        start: Starter,
    ) -> Result<Judge> {
        Ok(Judge {
            rule: Rule::new(settings, problem)?,
            ignore_case: settings.ignore_case,
            limits,
            start,
        })
    }

    /// Judges `program` on a stored case. An error is a fault of the set-up.
    pub fn case(&self, program: &Program, case: &Case) -> Result<Trial> {
        let trial = self.input(program, &case.stdin()?, &case.expected()?, None);
        let trial = trial.with_context(|| format!("on {}", case.input.display()))?;
        if trial.judgement.verdict != Verdict::AC {
            case.ensure_text()?;
        }
        Ok(trial)
    }

    /// Judges `program` on any input. A run that lasts past `cut_off` counts as TLE.
    pub fn input(
        &self,
        program: &Program,
        input: &[u8],
        expected: &Expected,
        cut_off: Option<Duration>,
    ) -> Result<Trial> {
        self.trial(program, input, Some(expected), cut_off)
    }

    /// Runs `program` on an input that has no answer. AC then says only that it ended well.
    pub fn unchecked(&self, program: &Program, input: &[u8]) -> Result<Trial> {
        self.trial(program, input, None, None)
    }

    fn trial(
        &self,
        program: &Program,
        input: &[u8],
        expected: Option<&Expected>,
        cut_off: Option<Duration>,
    ) -> Result<Trial> {
        let ample_room = expected.map_or(MOST_OUTPUT, |it| 2 * it.stdout.len() as u64 + 16 * MB);
        let bounds = Bounds { cut_off, ..Bounds::new(self.limits, ample_room) };
        let run = run(self.start, program, input, bounds)?;
        let Run { report, stdout, stderr, .. } = &run;
        let ending = Ending { status: report.status, stdout, stderr };
        let mut line = None;
        // Limits come first: a program that was stopped also ends badly, with a wrong output.
        let (verdict, reason) = if let Some(excess) = over_a_limit(&run, program, bounds) {
            excess
        } else if report.status != Some(0)
            && report.status != Some(expected.map_or(0, |it| it.status))
        {
            (Verdict::RE, report.ending.clone())
        } else if let Some(expected) = expected
            && let Some(mismatch) = self.mismatch(input, expected, &ending)?
        {
            line = mismatch.line;
            (if mismatch.is_presentation { Verdict::PE } else { Verdict::WA }, mismatch.detail)
        } else {
            (Verdict::AC, String::new())
        };
        let is_telling = verdict != Verdict::AC && !stderr.trim_ascii().is_empty();
        let (usage, stderr) =
            (report.usage.unwrap_or_default(), is_telling.then(|| last_lines(stderr)));
        let judgement = Judgement { verdict, time: report.time, usage, reason, stderr, line };
        Ok(Trial { judgement, run })
    }

    /// Whether there is a checker whose reply to this output changes with its ANSWER file.
    pub fn needs_the_answer(&self, input: &[u8], output: &[u8]) -> Result<bool> {
        let Rule::Checker { program, .. } = &self.rule else { return Ok(false) };
        let with = |answer| checker::reply(program, self.start, [input, output, answer]);
        let with_none = with(b"")?;
        Ok(with(output)? != with_none || with(b"-123456789\n")? != with_none)
    }

    /// What is wrong with an output, if anything.
    pub fn mismatch(
        &self,
        input: &[u8],
        expected: &Expected,
        ending: &Ending,
    ) -> Result<Option<Mismatch>> {
        self.rule.mismatch(self.ignore_case, expected, ending, |program| {
            checker::consult(program, self.start, [input, ending.stdout, &expected.stdout])
        })
    }
}
