//! What `cargo judge test` prints: a line for each case, a row for each file, or JSON.

use super::plan::{Form, Plan};
use super::score::{Score, Skip, cpu_ms, memory_mb};
use super::suite::{Entry, Readiness, Suite, Unjudged};
use super::{class, machine_readable};
use crate::explain;
use crate::failed_case::{FailedCase, Inquiry};
use crate::terminal::{coloured, counted, say};
use anyhow::Result;
use judge_core::cases::Case;
use judge_core::text::{indented, shown};
use judge_core::{Trial, Verdict};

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

    /// Prints why a program fails, once all cases have run.
    pub(super) fn explain(&self, score: &Score, failed: FailedCase) -> Result<()> {
        let Readiness::Ready(subject) = &score.entry.readiness else { return Ok(()) };
        let cut_off = score.skipped.iter().filter(|(_, skip)| *skip == Skip::CutOff).count();
        if cut_off > 0 {
            let cases = counted(cut_off, "more case");
            say(format!(
                "To save time, {cases} got only a moment; --verbose gives the full limit."
            ))?;
        }
        let inquiry = Inquiry {
            problem: score.suite.problem.as_ref(),
            judge: &score.suite.judge,
            subject,
            helper_files: &self.plan.helpers,
            known_mistakes: &score.known_mistakes,
            judged: score.judged(),
            is_verbose: self.plan.is_verbose,
        };
        say(format!("\n{}\n", inquiry.report(failed)?))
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
            Form::Lines => say(format!("{total}{}", failures_by_name(scores)))?,
            Form::Table => class::print(scores)?,
            Form::Json => {
                say(format!("{:#}", machine_readable::json(scores, passed, failed, unjudged)))?
            }
        }
        machine_readable::add_to_job_summary(scores, unjudged, &total)
    }
}

/// Which problems have failed, and how, unless a report just above has said all of that.
fn failures_by_name(scores: &[Score]) -> String {
    let mut failures = Vec::new();
    for score in scores {
        let verdicts = score.failing_verdicts();
        let names: Vec<String> = verdicts.iter().map(|verdict| format!("{verdict:?}")).collect();
        let has_report = scores.len() == 1 && verdicts != [Verdict::CE];
        if !names.is_empty() && !has_report && score.suite.problem.is_some() {
            failures.push(format!("{} on {}", names.join(" and "), score.suite.name()));
        }
    }
    if failures.is_empty() {
        return String::new();
    }
    format!(": {}", failures.join(", "))
}

/// What `--verbose` adds below the line of a case.
fn print_in_full(case: &Case, trial: &Trial) -> Result<()> {
    if !trial.passed() {
        let origin = shown(&case.input);
        return say(explain::in_full(&origin, &case.stdin()?, &case.expected()?, trial));
    }
    if !trial.message.is_empty() {
        say(indented(&format!("accepted with: {}", trial.message)))?;
    }
    if let Some(stderr) = explain::stderr_of(&trial.run.stderr, true) {
        say(indented(&stderr))?;
    }
    Ok(())
}
