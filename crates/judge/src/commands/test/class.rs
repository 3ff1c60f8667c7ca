//! The table for several files: a row for each, with the verdict of its first failure.

use super::score::{Score, usage};
use super::suite::Readiness;
use crate::terminal::{say, table};
use anyhow::Result;
use judge_core::Verdict;
use judge_core::text::{one_line, shown};

const CAUSE_WIDTH: usize = 120;

pub(super) fn print(scores: &[Score]) -> Result<()> {
    let heading = "verdict\tfile\tpassed\tCPU ms\tpeak MB\tfirst failure".to_string();
    table(&Vec::from_iter([heading].into_iter().chain(scores.iter().map(row))))?;
    for score in scores {
        let hint = score.known_mistakes.in_words();
        hint.map_or(Ok(()), |hint| say(format!("{}: {hint}", score.file())))?;
    }
    let passed = scores.iter().filter(|score| score.passed()).count();
    say(format!("{passed} of {} files passed", scores.len()))
}

fn row(score: &Score) -> String {
    let (file, trials) = (score.file(), &score.trials);
    let cell = |text: &str| one_line(text.trim()).chars().take(CAUSE_WIDTH).collect::<String>();
    let failure = trials.iter().find(|(_, trial)| !trial.passed());
    let mut cause = match score.readiness {
        Readiness::Unfit(reason) | Readiness::Unsupported(reason) => {
            return format!("-\t{file}\t\t\t\tnot judged: {}", cell(&reason.replace('\n', " ")));
        }
        Readiness::Rejected(trial) => cell(&telling_error(&trial.reason, &file)),
        Readiness::Ready(_) => failure.and_then(|it| Some(shown(&it.0?.input))).unwrap_or_default(),
    };
    if !score.skipped.is_empty() {
        cause += &format!(" ({} cases skipped)", score.skipped.len());
    }
    let [cpu, memory] =
        [0, 1].map(|of| trials.iter().map(|it| usage(&it.1)[of]).fold(0.0, f64::max));
    let verdict = failure.map_or(Verdict::AC, |(_, trial)| trial.verdict);
    let (passed, cases) = (score.count_passed(), score.suite.cases.len());
    format!("{verdict:?}\t{file}\t{passed}/{cases}\t{cpu:.0}\t{memory:.1}\t{cause}")
}

/// The one line of a compiler's report that says most, starting with the file's name.
fn telling_error(report: &str, file: &str) -> String {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let lines: Vec<&str> = report.lines().collect();
    let from = |marks: &[&str]| {
        lines
            .iter()
            .find_map(|line| marks.iter().find_map(|mark| line.find(mark)).map(|at| &line[at..]))
    };
    // The linker's last word is only that it failed.
    let unlinked = [
        "undefined reference to",
        "undefined symbol",
        "unresolved external",
        "multiple definition of",
    ];
    if let Some(error) = from(&unlinked) {
        return format!("{name}: {error}");
    }
    // Apple's linker puts the name on a line of its own.
    if let Some(symbol) = lines.iter().find_map(|line| line.strip_suffix(", referenced from:")) {
        return format!("{name}: undefined symbol {}", symbol.trim());
    }
    let is_error = |line: &&&str| {
        ["error:", "error[", "error C", "Error: "].iter().any(|mark| line.contains(mark))
            && !line.contains(" | ")
    };
    let error = lines.iter().find(is_error).or(lines.last()).copied().unwrap_or_default();
    if let Some(at) = error.find(&format!("{name}:")) {
        return error[at..].to_string();
    }
    // rustc and Python give the place on a line of its own.
    let place = from(&[&format!("{name}:"), &format!("{name}\", line ")]).unwrap_or(name);
    format!("{}: {error}", place.replace("\", line ", ":"))
}
