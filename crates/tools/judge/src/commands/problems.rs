//! Which problems a command is for.

use anyhow::{Context, Result, bail, ensure};
use judge_core::{Problem, Workspace, tell};
use std::collections::BTreeSet;
use std::path::Path;

pub(super) fn workspace() -> Result<Workspace> {
    Workspace::open(Path::new(".")).context(
        "cannot read the problems; with no workspace, give `test` or `stress` a --source or --run",
    )
}

/// Whether there are no problems here, so that a call has to name all that it needs.
pub(super) fn are_absent() -> Result<bool> {
    let here = std::env::current_dir()?;
    if !here.ancestors().any(|folder| folder.join("Cargo.toml").exists()) {
        return Ok(true);
    }
    Ok(workspace()?.packages.is_empty())
}

/// The one problem that `word` means. See [`meant_by`].
pub(super) fn find<'a>(workspace: &'a Workspace, word: &str) -> Result<&'a str> {
    match meant_by(workspace, word)?[..] {
        [name] => Ok(name),
        ref names => bail!("{word:?} is a contest; name one of {}", names.join(", ")),
    }
}

/// `.` is the problem whose crate or case folder we are in. Any other word is a crate's name, or else
/// a judge's number, a letter of the contest that we are in, or a contest's name.
fn meant_by<'a>(workspace: &'a Workspace, word: &str) -> Result<Vec<&'a str>> {
    if word == "." || word == "./" {
        let advice = "name a problem, or call this inside crates/NAME or judge-cases/NAME";
        return Ok(vec![current(workspace).context(advice)?]);
    }
    if let Some((name, _)) = workspace.packages.get_key_value(word) {
        return Ok(vec![name]);
    }
    let mut readings = BTreeSet::new();
    for name in workspace.numbered(word).into_iter().chain(neighbours(workspace, word)) {
        readings.insert(vec![name]);
    }
    let contest = problems_of_contest(workspace, word);
    if !contest.is_empty() {
        readings.insert(contest);
    }
    if readings.len() > 1 {
        let names: BTreeSet<&str> = readings.into_iter().flatten().collect();
        let names: Vec<&str> = names.into_iter().collect();
        bail!("{word:?} may be any of {}; name the crate", names.join(", "));
    }
    readings.pop_first().with_context(|| workspace.unknown(word))
}

/// The problems with this letter in a contest that the current problem may belong to.
fn neighbours<'a>(workspace: &'a Workspace, letter: &str) -> Vec<&'a str> {
    let Some(current) = current(workspace) else { return Vec::new() };
    let mut names = workspace.names();
    names.retain(|name| is_neighbour(name, current, letter));
    names
}

/// Both the contest's name and the letter may have a hyphen.
fn is_neighbour(name: &str, current: &str, letter: &str) -> bool {
    let mut contests = current.match_indices('-').map(|(hyphen, _)| &current[..hyphen]);
    contests.any(|contest| name.eq_ignore_ascii_case(&format!("{contest}-{letter}")))
}

fn problems_of_contest<'a>(workspace: &'a Workspace, contest: &str) -> Vec<&'a str> {
    let mut names = workspace.names();
    // Two of our five have a hyphen, and belong to no contest.
    names.retain(|name| {
        name.starts_with(&format!("{contest}-")) && judge_reference::find(name).is_none()
    });
    names
}

/// The same, in the workspace that we are in, with its metadata.
pub(super) fn open(word: &str) -> Result<Problem> {
    let workspace = workspace()?;
    workspace.problem(find(&workspace, word)?)
}

/// The problem whose crate or case folder we are in. If crates are nested, it is the innermost.
pub(super) fn current(workspace: &Workspace) -> Option<&str> {
    let here = fs_err::canonicalize(".").ok()?;
    let mut around_us = Vec::new();
    for (name, package) in &workspace.packages {
        let crate_folder = package.manifest_path.with_file_name("").into();
        for folder in [crate_folder, workspace.cases_of(name)] {
            if let Ok(folder) = folder.canonicalize()
                && here.starts_with(&folder)
            {
                around_us.push((folder, name));
            }
        }
    }
    let (_, innermost) = around_us.into_iter().max()?;
    Some(innermost)
}

pub(super) fn named<'a>(workspace: &'a Workspace, words: &[String]) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    for word in words {
        for name in meant_by(workspace, word)? {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

/// All the problems that are not parked. It is an error if there are none.
pub(super) fn unparked(workspace: &Workspace) -> Result<Vec<&str>> {
    let mut names = workspace.names();
    if names.is_empty() {
        bail!("no crate in {} has [package.metadata.judge]", workspace.folders.root.display());
    }
    for name in names.extract_if(.., |name| workspace.is_parked(name)) {
        let is_ours = judge_reference::find(name).is_some();
        ensure!(!is_ours, "{name} is marked unsolved, but our five cannot be parked");
        tell!("note: {name} is skipped, as it is marked unsolved");
    }
    ensure!(!names.is_empty(), "every problem is marked unsolved; name one");
    Ok(names)
}

/// The problems of a command that takes any number of them.
pub(super) struct Selection<'a> {
    pub names: Vec<&'a str>,
    /// If all the problems were asked for: the case folders that belong to none, and so are not judged.
    pub stray_folders: Vec<String>,
}

/// The named problems. For no names it is that of this folder, or all if there is none or the call
/// `is_for_all`.
pub(super) fn select<'a>(
    workspace: &'a Workspace,
    words: &[String],
    is_for_all: bool,
) -> Result<Selection<'a>> {
    let names = if !words.is_empty() {
        named(workspace, words)?
    } else if !is_for_all && let Some(name) = current(workspace) {
        vec![name]
    } else {
        let names = unparked(workspace)?;
        return Ok(Selection { names, stray_folders: workspace.stray_case_folders()? });
    };
    Ok(Selection { names, stray_folders: Vec::new() })
}

pub(super) fn stray_folder_complaint(name: &str) -> String {
    format!(
        "judge-cases/{name} belongs to no problem: no crate called {name} has \
         [package.metadata.judge]"
    )
}
