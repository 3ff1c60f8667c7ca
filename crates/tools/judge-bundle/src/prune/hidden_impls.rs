//! Finding the impls that stand inside functions and constants, or that a macro makes there. Such an
//! impl counts everywhere, so the item around it has to stay even if nothing names it.

use super::definitions::CallSite;
use super::expansion::expand;
use super::parts::{Outline, Part, PartId, Role};
use crate::syntax::items::{Kind, items};
use crate::syntax::macros::{called_by, path_before};
use crate::syntax::resolve::enter_block;
use crate::syntax::tokens::{groups, is, is_block};
use proc_macro2::TokenTree;

/// No real macro makes its impls deeper within other calls, and a recursive one may go on for long.
const DEEPEST_CALL: usize = 32;

pub(super) fn add_hidden_impls(outline: &mut Outline) {
    for holder in 0..outline.parts.len() {
        let Part { site, library, ref code, .. } = outline.parts[holder];
        if library.is_some() {
            let code = code.clone();
            Search { outline, holder }.groups_in(&code, site, 0);
        }
    }
}

struct Search<'a> {
    outline: &'a mut Outline,
    /// The part whose code is searched.
    holder: PartId,
}

impl Search<'_> {
    fn block(&mut self, tokens: &[TokenTree], mut site: CallSite, depth: usize) {
        site.scope = enter_block(&mut self.outline.scopes, site.scope, tokens);
        if tokens.iter().any(|token| is(token, "impl")) {
            for item in items(tokens) {
                if item.kind == Kind::Impl && item.rest.last().is_some_and(is_block) {
                    self.add(Role::Impl(item.header().to_vec()), site);
                }
            }
        }
        self.groups_in(tokens, site, depth);
    }

    fn groups_in(&mut self, tokens: &[TokenTree], site: CallSite, depth: usize) {
        for (before, inside) in groups(tokens) {
            let is_a_call = called_by(before).is_some();
            if !is_a_call || !self.search_expansions(&path_before(before), &inside, site, depth) {
                self.block(&inside, site, depth);
            }
        }
    }

    /// Returns false if the macro is none of the program's, so that its arguments are all there is.
    fn search_expansions(
        &mut self,
        path: &[String],
        arguments: &[TokenTree],
        site: CallSite,
        depth: usize,
    ) -> bool {
        let definitions = self.outline.macros.meant_by(path, site, &self.outline.scopes);
        if !definitions.iter().any(|definition| self.outline.macros.may_implement(definition)) {
            return false;
        }
        let expansions: Vec<_> =
            definitions.iter().map(|definition| expand(&definition.rules, arguments)).collect();
        for expansion in expansions {
            match expansion {
                Some(tokens) if depth < DEEPEST_CALL => self.block(&tokens, site, depth + 1),
                _ => self.add(Role::Always, site),
            }
        }
        true
    }

    fn add(&mut self, role: Role, site: CallSite) {
        let library = self.outline.parts[self.holder].library;
        let parent = Some(self.holder);
        self.outline.parts.push(Part {
            role,
            parent,
            place: None,
            site,
            library,
            code: Vec::new(),
        });
    }
}
