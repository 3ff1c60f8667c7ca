//! Spelling out the patterns of older libraries for edition 2024, which refuses a `ref` or a `&`
//! within a pattern that borrows by itself. rustc's suggestion changes no meaning in any edition.

use super::older_edition::{editions_of_libraries, lint};
use crate::judges::rustc::{Rustc, lint_of};
use crate::link::Linked;
use crate::link::code::Code;
use crate::syntax::tokens::Edits;
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::BTreeMap;

const LINT: &str = "rust_2024_incompatible_pat";

pub(super) fn with_explicit_patterns(code: Code, linked: &Linked, rustc: &Rustc) -> Result<Code> {
    if rustc.edition < Edition::E2024 {
        return Ok(code);
    }
    // The rule of a macro gets the same suggestion for each call.
    let mut suggestions = BTreeMap::new();
    for own in editions_of_libraries(&code, linked)?.range(..Edition::E2024) {
        let run = lint(&code, linked, *own, &[LINT], rustc)?;
        let diagnostics =
            run.diagnostics.iter().filter(|diagnostic| lint_of(diagnostic) == Some(LINT));
        for span in
            diagnostics.flat_map(|diagnostic| &diagnostic.children).flat_map(|help| &help.spans)
        {
            if let Some(text) = &span.suggested_replacement
                && let Some(start) = (span.byte_start as usize).checked_sub(run.libraries_start)
                && start < code.libraries.len()
            {
                suggestions
                    .insert((start, span.byte_end as usize - run.libraries_start), text.clone());
            }
        }
    }
    let mut edits = Edits::default();
    for ((start, end), text) in suggestions {
        edits.replace(start..end, text);
    }
    code.with_libraries(edits.apply(&code.libraries))
}
