//! The results as JSON, and as a table for the job summary of GitHub Actions.

use super::score::{CaseResult, Score, cpu_ms, memory_mb, millis};
use super::suite::{Readiness, Unjudged};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

pub(super) fn json(scores: &[Score], passed: usize, failed: usize, unjudged: &[Unjudged]) -> Value {
    let mut cases = Vec::new();
    let mut known_mistakes = Vec::new();
    let mut not_judged = Vec::new();
    for score in scores {
        for result in &score.results {
            cases.push(about(score, of_result(result)));
        }
        for mistake in &score.known_mistakes.mistakes {
            let object = json!({ "name": mistake.name, "explanation": mistake.explanation });
            known_mistakes.push(about(score, object));
        }
        for (case, skip) in &score.skipped {
            not_judged.push(about(score, json!({ "case": case.name, "reason": skip.in_words() })));
        }
        if let Readiness::Unfit(reason) | Readiness::Unsupported(reason) = &score.entry.readiness {
            not_judged.push(about(score, json!({ "case": "", "reason": reason })));
        }
    }
    for part in unjudged {
        not_judged.push(json!({
            "problem": part.problem,
            "source": null,
            "case": part.case_name(),
            "reason": part.reason,
        }));
    }
    json!({
        "passed": passed,
        "failed": failed,
        "cases": cases,
        "known_mistakes": known_mistakes,
        "not_judged": not_judged,
    })
}

fn of_result(CaseResult { case, trial }: &CaseResult) -> Value {
    json!({
        "case": case.map_or("", |case| &case.name),
        "path": case.map(|case| case.input.to_string_lossy()),
        "verdict": trial.verdict,
        "time_ms": millis(trial.run.time),
        "cpu_ms": cpu_ms(trial),
        "memory_mb": memory_mb(trial),
        "detail": trial.detail(),
        "message": trial.message,
    })
}

/// The object, with the problem and the file that it is about.
fn about(score: &Score, mut object: Value) -> Value {
    object["problem"] = json!(score.suite.name());
    object["source"] = json!(score.entry.candidate.file().map(|file| file.to_string_lossy()));
    object
}

pub(super) fn add_to_job_summary(
    scores: &[Score],
    unjudged: &[Unjudged],
    total: &str,
) -> Result<()> {
    let path = std::env::var_os("GITHUB_STEP_SUMMARY").unwrap_or_default();
    if path.is_empty() {
        return Ok(());
    }
    let mut table = "| verdict | case | CPU time | memory |\n|---|---|--:|--:|\n".to_string();
    for score in scores {
        for CaseResult { case, trial } in &score.results {
            let case = match case {
                Some(case) => score.suite.label(case),
                None => score.suite.name().into(),
            };
            let label = as_markdown(format!("{} {case}", score.entry.file()).trim());
            let figures = format!("{:.0} ms | {:.1} MB", cpu_ms(trial), memory_mb(trial));
            table += &format!("| {:?} | {label} | {figures} |\n", trial.verdict);
        }
    }
    for part in unjudged {
        table += &format!("| not judged | {} | | |\n", as_markdown(&part.label()));
    }
    let mut summary = fs_err::OpenOptions::new().create(true).append(true).open(path)?;
    Ok(writeln!(summary, "\n{table}\n{total}")?)
}

fn as_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if character.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
