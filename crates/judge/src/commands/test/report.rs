//! What `cargo judge test` prints: a line for each case, a row for each file, or JSON.

use super::score::{Outcome, Score, cpu_ms, file_of, label, memory_mb};
use super::suite::Suite;
use super::{args::Args, class, machine_readable, why};
use crate::explain::{self, REPORT_LINES};
use crate::terminal::{coloured, say};
use anyhow::Result;
use judge_core::cases::Case;
use judge_core::text::preview;
use judge_core::verdict::Trial;

#[derive(PartialEq)]
enum Form {
    Lines,
    Table,
    Json,
}

pub struct Reporter<'a> {
    form: Form,
    args: &'a Args,
    label_width: usize,
}

impl<'a> Reporter<'a> {
    pub fn new(suites: &[Suite], args: &'a Args, is_class: bool) -> Reporter<'a> {
        let form = match (args.json, is_class) {
            (true, _) => Form::Json,
            (false, true) => Form::Table,
            (false, false) => Form::Lines,
        };
        let labels =
            suites.iter().flat_map(|suite| suite.cases.iter().map(|case| label(suite, case)));
        let label_width = labels.map(|label| label.chars().count()).max().unwrap_or(0);
        Reporter { form, args, label_width }
    }

    pub fn outcome(&self, score: &Score, outcome: &Outcome) -> Result<()> {
        if self.form != Form::Lines {
            return Ok(());
        }
        let judgement = &outcome.judgement;
        let name = coloured(judgement.verdict);
        let Some(case) = outcome.case else {
            return say(format!(
                "{name} {}\n{}",
                file_of(score),
                preview(judgement.reason.as_bytes())
            ));
        };
        let (label, width) = (label(score.suite, case), self.label_width);
        say(format!(
            "{name} {label:width$} {:5.0} ms {:6.1} MB",
            cpu_ms(judgement),
            memory_mb(judgement)
        ))?;
        if self.args.verbose && !outcome.passed() {
            say(explain::of_case(&case.input, &case.stdin()?, &judgement.detail()))?;
        }
        Ok(())
    }

    /// Prints why a program fails, once its cases have run.
    pub fn explain(&self, score: &Score, failure: Option<(&Case, Trial)>) -> Result<()> {
        let Some((case, trial)) = failure.filter(|_| self.form == Form::Lines) else {
            return Ok(());
        };
        if !score.skipped.is_empty() && !self.args.fail_fast {
            say(format!(
                "After those time-outs, {} cases were cut off early; --verbose gives them their time.",
                score.skipped.len()
            ))?;
        }
        // The list of cases, that line, two blank ones and the total count too.
        let room = REPORT_LINES.saturating_sub(score.outcomes.len() + 4);
        say(format!("\n{}\n", why::report(score, case, trial, room, self.args.verbose)?))
    }

    /// `unjudged` has each problem that could not be judged, and why.
    pub fn summary(&self, scores: &[Score], unjudged: &[(String, String)]) -> Result<()> {
        let outcomes = || scores.iter().flat_map(|score| &score.outcomes);
        let passed = outcomes().filter(|outcome| outcome.passed()).count();
        let failed = outcomes().count() - passed;
        let total = match scores.iter().map(|score| score.skipped.len()).sum() {
            0_usize => format!("{passed} passed, {failed} failed"),
            skipped => format!("{passed} passed, {failed} failed, {skipped} skipped"),
        };
        match self.form {
            Form::Lines => say(&total)?,
            Form::Table => class::print(scores)?,
            Form::Json => {
                say(format!("{:#}", machine_readable::json(scores, [passed, failed], unjudged)))?
            }
        }
        machine_readable::add_to_job_summary(scores, &total)
    }
}
