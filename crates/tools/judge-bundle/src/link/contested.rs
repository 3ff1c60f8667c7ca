//! Macro names that may mean more than one thing in the program.
//!
//! A name in a macro's rules is looked up where that macro is called. So only a name with a single
//! meaning can be rewritten there. Any other stays as it is, for rustc to resolve.

use crate::link::shared_macros::Macro;
use crate::syntax::items::generics_at;
use crate::syntax::macros::{STD_MACROS, calls, definitions};
use crate::syntax::quoting::Quoters;
use crate::syntax::tokens::{is_any, lists, mentions, words};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

pub(crate) struct Contested {
    names: BTreeSet<String>,
    /// Those that a macro call may define, whose scope cannot be read off the text.
    made: BTreeSet<String>,
}

impl Contested {
    /// `tokens` and `macros` are those of every crate.
    pub(crate) fn of(tokens: &[TokenTree], macros: &[&Macro], quoters: &Quoters) -> Contested {
        let mut names: BTreeSet<_> = STD_MACROS.split_whitespace().map(String::from).collect();
        for (index, one) in macros.iter().enumerate() {
            let is_rival = |other: &&Macro| other.name == one.name && other.unique != one.unique;
            if macros[..index].iter().any(is_rival) {
                names.insert(one.name.clone());
            }
        }
        // A name that may become text has to stay as it was written.
        for call in calls(tokens) {
            if quoters.has(&call.name) {
                names.extend(calls(&call.arguments).into_iter().map(|quoted| quoted.name));
            }
        }
        let made = made_by_macros(tokens);
        Contested { names: &names | &made, made }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub(crate) fn may_be_made(&self, name: &str) -> bool {
        self.made.contains(name)
    }
}

/// The names that a `macro_rules!` within a macro's rules or arguments may define.
pub(crate) fn made_by_macros(tokens: &[TokenTree]) -> BTreeSet<String> {
    let calls = calls(tokens);
    let mut made = BTreeSet::new();
    for call in &calls {
        made.extend(definitions(&call.arguments).into_iter().map(|inner| inner.name));
    }
    for outer in definitions(tokens) {
        made.extend(definitions(&outer.inside).into_iter().map(|inner| inner.name));
        // Any word that it is called with may become the name of a macro.
        if mentions(&outer.inside, &["macro_rules", "!", "$"]) {
            for call in calls.iter().filter(|call| call.name == outer.name) {
                made.extend(words(&call.arguments));
            }
        }
    }
    made
}

/// The modules and types that are declared within the rules or the arguments of a macro.
pub(super) fn types_made_by_macros(tokens: &[TokenTree]) -> BTreeSet<String> {
    let calls = calls(tokens);
    let mut in_macros: Vec<TokenTree> =
        calls.iter().flat_map(|call| call.arguments.clone()).collect();
    let mut made = BTreeSet::new();
    for definition in definitions(tokens) {
        // Any word that it is called with may become the name of a module.
        if mentions(&definition.inside, &["mod", "$"]) {
            for call in calls.iter().filter(|call| call.name == definition.name) {
                made.extend(words(&call.arguments));
            }
        }
        in_macros.extend(definition.inside);
    }
    made.extend(types_declared_in(&in_macros));
    made
}

/// The names of the modules, types and generic parameters at any depth.
pub(super) fn types_declared_in(tokens: &[TokenTree]) -> BTreeSet<String> {
    let keywords = ["mod", "struct", "enum", "union", "trait", "type"];
    let mut names = BTreeSet::new();
    for tokens in lists(tokens) {
        for pair in tokens.windows(2).filter(|pair| is_any(&pair[0], &keywords)) {
            names.insert(pair[1].to_string());
        }
        for index in 0..tokens.len() {
            if let Some(generics) = generics_at(&tokens[..index], &tokens[index..]) {
                names.extend(generics.names);
            }
        }
    }
    names
}
