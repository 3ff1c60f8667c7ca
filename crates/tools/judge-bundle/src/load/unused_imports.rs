//! Taking out the imports that rustc finds unused, such as those of a solution's template.

use crate::judges::rustc::Rustc;
use crate::load::graph::Crate;
use crate::syntax::configurations::Conditions;
use crate::syntax::items::{Kind, items};
use crate::syntax::marks::unmarked;
use crate::syntax::tokens::{Edits, lists, span, tokenize};
use crate::syntax::use_trees::{self, Import};
use anyhow::Result;
use std::ops::Range;

/// Returns the solution without its unused imports from libraries. `rustc` can link its dependencies.
pub(super) fn from_solution(source: String, solution: &Crate, rustc: &Rustc) -> Result<String> {
    remove(source, |import| is_from_a_library(import, solution), rustc)
}

/// Removes the unused imports for which `may_go` is true. If the source has code for another platform,
/// rustc cannot tell which those are, and all stay.
pub(crate) fn remove(
    source: String,
    may_go: impl Fn(&Import) -> bool,
    rustc: &Rustc,
) -> Result<String> {
    let tokens = tokenize(&source)?;
    if !use_trees::all_in(&tokens).iter().any(&may_go) {
        return Ok(source);
    }
    let configurations = match Conditions::of(&tokens) {
        Some(conditions) if conditions.unseen_code.is_empty() => conditions.configurations(),
        _ => return Ok(source),
    };
    let unused = rustc.lint_in_all(&configurations, &source, &["unused_imports"])?;

    let mut stays = |import: &Import| {
        let is_unused = unused.iter().any(|place| place.contains(&import.offset));
        !is_unused || !may_go(import)
    };
    let mut edits = Edits::default();
    for tokens in lists(&tokens) {
        for item in items(&tokens).iter().filter(|item| item.kind == Kind::Use) {
            let tree = item.without_semicolon();
            if use_trees::imports(tree).iter().all(&mut stays) {
                continue;
            }
            match use_trees::retain(tree, &mut stays) {
                Some(rest) => edits.replace(span(tree), rest),
                None => edits.remove(with_its_lines(&source, span(item.tokens))),
            }
        }
    }
    Ok(edits.apply(&source))
}

/// An import of a library itself may be there only to link it.
fn is_from_a_library(import: &Import, solution: &Crate) -> bool {
    let is_of_an_item = import.names().len() > 1 || import.alias.is_none();
    is_of_an_item && solution.dependencies.contains_key(&import.names()[0])
}

/// The whole lines of an item, if nothing else stands on them.
fn with_its_lines(source: &str, item: Range<usize>) -> Range<usize> {
    let start = source[..item.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = source[item.end..].find('\n').map_or(source.len(), |newline| item.end + newline + 1);
    let around = unmarked(&source[start..item.start]) + &source[item.end..end];
    if around.trim().is_empty() { start..end } else { item }
}
