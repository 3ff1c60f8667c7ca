//! Asks rustc whether a bundle means what its crates do, and where one that does not compile fails.

use crate::bundle::Bundle;
use crate::quoting::MISQUOTED;
use crate::rustc::Rustc;
use crate::text::{Edits, first_item, is, lists, mentions, place, span, tokenize};
use crate::trace::Origin;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use judge_core::compiler::Rejected;
use std::collections::BTreeSet;

/// Returns the error that says that the code is at fault.
macro_rules! refuse {
    ($($words:tt)*) => { return Err(Rejected(format!($($words)*)).into()) };
}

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

impl Bundle {
    /// Fails if, in this edition, the file would not do what cargo's build does. The error names
    /// the crate, the line and the way out. The file must compile.
    pub(crate) fn check(&self, rustc: Rustc) -> Result<()> {
        let text = self.marked()?;
        if let Some(origin) = text.find(MISQUOTED).and_then(|at| self.files.origin(&text, at)) {
            refuse!(
                "cannot bundle {}: {origin} hands a path to a macro that may `stringify!` it, and \
                 that path changes in a bundle. Import the item with `use`, and pass its name",
                origin.file.package
            );
        }
        let calls = lists(&tokenize(&text)?);
        let mut calls = calls.iter().flat_map(|tokens| tokens.windows(3));
        let of_cargo =
            calls.find(|it| is(&it[0], "option_env") && it[2].to_string().contains("\"CARGO"));
        if let Some(origin) = of_cargo.and_then(|it| self.files.origin(&text, place(&it[0]).start))
        {
            let package = &origin.file.package;
            refuse!(
                "cannot bundle {package}: {origin} reads a variable of cargo's, which a judge does not set"
            );
        }
        let others: BTreeSet<Edition> = self.editions.values().copied().collect();
        others.into_iter().try_for_each(|own| self.check_crates_of(own, rustc))
    }

    /// A line to follow rustc's errors: which crate the first is in, and what may help.
    pub(crate) fn blame(&self, rustc: Rustc) -> Result<String> {
        let text = self.marked()?;
        let diagnostics = rustc.diagnose(&text, &[])?;
        let spans = first_error(&diagnostics).map_or(&[][..], |error| &error.spans);
        let Some(origin) = self.origins(&text, spans).next() else { return Ok(String::new()) };
        let (package, own, edition) = (&origin.file.package, origin.file.edition, rustc.edition);
        let in_own = Rustc { edition: own, ..rustc };
        let mut blame = format!("\nThe first error is in {package}, at {origin}.");
        if own != edition && first_error(&in_own.diagnose(&text, &[])?).is_none() {
            blame += &format!(" The file compiles with --edition {own}, but not in {edition}.");
        }
        Ok(blame + &provided_hint(&origin))
    }

    fn marked(&self) -> Result<String> {
        Ok(self.around(&self.solution, &self.libraries)?.join(&self.libraries))
    }

    fn check_crates_of(&self, own: Edition, rustc: Rustc) -> Result<()> {
        let edition = rustc.edition;
        let (older, newer) = (own.min(edition), own.max(edition));
        let lints = LINTS.iter().filter(|(since, _)| older < *since && *since <= newer);
        let mut flags: Vec<_> = lints.map(|(_, lint)| format!("--force-warn={lint}")).collect();
        if flags.is_empty() {
            return Ok(());
        }
        let linter = Rustc { edition: older.max(E2018.min(edition)), ..rustc };
        let mut text = self.marked()?;
        let mut diagnostics = linter.diagnose(&text, &flags)?;
        // The lints run in the older edition, which the other crates need not suit.
        if own < edition && first_error(&diagnostics).is_some() {
            let ((rest, others), folder) = (self.set_apart(own)?, tempfile::tempdir()?);
            let file = folder.path().join("libothers.rmeta").display().to_string();
            let emit = format!("--emit=metadata={file}");
            rustc.report(&others, &["--crate-type=lib", &emit])?;
            flags.push(format!("--extern=__others={file}"));
            diagnostics = linter.diagnose(&rest, &flags)?;
            text = rest;
        }
        if let Some(error) = first_error(&diagnostics) {
            refuse!(
                "cannot tell whether the crates of edition {own} mean the same in {edition}, as \
                 rustc says: {}. Give the crates one edition",
                error.message
            );
        }
        let has_destructor = mentions(&tokenize(&self.marked()?)?, &["Drop", "for"]);
        for found in diagnostics.iter().filter(|it| has_destructor || !is_about_any_type(it)) {
            let mut origins = self.origins(&text, &found.spans);
            if let (Some(lint), Some(origin)) =
                (&found.code, origins.find(|it| it.file.edition == own))
            {
                refuse!(
                    "cannot bundle {}: {origin} is of edition {own}, and may do something else in \
                     a file of edition {edition}.\n  rustc's lint {} says: {}\n  Rewrite that line to \
                     suit both editions, or give the crates the edition of your judge.{}",
                    origin.file.package,
                    lint.code,
                    found.message,
                    provided_hint(&origin),
                );
            }
        }
        Ok(())
    }

    /// The file with only the crates of edition `own` left in it, and a crate that has the others as
    /// macros. Code keeps the edition of the macro that it comes from.
    fn set_apart(&self, own: Edition) -> Result<(String, String)> {
        let (mut others, mut count) = (String::new(), 0);
        let mut call = |code: &str| {
            count += 1;
            let code = with_dollars_escaped(code)?;
            others +=
                &format!("#[macro_export] macro_rules! m{count} {{ ($d:tt) => {{ {code}\n}} }}");
            anyhow::Ok(format!("__others::m{count}!{{$}}"))
        };
        let mut edits = Edits::default();
        for item in syn::parse_str::<syn::File>(&self.libraries)?.items {
            if let syn::Item::Mod(module) = &item
                && self.editions.get(&Some(module.ident.to_string())).is_some_and(|it| *it != own)
            {
                edits.replace(place(&item), call(&self.libraries[place(&item)])?);
            }
        }
        let [before, after] = if self.editions[&None] == own {
            self.around(&self.solution, &self.libraries)?
        } else {
            let (attributes, items) = self.solution.split_at(first_item(&self.solution)?);
            let externs =
                crate::editions::extern_crates(&tokenize(items)?, &tokenize(&self.libraries)?);
            [
                format!("{attributes}{externs}mod {} {{", crate::graph::HOME),
                format!("}}{}", call(items)?),
            ]
        };
        Ok(([before, after].join(&edits.apply(&self.libraries)), others))
    }

    /// The places in our files that the spans point at, the primary one first.
    fn origins<'a>(
        &'a self,
        text: &'a str,
        spans: &'a [DiagnosticSpan],
    ) -> impl Iterator<Item = Origin<'a>> {
        let primary_first = [true, false].into_iter();
        let spans =
            primary_first.flat_map(|flag| spans.iter().filter(move |it| it.is_primary == flag));
        spans.filter_map(|span| {
            let mut callers =
                std::iter::successors(Some(span), |it| Some(&it.expansion.as_ref()?.span));
            self.files
                .origin(text, callers.find(|it| it.file_name == "main.rs")?.byte_start as usize)
        })
    }
}

/// A `$` within a macro's rules must come from its argument, `$d`.
fn with_dollars_escaped(code: &str) -> Result<String> {
    let mut edits = Edits::default();
    for pair in lists(&tokenize(code)?).iter().flat_map(|tokens| tokens.windows(2)) {
        match pair {
            [dollar, _] if !is(dollar, "$") => {}
            [_, next] if is(next, "crate") => edits.replace(span(pair), " crate"),
            _ => edits.replace(place(&pair[0]), "$d "),
        }
    }
    Ok(edits.apply(code))
}

fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|it| it.level == DiagnosticLevel::Error)
}

/// Whether it says only that a type parameter might have a destructor.
fn is_about_any_type(found: &Diagnostic) -> bool {
    let lint = found.code.as_ref().map_or("", |lint| &lint.code);
    ["if_let_rescope", "tail_expr_drop_order"].contains(&lint)
        && !found.children.iter().any(|note| note.message.contains("custom destructor"))
}

fn provided_hint(origin: &Origin) -> String {
    let hint = |name| format!(" If your judge has {name}, name it in `provided` or --provided.");
    origin.file.providable.as_ref().map(hint).unwrap_or_default()
}
