//! The table for several files: a row for each, with the verdict of its first failure.

use super::score::{Score, cpu_ms, memory_mb};
use super::suite::Readiness;
use crate::terminal::{say, table};
use anyhow::Result;
use judge_core::Verdict;
use judge_core::text::{one_line, shown};

const CAUSE_WIDTH: usize = 120;

/// How linkers begin to say what is wrong. Their last word is only that they failed.
const LINKER_ERRORS: [&str; 4] =
    ["undefined reference to", "undefined symbol", "unresolved external", "multiple definition of"];
/// How compilers and Python mark an error.
const ERROR_MARKS: [&str; 4] = ["error:", "error[", "error C", "Error: "];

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

/// The one line of a compiler's report that says most, starting with the file's name.
fn telling_error(report: &str, file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    if let Some(error) = from_first_mark(report, &LINKER_ERRORS) {
        return format!("{name}: {error}");
    }
    // Apple's linker puts the name on a line of its own.
    if let Some(symbol) = report.lines().find_map(|line| line.strip_suffix(", referenced from:")) {
        return format!("{name}: undefined symbol {}", symbol.trim());
    }
    // A line with a bar quotes the source.
    let is_error =
        |line: &&str| ERROR_MARKS.iter().any(|mark| line.contains(mark)) && !line.contains(" | ");
    let error = report.lines().find(is_error).or(report.lines().last()).unwrap_or_default();
    if let Some(start) = error.find(&format!("{name}:")) {
        return error[start..].to_string();
    }
    // rustc and Python give the place on a line of its own.
    let place = from_first_mark(report, &[&format!("{name}:"), &format!("{name}\", line ")]);
    format!("{}: {error}", place.unwrap_or(name).replace("\", line ", ":"))
}

/// The first line that has one of the marks, from that mark on.
fn from_first_mark<'a>(report: &'a str, marks: &[&str]) -> Option<&'a str> {
    for line in report.lines() {
        if let Some(start) = marks.iter().find_map(|mark| line.find(mark)) {
            return Some(&line[start..]);
        }
    }
    None
}
