//! Saying why a bundle does not compile, here or on its judge's older Rust.

use super::candidate::Candidate;
use crate::judges::advice::how_to_leave_out;
use crate::judges::rustc::{Rustc, first_error, lint_of, refuse};
use crate::link::Obstacle;
use crate::syntax::marks::unmarked;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

/// How rustc begins when a name leads nowhere, as one does that leads into an empty library.
const UNRESOLVED: [&str; 3] = ["unresolved import", "cannot find", "failed to resolve"];

const TOO_NEW: &str = "clippy::incompatible_msrv";

/// rustc's `report`, and then which crate its first error is in and what may help.
pub(super) fn blame(file: Candidate, report: &str, rustc: &Rustc) -> Result<String> {
    let diagnostics = rustc.diagnose(&file.code.marked, &[])?;
    let Some(error) = first_error(&diagnostics) else { return Ok(report.into()) };
    let origins = file.origins(error);
    let providable = origins.first().and_then(|origin| origin.file.providable.as_ref());

    let mut lines = Vec::new();
    for Obstacle { name, reason } in obstacles_behind(file, error, providable) {
        let hint = how_to_leave_out(Some(name), file.site);
        lines.push(format!(
            "cannot bundle {name}: {reason}, and a judge compiles only the one file.{hint}"
        ));
    }
    if !lines.is_empty() {
        return Ok(lines.join("\n"));
    }

    let Some(origin) = origins.first() else { return Ok(report.into()) };
    let mut blame =
        format!("{report}\nThe first error is in {}, at {origin}.", origin.file.package);
    let own = origin.file.edition;
    if own != rustc.edition
        && first_error(&rustc.in_edition(own).diagnose(&file.code.marked, &[])?).is_none()
    {
        blame += &format!(" It compiles in edition {own}, but not in {}.", rustc.edition);
        blame += &format!(" Only if your judge has both, pass --edition {own}.");
    }
    Ok(blame + &how_to_leave_out(providable, file.site))
}

/// The empty libraries that this error may come from. It lies in the crate `providable`.
fn obstacles_behind<'a>(
    file: Candidate<'a>,
    error: &Diagnostic,
    providable: Option<&String>,
) -> Vec<&'a Obstacle> {
    if !UNRESOLVED.iter().any(|start| error.message.starts_with(start)) {
        return Vec::new();
    }
    let lines = error.spans.iter().flat_map(|span| &span.text);
    let quoted: String = lines.map(|line| line.text.as_str()).collect();
    let is_named = |obstacle: &&Obstacle| {
        providable == Some(&obstacle.name) || quoted.contains(&obstacle.name.replace('-', "_"))
    };
    let mut obstacles: Vec<&Obstacle> = file.linked.obstacles.iter().collect();
    if obstacles.iter().any(is_named) {
        obstacles.retain(is_named);
    }
    obstacles.dedup_by_key(|obstacle| &obstacle.name);
    obstacles
}

/// The first error of a compiler that rejects it, in one line with its place.
pub(super) fn first_error_in_brief(file: Candidate, rustc: &Rustc) -> Result<String> {
    let diagnostics = rustc.diagnose(&file.code.marked, &[])?;
    let Some(error) = first_error(&diagnostics) else { return Ok("it does not link".into()) };
    let message = error.message.lines().next().unwrap_or_default();
    match file.origins(error).first() {
        Some(origin) => Ok(format!("{origin}: {message}")),
        None => Ok(message.into()),
    }
}

/// Refuses a function that the standard library of Rust 1.`minor` lacks. False if clippy could
/// not look.
pub(super) fn check_library_functions(file: Candidate, minor: u64, rustc: &Rustc) -> Result<bool> {
    let mut clippy = rustc.clone();
    clippy.path = "clippy-driver".into();
    clippy.rust_version = Some(format!("1.{minor}"));
    let Ok(diagnostics) = clippy.diagnose(&file.code.marked, &[TOO_NEW]) else { return Ok(false) };
    if first_error(&diagnostics).is_some() {
        return Ok(false);
    }
    for diagnostic in &diagnostics {
        if lint_of(diagnostic) == Some(TOO_NEW)
            && let Some(origin) = file.origins(diagnostic).pop()
            && let Some(span) = diagnostic.spans.first()
        {
            let call = file.code.marked.get(span.byte_start as usize..span.byte_end as usize);
            let function = unmarked(call.unwrap_or_default().split('(').next().unwrap_or_default());
            let since = diagnostic.message.rsplit('`').nth(1).unwrap_or_default();
            let hint = how_to_leave_out(origin.file.providable.as_ref(), file.site);
            refuse!("{origin} uses `{function}`, which needs Rust {since}.{hint}");
        }
    }
    Ok(true)
}
