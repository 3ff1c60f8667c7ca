//! What newer editions have in scope and older ones lack. Bare `rustc` compiles as 2015.

use crate::load::graph::HOME;
use crate::syntax::tokens::{Edits, mentions, place, tokens_of};
use crate::syntax::use_trees::Import;
use anyhow::Result;
use proc_macro2::TokenTree;
use syn::Item;

/// The traits that edition 2021 added to the prelude. A module gets them by glob, which cannot
/// clash with an import of its own.
pub(crate) const PRELUDE: &str =
    "pub mod __prelude{pub use std::{convert::{TryFrom,TryInto},iter::FromIterator};}";
const PRELUDE_WORDS: [&str; 6] =
    ["TryFrom", "try_from", "TryInto", "try_into", "FromIterator", "from_iter"];

/// Whether the import may be unused in this edition, and needed in an earlier one.
pub(crate) fn serves_older_editions(import: &Import) -> bool {
    let last = import.path.last().map_or("", String::as_str);
    last == "__prelude" || PRELUDE_WORDS.contains(&last)
}

/// Imports [`PRELUDE`] into each module that seems to use it.
pub(crate) fn import_prelude(source: &str) -> Result<String> {
    if !PRELUDE_WORDS.iter().any(|word| source.contains(word)) {
        return Ok(source.into());
    }
    let mut edits = Edits::default();
    import_into(&syn::parse_str::<syn::File>(source)?.items, source.len(), &mut edits);
    Ok(edits.apply(source))
}

fn import_into(items: &[Item], end: usize, edits: &mut Edits) {
    let mut needed = false;
    for item in items {
        if let Item::Mod(syn::ItemMod { content: Some((braces, items)), .. }) = item {
            import_into(items, place(&braces.span.close()).start, edits);
        } else {
            let tokens = tokens_of(item);
            needed |= PRELUDE_WORDS.iter().any(|word| mentions(&tokens, &[word]));
        }
    }
    if needed {
        edits
            .insert(end, format!("\n#[allow(unused_imports)]\nuse crate::{HOME}::__prelude::*;\n"));
    }
}

/// `core` and `alloc`, declared at the root if they are used. Only there does 2015 look for them.
pub(crate) fn extern_crates(solution: &[TokenTree], libraries: &[TokenTree]) -> String {
    let mut items = String::new();
    for name in ["alloc", "core"] {
        let path = [name, ":", ":"];
        let is_used = mentions(solution, &path) || mentions(libraries, &path);
        let is_declared =
            mentions(solution, &["crate", name, ";"]) || mentions(solution, &["mod", name]);
        if is_used && !is_declared {
            items += &format!("extern crate {name};\n");
        }
    }
    items
}
