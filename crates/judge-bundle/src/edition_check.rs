//! Asks rustc whether the crates of other editions mean the same in the file's.

use crate::bundle::Bundle;
use crate::destructors::lines_near_one;
use crate::rustc::{Rustc, first_error, refuse};
use crate::text::{Edits, first_item, is, lists, place, span, tokenize};
use crate::trace::Origin;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use std::{cell::LazyCell, collections::BTreeSet};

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

impl Bundle {
    /// Fails if, in this edition, the file would not do what cargo's build does. The error names
    /// the crate, the line and the way out. The file must compile.
    pub(crate) fn check_editions(&self, rustc: Rustc) -> Result<()> {
        let others: BTreeSet<Edition> = self.editions.values().copied().collect();
        others.into_iter().try_for_each(|own| self.check_crates_of(own, rustc))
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
        let loud = LazyCell::new(|| lines_near_one(&self.marked()?, &self.files, rustc));
        for found in &diagnostics {
            let origins = self.origins(&text, found);
            let is_quiet =
                |it: &Origin| loud.as_ref().is_ok_and(|loud| !loud.contains(&it.to_string()));
            if let Some(lint) = &found.code
                && let Some(origin) = origins.iter().find(|it| it.file.edition == own)
                && !(ABOUT_DROPS.contains(&&*lint.code) && origins.iter().all(is_quiet))
            {
                refuse!(
                    "cannot bundle {}: {origin} is of edition {own}, and may do something else in \
                     a file of edition {edition}.\n  rustc's lint {} says: {}\n  Rewrite that line to \
                     suit both editions, or give the crates the edition of your judge.{}",
                    origin.file.package,
                    lint.code,
                    found.message,
                    rustc.provided_hint(origin.file.providable.as_ref()),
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
