//! The results as JSON, and as a table for the job summary of GitHub Actions.

use super::score::{Outcome, Score, cpu_ms, file_of, label, memory_mb, millis};
use super::suite::Build;
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

pub fn json(
    scores: &[Score],
    [passed, failed]: [usize; 2],
    unjudged: &[(String, String)],
) -> Value {
    let (mut cases, mut known, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for score in scores {
        let owned = |mut object: Value| {
            object["problem"] = json!(score.suite.problem.map_or("", |problem| &problem.name));
            object["source"] = json!(score.entry.source.map(|file| file.to_string_lossy()));
            object
        };
        cases.extend(score.outcomes.iter().map(|Outcome { case, judgement }| {
            owned(json!({
                "case": case.map_or("", |case| &case.name),
                "path": case.map(|case| case.input.to_string_lossy()),
                "verdict": judgement.verdict,
                "time_ms": millis(judgement.time),
                "cpu_ms": cpu_ms(judgement),
                "memory_mb": memory_mb(judgement),
                "detail": judgement.detail(),
            }))
        }));
        let mistakes = score.known_mistakes.mistakes.iter();
        known
            .extend(mistakes.map(|[name, why]| owned(json!({ "name": name, "explanation": why }))));
        skipped.extend(
            score
                .skipped
                .iter()
                .map(|it| owned(json!({ "case": it.name, "reason": "an earlier case failed" }))),
        );
        if let Build::Unfit(reason) | Build::Unsupported(reason) = &score.entry.build {
            skipped.push(owned(json!({ "case": "", "reason": reason })));
        }
    }
    skipped.extend(unjudged.iter().map(
        |(name, reason)| json!({ "problem": name, "source": null, "case": "", "reason": reason }),
    ));
    json!({ "passed": passed, "failed": failed, "cases": cases, "known_mistakes": known, "not_judged": skipped })
}

pub fn add_to_job_summary(scores: &[Score], total: &str) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let mut table = "| verdict | case | CPU time | memory |\n|---|---|--:|--:|\n".to_string();
    for score in scores {
        for Outcome { case, judgement } in &score.outcomes {
            let case = case.map(|case| label(score.suite, case)).unwrap_or_default();
            let label: String =
                format!("{} {case}", file_of(score)).trim().chars().map(escaped).collect();
            let (verdict, cpu, memory) =
                (judgement.verdict, cpu_ms(judgement), memory_mb(judgement));
            table += &format!("| {verdict:?} | {label} | {cpu:.0} ms | {memory:.1} MB |\n");
        }
    }
    let mut summary = fs_err::OpenOptions::new().create(true).append(true).open(path)?;
    Ok(writeln!(summary, "\n{table}\n{total}")?)
}
