//! A run, its verdict, and why.

use crate::compare::Difference;
use crate::program::{Limits, MB, Program, Runtime, megabytes};
use crate::run::Run;
use crate::text::{indented, last_lines};
use bstr::ByteSlice;
use serde::Serialize;

/// The most that a program may print where no answer gives a bound.
pub(crate) const MOST_OUTPUT: u64 = 256 * MB;

/// What a judge says of a program. The manual has a table of them.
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
    /// What it and the interactor said to each other, if there is one.
    pub dialogue: Option<Vec<String>>,
    /// What the program did.
    pub run: Run,
}

impl Trial {
    /// CE, with the compiler's report.
    pub fn compile_error(report: String) -> Trial {
        Trial {
            verdict: Verdict::CE,
            reason: report,
            line: None,
            dialogue: None,
            run: Run::default(),
        }
    }

    /// The verdict by how the run ended. Status 0 is good, and so is `good_status`.
    pub(crate) fn by_ending(
        run: Run,
        program: &Program,
        limits: Limits,
        good_status: i32,
    ) -> Trial {
        let (Limits { time, memory }, usage) = (program.allowance(limits), run.usage);
        let allowance = match program.runtime {
            Runtime::Java => ", with Java's allowance",
            Runtime::Debug => ", with the allowance for --debug",
            Runtime::Plain | Runtime::Shell => "",
        };
        let heap_is_full = program.runtime == Runtime::Java
            && run.status != Some(0)
            && run.stderr.contains_str("java.lang.OutOfMemoryError");
        // Limits come first: a program that was stopped also ends badly.
        let (verdict, reason) = if run.flooded == Some(MOST_OUTPUT) {
            (Verdict::OLE, format!("printed more than {} MB", MOST_OUTPUT / MB))
        } else if run.flooded == Some(0) {
            (Verdict::OLE, "printed megabytes that the interactor did not ask for".to_string())
        } else if run.flooded.is_some() {
            (Verdict::OLE, "printed far more than the answer holds".to_string())
        } else if usage.memory > memory || heap_is_full {
            let hint = "--memory-limit sets another, if the statement does";
            (Verdict::MLE, format!("the limit is {:.1} MB{allowance}; {hint}", megabytes(memory)))
        } else if usage.cpu > time {
            (Verdict::TLE, format!("the limit is {time:?} of CPU time{allowance}"))
        } else if run.timed_out {
            let within =
                (usage.memory > 0).then(|| format!(", though within {time:?} of CPU time"));
            let (seconds, within) = (run.time.as_secs_f64(), within.unwrap_or_default());
            (Verdict::TLE, format!("still running after {seconds:.1}s by the clock{within}"))
        } else if run.status != Some(0) && run.status != Some(good_status) {
            (Verdict::RE, run.ending.clone())
        } else {
            (Verdict::AC, String::new())
        };
        Trial { verdict, reason, line: None, dialogue: None, run }
    }

    /// The same run, with this fault in its output.
    pub(crate) fn with(self, Difference { is_presentation, line, detail }: Difference) -> Trial {
        let verdict = if is_presentation { Verdict::PE } else { Verdict::WA };
        Trial { verdict, reason: detail, line, ..self }
    }

    /// A copy that is small enough to keep for every case: it has its detail, and no streams.
    pub fn brief(&self) -> Trial {
        let Run { time, usage, .. } = self.run;
        Trial {
            reason: self.detail(),
            dialogue: None,
            run: Run { time, usage, ..Run::default() },
            ..*self
        }
    }

    /// Whether it is AC.
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::AC
    }

    /// Whether it failed, and wrote anything to stderr.
    pub fn has_message(&self) -> bool {
        !self.passed() && !self.run.stderr.trim_ascii().is_empty()
    }

    /// Up to `most` lines of the dialogue, from both of its ends, under a heading.
    pub fn dialogue_within(&self, most: usize) -> Option<String> {
        let mut lines = self.dialogue.clone()?;
        if lines.len() > most {
            lines.splice(most / 2..lines.len() - most / 2, ["(the middle is cut)".into()]);
        }
        lines.extend(lines.is_empty().then(|| "(nothing)".into()));
        Some(format!("dialogue:\n{}", indented(&lines.join("\n"))))
    }

    /// Why it failed, the end of its stderr, and any dialogue.
    pub fn detail(&self) -> String {
        let joint = if self.verdict == Verdict::RE { "; " } else { "\n" };
        let stderr = || {
            let lines = last_lines(&self.run.stderr);
            let is_cut = lines.lines().count() < self.run.stderr.trim_ascii().lines().count();
            format!("{joint}{}stderr:\n{lines}", if is_cut { "end of " } else { "" })
        };
        let dialogue = self.dialogue_within(40).filter(|_| !self.passed());
        self.reason.clone()
            + &self.has_message().then(stderr).unwrap_or_default()
            + &dialogue.map(|it| format!("\n{it}")).unwrap_or_default()
    }
}
