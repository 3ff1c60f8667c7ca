//! Which problems a command is for.

use anyhow::{Context, Result, ensure};
use judge_core::workspace::{Problem, Workspace};
use std::path::Path;

pub fn workspace() -> Result<Workspace> {
    let workspace = Workspace::open(Path::new(".")).context(
        "cannot read the problems; only `test --cases DIR` with --run or --source needs no workspace",
    )?;
    workspace.unknown_keys().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(workspace)
}

/// The problem of this name or number, or for `.` the one whose crate or case folder we are in.
pub fn find<'a>(workspace: &'a Workspace, name: &str) -> Result<&'a Problem> {
    if !matches!(name, "." | "./") {
        return workspace.find(name);
    }
    let here = fs_err::canonicalize(".")?;
    let is_here = |folder: &Path| folder.canonicalize().is_ok_and(|it| here.starts_with(it));
    let current = workspace.problems.iter().find(|it| is_here(&it.folder()) || is_here(&it.cases));
    current.context("name a problem, or call this inside crates/NAME or judge-cases/NAME")
}

/// The named problems or, for no names, all that are not parked.
pub fn unparked<'a>(workspace: &'a Workspace, names: &[String]) -> Result<Vec<&'a Problem>> {
    if !names.is_empty() {
        return names.iter().map(|name| find(workspace, name)).collect();
    }
    let (parked, problems): (Vec<_>, Vec<_>) =
        workspace.problems.iter().partition(|it| it.is_parked());
    for Problem { name, .. } in parked {
        let is_ours = judge_reference::find(name).is_some();
        ensure!(!is_ours, "{name} is marked unsolved, but our five cannot be parked");
        eprintln!("note: {name} is skipped, as it is marked unsolved");
    }
    ensure!(!problems.is_empty(), "every problem is marked unsolved; name one");
    Ok(problems)
}
