//! Case folders. The format is described in `judge-cases/README.md`.

mod case; // an input, and what a program must do on it
mod names; // a file's path -> its case, and its role there
mod layouts; // the files of a folder -> cases

use crate::text::tell;
use crate::{problem::Problem, text::shown};
use anyhow::{Result, ensure};
pub use case::{Case, Expected, Kind};
pub use layouts::{Folder, Unfinished, Unused, scan};
pub use names::has_case_extension;
use std::path::Path;

/// Like [`scan`], but a folder with no cases is an error, and files that might have been meant as
/// cases get a warning on stderr.
pub fn survey(folder: &Path, input_is_enough: bool) -> Result<Folder> {
    let found = scan(folder, input_is_enough)?;
    for warning in found.warnings() {
        tell!("warning: {warning}");
    }
    let count = found.cases.len() + found.unfinished.len();
    let answer = if input_is_enough { "" } else { " and NAME.out" };
    ensure!(count > 0, "{} has no cases: add NAME.in{answer}", shown(folder));
    Ok(found)
}

/// The problem's cases, by [`survey`]. It is an error if any has a file missing.
pub fn discover(problem: &Problem) -> Result<Vec<Case>> {
    let Folder { cases, unfinished, .. } =
        survey(&problem.cases, problem.settings.has_custom_judge())?;
    let complaints: Vec<_> = unfinished.into_iter().map(|case| case.complaint).collect();
    ensure!(complaints.is_empty(), complaints.join("\n"));
    Ok(cases)
}

/// The cases with valid input, which anyone's solution must pass. It is an error if there are none.
pub fn discover_within_statement(problem: &Problem) -> Result<Vec<Case>> {
    let folder = &problem.cases;
    let mut cases = discover(problem)?;
    cases.retain(|case| case.kind == Kind::Statement);
    ensure!(!cases.is_empty(), "{} has no cases outside lenient/ and invalid/", shown(folder));
    Ok(cases)
}
