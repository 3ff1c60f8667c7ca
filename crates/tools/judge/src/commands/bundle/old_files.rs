//! Removing the files of an earlier run first, so that none outlives a run that fails or is cut short.

use super::args::Args;
use crate::out_folder::OutFolder;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Those of these problems, also of a twin that has gone since.
pub(super) fn remove(args: &Args, folder: &OutFolder, problems: &[&str]) -> Result<()> {
    if args.stdout {
        return Ok(());
    }
    for problem in problems {
        for kind in args.kinds() {
            folder.remove_ours(&kind.file_name(problem))?;
        }
    }
    Ok(())
}

/// When cargo cannot read the workspace, the usual places of its target folder are searched. The
/// files of the named problems go or, unless each name has one, all that the tool wrote.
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
    let is_file_of =
        |name: &str, problem: &str| Path::new(name).file_stem() == Some(problem.as_ref());
    for target in targets {
        let folder = args.out_folder(&target);
        let mut names = folder.names_written();
        let has_a_file = |problem: &String| names.iter().any(|name| is_file_of(name, problem));
        if !args.problems.is_empty() && args.problems.iter().all(has_a_file) {
            names.retain(|name| args.problems.iter().any(|problem| is_file_of(name, problem)));
        }
        for name in names {
            folder.remove_ours(&name)?;
        }
    }
    Ok(())
}
