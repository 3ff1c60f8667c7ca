//! From a run to its verdict.

use super::{Limits, Run, megabytes};
use crate::cases::Expected;
use crate::compare::difference;
use crate::terminal::preview;
use bstr::ByteSlice;
use serde::Serialize;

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
}

#[derive(Serialize)]
pub struct Judgement {
    pub verdict: Verdict,
    pub time_ms: f64,
    pub memory_mb: f64,
    /// Why it failed. Empty for AC.
    pub detail: String,
}

pub fn judge(run: &Run, expected: &Expected, limits: Limits) -> Judgement {
    let (verdict, detail) = verdict(run, expected, limits);
    Judgement {
        verdict,
        time_ms: run.report.time.as_micros() as f64 / 1000.0,
        memory_mb: megabytes(run.report.peak_memory),
        detail,
    }
}

/// Limits come first: a program that was stopped also ends badly, with a wrong output.
fn verdict(run: &Run, expected: &Expected, limits: Limits) -> (Verdict, String) {
    let Run { report, stdout, stderr } = run;
    if report.flooded {
        (Verdict::OLE, "printed far more than the answer holds".to_string())
    } else if report.peak_memory > limits.memory {
        (Verdict::MLE, format!("the limit is {:.1} MB", megabytes(limits.memory)))
    } else if report.time > limits.time {
        (Verdict::TLE, format!("the limit is {:?}", limits.time))
    } else if report.status == Some(0) && expected.status != 0 {
        (
            Verdict::WA,
            format!("took an input that it should refuse with status {}", expected.status),
        )
    } else if report.status != Some(expected.status) {
        (Verdict::RE, format!("{}; end of stderr:\n{}", report.ending, preview(tail(stderr))))
    } else if let Some(difference) = difference(&expected.stdout, stdout) {
        let verdict = if difference.only_white_space { Verdict::PE } else { Verdict::WA };
        (verdict, difference.to_string())
    } else if let Some(difference) =
        expected.stderr.as_ref().and_then(|text| difference(text, stderr))
    {
        (Verdict::WA, format!("on stderr, {difference}"))
    } else {
        (Verdict::AC, String::new())
    }
}

fn tail(text: &[u8]) -> &[u8] {
    let last_lines: usize = text.lines_with_terminator().rev().take(10).map(<[u8]>::len).sum();
    &text[text.len() - last_lines.min(1000)..]
}
