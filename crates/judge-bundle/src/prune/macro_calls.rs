//! What a macro call among the items may define or implement.
//!
//! One call can make many items, and stays whole if any of them may be needed. Rust lets an impl
//! stand only where its header names a type or trait of that crate, so those names tell.

use super::definitions::{Definitions, type_name};
use super::mentions::name;
use crate::text::{begins, ends, is, list, mentions, tokens_of, words};
use proc_macro2::{Delimiter, TokenTree};
use std::collections::HashSet;
use syn::Item;
use syn::visit::{self, Visit};

const DEFINERS: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"];

#[derive(Default)]
pub(super) struct Expansion {
    defined: Vec<String>,
    /// The variables whose values name what it defines.
    naming_variables: Vec<String>,
    /// It has an impl for none of the types that it has defined.
    implements_for_others: bool,
    in_impl_headers: Vec<String>,
    arguments: Vec<String>,
    /// It has an effect that no name tells of.
    is_always_needed: bool,
    macros_seen: HashSet<String>,
}

impl Expansion {
    pub(super) fn of(call: &[TokenTree], definitions: &Definitions) -> Expansion {
        let mut expansion = Expansion::default();
        expansion.scan(call, definitions);
        if !expansion.naming_variables.is_empty() {
            expansion.defined.extend(expansion.arguments.clone());
        }
        expansion
    }

    /// Every name that it may define.
    pub(super) fn defined(&self) -> &[String] {
        &self.defined
    }

    /// The names of which any makes the call needed, or `None` if it always is. `made` has all
    /// that macro calls define.
    pub(super) fn triggers(
        &self,
        definitions: &Definitions,
        made: &HashSet<String>,
    ) -> Option<Vec<String>> {
        let mut pending: Vec<&String> =
            self.in_impl_headers.iter().chain(&self.arguments).collect();
        let mut involved = HashSet::new();
        while let Some(word) = pending.pop() {
            if involved.insert(word) {
                pending.extend(definitions.aliases.get(word).into_iter().flatten());
            }
        }
        involved.retain(|word| definitions.types.contains(*word) || made.contains(*word));
        let triggers: Vec<String> = involved.into_iter().chain(&self.defined).cloned().collect();
        (!self.is_always_needed && !triggers.is_empty()).then_some(triggers)
    }

    fn scan(&mut self, mut tokens: &[TokenTree], definitions: &Definitions) {
        let all = tokens;
        while let [token, rest @ ..] = tokens {
            let before = &all[..all.len() - tokens.len()];
            tokens = rest;
            let word = match token {
                TokenTree::Group(group) => {
                    let inside = list(group.stream());
                    if ends(before, &["!"]) {
                        self.arguments.extend(words(&inside));
                    }
                    self.scan(&inside, definitions);
                    continue;
                }
                TokenTree::Ident(ident) if !ends(before, &["$"]) && !ends(before, &["'"]) => {
                    name(ident)
                }
                _ => continue,
            };
            if let Some(rules) = definitions.macros.get(&word)
                && self.macros_seen.insert(word.clone())
            {
                self.scan(rules, definitions);
            }
            self.is_always_needed |=
                ["use", "extern"].contains(&&*word) || is_linker_attribute(&word);
            if word == "macro_rules" {
                self.define(rest.get(1..).unwrap_or_default());
            } else if DEFINERS.contains(&&*word) {
                self.define(rest);
            }
            // What stands inside an impl or a function defines nothing outside it.
            if word == "impl" || word == "fn" {
                let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace);
                let Some(end) = rest.iter().position(|token| is_body(token) || is(token, ";"))
                else {
                    self.in_impl_headers.extend(words(rest));
                    continue;
                };
                if word == "impl" {
                    self.implements_for_others |= !self.defines_part_of(&rest[..end]);
                    self.in_impl_headers.extend(words(&rest[..end]));
                }
                tokens = &rest[end + 1..];
            }
        }
    }

    fn defines_part_of(&self, header: &[TokenTree]) -> bool {
        words(header).iter().any(|word| self.defined.contains(word))
            || self.naming_variables.iter().any(|variable| mentions(header, &["$", variable]))
    }

    /// `tokens` follow a word such as `struct`.
    fn define(&mut self, tokens: &[TokenTree]) {
        match tokens {
            [word, rest @ ..] if is(word, "mut") || is(word, "ref") => self.define(rest),
            _ if begins(tokens, &["_"]) => self.is_always_needed = true,
            [dollar, variable, ..] if is(dollar, "$") => {
                self.naming_variables.push(variable.to_string())
            }
            [TokenTree::Ident(ident), ..] if ident != "fn" => self.defined.push(name(ident)),
            _ => {}
        }
    }
}

/// An attribute that gives an item an effect though nothing names it.
pub(super) fn is_linker_attribute(word: &str) -> bool {
    ["no_mangle", "export_name", "link_section", "global_allocator"].contains(&word)
}

/// Whether the item holds, in a body, an impl for a type from outside it. That impl counts
/// everywhere, whether or not the item is used.
pub(super) fn hides_an_impl(item: &Item, definitions: &Definitions) -> bool {
    #[derive(Default)]
    struct Inner {
        calls: Vec<Vec<TokenTree>>,
        types: Vec<String>,
        headers: Vec<Vec<String>>,
    }
    impl Visit<'_> for Inner {
        fn visit_stmt(&mut self, statement: &syn::Stmt) {
            if let syn::Stmt::Item(item) = statement {
                self.types.extend(type_name(item));
                if let Item::Impl(item) = item {
                    let implemented = item.trait_.iter().flat_map(|(path, _)| tokens_of(path));
                    let header: Vec<_> = implemented.chain(tokens_of(&item.self_ty)).collect();
                    self.headers.push(words(&header));
                }
            }
            visit::visit_stmt(self, statement);
        }

        fn visit_macro(&mut self, call: &syn::Macro) {
            self.calls.push(tokens_of(call));
        }
    }
    let mut inner = Inner::default();
    inner.visit_item(item);
    inner.headers.iter().any(|header| !header.iter().any(|word| inner.types.contains(word)))
        || inner.calls.iter().any(|call| Expansion::of(call, definitions).implements_for_others)
}
