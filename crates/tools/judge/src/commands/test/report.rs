//! What `cargo judge test` prints: a line for each case, a row for each file, or JSON.

use super::plan::{Form, Plan};
use super::score::{FailedCase, Score, Skip, cpu_ms, memory_mb};
use super::suite::{Entry, Suite, Unjudged};
use super::{class, machine_readable, why};
use crate::explain::{self, REPORT_LINES};
use crate::terminal::{coloured, say};
use anyhow::Result;
use judge_core::Trial;
use judge_core::cases::Case;
use judge_core::text::{indented, shown};

pub(super) struct Reporter<'a> {
    plan: &'a Plan,
    label_width: usize,
}

impl Reporter<'_> {
    pub(super) fn new(plan: &Plan) -> Reporter<'_> {
        let mut label_width = 0;
        for suite in &plan.suites {
            for case in &suite.cases {
                label_width = label_width.max(suite.label(case).chars().count());
            }
        }
        Reporter { plan, label_width }
    }

    /// Prints the verdict on one case or, with no case, a CE.
    pub(super) fn trial(
        &self,
        suite: &Suite,
        entry: &Entry,
        case: Option<&Case>,
        trial: &Trial,
    ) -> Result<()> {
        if self.plan.form != Form::Lines {
            return Ok(());
        }
        let Some(case) = case else {
            return say(entry.candidate.rejection(suite.problem.as_ref(), trial));
        };
        say(format!(
            "{} {:width$} {:5.0} ms {:6.1} MB",
            coloured(trial.verdict),
            suite.label(case),
            cpu_ms(trial),
            memory_mb(trial),
            width = self.label_width
        ))?;
        if self.plan.is_verbose {
            print_in_full(case, trial)?;
        }
        Ok(())
    }

    /// Prints why a program fails, once its cases have run.
    pub(super) fn explain(&self, score: &Score, failed: Option<FailedCase>) -> Result<()> {
        let Some(failed) = failed else { return Ok(()) };
        if self.plan.form != Form::Lines {
            return Ok(());
        }
        let cut_off = score.skipped.iter().filter(|(_, skip)| *skip == Skip::CutOff).count();
        if cut_off > 0 {
            let advice = "--verbose gives them their time";
            say(format!("After those time-outs, {cut_off} cases were cut off early; {advice}."))?;
        }
        // The list of cases, that line, two blank ones and the total count too.
        let room = REPORT_LINES.saturating_sub(score.results.len() + 4);
        let report = why::report(self.plan, score, failed, room)?;
        if !report.is_empty() {
            say(format!("\n{}", report.trim_end()))?;
        }
        say("")
    }

    pub(super) fn summary(&self, scores: &[Score], unjudged: &[Unjudged]) -> Result<()> {
        let judged: usize = scores.iter().map(|score| score.results.len()).sum();
        let passed: usize = scores.iter().map(Score::count_passed).sum();
        let skipped: usize = scores.iter().map(|score| score.skipped.len()).sum();
        let failed = judged - passed;
        let mut total = format!("{passed} passed, {failed} failed");
        if skipped > 0 {
            total += &format!(", {skipped} skipped");
        }
        if !unjudged.is_empty() {
            total += &format!(", {} not judged", unjudged.len());
        }
        match self.plan.form {
            Form::Lines => say(&total)?,
            Form::Table => class::print(scores)?,
            Form::Json => {
                say(format!("{:#}", machine_readable::json(scores, passed, failed, unjudged)))?
            }
        }
        machine_readable::add_to_job_summary(scores, unjudged, &total)
    }
}

/// What `--verbose` adds below the line of a case.
fn print_in_full(case: &Case, trial: &Trial) -> Result<()> {
    if !trial.passed() {
        let origin = shown(&case.input);
        return say(explain::of_case(&origin, &case.stdin()?, &case.expected()?, trial, true));
    }
    if !trial.message.is_empty() {
        say(indented(&format!("accepted with: {}", trial.message)))?;
    }
    if let Some(stderr) = explain::stderr_of(trial, true) {
        say(indented(&stderr))?;
    }
    Ok(())
}
