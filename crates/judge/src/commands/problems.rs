//! Which problems a command is for.

use anyhow::{Context, Result};
use judge_core::workspace::{Problem, Workspace};
use std::path::Path;

pub fn workspace() -> Result<Workspace> {
    let workspace = Workspace::open(Path::new(".")).context(
        "cannot read the problems; only `test --cases DIR` with --run or --source needs no workspace",
    )?;
    workspace.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(workspace)
}

/// The named problems or, for no names, all that are not parked.
pub fn unparked<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<&'a Problem>> {
    let mut problems = workspace.select(names)?;
    for Problem { name, .. } in problems.extract_if(.., |it| names.is_empty() && it.is_parked()) {
        let is_ours = judge_reference::find(name).is_some();
        anyhow::ensure!(!is_ours, "{name} is marked unsolved, but our five cannot be parked");
        eprintln!("note: {name} is skipped, as it is marked unsolved");
    }
    anyhow::ensure!(!problems.is_empty(), "every problem is marked unsolved; name one");
    Ok(problems)
}
