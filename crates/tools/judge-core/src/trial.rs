//! A run, its verdict, and why.

use crate::compare::Difference;
use crate::program::{Limits, MB, Program, Runtime, megabytes};
use crate::run::{OutputLimit, Run};
use crate::text::{indented, last_lines, lines_without_advice};
use bstr::ByteSlice;
use serde::Serialize;

/// What a judge says of a program. REFERENCE.md has a table of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[allow(missing_docs, clippy::upper_case_acronyms, reason = "these are the names that judges use")]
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

    /// Whether the program ended well, whatever it printed.
    pub fn has_ended_well(self) -> bool {
        self == Verdict::AC || self.is_wrong_output()
    }

    /// Whether the program needed too much time or memory.
    pub fn is_over_limit(self) -> bool {
        matches!(self, Verdict::TLE | Verdict::MLE)
    }
}

/// A run, its verdict, and why.
#[derive(Clone)]
pub struct Trial {
    /// The first of them that applies.
    pub verdict: Verdict,
    /// Why it failed. Empty for AC.
    pub reason: String,
    /// The first wrong line of the output, where that is known.
    pub line: Option<usize>,
    /// The line of the answer that stands in its place.
    pub answer_line: Option<usize>,
    /// What an interactor or a checker said as it accepted, such as the number of queries.
    pub message: String,
    /// The lines that the program and the interactor said to each other, if there is one.
    pub dialogue: Option<Vec<String>>,
    /// What the interactor left in its OUTPUT file to be judged, if anything.
    pub(crate) interactors_output: Option<Vec<u8>>,
    /// What the program did.
    pub run: Run,
}

impl Trial {
    fn new(verdict: Verdict, reason: String, run: Run) -> Trial {
        Trial {
            verdict,
            reason,
            line: None,
            answer_line: None,
            message: String::new(),
            dialogue: None,
            interactors_output: None,
            run,
        }
    }

    /// CE, with the compiler's report.
    pub fn compile_error(report: String) -> Trial {
        Trial::new(Verdict::CE, report, Run::default())
    }

    /// The verdict by how the run ended. Status 0 is good, and so is `good_status`.
    pub(crate) fn by_ending(
        run: Run,
        program: &Program,
        limits: Limits,
        good_status: i32,
    ) -> Trial {
        // Limits come first: a program that was stopped also ends badly.
        if let Some((verdict, reason)) = broken_limit(&run, program, limits) {
            return Trial::new(verdict, reason, run);
        }
        if run.status == Some(0) || run.status == Some(good_status) {
            return Trial::new(Verdict::AC, String::new(), run);
        }
        Trial::new(Verdict::RE, run.ending.clone(), run)
    }

    /// The same run, with this fault in its output.
    pub(crate) fn rejected_for(self, difference: Difference) -> Trial {
        let verdict = if difference.is_presentation { Verdict::PE } else { Verdict::WA };
        let Difference { line, answer_line, detail, .. } = difference;
        Trial { verdict, reason: detail, line, answer_line, ..self }
    }

    /// The same run, with one more message from a program that has accepted it.
    pub(crate) fn accepted_with(mut self, message: &str) -> Trial {
        for line in message.lines() {
            if !self.message.is_empty() {
                self.message.push('\n');
            }
            self.message += line.trim_start();
        }
        self
    }

    /// A copy that is small enough to keep for every case: it has its detail, and no streams.
    pub fn brief(&self) -> Trial {
        let run = Run { time: self.run.time, usage: self.run.usage, ..Run::default() };
        let brief = Trial::new(self.verdict, self.detail(), run);
        Trial { line: self.line, message: self.message.clone(), ..brief }
    }

    /// What is to be judged: its stdout or, after a dialogue, whatever the interactor left.
    pub(crate) fn output(&self) -> Option<&[u8]> {
        match self.dialogue {
            Some(_) => self.interactors_output.as_deref(),
            None => Some(&self.run.stdout),
        }
    }

    /// Whether it is AC.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::AC
    }

    /// Whether it failed, and wrote anything to stderr.
    pub fn failed_with_stderr(&self) -> bool {
        !self.passed() && !self.run.stderr.trim_ascii().is_empty()
    }

    /// Up to `max_lines` of the dialogue, from both of its ends, under a heading.
    pub fn dialogue_within(&self, max_lines: usize) -> Option<String> {
        let mut lines = self.dialogue.clone()?;
        if lines.len() > max_lines {
            let middle = max_lines / 2..lines.len() - max_lines / 2;
            lines.splice(middle, ["(the middle is cut)".into()]);
        }
        if lines.is_empty() {
            lines.push("(nothing)".into());
        }
        Some(format!("dialogue:\n{}", indented(&lines.join("\n"))))
    }

    /// Why it failed, the end of its stderr, and any dialogue.
    pub fn detail(&self) -> String {
        let mut detail = self.reason.clone();
        if self.failed_with_stderr() {
            let lines = last_lines(&self.run.stderr);
            let is_cut = lines.lines().count() < lines_without_advice(&self.run.stderr).count();
            detail += if self.verdict == Verdict::RE { "; " } else { "\n" };
            detail += if is_cut { "end of stderr:\n" } else { "stderr:\n" };
            detail += &lines;
        }
        if !self.passed()
            && let Some(dialogue) = self.dialogue_within(40)
        {
            detail += "\n";
            detail += &dialogue;
        }
        detail
    }
}

/// OLE, MLE or TLE, with the reason.
fn broken_limit(run: &Run, program: &Program, limits: Limits) -> Option<(Verdict, String)> {
    if let Some(limit) = run.exceeded {
        let reason = match limit {
            OutputLimit::Maximum => format!("printed more than {} MB", limit.bytes() / MB),
            OutputLimit::OneTurn => "printed megabytes that the interactor did not ask for".into(),
            OutputLimit::ForAnswer(_) => "printed far more than the answer holds".into(),
        };
        return Some((Verdict::OLE, reason));
    }
    let Limits { time, memory } = program.allowance(limits);
    let allowance = match program.runtime {
        Runtime::Java => ", with Java's allowance",
        Runtime::Debug => ", with the allowance for --debug",
        Runtime::Plain | Runtime::Shell => "",
    };
    let heap_is_full = program.runtime == Runtime::Java
        && run.status != Some(0)
        && run.stderr.contains_str("java.lang.OutOfMemoryError");
    if run.usage.memory > memory || heap_is_full {
        let reason = format!("the limit is {:.1} MB{allowance}", megabytes(memory));
        return Some((Verdict::MLE, reason));
    }
    if run.usage.cpu > time {
        return Some((Verdict::TLE, format!("the limit is {time:?} of CPU time{allowance}")));
    }
    if run.timed_out {
        let mut reason = format!("still running after {:.1}s by the clock", run.time.as_secs_f64());
        if run.is_measured {
            reason += &format!(", though within {time:?} of CPU time");
        }
        return Some((Verdict::TLE, reason));
    }
    None
}
