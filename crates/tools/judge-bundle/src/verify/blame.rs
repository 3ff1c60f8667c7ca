//! Saying why a bundle does not compile, here or on its judge's older Rust.

use super::candidate::Candidate;
use crate::judges::advice::how_to_leave_out;
use crate::judges::rustc::{Rustc, first_error, lint_of, refuse};
use crate::link::Obstacle;
use crate::load::graph::HOME;
use crate::syntax::items::{Kind, items};
use crate::syntax::marks::{File, unmarked};
use crate::syntax::tokens::{groups, lists, path_at, span, starts_attribute, tokenize};
use crate::syntax::use_trees;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;

/// The errors for a name that leads nowhere, as one does that leads into an empty library. That for a
/// macro or an attribute has no code.
const UNRESOLVED: [&str; 7] = ["E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0531"];
const UNSTABLE_FEATURE: &str = "E0554";

const TOO_NEW: &str = "clippy::incompatible_msrv";

/// Why the file does not compile, and what may help. `report` is rustc's own.
pub(super) fn blame(file: Candidate, report: &str, rustc: &Rustc) -> Result<String> {
    let diagnostics = rustc.diagnose(&file.code.marked, &[])?;
    let Some(error) = first_error(&diagnostics) else { return Ok(report.into()) };
    let origins = file.origins(error);
    let providable = origins.first().and_then(|origin| origin.file.providable.as_ref());
    let obstacles = obstacles_behind(file, error)?;
    if !obstacles.is_empty() {
        let advice = about_obstacles(file, &obstacles, &diagnostics)?;
        return Ok(format!("{advice}\nThe first error: {}", in_brief(file, error)));
    }
    let Some(origin) = origins.first() else { return Ok(report.into()) };
    if lint_of(error) == Some(UNSTABLE_FEATURE) {
        return Ok(format!(
            "{origin} has `#![feature]`, and judges run stable Rust. Do without it."
        ));
    }

    let mut blame =
        format!("{report}\nThe first error is in {}, at {origin}.", origin.file.package);
    let own = origin.file.edition;
    if own != rustc.edition && rustc.in_edition(own).accepts(&file.code.marked)? {
        blame += &format!(" It compiles in edition {own}, but not in {}.", rustc.edition);
        if file.site.is_none_or(|site| site.editions.contains(&own)) {
            blame += &format!(" Only if your judge has both, pass --edition {own}.");
        } else {
            blame += " Rewrite that line to suit both.";
        }
    }
    Ok(blame + &how_to_leave_out(providable, file.site))
}

fn about_obstacles(
    file: Candidate,
    obstacles: &[&Obstacle],
    diagnostics: &[Diagnostic],
) -> Result<String> {
    let attribute = unresolved_attribute(file, diagnostics)?;
    let mut lines = Vec::new();
    for Obstacle { name, reason, .. } in obstacles {
        let mut line =
            format!("cannot bundle {name}: {reason}, and a judge compiles only the one file.");
        if attribute.is_none() || file.site.is_none_or(|site| site.has_crate(name)) {
            line += &how_to_leave_out(Some(name), file.site);
        }
        lines.push(line);
    }
    lines.extend(attribute);
    Ok(lines.join("\n"))
}

/// The advice to delete an attribute of the solution's that one of these errors points at, or at
/// whose import it points.
fn unresolved_attribute(file: Candidate, diagnostics: &[Diagnostic]) -> Result<Option<String>> {
    let mut unresolved = Vec::new();
    for span in diagnostics.iter().flat_map(|error| &error.spans).filter(|span| span.is_primary) {
        let code = file.code.marked.get(span.byte_start as usize..span.byte_end as usize);
        unresolved.extend(code.unwrap_or_default().rsplit([':', ' ']).next());
    }
    let solution = &file.code.solution;
    for tokens in lists(&tokenize(solution)?) {
        for (before, inside) in groups(&tokens) {
            if starts_attribute(before)
                && let Some(name) = path_at(&inside).0.last()
                && unresolved.contains(&name.as_str())
                && let Some(origin) = file.linked.files.origin(solution, span(&inside).start)
            {
                return Ok(Some(format!(
                    "Delete the attribute `#[{name}]` at {origin}, and any import of it."
                )));
            }
        }
    }
    Ok(None)
}

/// The empty libraries that this error is about.
fn obstacles_behind<'a>(file: Candidate<'a>, error: &Diagnostic) -> Result<Vec<&'a Obstacle>> {
    if lint_of(error).is_some_and(|code| !UNRESOLVED.contains(&code)) {
        return Ok(Vec::new());
    }
    let mut names = Vec::new();
    for quoted in error.message.split('`').skip(1).step_by(2) {
        names.extend(quoted.split("::").map(String::from));
    }
    let errors_file = file.origins(error).first().map(|origin| &origin.file.path);
    let mut sources = Vec::new();
    for import in whole_imports(file)? {
        // A name with no path is looked for in the imports of its file, and any other in its library's.
        let is_searched = if names.len() == 1 {
            Some(&import.file.path) == errors_file
        } else {
            import.is_public && names.contains(&import.file.package.replace('-', "_"))
        };
        if is_searched {
            sources.push(import.library);
        }
    }
    names.extend(sources);
    let mut obstacles: Vec<&Obstacle> = file.linked.obstacles.iter().collect();
    obstacles.retain(|obstacle| {
        names.contains(&obstacle.module) || names.contains(&obstacle.name.replace('-', "_"))
    });
    obstacles.dedup_by_key(|obstacle| &obstacle.name);
    Ok(obstacles)
}

/// An import that takes a library's names by a glob, or by `#[macro_use]`.
struct WholeImport<'a> {
    library: String,
    file: &'a File,
    is_public: bool,
}

fn whole_imports(file: Candidate<'_>) -> Result<Vec<WholeImport<'_>>> {
    // Pruning has dropped the imports that bring in nothing.
    let unpruned = &file.linked.code.marked;
    let mut found = Vec::new();
    for tokens in lists(&tokenize(unpruned)?) {
        for item in items(&tokens).iter().filter(|item| item.kind == Kind::Use) {
            for import in use_trees::imports(item.without_semicolon()) {
                if let [_crate, home, library, rest @ ..] = &import.path[..]
                    && home == HOME
                    && (rest.is_empty() || import.alias.is_none())
                    && let Some(origin) = file.linked.files.origin(unpruned, import.offset)
                {
                    let is_public = item.visibility.len() == 1;
                    found.push(WholeImport {
                        library: library.clone(),
                        file: origin.file,
                        is_public,
                    });
                }
            }
        }
    }
    Ok(found)
}

/// The first error of a compiler that rejects it, in one line with its place.
pub(super) fn first_error_in_brief(file: Candidate, rustc: &Rustc) -> Result<String> {
    match first_error(&rustc.diagnose(&file.code.marked, &[])?) {
        Some(error) => Ok(in_brief(file, error)),
        None => Ok("it does not link".into()),
    }
}

fn in_brief(file: Candidate, error: &Diagnostic) -> String {
    let message = error.message.lines().next().unwrap_or_default();
    match file.origins(error).first() {
        Some(origin) => format!("{origin}: {message}"),
        None => message.into(),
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
