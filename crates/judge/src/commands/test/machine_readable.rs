//! The results as JSON, and as a table for the job summary of GitHub Actions.

use super::plan::Unjudged;
use super::score::{Score, millis, usage};
use super::suite::Readiness;
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

pub(super) fn json(scores: &[Score], [passed, failed]: [usize; 2], unjudged: &[Unjudged]) -> Value {
    let (mut cases, mut known, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for score in scores {
        let owned = |mut object: Value| {
            object["problem"] = json!(score.suite.problem.as_ref().map_or("", |it| &it.name));
            object["source"] = json!(score.entrant.file().map(|file| file.to_string_lossy()));
            object
        };
        cases.extend(score.trials.iter().map(|(case, trial)| {
            owned(json!({
                "case": case.map_or("", |case| &case.name),
                "path": case.map(|case| case.input.to_string_lossy()),
                "verdict": trial.verdict,
                "time_ms": millis(trial.run.time),
                "cpu_ms": usage(trial)[0],
                "memory_mb": usage(trial)[1],
                "detail": trial.detail(),
                "message": trial.message,
            }))
        }));
        let mistakes = score.known_mistakes.mistakes.iter();
        known
            .extend(mistakes.map(|[name, why]| owned(json!({ "name": name, "explanation": why }))));
        let reason = "an earlier case failed";
        skipped.extend(
            score.skipped.iter().map(|it| owned(json!({ "case": it.name, "reason": reason }))),
        );
        if let Readiness::Unfit(reason) | Readiness::Unsupported(reason) = score.readiness {
            skipped.push(owned(json!({ "case": "", "reason": reason })));
        }
    }
    for mut object in unjudged.iter().map(|it| json!(it)) {
        object["source"] = Value::Null;
        skipped.push(object);
    }
    json!({ "passed": passed, "failed": failed, "cases": cases, "known_mistakes": known, "not_judged": skipped })
}

pub(super) fn add_to_job_summary(
    scores: &[Score],
    unjudged: &[Unjudged],
    total: &str,
) -> Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return Ok(());
    };
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let mut table = "| verdict | case | CPU time | memory |\n|---|---|--:|--:|\n".to_string();
    for score in scores {
        for (case, trial) in &score.trials {
            let problem = score.suite.problem.as_ref().map(|it| it.name.clone());
            let case = case.map(|case| score.suite.label(case)).or(problem).unwrap_or_default();
            let label: String =
                format!("{} {case}", score.file()).trim().chars().map(escaped).collect();
            let (verdict, [cpu, memory]) = (trial.verdict, usage(trial));
            table += &format!("| {verdict:?} | {label} | {cpu:.0} ms | {memory:.1} MB |\n");
        }
    }
    for name in unjudged.iter().map(Unjudged::label) {
        table +=
            &format!("| not judged | {} | | |\n", String::from_iter(name.chars().map(escaped)));
    }
    let mut summary = fs_err::OpenOptions::new().create(true).append(true).open(path)?;
    Ok(writeln!(summary, "\n{table}\n{total}")?)
}
