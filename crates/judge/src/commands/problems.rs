//! Which problems a command is for.

use anyhow::{Context, Result, ensure};
use judge_core::Workspace;
use std::path::Path;

pub(super) fn workspace() -> Result<Workspace> {
    Workspace::open(Path::new(".")).context(
        "cannot read the problems; only `test --cases DIR` with --run or --source needs no workspace",
    )
}

/// The problem of this name or number, or for `.` the one whose crate or case folder we are in.
pub(super) fn find<'a>(workspace: &'a Workspace, word: &str) -> Result<&'a str> {
    if !matches!(word, "." | "./") {
        return workspace.find(word);
    }
    let here = fs_err::canonicalize(".")?;
    let folders = workspace.packages.iter().flat_map(|(name, package)| {
        let folders = [package.manifest_path.with_file_name("").into(), workspace.cases_of(name)];
        folders.into_iter().flat_map(|it| it.canonicalize()).map(move |folder| (folder, &**name))
    });
    let innermost = folders.filter(|(folder, _)| here.starts_with(folder)).max();
    Ok(innermost.context("name a problem, or call this inside crates/NAME or judge-cases/NAME")?.1)
}

/// The named problems or, for no names, that of this folder unless the call `is_for_all`.
pub(super) fn in_hand<'a>(
    workspace: &'a Workspace,
    words: &[String],
    is_for_all: bool,
) -> Result<Vec<&'a str>> {
    match find(workspace, ".") {
        Ok(current) if words.is_empty() && !is_for_all => Ok(vec![current]),
        _ => unparked(workspace, words),
    }
}

/// The named problems or, for no names, all that are not parked.
pub(super) fn unparked<'a>(workspace: &'a Workspace, words: &[String]) -> Result<Vec<&'a str>> {
    if !words.is_empty() {
        return words.iter().map(|word| find(workspace, word)).collect();
    }
    let (mut names, root) = (workspace.names(), workspace.folders.root.display());
    ensure!(!names.is_empty(), "no crate in {root} has [package.metadata.judge]");
    for name in names.extract_if(.., |name| workspace.is_parked(name)) {
        let is_ours = judge_reference::find(name).is_some();
        ensure!(!is_ours, "{name} is marked unsolved, but our five cannot be parked");
        eprintln!("note: {name} is skipped, as it is marked unsolved");
    }
    ensure!(!names.is_empty(), "every problem is marked unsolved; name one");
    Ok(names)
}
