//! Cutting a list of tokens into items. Unlike a parser it takes any tokens, such as a function's
//! statements or a macro's rules, and calls what is no item [`Kind::Other`].

use super::cfg;
use super::tokens::{begins, ends, is, is_any, is_block, list, mentions, name_of};
use proc_macro2::TokenTree;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Module,
    Use,
    ExternCrate,
    /// `extern "C" { .. }`
    ExternBlock,
    /// A struct, an enum or a union.
    Type,
    Trait,
    Alias,
    Function,
    /// A constant or a static.
    Variable,
    Impl,
    MacroDefinition,
    MacroCall,
    Other,
}

pub(crate) struct Item<'a> {
    pub(crate) kind: Kind,
    /// It is empty for a kind that has none.
    pub(crate) name: String,
    /// All of them, from its first attribute on.
    pub(crate) tokens: &'a [TokenTree],
    pub(crate) attributes: &'a [TokenTree],
    pub(crate) visibility: &'a [TokenTree],
    /// What follows its keyword and its name. For a macro call, that is the whole call.
    pub(crate) rest: &'a [TokenTree],
}

impl Item<'_> {
    /// The inside of its last group: a block, or the rules or the arguments of a macro.
    pub(crate) fn body(&self) -> Vec<TokenTree> {
        match self.without_semicolon().last() {
            Some(TokenTree::Group(group)) => list(group.stream()),
            _ => Vec::new(),
        }
    }

    /// [`Item::rest`] up to that group.
    pub(crate) fn header(&self) -> &[TokenTree] {
        self.without_semicolon().split_last().map_or(&[], |(_, header)| header)
    }

    pub(crate) fn without_semicolon(&self) -> &[TokenTree] {
        match self.rest {
            [rest @ .., last] if is(last, ";") => rest,
            rest => rest,
        }
    }

    pub(crate) fn has_attribute(&self, word: &str) -> bool {
        mentions(self.attributes, &[word])
    }

    pub(crate) fn is_switched_off(&self) -> bool {
        self.attributes.iter().any(cfg::is_false)
    }
}

/// Inner attributes belong to no item.
pub(crate) fn items(mut tokens: &[TokenTree]) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        if begins(tokens, &["#", "!"]) && tokens.len() > 2 {
            tokens = &tokens[3..];
        } else if begins(tokens, &[";"]) {
            tokens = &tokens[1..];
        } else {
            let item = first_item(tokens);
            tokens = &tokens[item.tokens.len()..];
            items.push(item);
        }
    }
    items
}

fn first_item(tokens: &[TokenTree]) -> Item<'_> {
    let mut index = 0;
    while let [mark, TokenTree::Group(_), ..] = &tokens[index..]
        && is(mark, "#")
    {
        index += 2;
    }
    let attributes = &tokens[..index];
    index += length_of_visibility(&tokens[index..]);
    let visibility = &tokens[attributes.len()..index];
    while is_qualifier(&tokens[index..]) {
        index += 1;
    }
    let (kind, keywords) = kind_of(&tokens[index..]);
    let ends_with_semicolon =
        matches!(kind, Kind::Use | Kind::ExternCrate | Kind::Alias | Kind::Variable)
            || begins(&tokens[index..], &["let"]);
    index += keywords;

    let mut name = String::new();
    let has_no_name =
        matches!(kind, Kind::Use | Kind::ExternBlock | Kind::Impl | Kind::MacroCall | Kind::Other);
    if !has_no_name && let Some(TokenTree::Ident(ident)) = tokens.get(index) {
        name = name_of(ident);
        index += 1;
    }
    let end = (index + length_of_rest(&tokens[index..], ends_with_semicolon)).max(1);
    Item { kind, name, tokens: &tokens[..end], attributes, visibility, rest: &tokens[index..end] }
}

fn length_of_visibility(tokens: &[TokenTree]) -> usize {
    match tokens {
        [word, TokenTree::Group(_), ..] if is(word, "pub") => 2,
        [word, ..] if is(word, "pub") => 1,
        [dollar, TokenTree::Ident(_), TokenTree::Ident(_), ..] if is(dollar, "$") => 2,
        _ => 0,
    }
}

/// Whether the first token is one such as `unsafe`, which stands before the keyword of an item.
fn is_qualifier(tokens: &[TokenTree]) -> bool {
    match tokens {
        [word, TokenTree::Ident(_), ..] if is_any(word, &["unsafe", "async", "safe"]) => true,
        [word, next, ..] if is(word, "const") => is_any(next, &["fn", "unsafe", "async", "extern"]),
        [word, next, ..] if is(next, "fn") => {
            is(word, "extern") || matches!(word, TokenTree::Literal(_))
        }
        [word, _abi, next, ..] => is(word, "extern") && is(next, "fn"),
        _ => false,
    }
}

/// The kind of the item whose keywords the tokens begin with, and the number of those keywords.
fn kind_of(tokens: &[TokenTree]) -> (Kind, usize) {
    let [TokenTree::Ident(keyword), next, ..] = tokens else { return call_or_other(tokens) };
    let is_named = matches!(next, TokenTree::Ident(_)) || is(next, "$");
    match keyword.to_string().as_str() {
        "use" => (Kind::Use, 1),
        "impl" => (Kind::Impl, 1),
        "extern" if is(next, "crate") => (Kind::ExternCrate, 2),
        "extern" => (Kind::ExternBlock, 1),
        "macro_rules" if is(next, "!") => (Kind::MacroDefinition, 2),
        "static" if is(next, "mut") => (Kind::Variable, 2),
        "const" | "static" if is_named => (Kind::Variable, 1),
        "struct" | "enum" | "union" if is_named => (Kind::Type, 1),
        "mod" if is_named => (Kind::Module, 1),
        "trait" if is_named => (Kind::Trait, 1),
        "type" if is_named => (Kind::Alias, 1),
        "fn" if is_named => (Kind::Function, 1),
        _ => call_or_other(tokens),
    }
}

fn call_or_other(tokens: &[TokenTree]) -> (Kind, usize) {
    let is_in_a_path = |token: &&TokenTree| matches!(token, TokenTree::Ident(_)) || is(token, ":");
    let length = tokens.iter().take_while(is_in_a_path).count();
    match &tokens[length..] {
        [bang, TokenTree::Group(_), ..] if length > 0 && is(bang, "!") => (Kind::MacroCall, 0),
        _ => (Kind::Other, 0),
    }
}

fn length_of_rest(tokens: &[TokenTree], ends_with_semicolon: bool) -> usize {
    for (index, token) in tokens.iter().enumerate() {
        // The braces of `Type<{ N }>` end nothing.
        let is_an_argument = tokens.get(index + 1).is_some_and(|next| is_any(next, &[">", ","]));
        if is(token, ";") || (is_block(token) && !ends_with_semicolon && !is_an_argument) {
            return index + 1;
        }
    }
    tokens.len()
}

/// The generic parameters of an item.
pub(crate) struct Generics {
    /// Those of its types.
    pub(crate) names: Vec<String>,
    /// The number of tokens from the `<` to the end of the item.
    pub(crate) reach: usize,
}

/// The generic parameters that `rest` begins with, if it does.
pub(crate) fn generics_at(before: &[TokenTree], rest: &[TokenTree]) -> Option<Generics> {
    if !begins(rest, &["<"]) {
        return None;
    }
    let has_a_name = |keyword| is_any(keyword, &["fn", "struct", "enum", "union", "trait", "type"]);
    let follows_a_heading = match before {
        [.., keyword, dollar, _] if is(dollar, "$") => has_a_name(keyword),
        [.., keyword, TokenTree::Ident(_)] if has_a_name(keyword) => true,
        _ => ends(before, &["impl"]),
    };
    if !follows_a_heading {
        return None;
    }
    let mut names = Vec::new();
    let mut index = 0;
    let end = length_of_generics(rest);
    while index + 1 < end {
        if index > 0 && is(&rest[index], "<") {
            // These are the arguments of a bound.
            index += length_of_generics(&rest[index..]);
            continue;
        }
        if let TokenTree::Ident(name) = &rest[index + 1]
            && is_any(&rest[index], &["<", ","])
        {
            names.push(name_of(name));
        }
        index += 1;
    }
    Some(Generics { names, reach: length_of_rest(rest, false) })
}

/// How many tokens the `<..>` has that these begin with.
pub(crate) fn length_of_generics(tokens: &[TokenTree]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if is(token, "<") {
            depth += 1;
        } else if depth == 0 {
            return index;
        } else if is(token, ">") && !is(&tokens[index - 1], "-") {
            depth -= 1;
        }
    }
    tokens.len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::tokenize;

    #[test]
    fn each_item_ends_where_rustc_ends_it() {
        let source = r#"#![allow(x)] #[inline] pub(crate) const unsafe extern "C" fn a() -> [u8; 1] { [0] }
            const B: S = S { x: 1 }; struct C(u8); impl T<{ 1 }> for C where C: D, {} a::m! { } m!();
            macro_rules! e { () => {} } static mut F: u8 = 0;"#;
        let tokens = tokenize(source).unwrap();
        let found: Vec<_> = items(&tokens).into_iter().map(|item| (item.kind, item.name)).collect();
        let expected = [
            (Kind::Function, "a"),
            (Kind::Variable, "B"),
            (Kind::Type, "C"),
            (Kind::Impl, ""),
            (Kind::MacroCall, ""),
            (Kind::MacroCall, ""),
            (Kind::MacroDefinition, "e"),
            (Kind::Variable, "F"),
        ];
        assert!(found == expected.map(|(kind, name)| (kind, name.to_string())));
    }
}
