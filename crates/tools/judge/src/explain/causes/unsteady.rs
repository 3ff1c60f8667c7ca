//! A program that does not do the same on every run.

use crate::explain::investigation::{Failure, Investigation};
use anyhow::Result;
use std::time::Duration;

/// The order of a small hash table may well come twice, so a quick program gets this many more runs.
const REPEATS: usize = 4;
const QUICK: Duration = Duration::from_millis(100);

/// What has differed between two runs on the failing input.
pub(crate) enum Unsteady {
    /// With the sentence that says so.
    Verdict(String),
    Output,
}

impl Unsteady {
    pub(crate) fn in_words(&self) -> String {
        let difference = match self {
            Unsteady::Verdict(verdicts) => verdicts,
            Unsteady::Output => "it printed two different outputs for one input.",
        };
        format!("The program does not behave the same on every run:\n{difference}")
    }
}

pub(crate) fn unsteady(
    investigation: &Investigation,
    failure: &Failure,
) -> Result<Option<Unsteady>> {
    let verdict = failure.verdict();
    if verdict.is_over_limit() || failure.is_large() {
        return Ok(None);
    }
    let repeats = if failure.trial.run.usage.cpu < QUICK { REPEATS } else { 1 };
    for _ in 0..repeats {
        let again = failure.rerun(investigation.judge, &investigation.subject.program)?;
        if again.verdict != verdict {
            let verdicts = format!("one input gave {verdict:?}, and then {:?}.", again.verdict);
            return Ok(Some(Unsteady::Verdict(verdicts)));
        }
        if verdict.is_wrong_output() && again.run.stdout != failure.trial.run.stdout {
            return Ok(Some(Unsteady::Output));
        }
    }
    Ok(None)
}
