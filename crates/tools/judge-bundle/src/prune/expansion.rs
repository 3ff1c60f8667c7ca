//! What a macro call may define or implement, as far as its tokens and those of its macros show.

use crate::syntax::tokens::{
    ends, is, is_any, is_block, list, mentions, name_of, tokens_of, words,
};
use proc_macro2::TokenTree;
use std::collections::{HashMap, HashSet};
use syn::Item;
use syn::visit::{self, Visit};

/// The keywords that are followed by a new name.
const DEFINERS: [&str; 9] =
    ["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"];

const PRIMITIVES: [&str; 17] = [
    "bool", "char", "str", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16",
    "u32", "u64", "u128", "usize",
];

/// The rules of the libraries' macros, by name. Those of one name are merged.
#[derive(Default)]
pub(super) struct MacroRules(HashMap<String, Vec<TokenTree>>);

impl MacroRules {
    pub(super) fn add_all(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) => self.add_all(items),
                Item::Macro(syn::ItemMacro { ident: Some(ident), mac, .. }) => {
                    self.0.entry(name_of(ident)).or_default().extend(mac.tokens.clone());
                }
                _ => {}
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Expansion {
    /// Every name that it may define.
    pub(super) defined: Vec<String>,
    /// Every name that may stand in the header of one of its impls.
    pub(super) in_impl_headers: Vec<String>,
    /// It has an effect that no name tells of.
    pub(super) is_always_needed: bool,
    /// It has an impl for none of the types that it has defined.
    implements_for_others: bool,
    /// The variables whose values name what it defines.
    naming_variables: Vec<String>,
    /// The keywords before those variables.
    naming_keywords: Vec<String>,
    arguments: Vec<String>,
    macros_seen: HashSet<String>,
}

impl Expansion {
    pub(super) fn of(call: &[TokenTree], macros: &MacroRules) -> Expansion {
        let mut expansion = Expansion::default();
        expansion.scan(call, macros);
        for argument in std::mem::take(&mut expansion.arguments) {
            if expansion.naming_keywords.iter().any(|keyword| may_name(keyword, &argument)) {
                expansion.defined.push(argument.clone());
            }
            expansion.in_impl_headers.push(argument);
        }
        expansion
    }

    fn scan(&mut self, tokens: &[TokenTree], macros: &MacroRules) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let before = &tokens[..index];
            index += 1;
            match token {
                TokenTree::Group(group) => {
                    let inside = list(group.stream());
                    if ends(before, &["!"]) {
                        self.arguments.extend(words(&inside));
                    }
                    self.scan(&inside, macros);
                }
                TokenTree::Ident(ident) if !ends(before, &["$"]) && !ends(before, &["'"]) => {
                    index += self.scan_word(&name_of(ident), &tokens[index..], macros);
                }
                _ => {}
            }
        }
    }

    /// Returns how many of the tokens `after` the word are to be skipped.
    fn scan_word(&mut self, word: &str, after: &[TokenTree], macros: &MacroRules) -> usize {
        if let Some(rules) = macros.0.get(word)
            && self.macros_seen.insert(word.into())
        {
            self.scan(rules, macros);
        }
        if word == "use" || word == "extern" || is_linker_attribute(word) {
            self.is_always_needed = true;
        }
        if word == "macro_rules" {
            self.define(word, after.get(1..).unwrap_or_default());
        } else if DEFINERS.contains(&word) {
            self.define(word, after);
        }
        if word != "impl" && word != "fn" {
            return 0;
        }
        let Some(end) = after.iter().position(|token| is_block(token) || is(token, ";")) else {
            self.in_impl_headers.extend(words(after));
            return 0;
        };
        if word == "impl" {
            self.implements_for_others |= !self.defines_part_of(&after[..end]);
            self.in_impl_headers.extend(words(&after[..end]));
        }
        // What stands inside an impl or a function defines nothing outside it.
        end + 1
    }

    fn defines_part_of(&self, header: &[TokenTree]) -> bool {
        words(header).iter().any(|word| self.defined.contains(word))
            || self.naming_variables.iter().any(|variable| mentions(header, &["$", variable]))
    }

    /// `tokens` follow a keyword such as `struct`.
    fn define(&mut self, keyword: &str, tokens: &[TokenTree]) {
        match tokens {
            [word, rest @ ..] if is_any(word, &["mut", "ref"]) => self.define(keyword, rest),
            [word, ..] if is(word, "_") => self.is_always_needed = true,
            [dollar, variable, ..] if is(dollar, "$") => {
                self.naming_variables.push(variable.to_string());
                self.naming_keywords.push(keyword.into());
            }
            [TokenTree::Ident(ident), ..] if ident != "fn" => self.defined.push(name_of(ident)),
            _ => {}
        }
    }
}

/// Whether the argument of a macro may be the name after this keyword. Losing a type that has no
/// capital, or a function called `u8`, would not go unnoticed, since the file would not compile.
fn may_name(keyword: &str, argument: &str) -> bool {
    match keyword {
        "mod" => true,
        "struct" | "enum" | "union" | "type" => !argument.starts_with(char::is_lowercase),
        _ => !PRIMITIVES.contains(&argument),
    }
}

/// An attribute that gives an item an effect though nothing names it.
pub(super) fn is_linker_attribute(word: &str) -> bool {
    ["no_mangle", "export_name", "link_section", "global_allocator"].contains(&word)
}

/// The name of a struct, enum, union or trait.
pub(super) fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(item) => Some(name_of(&item.ident)),
        Item::Enum(item) => Some(name_of(&item.ident)),
        Item::Union(item) => Some(name_of(&item.ident)),
        Item::Trait(item) => Some(name_of(&item.ident)),
        _ => None,
    }
}

/// Whether the item holds, in a body, an impl for a type from outside it. That impl counts
/// everywhere, whether or not the item is used.
pub(super) fn hides_an_impl(item: &Item, macros: &MacroRules) -> bool {
    let mut bodies =
        Bodies { macros, types: Vec::new(), headers: Vec::new(), has_impl_by_macro: false };
    bodies.visit_item(item);
    let is_for_a_local_type =
        |header: &Vec<String>| header.iter().any(|word| bodies.types.contains(word));
    bodies.has_impl_by_macro || !bodies.headers.iter().all(is_for_a_local_type)
}

/// What the bodies within an item define.
struct Bodies<'a> {
    macros: &'a MacroRules,
    types: Vec<String>,
    /// The words in the header of each impl.
    headers: Vec<Vec<String>>,
    has_impl_by_macro: bool,
}

impl Visit<'_> for Bodies<'_> {
    fn visit_stmt(&mut self, statement: &syn::Stmt) {
        if let syn::Stmt::Item(item) = statement {
            self.types.extend(type_name(item));
            if let Item::Impl(item) = item {
                let mut header = words(&tokens_of(&item.self_ty));
                if let Some((path, _)) = &item.trait_ {
                    header.extend(words(&tokens_of(path)));
                }
                self.headers.push(header);
            }
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.has_impl_by_macro |=
            Expansion::of(&tokens_of(call), self.macros).implements_for_others;
    }
}
