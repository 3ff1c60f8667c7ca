//! Tokens of Rust source, and edits to the text at their places.

use anyhow::{Result, anyhow};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use std::ops::Range;
use syn::{ext::IdentExt, spanned::Spanned};

/// Replacements in a text, each of a range of bytes.
#[derive(Default)]
pub(crate) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(crate) fn replace(&mut self, place: Range<usize>, text: impl Into<String>) {
        self.0.push((place, text.into()));
    }

    pub(crate) fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    pub(crate) fn remove(&mut self, place: Range<usize>) {
        self.replace(place, "");
    }

    pub(crate) fn extend(&mut self, more: Edits) {
        self.0.extend(more.0);
    }

    /// The offset of each edit that `other` does not make in the same way.
    pub(crate) fn differences_from(&self, other: &Edits) -> Vec<usize> {
        let different = self.0.iter().filter(|edit| !other.0.contains(edit));
        different.map(|(place, _)| place.start).collect()
    }

    /// An edit within the range of another is not made.
    pub(crate) fn apply(mut self, source: &str) -> String {
        // At one offset, insertions come first, and then the widest range.
        self.0.sort_by_key(|(place, _)| (place.start, !place.is_empty(), usize::MAX - place.end));
        let mut edited = String::new();
        let mut done = 0;
        for (place, text) in self.0 {
            if place.start >= done {
                edited += &source[done..place.start];
                edited += &text;
                done = place.end;
            }
        }
        edited + &source[done..]
    }
}

/// The bytes of a node or a token in its source.
pub(crate) fn place(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

/// From the first of `tokens` to the last.
pub(crate) fn span(tokens: &[TokenTree]) -> Range<usize> {
    let first = tokens[0].span().byte_range();
    let last = tokens[tokens.len() - 1].span().byte_range();
    first.start..last.end
}

pub(crate) fn tokenize(source: &str) -> Result<Vec<TokenTree>> {
    source.parse().map(list).map_err(|error| anyhow!("{error}"))
}

pub(crate) fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub(crate) fn tokens_of(node: &impl quote::ToTokens) -> Vec<TokenTree> {
    list(node.to_token_stream())
}

/// An identifier without any `r#`.
pub(crate) fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// `tokens` themselves, and the inside of each group at any depth.
pub(crate) fn lists(tokens: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let mut all = vec![tokens.to_vec()];
    let mut searched = 0;
    while searched < all.len() {
        let insides: Vec<_> = groups(&all[searched]).map(|(_, inside)| inside).collect();
        all.extend(insides);
        searched += 1;
    }
    all
}

/// What stands before each group, and what is inside it.
pub(crate) fn groups(tokens: &[TokenTree]) -> impl Iterator<Item = (&[TokenTree], Vec<TokenTree>)> {
    tokens.iter().enumerate().filter_map(|(index, token)| match token {
        TokenTree::Group(group) => Some((&tokens[..index], list(group.stream()))),
        _ => None,
    })
}

/// Whether the token is this word or mark.
pub(crate) fn is(token: &TokenTree, spelling: &str) -> bool {
    match token {
        TokenTree::Ident(word) => word == spelling,
        TokenTree::Punct(mark) => spelling.len() == 1 && spelling.starts_with(mark.as_char()),
        _ => false,
    }
}

pub(crate) fn is_any(token: &TokenTree, spellings: &[&str]) -> bool {
    spellings.iter().any(|spelling| is(token, spelling))
}

pub(crate) fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Whether `tokens` begin with these words and marks, such as `["std", ":", ":"]`.
pub(crate) fn begins(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    tokens.len() >= spellings.len()
        && tokens.iter().zip(spellings).all(|(token, spelling)| is(token, spelling))
}

pub(crate) fn ends(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    begins(&tokens[tokens.len().saturating_sub(spellings.len())..], spellings)
}

/// Whether these words and marks stand together at any depth.
pub(crate) fn mentions(tokens: &[TokenTree], spellings: &[&str]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => mentions(&list(group.stream()), spellings),
        _ => begins(&tokens[index..], spellings),
    })
}

/// Whether the group that follows `before` is an attribute.
pub(crate) fn starts_attribute(before: &[TokenTree]) -> bool {
    ends(before, &["#"]) || ends(before, &["#", "!"])
}

/// Where the first item starts, which is after any `#![..]` and `//!`.
pub(crate) fn first_item(source: &str) -> Result<usize> {
    let tokens = tokenize(source)?;
    match tokens.chunks(3).find(|tokens| !begins(tokens, &["#", "!"])) {
        Some(item) => Ok(place(&item[0]).start),
        None => Ok(source.len()),
    }
}

/// The identifiers at any depth, except lifetimes and a macro's variables.
pub(crate) fn words(tokens: &[TokenTree]) -> Vec<String> {
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => found.extend(words(&list(group.stream()))),
            TokenTree::Ident(_) if index > 0 && is_any(&tokens[index - 1], &["'", "$"]) => {}
            TokenTree::Ident(ident) => found.push(name_of(ident)),
            _ => {}
        }
    }
    found
}

/// The names of the path that the tokens begin with, up to any `::<` or `::$`, and its number of tokens.
pub(crate) fn path_at(tokens: &[TokenTree]) -> (Vec<String>, usize) {
    let mut path = Vec::new();
    while let Some(TokenTree::Ident(segment)) = tokens.get(3 * path.len()) {
        path.push(name_of(segment));
        if !begins(&tokens[3 * path.len() - 2..], &[":", ":"]) {
            break;
        }
    }
    let length = (3 * path.len()).saturating_sub(2);
    (path, length)
}
