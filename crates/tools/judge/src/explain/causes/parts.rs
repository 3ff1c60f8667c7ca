//! Whether a program passes each part of an input that it fails as a whole.

use crate::explain::investigation::{Failure, Investigation};
use crate::inputs::Input;
use anyhow::Result;
use judge_core::Verdict;
use judge_core::text::line_breaks;

pub(crate) fn parts_alone(
    investigation: &mut Investigation,
    failure: &Failure,
) -> Result<Option<String>> {
    let Failure { input, expected, trial } = failure;
    let Some(model) = investigation.helpers.model else { return Ok(None) };
    let Some((parts, observed)) = model.parts(&input.text) else { return Ok(None) };
    for part in parts {
        if investigation.failure_on(Input::new(part), investigation.cut_off())?.is_some() {
            return Ok(None);
        }
    }
    // A fault in the lines between answers, or in their order, would also spare each alone.
    let is_later_answer = trial.line.and_then(|line| model.step_of_line(line as u64)) > Some(1);
    let has_all_lines = line_breaks(&trial.run.stdout) == line_breaks(expected.answer_or_empty());
    if trial.verdict == Verdict::WA && is_later_answer && has_all_lines {
        return Ok(Some(format!("{observed}\nLook for a variable that is not reset.")));
    }
    Ok(Some(observed.to_string()))
}
