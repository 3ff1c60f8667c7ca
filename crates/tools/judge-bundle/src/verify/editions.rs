//! Asks rustc whether the crates of other editions mean the same in the file's.

use super::candidate::Candidate;
use crate::judges::advice::how_to_leave_out;
use crate::judges::rustc::{Rustc, first_error, lint_of, origins, refuse};
use crate::link::code::Frame;
use crate::link::prelude::extern_crates;
use crate::load::graph::HOME;
use crate::syntax::marks::Origin;
use crate::syntax::tokens::{Edits, first_item, is, lists, place, span, tokenize};
use crate::verify::destructors::lines_near_one;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use cargo_metadata::diagnostic::Diagnostic;
use std::cell::LazyCell;
use std::collections::BTreeSet;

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

/// What the lints found, and the text that they are about.
struct LintRun {
    text: String,
    diagnostics: Vec<Diagnostic>,
}

/// Fails if, in the compiler's edition, the file would not do what cargo's build does. The error
/// names the crate, the line and the way out. The file must compile.
pub(super) fn check_editions(file: Candidate, rustc: &Rustc) -> Result<()> {
    let mut editions = BTreeSet::new();
    for (module, edition) in &file.linked.editions {
        let is_pruned_away = module
            .as_ref()
            .is_some_and(|name| !file.code.libraries.contains(&format!("mod {name}")));
        if !is_pruned_away {
            editions.insert(*edition);
        }
    }
    for own in editions {
        check_crates_of(file, own, rustc)?;
    }
    Ok(())
}

fn check_crates_of(file: Candidate, own: Edition, rustc: &Rustc) -> Result<()> {
    let edition = rustc.edition;
    let Some(LintRun { text, diagnostics }) = lint(file, own, rustc)? else { return Ok(()) };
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

/// Runs the lints for what changes between `own` and the file's edition, if there are any.
fn lint(file: Candidate, own: Edition, rustc: &Rustc) -> Result<Option<LintRun>> {
    let older = own.min(rustc.edition);
    let newer = own.max(rustc.edition);
    let changes = LINTS.iter().filter(|(since, _)| older < *since && *since <= newer);
    let lints: Vec<&str> = changes.map(|(_, lint)| *lint).collect();
    if lints.is_empty() {
        return Ok(None);
    }
    // The lints run in the older edition, which the other crates need not suit.
    let linter = rustc.in_edition(older.max(E2018.min(rustc.edition)));
    let diagnostics = linter.diagnose(&file.code.marked, &lints)?;
    if own > rustc.edition || first_error(&diagnostics).is_none() {
        return Ok(Some(LintRun { text: file.code.marked.clone(), diagnostics }));
    }
    let mut others = OtherEditions::default();
    let text = with_only_edition(file, own, &mut others)?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("libothers.rmeta").display().to_string();
    rustc.report(&others.source, &["--crate-type=lib", &format!("--emit=metadata={file}")])?;
    let diagnostics =
        linter.with_flags(&[format!("--extern=__others={file}")]).diagnose(&text, &lints)?;
    Ok(Some(LintRun { text, diagnostics }))
}

/// The file with only the crates of edition `own` left in it, and a macro call for each other.
fn with_only_edition(file: Candidate, own: Edition, others: &mut OtherEditions) -> Result<String> {
    let editions = &file.linked.editions;
    let libraries = tokenize(&file.code.libraries)?;
    let mut edits = Edits::default();
    // Each is `pub mod NAME { .. }`.
    for module in libraries.chunks_exact(4) {
        if editions.get(&Some(module[2].to_string())).is_some_and(|edition| *edition != own) {
            edits.replace(span(module), others.add(&file.code.libraries[span(module)])?);
        }
    }
    let edited = edits.apply(&file.code.libraries);
    if editions[&None] == own {
        return Ok(file.code.marked_with(&edited));
    }
    let (attributes, items) = file.code.solution.split_at(first_item(&file.code.solution)?);
    let externs = extern_crates(&tokenize(items)?, &libraries);
    let before = format!("{attributes}{externs}mod {HOME} {{");
    Ok(Frame { before, after: format!("}}{}", others.add(items)?) }.around(&edited))
}

/// A crate that has code as macros, since code keeps the edition of the macro that it comes from.
#[derive(Default)]
struct OtherEditions {
    source: String,
    count: usize,
}

impl OtherEditions {
    /// Returns the call that gives this code.
    fn add(&mut self, code: &str) -> Result<String> {
        self.count += 1;
        let name = format!("m{}", self.count);
        let code = with_dollars_escaped(code)?;
        self.source +=
            &format!("#[macro_export] macro_rules! {name} {{ ($d:tt) => {{ {code}\n}} }}");
        Ok(format!("__others::{name}!{{$}}"))
    }
}

/// A `$` within a macro's rules must come from its argument, `$d`.
fn with_dollars_escaped(code: &str) -> Result<String> {
    let mut edits = Edits::default();
    for pair in lists(&tokenize(code)?).iter().flat_map(|tokens| tokens.windows(2)) {
        if !is(&pair[0], "$") {
            continue;
        }
        if is(&pair[1], "crate") {
            edits.replace(span(pair), " crate");
        } else {
            edits.replace(place(&pair[0]), "$d ");
        }
    }
    Ok(edits.apply(code))
}
