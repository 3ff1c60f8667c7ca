//! Taking out of a solution the imports from libraries that it does not use, such as a template's.

use crate::judges::rustc::{Linted, Rustc};
use crate::load::graph::Crate;
use crate::syntax::configurations::Conditions;
use crate::syntax::marks::unmarked;
use crate::syntax::tokens::{Edits, place, tokenize};
use crate::syntax::use_trees;
use anyhow::Result;
use std::ops::Range;
use syn::ItemUse;
use syn::visit::Visit;

/// `source` is the flattened solution, and `rustc` can link its dependencies.
pub(crate) fn remove(source: String, solution: &Crate, rustc: &Rustc) -> Result<String> {
    let file = syn::parse_str(&source)?;
    let mut finder = Finder { solution, items: Vec::new() };
    finder.visit_file(&file);
    if finder.items.is_empty() {
        return Ok(source);
    }
    let configurations = match Conditions::of(&tokenize(&source)?) {
        Some(conditions) if conditions.unseen_code.is_empty() => conditions.configurations(),
        _ => return Ok(source),
    };
    let Linted::Places(unused) =
        rustc.lint_in_all(&configurations, &source, &["unused_imports"])?
    else {
        return Ok(source);
    };

    let mut edits = Edits::default();
    for item in finder.items {
        let mut stays = Vec::new();
        for import in use_trees::of(&item.tree) {
            let is_unused = unused.iter().any(|place| place.contains(&import.offset));
            stays.push(!is_unused || !is_from_a_library(&import, solution));
        }
        if !stays.contains(&false) {
            continue;
        }
        match use_trees::retain(&item.tree, &mut stays.into_iter()) {
            Some(rest) => edits.replace(place(&item.tree), rest),
            None => edits.remove(with_its_lines(&source, place(item))),
        }
    }
    Ok(edits.apply(&source))
}

/// An import of a library itself may be there only to link it.
fn is_from_a_library(import: &use_trees::Import, solution: &Crate) -> bool {
    let is_of_an_item = import.path.len() > 1 || import.alias.is_none();
    is_of_an_item
        && import.path.first().is_some_and(|root| solution.dependencies.contains_key(root))
}

/// The whole lines of an item, if nothing else stands on them.
fn with_its_lines(source: &str, item: Range<usize>) -> Range<usize> {
    let start = source[..item.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = source[item.end..].find('\n').map_or(source.len(), |newline| item.end + newline + 1);
    let around = unmarked(&source[start..item.start]) + &source[item.end..end];
    if around.trim().is_empty() { start..end } else { item }
}

/// Collects each `use` that imports from a library.
struct Finder<'a> {
    solution: &'a Crate<'a>,
    items: Vec<&'a ItemUse>,
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_item_use(&mut self, item: &'a ItemUse) {
        if use_trees::of(&item.tree).iter().any(|import| is_from_a_library(import, self.solution)) {
            self.items.push(item);
        }
    }
}
