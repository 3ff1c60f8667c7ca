//! `cargo judge list`: the problems, their limits, and which file goes to which judge.

use super::outcome::Outcome;
use crate::terminal::table;
use anyhow::{Result, ensure};
use judge_core::text::one_line;
use judge_core::{Problem, Submit, Workspace, tell};

pub(super) fn run(workspace: &Workspace) -> Result<Outcome> {
    let mut rows = vec!["problem\ttitle\ttime\tmemory\tsubmit\taddress".to_string()];
    let mut unreadable = Vec::new();
    for name in workspace.names() {
        match workspace.problem(name) {
            Ok(problem) => rows.extend(rows_of(&problem)),
            Err(error) => {
                tell!("error: {error:#}");
                unreadable.push(name);
            }
        }
    }
    table(&rows)?;
    ensure!(unreadable.is_empty(), "could not list {}", unreadable.join(", "));
    Ok(Outcome::Passed)
}

/// A row for each of its judges.
fn rows_of(Problem { name, settings, .. }: &Problem) -> Vec<String> {
    let mut files = Vec::new();
    for (judge, kind) in &settings.submit {
        files.push(format!("{} to {}", kind.file_name(name), one_line(judge)));
    }
    if files.is_empty() {
        files.push(Submit::Rust.file_name(name));
    }
    let mark = if settings.unsolved { " (unsolved)" } else { "" };
    let mut rows = vec![format!(
        "{name}{mark}\t{}\t{} ms\t{} MB\t{}\t{}",
        one_line(&settings.title),
        settings.time_limit_ms,
        settings.memory_limit_mb,
        files[0],
        one_line(&settings.url)
    )];
    for file in &files[1..] {
        rows.push(format!("\t\t\t\t{file}\t"));
    }
    rows
}
