//! The program's own types and traits in the header of an impl. The impl is of no use without them.
//!
//! A type of std can be used without being named, and `Drop` always is, so only what is surely the
//! program's own may decide.

use super::parts::Outline;
use crate::syntax::items::length_of_generics;
use crate::syntax::resolve::{Resolver, may_start_a_path};
use crate::syntax::scopes::{Meaning, Name, ScopeId};
use crate::syntax::tokens::{begins, ends, is, is_any, is_block, list, mentions, path_at};
use proc_macro2::TokenTree;

/// What an impl implements.
#[derive(PartialEq)]
pub(super) enum Implemented {
    /// The type's own methods.
    Inherent,
    OwnTrait,
    /// Code that is out of our sight may call any of its methods, overrides included.
    OutsideTrait,
    UnknownTrait,
}

pub(super) struct Header {
    pub(super) implemented: Implemented,
    /// An own trait is among them.
    pub(super) own_types: Vec<Name>,
}

impl Header {
    /// `tokens` stand between `impl` and its block.
    pub(super) fn of(tokens: &[TokenTree], scope: ScopeId, outline: &Outline) -> Header {
        let (generics, header) = tokens.split_at(length_of_generics(tokens));
        let header = header.split(|token| is(token, "where")).next().unwrap_or_default();
        let search = TypeSearch { generics, scope, outline };
        // In `for<'a>`, the word belongs to a type.
        let keyword = (0..header.len()).find(|&index| {
            is(&header[index], "for") && !begins(&header[index..], &["for", "<", "'"])
        });
        let Some(keyword) = keyword else {
            // A call of the method may be all that chooses the arguments of the type.
            let mut own_types = search.own_types(header);
            own_types.truncate(1);
            return Header { implemented: Implemented::Inherent, own_types };
        };
        let implemented = match search.meaning_at(header) {
            Some(Meaning::Type(_)) => Implemented::OwnTrait,
            Some(Meaning::Outside(_)) => Implemented::OutsideTrait,
            _ if begins(header, &[":"]) => Implemented::OutsideTrait,
            _ => Implemented::UnknownTrait,
        };
        let mut own_types = search.own_types(&header[..keyword]);
        own_types.extend(search.own_types(&header[keyword + 1..]));
        Header { implemented, own_types }
    }
}

struct TypeSearch<'a> {
    /// With its angle brackets.
    generics: &'a [TokenTree],
    scope: ScopeId,
    outline: &'a Outline,
}

impl TypeSearch<'_> {
    fn own_types(&self, tokens: &[TokenTree]) -> Vec<Name> {
        // `<A as B>::C` may be a type that has nothing to do with A or B, and a macro may drop its arguments.
        if mentions(tokens, &[">", ":", ":"]) || mentions(tokens, &["!"]) {
            return Vec::new();
        }
        let mut types = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            // After a semicolon comes the length of an array, and braces hold a constant.
            if is(token, ";") {
                break;
            }
            let before = &tokens[..index];
            match token {
                TokenTree::Group(group) if !is_block(token) => {
                    types.extend(self.own_types(&list(group.stream())))
                }
                _ if ends(before, &[":"]) || ends(before, &["'"]) || ends(before, &["$"]) => {}
                _ if begins(&tokens[index + 1..], &["="]) => {}
                _ => match self.meaning_at(&tokens[index..]) {
                    Some(Meaning::Type(name)) => types.push(name),
                    Some(Meaning::Alias(name)) => types.extend(self.behind_alias(&name)),
                    _ => {}
                },
            }
        }
        types
    }

    fn behind_alias(&self, alias: &Name) -> Vec<Name> {
        let Some(tokens) = self.outline.aliases.get(alias) else { return Vec::new() };
        let (generics, definition) = tokens.split_at(length_of_generics(tokens));
        // An alias with several definitions is another type on each platform.
        if definition.iter().filter(|token| is(token, ";")).count() != 1 {
            return Vec::new();
        }
        TypeSearch { generics, scope: alias.scope, outline: self.outline }.own_types(definition)
    }

    /// The one meaning of the path that the tokens begin with, unless that is a generic parameter.
    fn meaning_at(&self, tokens: &[TokenTree]) -> Option<Meaning> {
        let (path, _) = path_at(tokens);
        let first = path.first()?;
        let declares_it =
            |pair: &[TokenTree]| is_any(&pair[0], &["<", ",", "const"]) && is(&pair[1], first);
        if self.generics.windows(2).any(declares_it) {
            return None;
        }
        let mut meanings = Resolver::new(&self.outline.scopes).path(&path, self.scope).meanings;
        meanings.retain(may_start_a_path);
        if meanings.len() == 1 { meanings.pop() } else { None }
    }
}
