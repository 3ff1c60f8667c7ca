//! The table for several files: a row for each, with the verdict of its first failure.

use super::score::{Score, cpu_ms, memory_mb};
use super::suite::Readiness;
use crate::telling_error::telling_error;
use crate::terminal::{say, table};
use anyhow::Result;
use judge_core::Verdict;
use judge_core::text::{one_line, shown};

const CAUSE_WIDTH: usize = 120;

pub(super) fn print(scores: &[Score]) -> Result<()> {
    let mut rows = vec!["verdict\tfile\tpassed\tCPU ms\tpeak MB\tfirst failure".to_string()];
    rows.extend(scores.iter().map(row));
    table(&rows)?;
    for score in scores {
        if let Some(hint) = score.known_mistakes.in_words() {
            say(format!("{}: {hint}", score.entry.file()))?;
        }
    }
    let passed = scores.iter().filter(|score| score.passed()).count();
    say(format!("{passed} of {} files passed", scores.len()))
}

fn row(score: &Score) -> String {
    let file = score.entry.file();
    let failure = score.results.iter().find(|result| !result.trial.passed());
    let mut cause = match &score.entry.readiness {
        Readiness::Unfit(reason) | Readiness::Unsupported(reason) => {
            return format!("-\t{file}\t\t\t\tnot judged: {}", cell(&reason.replace('\n', " ")));
        }
        Readiness::Rejected(trial) => cell(&telling_error(&trial.reason, &file)),
        Readiness::Ready(_) => match failure.and_then(|result| result.case) {
            Some(case) => shown(&case.input),
            None => String::new(),
        },
    };
    if !score.skipped.is_empty() {
        cause += &format!(" ({} cases skipped)", score.skipped.len());
    }
    let mut cpu: f64 = 0.0;
    let mut memory: f64 = 0.0;
    for result in &score.results {
        cpu = cpu.max(cpu_ms(&result.trial));
        memory = memory.max(memory_mb(&result.trial));
    }
    let verdict = failure.map_or(Verdict::AC, |result| result.trial.verdict);
    let passed = format!("{}/{}", score.count_passed(), score.suite.cases.len());
    format!("{verdict:?}\t{file}\t{passed}\t{cpu:.0}\t{memory:.1}\t{cause}")
}

fn cell(text: &str) -> String {
    one_line(text.trim()).chars().take(CAUSE_WIDTH).collect()
}
