//! What `cargo judge test` prints: a line for each case, a row for each file, or JSON.

use super::{Args, Outcome, Score, Suite, why};
use crate::mistakes::Mistake;
use crate::run::{Judgement, Verdict};
use crate::terminal::{say, shown, table};
use anyhow::Result;
use judge_core::cases::Case;
use judge_core::text::{indented, one_line, preview};
use serde_json::{Value, json};
use std::io::Write;

/// A failure shows an input up to this size.
const SMALL_INPUT_BYTES: usize = 400;

#[derive(PartialEq)]
enum Form {
    Lines,
    Table,
    Json,
}

pub struct Reporter {
    form: Form,
    is_verbose: bool,
    label_width: usize,
}

impl Reporter {
    pub fn new(suites: &[Suite], args: &Args) -> Reporter {
        let form = match (args.json, args.source.len()) {
            (true, _) => Form::Json,
            (false, 2..) => Form::Table,
            (false, _) => Form::Lines,
        };
        let labels =
            suites.iter().flat_map(|suite| suite.cases.iter().map(|case| label(suite, case)));
        let label_width = labels.map(|label| label.chars().count()).max().unwrap_or(0);
        Reporter { form, is_verbose: args.verbose, label_width }
    }

    /// Prints the outcome that was added last.
    pub fn latest(&self, score: &Score) -> Result<()> {
        let Some(outcome) = score.outcomes.last().filter(|_| self.form == Form::Lines) else {
            return Ok(());
        };
        let Judgement { verdict, cpu_ms, memory_mb, detail, .. } = &outcome.judgement;
        let name = console::style(format!("{:3}", format!("{verdict:?}"))).bold();
        let name = if outcome.passed() { name.green() } else { name.red() };
        let Some(case) = outcome.case else {
            return say(format!("{name} {}\n{}", file_of(score), preview(detail.as_bytes())));
        };
        let (label, width) = (label(score.suite, case), self.label_width);
        say(format!("{name} {label:width$} {cpu_ms:5.0} ms {memory_mb:6.1} MB"))?;
        let failures = || score.outcomes.iter().filter(|it| !it.passed()).count();
        if !outcome.passed() && (self.is_verbose || failures() == 1) {
            say(indented(&format!("case: {}\n{detail}", shown(&case.input))))?;
            // With a model of ours, a smaller input follows.
            let has_model =
                score.suite.problem.and_then(|it| judge_reference::find(&it.name)).is_some();
            let is_shown_later = has_model && !self.is_verbose && why::is_explained(outcome);
            let input = case.stdin()?;
            if input.len() <= SMALL_INPUT_BYTES && !is_shown_later {
                say(indented(&format!("input:\n{}", preview(&input))))?;
            }
        }
        Ok(())
    }

    /// Prints why a program fails, once all its cases have run.
    pub fn explain(&self, score: &Score) -> Result<()> {
        if self.form == Form::Lines {
            let parts: Vec<_> = why::small_failure(score).into_iter().chain(hint(score)).collect();
            if !parts.is_empty() {
                say(format!("\n{}\n", parts.join("\n\n")))?;
            }
        }
        Ok(())
    }

    pub fn summary(&self, scores: &[Score]) -> Result<()> {
        let outcomes = || scores.iter().flat_map(|score| &score.outcomes);
        let passed = outcomes().filter(|outcome| outcome.passed()).count();
        let failed = outcomes().count() - passed;
        let total = format!("{passed} passed, {failed} failed");
        match self.form {
            Form::Lines => say(&total)?,
            Form::Table => class_table(scores)?,
            Form::Json => {
                let cases: Vec<Value> = scores.iter().flat_map(json_cases).collect();
                let known: Vec<Value> = scores.iter().flat_map(json_mistakes).collect();
                let report = json!({
                    "passed": passed, "failed": failed, "cases": cases, "known_mistakes": known
                });
                say(format!("{report:#}"))?
            }
        }
        if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty())
        {
            let mut summary = fs_err::OpenOptions::new().create(true).append(true).open(path)?;
            writeln!(summary, "\n{}\n{total}", markdown_table(scores))?;
        }
        Ok(())
    }
}

fn label(suite: &Suite, case: &Case) -> String {
    let problem = suite.problem.map(|problem| format!("{}/", problem.name));
    one_line(&(problem.unwrap_or_default() + &case.name))
}

fn file_of(score: &Score) -> String {
    score.entry.source.map(shown).unwrap_or_default()
}

fn hint(score: &Score) -> Option<String> {
    let heading = match score.known_mistakes.len() {
        0 => return None,
        1 => "On every case, the output is that of a known mistake:",
        _ => "On every case, the output is that of these known mistakes, so it may be any of them:",
    };
    let sentences: Vec<_> =
        score.known_mistakes.iter().map(|it| one_line(&it.explanation)).collect();
    Some(format!("{heading}\n{}", indented(&sentences.join("\n"))))
}

/// A row for each file, with the verdict of its first failure.
fn class_table(scores: &[Score]) -> Result<()> {
    let mut rows = vec!["verdict\tfile\tpassed\tCPU ms\tpeak MB\tfirst failure".to_string()];
    for score in scores {
        let Score { suite, outcomes, .. } = score;
        let most = |of: fn(&Judgement) -> f64| {
            outcomes.iter().map(|outcome| of(&outcome.judgement)).fold(0.0, f64::max)
        };
        let (verdict, cause) = match outcomes.iter().find(|outcome| !outcome.passed()) {
            None => (Verdict::AC, String::new()),
            Some(Outcome { case: Some(case), judgement }) => {
                (judgement.verdict, shown(&case.input))
            }
            Some(Outcome { case: None, judgement }) => {
                let error =
                    judgement.detail.lines().find(|line| line.to_lowercase().contains("error"));
                (
                    judgement.verdict,
                    one_line(error.unwrap_or_default().trim()).chars().take(80).collect(),
                )
            }
        };
        let passed = outcomes.iter().filter(|outcome| outcome.passed()).count();
        let (file, cases) = (file_of(score), suite.cases.len());
        let (cpu, memory) = (most(|one| one.cpu_ms), most(|one| one.memory_mb));
        rows.push(format!("{verdict:?}\t{file}\t{passed}/{cases}\t{cpu:.0}\t{memory:.1}\t{cause}"));
    }
    table(&rows)?;
    for score in scores {
        hint(score).map_or(Ok(()), |hint| say(format!("{}: {hint}", file_of(score))))?;
    }
    let passed = scores.iter().filter(|score| score.outcomes.iter().all(Outcome::passed)).count();
    say(format!("{passed} of {} files passed", scores.len()))
}

/// `object`, with the keys that say whose it is.
fn json_of(score: &Score, mut object: Value) -> Value {
    object["problem"] = json!(score.suite.problem.map_or("", |problem| &problem.name));
    object["source"] = json!(score.entry.source.map(|file| file.to_string_lossy()));
    object
}

fn json_cases(score: &Score) -> Vec<Value> {
    let object = |outcome: &Outcome| {
        let mut object = json_of(score, json!(outcome.judgement));
        object["case"] = json!(outcome.case.map_or("", |case| &case.name));
        object["path"] = json!(outcome.case.map(|case| case.input.to_string_lossy()));
        object
    };
    score.outcomes.iter().map(object).collect()
}

fn json_mistakes(score: &Score) -> Vec<Value> {
    let object =
        |it: &Mistake| json_of(score, json!({ "name": it.name, "explanation": it.explanation }));
    score.known_mistakes.iter().map(object).collect()
}

fn markdown_table(scores: &[Score]) -> String {
    let escaped = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let mut table = "| verdict | case | CPU time | memory |\n|---|---|--:|--:|\n".to_string();
    for score in scores {
        for Outcome { case, judgement: Judgement { verdict, cpu_ms, memory_mb, .. } } in
            &score.outcomes
        {
            let case = case.map(|case| label(score.suite, case)).unwrap_or_default();
            let label: String =
                format!("{} {case}", file_of(score)).trim().chars().map(escaped).collect();
            table += &format!("| {verdict:?} | {label} | {cpu_ms:.0} ms | {memory_mb:.1} MB |\n");
        }
    }
    table
}
