//! The macros that the modules of a program define, and which of them a call means.

use super::matcher::Repetition;
use crate::syntax::macros::{defined_by, rules};
use crate::syntax::resolve::Resolver;
use crate::syntax::scopes::{Meaning, ScopeId, Scopes};
use crate::syntax::tokens::{ends, is, is_block, list, place, span, words};
use proc_macro2::TokenTree;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

pub(super) struct Definition {
    /// Its index among the parts.
    pub(super) part: usize,
    /// The inside of its braces.
    pub(super) rules: Vec<TokenTree>,
    /// The offsets at which its bare name is in scope.
    pub(super) in_scope: Range<usize>,
    pub(super) is_exported: bool,
    /// Under a condition, it may leave an earlier definition in force.
    pub(super) is_conditional: bool,
}

/// Where a call stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CallSite {
    pub(super) scope: ScopeId,
    /// Its offset or, if a macro has made it, that of the outermost call.
    pub(super) offset: usize,
}

#[derive(Default)]
pub(super) struct Definitions {
    by_name: HashMap<String, Vec<Definition>>,
    /// For each token in a rule at which an item may start: the offsets of the tokens after it.
    item_starts: HashMap<usize, Vec<usize>>,
}

impl Definitions {
    pub(super) fn add(&mut self, name: &str, definition: Definition) {
        for rule in rules(&definition.rules) {
            self.add_item_starts(&rule.body);
        }
        self.by_name.entry(name.into()).or_default().push(definition);
    }

    fn add_item_starts(&mut self, tokens: &[TokenTree]) {
        let offsets: Vec<usize> = tokens.iter().map(|token| place(token).start).collect();
        let mut starts_an_item = true;
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            if let Some(repetition) = Repetition::at(&tokens[index..]) {
                self.add_item_starts(&repetition.inside);
                starts_an_item &= repetition.inside.last().is_some_and(ends_an_item);
                index += repetition.length;
                continue;
            }
            if starts_an_item {
                self.item_starts.insert(offsets[index], offsets[index..].to_vec());
            }
            let before = &tokens[..index];
            // What another macro is given has to stay as it is.
            if let TokenTree::Group(group) = token
                && !ends(before, &["!"])
                && defined_by(before).is_none()
            {
                self.add_item_starts(&list(group.stream()));
            }
            starts_an_item = ends_an_item(token);
            index += 1;
        }
    }

    /// Whether this item of an expansion is one whole stretch of a rule, which could be cut out.
    pub(super) fn is_whole_in_a_rule(&self, item: &[TokenTree]) -> bool {
        let (Some(first), Some(last)) = (item.first(), item.last()) else { return false };
        let followers = self.item_starts.get(&place(first).start);
        followers.is_some_and(|followers| followers.contains(&place(last).start))
    }

    /// Each definition that a call by this path may mean.
    pub(super) fn meant_by(
        &self,
        path: &[String],
        site: CallSite,
        scopes: &Scopes,
    ) -> Vec<&Definition> {
        let mut meant = Vec::new();
        if let [name] = path {
            meant = self.in_textual_scope(name, site.offset);
        }
        if !meant.iter().all(|definition| definition.is_conditional) {
            return meant;
        }
        for meaning in Resolver::new(scopes).path(path, site.scope).meanings {
            if let Meaning::Macro(name) = meaning {
                let namesakes = self.by_name.get(&name).into_iter().flatten();
                meant.extend(namesakes.filter(|definition| definition.is_exported));
            }
        }
        meant.sort_by_key(|definition| definition.part);
        meant.dedup_by_key(|definition| definition.part);
        meant
    }

    /// The place of the rules of the macro that this part defines.
    pub(super) fn place_of_rules(&self, part: usize) -> Range<usize> {
        let mut all = self.by_name.values().flatten();
        match all.find(|definition| definition.part == part) {
            Some(definition) if !definition.rules.is_empty() => span(&definition.rules),
            _ => 0..0,
        }
    }

    /// Whether the word `impl` stands in the macro's rules, or in those of one that it may call.
    pub(super) fn may_implement(&self, definition: &Definition) -> bool {
        let mut pending = words(&definition.rules);
        let mut seen = HashSet::new();
        while let Some(word) = pending.pop() {
            if word == "impl" {
                return true;
            }
            if seen.insert(word.clone()) {
                for called in self.by_name.get(&word).into_iter().flatten() {
                    pending.extend(words(&called.rules));
                }
            }
        }
        false
    }

    /// The latest definition of this name, and any that it may not replace.
    fn in_textual_scope(&self, name: &str, offset: usize) -> Vec<&Definition> {
        let mut visible: Vec<&Definition> = self.by_name.get(name).into_iter().flatten().collect();
        visible.retain(|definition| definition.in_scope.contains(&offset));
        let unconditional = visible.iter().filter(|definition| !definition.is_conditional);
        let latest = unconditional.map(|definition| definition.in_scope.start).max();
        visible.retain(|definition| Some(definition.in_scope.start) >= latest);
        visible
    }
}

fn ends_an_item(token: &TokenTree) -> bool {
    is(token, ";") || is_block(token)
}
