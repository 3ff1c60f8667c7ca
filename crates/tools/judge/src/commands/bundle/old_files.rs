//! Removing the files of an earlier run first, so that none outlives a run that fails or is cut short.

use super::args::Args;
use crate::commands::problems::is_neighbour;
use crate::out_folder::OutFolder;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Removes the files of these problems, also that of a twin that has gone since. `--copy` replaces one
/// file, and which is not known yet.
pub(super) fn remove(args: &Args, folder: &OutFolder, problems: &[&str]) -> Result<()> {
    if args.stdout || args.copy {
        return Ok(());
    }
    for problem in problems {
        for kind in args.kinds() {
            folder.remove_ours(&kind.file_name(problem))?;
        }
    }
    Ok(())
}

/// When cargo cannot read the workspace, the usual places of its target folder are searched, and the
/// problems are told by the names of the files there.
pub(super) fn remove_without_cargo(args: &Args) -> Result<()> {
    if args.stdout {
        return Ok(());
    }
    let mut targets: Vec<PathBuf> =
        std::env::var_os("CARGO_TARGET_DIR").into_iter().map(Into::into).collect();
    for folder in std::env::current_dir()?.ancestors() {
        if folder.join("Cargo.toml").exists() {
            targets.push(folder.join("target"));
        }
    }
    let current = current_problem()?;
    for target in targets {
        let folder = args.out_folder(&target);
        let written = folder.names_written();
        let mut problems: Vec<&str> = written.iter().filter_map(|name| stem(name)).collect();
        problems.sort();
        problems.dedup();
        let mut files = Vec::new();
        for problem in meant_by_the_call(args, &problems, current.as_deref()) {
            files.extend(args.kinds().iter().map(|kind| kind.file_name(problem)));
        }
        files.retain(|file| written.contains(file));
        if args.copy && files.len() > 1 {
            continue;
        }
        for file in files {
            folder.remove_ours(&file)?;
        }
    }
    Ok(())
}

fn stem(file_name: &str) -> Option<&str> {
    Path::new(file_name).file_stem()?.to_str()
}

/// The NAME of the `crates/NAME` or `judge-cases/NAME` that we are in.
fn current_problem() -> Result<Option<String>> {
    for folder in std::env::current_dir()?.ancestors() {
        if let Some(parent) = folder.parent()
            && (parent.ends_with("crates") || parent.ends_with("judge-cases"))
            && parent.with_file_name("Cargo.toml").exists()
        {
            return Ok(folder.file_name().map(|name| name.display().to_string()));
        }
    }
    Ok(None)
}

fn meant_by_the_call<'a>(args: &Args, problems: &[&'a str], current: Option<&str>) -> Vec<&'a str> {
    let mut words: Vec<&str> = args.problems.iter().map(String::as_str).collect();
    if words.is_empty() {
        if args.workspace || current.is_none() {
            return problems.to_vec();
        }
        words.push(".");
    }
    let mut meant = Vec::new();
    for word in words {
        let word = if word == "." { current.unwrap_or_default() } else { word };
        for &problem in problems {
            let is_in_that_contest = problem.starts_with(&format!("{word}-"));
            let has_that_letter =
                current.is_some_and(|current| is_neighbour(problem, current, word));
            let is_short_for_it = is_in_that_contest || has_that_letter;
            if problem == word || (is_short_for_it && !problems.contains(&word)) {
                meant.push(problem);
            }
        }
    }
    meant
}
