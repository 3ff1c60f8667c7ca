//! Asks rustc whether the crates of other editions mean the same in the file's.

use super::candidate::Candidate;
use super::destructors::lines_near_one;
use crate::emit::older_edition::{LintRun, editions_of_libraries, lint};
use crate::judges::advice::how_to_leave_out;
use crate::judges::rustc::{Rustc, first_error, lint_of, origins, refuse};
use crate::syntax::marks::Origin;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2021, E2024};
use std::cell::LazyCell;

/// The lints for code that compiles on both sides of an edition, and does something else.
const LINTS: [(Edition, &str); 8] = [
    (E2021, "array_into_iter"),
    (E2021, "non_fmt_panics"),
    (E2021, "rust_2021_incompatible_closure_captures"),
    (E2021, "rust_2021_prelude_collisions"),
    (E2024, "boxed_slice_into_iter"),
    (E2024, "if_let_rescope"),
    (E2024, "rust_2024_prelude_collisions"),
    (E2024, "tail_expr_drop_order"),
];

const ABOUT_DROPS: [&str; 2] = ["if_let_rescope", "tail_expr_drop_order"];

/// Fails if, in the compiler's edition, the file would not do what cargo's build does. The error
/// names the crate, the line and the way out. The file must compile.
pub(super) fn check_editions(file: Candidate, rustc: &Rustc) -> Result<()> {
    let mut editions = editions_of_libraries(file.code, file.linked)?;
    editions.insert(file.linked.editions[&None]);
    for own in editions {
        check_crates_of(file, own, rustc)?;
    }
    Ok(())
}

fn check_crates_of(file: Candidate, own: Edition, rustc: &Rustc) -> Result<()> {
    let edition = rustc.edition;
    let lints = lints_between(own, edition);
    if lints.is_empty() {
        return Ok(());
    }
    let LintRun { text, diagnostics, .. } = lint(file.code, file.linked, own, &lints, rustc)?;
    if let Some(error) = first_error(&diagnostics) {
        refuse!(
            "cannot tell whether the crates of edition {own} mean the same in {edition}, as \
                 rustc says: {}. Give the crates one edition",
            error.message
        );
    }
    let near_destructors =
        LazyCell::new(|| lines_near_one(&file.code.marked, &file.linked.files, rustc));
    let is_harmless = |origin: &Origin| match &*near_destructors {
        Ok(lines) => !lines.contains(&origin.to_string()),
        Err(_) => false,
    };
    for diagnostic in &diagnostics {
        let origins = origins(diagnostic, &text, &file.linked.files);
        let Some(lint) = lint_of(diagnostic) else { continue };
        let Some(origin) = origins.iter().find(|origin| origin.file.edition == own) else {
            continue;
        };
        if ABOUT_DROPS.contains(&lint) && origins.iter().all(is_harmless) {
            continue;
        }
        refuse!(
            "cannot bundle {}: {origin} is of edition {own}, and may do something else in a \
                 file of edition {edition}.\n  rustc's lint {lint} says: {}\n  Rewrite that line to \
                 suit both editions, or give the crates the edition of your judge.{}",
            origin.file.package,
            diagnostic.message,
            how_to_leave_out(origin.file.providable.as_ref(), file.site),
        );
    }
    Ok(())
}

/// The lints for what changes between two editions.
fn lints_between(one: Edition, other: Edition) -> Vec<&'static str> {
    let changes =
        LINTS.iter().filter(|(since, _)| one.min(other) < *since && *since <= one.max(other));
    changes.map(|(_, lint)| *lint).collect()
}
