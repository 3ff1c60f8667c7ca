//! Edits to a user's Cargo.toml. Each changes only the bytes that it is about.

use crate::user_files;
use anyhow::{Context, Result};
use judge_core::{Problem, text::shown};
use toml_edit::Document;

/// Takes the mark `unsolved` from a problem that has passed, and says so.
pub(crate) fn unpark(problem: &Problem) -> Result<()> {
    if !problem.settings.unsolved {
        return Ok(());
    }
    let file = problem.package.manifest_path.as_std_path();
    let mut text = fs_err::read_to_string(file)?;
    let manifest = Document::parse(text.clone())?;
    let keys = ["package", "metadata", "judge", "unsolved"];
    let value = keys.iter().try_fold(manifest.as_item(), |table, key| table.get(key));
    let value = value.and_then(|it| it.span()).context("the manifest has changed meanwhile")?;
    let start = text[..value.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].split_inclusive('\n').next().unwrap_or_default();
    // A line that holds anything else, such as a comment, has to stay.
    match String::from_iter(line.split_whitespace()) == "unsolved=true" {
        true => text.replace_range(start..start + line.len(), ""),
        false => text.replace_range(value, "false"),
    }
    user_files::replace(file, text.as_bytes())?;
    eprintln!("note: {} passes, so {} no longer marks it unsolved", problem.name, shown(file));
    Ok(())
}
