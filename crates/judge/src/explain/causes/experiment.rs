//! Whether a program passes the parts of an input that it fails as a whole.

use crate::explain::hunt::{Failure, Hunt};
use crate::explain::model::Probe;
use anyhow::Result;
use judge_core::Verdict;
use judge_core::text::line_breaks;

pub(crate) fn experiment(hunt: &mut Hunt, failure: &Failure) -> Result<Option<String>> {
    let Some(format) = hunt.model.format else { return Ok(None) };
    let Some((parts, observed)) = format.parts(&failure.probe.input) else { return Ok(None) };
    for part in parts {
        if hunt.failure_on(Probe::of(part), hunt.cut_off())?.is_some() {
            return Ok(None);
        }
    }
    // A fault in the lines between answers, or in their order, would also spare each alone.
    let (trial, output) = (&failure.trial, &failure.trial.run.stdout);
    let is_later_answer = trial.line.and_then(|line| format.step_of_line(line as u64)) > Some(1);
    let has_all_lines = line_breaks(output) == line_breaks(failure.expected.answer_or_empty());
    let is_kept = trial.verdict == Verdict::WA && is_later_answer && has_all_lines;
    let so = if is_kept { "\nSo something is kept from one query to the next." } else { "" };
    Ok(Some(format!("{observed}{so}")))
}
