//! Edits to source text, at places that a parser found.

use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::ops::Range;
use syn::{ext::IdentExt, spanned::Spanned};

#[derive(Default)]
pub(crate) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(crate) fn replace(&mut self, place: Range<usize>, text: impl Into<String>) {
        self.0.push((place, text.into()));
    }

    pub(crate) fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    /// Edits must not overlap.
    pub(crate) fn apply(mut self, source: &str) -> String {
        self.0.sort_by_key(|(place, _)| (place.start, place.end));
        let (mut edited, mut done) = (String::new(), 0);
        for (place, text) in self.0 {
            edited += &source[done..place.start];
            edited += &text;
            done = place.end;
        }
        edited + &source[done..]
    }
}

pub(crate) fn place(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// From the first of `tokens` to the last.
pub(crate) fn span(tokens: &[TokenTree]) -> Range<usize> {
    place(&tokens[0]).start..place(&tokens[tokens.len() - 1]).end
}

pub(crate) fn tokenize(source: &str) -> Result<Vec<TokenTree>> {
    source.parse().map(list).map_err(|error| anyhow!("{error}"))
}

pub(crate) fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// `tokens` themselves, and the inside of each group at any depth.
pub(crate) fn lists(tokens: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let inner = groups(tokens).flat_map(|(_, inside)| lists(&inside));
    [tokens.to_vec()].into_iter().chain(inner).collect()
}

pub(crate) fn tokens_of(node: &impl quote::ToTokens) -> Vec<TokenTree> {
    list(node.to_token_stream())
}

/// Whether `tokens` begin with these words and marks, such as `["std", ":", ":"]`.
pub(crate) fn begins(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    tokens.len() >= spellings.len() && tokens.iter().zip(spellings).all(|(a, b)| is(a, b))
}

pub(crate) fn ends(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    begins(&tokens[tokens.len().saturating_sub(spellings.len())..], spellings)
}

pub(crate) fn is(token: &TokenTree, spelling: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == spelling,
        TokenTree::Punct(mark) => spelling.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Whether these words and marks stand together at any depth.
pub(crate) fn mentions(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => mentions(&list(group.stream()), spellings),
        _ => begins(&tokens[index..], spellings),
    })
}

/// The name and the arguments of each macro call, at any depth outside attributes.
pub(crate) fn calls(tokens: &[TokenTree]) -> Vec<(String, Vec<TokenTree>)> {
    let mut found = Vec::new();
    for (before, inside) in groups(tokens).filter(|(before, _)| !starts_attribute(before)) {
        found.extend(calls(&inside));
        if let [.., TokenTree::Ident(name), bang] = before
            && is(bang, "!")
        {
            found.push((name.to_string(), inside));
        }
    }
    found
}

pub(crate) fn starts_attribute(before: &[TokenTree]) -> bool {
    ends(before, &["#"]) || ends(before, &["#", "!"])
}

/// The matcher and the body of each rule of a `macro_rules!`.
pub(crate) fn rules(inside: &[TokenTree]) -> Vec<(Vec<TokenTree>, Vec<TokenTree>)> {
    let parts = Vec::from_iter(groups(inside).map(|(_, part)| part));
    parts.chunks_exact(2).map(|rule| (rule[0].clone(), rule[1].clone())).collect()
}

/// The name and the rules of each `macro_rules!`, at any depth. A variable's name is `$`.
pub(crate) fn definitions(tokens: &[TokenTree]) -> Vec<(String, Vec<TokenTree>)> {
    let mut found = Vec::new();
    for (before, inside) in groups(tokens) {
        found.extend(definitions(&inside));
        found.extend(defined_by(before).map(|name| (name, inside)));
    }
    found
}

/// The name of the macro whose rules follow `before`.
pub(crate) fn defined_by(before: &[TokenTree]) -> Option<String> {
    let (name, heading) = before.split_last()?;
    let by_variable = || ends(heading, &["macro_rules", "!", "$"]).then(|| "$".to_string());
    ends(heading, &["macro_rules", "!"]).then(|| name.to_string()).or_else(by_variable)
}

/// What stands before each group, and what is inside it.
pub(crate) fn groups(tokens: &[TokenTree]) -> impl Iterator<Item = (&[TokenTree], Vec<TokenTree>)> {
    tokens.iter().enumerate().filter_map(|(index, token)| match token {
        TokenTree::Group(group) => Some((&tokens[..index], list(group.stream()))),
        _ => None,
    })
}

/// Where the first item starts, which is after any `#![..]` and `//!`.
pub(crate) fn first_item(source: &str) -> Result<usize> {
    let tokens = tokenize(source)?;
    let item = tokens.chunks(3).find(|tokens| !begins(tokens, &["#", "!"]));
    Ok(item.map_or(source.len(), |tokens| place(&tokens[0]).start))
}

/// The identifiers at any depth, except lifetimes and a macro's variables.
pub(crate) fn words(tokens: &[TokenTree]) -> Vec<String> {
    let inside = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => words(&list(group.stream())),
        TokenTree::Ident(_) if ["'", "$"].iter().any(|mark| ends(&tokens[..index], &[mark])) => {
            vec![]
        }
        TokenTree::Ident(ident) => vec![ident.unraw().to_string()],
        _ => vec![],
    };
    tokens.iter().enumerate().flat_map(inside).collect()
}
