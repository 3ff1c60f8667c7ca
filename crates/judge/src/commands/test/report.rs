//! What `cargo judge test` prints: a line for each case, a row for each file, or JSON.

use super::plan::{Form, Plan, Unjudged};
use super::score::{Score, usage};
use super::{class, machine_readable, why};
use crate::explain::{self, REPORT_LINES};
use crate::terminal::{coloured, say};
use anyhow::Result;
use judge_core::{Trial, cases::Case, text::indented};

pub(super) struct Reporter<'a> {
    plan: &'a Plan,
    label_width: usize,
}

impl Reporter<'_> {
    pub(super) fn new(plan: &Plan) -> Reporter<'_> {
        let labels = plan.suites.iter().flat_map(|it| it.cases.iter().map(|case| it.label(case)));
        Reporter { plan, label_width: labels.map(|it| it.chars().count()).max().unwrap_or(0) }
    }

    pub(super) fn trial(&self, score: &Score, case: Option<&Case>, trial: &Trial) -> Result<()> {
        let case = match case {
            _ if self.plan.form != Form::Lines => return Ok(()),
            None => return say(score.entrant.rejection(score.suite.problem.as_ref(), trial)),
            Some(case) => case,
        };
        let (name, label) = (coloured(trial.verdict), score.suite.label(case));
        let ([cpu, memory], width) = (usage(trial), self.label_width);
        say(format!("{name} {label:width$} {cpu:5.0} ms {memory:6.1} MB"))?;
        if self.plan.is_verbose && !trial.message.is_empty() {
            say(indented(&format!("accepted with: {}", trial.message)))?;
        }
        match (self.plan.is_verbose, trial.passed()) {
            (false, _) => Ok(()),
            (true, true) => explain::stderr_of(trial, true).map_or(Ok(()), |it| say(indented(&it))),
            (true, false) => {
                let (input, answer) = (case.stdin()?, case.expected()?.answer.unwrap_or_default());
                say(explain::of_case(&case.input, [&input, &answer], trial, true))
            }
        }
    }

    /// Prints why a program fails, once its cases have run.
    pub(super) fn explain(&self, score: &Score, failure: Option<(&Case, Trial)>) -> Result<()> {
        let Some((case, trial)) = failure.filter(|_| self.plan.form == Form::Lines) else {
            return Ok(());
        };
        if let (count @ 1.., false) = (score.skipped.len(), self.plan.fails_fast) {
            let advice = "--verbose gives them their time";
            say(format!("After those time-outs, {count} cases were cut off early; {advice}."))?;
        }
        // The list of cases, that line, two blank ones and the total count too.
        let room = REPORT_LINES.saturating_sub(score.trials.len() + 4);
        let report = why::report(score, case, trial, room, self.plan.is_verbose)?;
        say(if report.is_empty() { report } else { format!("\n{}\n", report.trim_end()) })
    }

    pub(super) fn summary(&self, scores: &[Score], unjudged: &[Unjudged]) -> Result<()> {
        let sum = |count: fn(&Score) -> usize| scores.iter().map(count).sum::<usize>();
        let (passed, skipped) = (sum(|it| it.count_passed()), sum(|it| it.skipped.len()));
        let failed = sum(|it| it.trials.len()) - passed;
        let mut total = format!("{passed} passed, {failed} failed");
        for (count, what) in [(skipped, "skipped"), (unjudged.len(), "not judged")] {
            total.extend((count > 0).then(|| format!(", {count} {what}")));
        }
        match self.plan.form {
            Form::Lines => say(&total)?,
            Form::Table => class::print(scores)?,
            Form::Json => {
                say(format!("{:#}", machine_readable::json(scores, [passed, failed], unjudged)))?
            }
        }
        machine_readable::add_to_job_summary(scores, unjudged, &total)
    }
}
