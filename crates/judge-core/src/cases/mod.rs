//! Case folders. The format is described in `judge-cases/README.md`.

mod case; // an input, and what a program must do on it
mod layouts; // the files of a folder -> cases

use anyhow::{Result, ensure};
pub use case::{Case, Expected, Kind, role};
pub use layouts::{Folder, Unfinished, pair_up, scan, visible_files};
use std::path::Path;

/// The cases in and below `folder`, by name. A case with a file missing is an error, and so is a
/// folder with no cases. Files that might have been meant as cases get a warning on stderr.
pub fn discover(folder: &Path) -> Result<Vec<Case>> {
    discover_among(folder, |_, _| true)
}

/// Like [`discover`], but only the cases that are `wanted`, by their names and the paths of their
/// files. Any other that has a file missing gets a warning.
pub fn discover_among(folder: &Path, wanted: impl Fn(&str, &Path) -> bool) -> Result<Vec<Case>> {
    let (found, unfinished) = pair_up(folder)?;
    for case in unfinished {
        ensure!(!wanted(&case.name, &case.file), case.complaint);
        eprintln!("warning: {}", case.complaint);
    }
    found.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mut cases = found.cases;
    ensure!(!cases.is_empty(), "{} has no cases: add NAME.in and NAME.out", folder.display());
    cases.retain(|case| wanted(&case.name, &case.input));
    Ok(cases)
}

/// The cases with valid input, which anyone's solution must pass. It is an error if there are none.
pub fn discover_within_statement(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = discover(folder)?;
    cases.retain(|case| case.kind == Kind::Statement);
    ensure!(!cases.is_empty(), "{} has no cases outside lenient/ and invalid/", folder.display());
    Ok(cases)
}
