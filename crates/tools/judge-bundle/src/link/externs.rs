//! `extern crate`: the other names that it gives a crate, and the macros that it brings in.

use crate::syntax::tokens::{begins, is, list, words};
use proc_macro2::TokenTree;

pub(super) struct ExternCrate<'a> {
    /// From `extern` to before the semicolon.
    pub(super) statement: &'a [TokenTree],
    pub(super) name: String,
    pub(super) alias: String,
    pub(super) is_private: bool,
    /// The `#` and the brackets of its `#[macro_use]`.
    pub(super) macro_use: Option<&'a [TokenTree]>,
}

impl<'a> ExternCrate<'a> {
    /// The statement that `rest` begins with.
    pub(super) fn at(before: &'a [TokenTree], rest: &'a [TokenTree]) -> Option<Self> {
        if !begins(rest, &["extern", "crate"]) {
            return None;
        }
        let statement = rest.split(|token| is(token, ";")).next()?;
        Some(ExternCrate {
            statement,
            name: statement.get(2)?.to_string(),
            alias: statement.last()?.to_string(),
            is_private: without_visibility(before).len() == before.len(),
            macro_use: macro_use(before),
        })
    }

    /// Whether it brings in this macro. `#[macro_use(a, b)]` takes only those.
    pub(super) fn takes(&self, name: &str) -> bool {
        let Some(attribute) = self.macro_use else { return false };
        let listed = &words(attribute)[1..];
        listed.is_empty() || listed.iter().any(|listed| listed == name)
    }
}

/// The `#[macro_use]` of the item whose keyword follows `before`.
pub(super) fn macro_use(before: &[TokenTree]) -> Option<&[TokenTree]> {
    let pairs = without_visibility(before).rchunks_exact(2);
    pairs.take_while(|pair| is(&pair[0], "#")).find(|pair| is_macro_use(&pair[1]))
}

/// Whether the contents of a module begin with `#![macro_use]`.
pub(super) fn has_inner_macro_use(inside: &[TokenTree]) -> bool {
    let mut attributes = inside.chunks_exact(3).take_while(|tokens| begins(tokens, &["#", "!"]));
    attributes.any(|attribute| is_macro_use(&attribute[2]))
}

fn without_visibility(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [rest @ .., word] | [rest @ .., word, TokenTree::Group(_)] if is(word, "pub") => rest,
        _ => tokens,
    }
}

fn is_macro_use(attribute: &TokenTree) -> bool {
    matches!(attribute, TokenTree::Group(group) if begins(&list(group.stream()), &["macro_use"]))
}
