//! Matching the arguments of a call against one rule of a `macro_rules!`.

use crate::syntax::tokens::{begins, is, is_any, is_block, list};
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::{Parse, ParseStream, Parser};

/// The operators that count as one token, the longest first.
const OPERATORS: &str =
    "<<= >>= ... ..= :: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> .. <-";

/// What a variable has matched.
#[derive(Clone)]
pub(super) enum Capture {
    Tokens(Vec<TokenTree>),
    /// One for each round of the repetition around it.
    Rounds(Vec<Capture>),
}

pub(super) type Captures = HashMap<String, Capture>;

/// The error for a rule that cannot be followed with certainty.
pub(super) struct Unsure;

/// `$( inside ) separator operator`
pub(super) struct Repetition<'a> {
    pub(super) inside: Vec<TokenTree>,
    pub(super) separator: &'a [TokenTree],
    operator: &'a TokenTree,
    /// The number of tokens from the `$` to the operator.
    pub(super) length: usize,
}

impl Repetition<'_> {
    /// The repetition that the tokens begin with.
    pub(super) fn at(tokens: &[TokenTree]) -> Option<Repetition<'_>> {
        let [dollar, TokenTree::Group(group), after @ ..] = tokens else { return None };
        if !is(dollar, "$") || after.is_empty() {
            return None;
        }
        let is_operator = |token: &TokenTree| is_any(token, &["*", "+", "?"]);
        let first = length_of_token(after);
        let has_separator = !(first == 1 && is_operator(&after[0]));
        let separator = if has_separator { &after[..first] } else { &[] };
        let operator = after.get(separator.len()).filter(|token| is_operator(token))?;
        Some(Repetition {
            inside: list(group.stream()),
            separator,
            operator,
            length: separator.len() + 3,
        })
    }
}

/// The names after each `$`, at any depth.
pub(super) fn variables(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => names.extend(variables(&list(group.stream()))),
            TokenTree::Ident(name) if index > 0 && is(&tokens[index - 1], "$") => {
                names.push(name.to_string())
            }
            _ => {}
        }
    }
    names
}

/// Returns `None` if the rule does not match.
pub(super) fn captures(
    matcher: &[TokenTree],
    arguments: &[TokenTree],
) -> Result<Option<Captures>, Unsure> {
    Ok(matched(matcher, arguments, true)?.map(|found| found.captures))
}

#[derive(Default)]
struct Match {
    length: usize,
    captures: Captures,
}

/// Matches the start of the input or, with `needs_all`, all of it.
fn matched(
    mut matcher: &[TokenTree],
    input: &[TokenTree],
    needs_all: bool,
) -> Result<Option<Match>, Unsure> {
    let mut found = Match::default();
    while !matcher.is_empty() {
        let rest = &input[found.length..];
        if let Some(repetition) = Repetition::at(matcher) {
            let tail = repeated(&repetition, &matcher[repetition.length..], rest, needs_all)?;
            return Ok(tail.map(|tail| found.followed_by(tail)));
        }
        let (used, step) = one_step(matcher, rest)?;
        let Some(step) = step else { return Ok(None) };
        found = found.followed_by(step);
        matcher = &matcher[used..];
    }
    if needs_all && found.length < input.len() {
        return Ok(None);
    }
    Ok(Some(found))
}

impl Match {
    fn followed_by(mut self, next: Match) -> Match {
        self.length += next.length;
        self.captures.extend(next.captures);
        self
    }
}

/// Matches the first fragment, group or token of the matcher, whose length comes first in the result.
fn one_step(matcher: &[TokenTree], input: &[TokenTree]) -> Result<(usize, Option<Match>), Unsure> {
    if let [dollar, TokenTree::Ident(name), colon, TokenTree::Ident(kind), ..] = matcher
        && is(dollar, "$")
        && is(colon, ":")
    {
        let kind = kind.to_string();
        let Some(length) = length_of_fragment(&kind, input)? else { return Ok((4, None)) };
        let mut tokens = input[..length].to_vec();
        // As in rustc, another macro cannot look into any other kind of fragment.
        if !["ident", "lifetime", "tt"].contains(&kind.as_str()) {
            tokens = vec![Group::new(Delimiter::None, tokens.into_iter().collect()).into()];
        }
        let captures = Captures::from([(name.to_string(), Capture::Tokens(tokens))]);
        return Ok((4, Some(Match { length, captures })));
    }
    if let TokenTree::Group(wanted) = &matcher[0] {
        let Some(TokenTree::Group(given)) = input.first() else { return Ok((1, None)) };
        if given.delimiter() != wanted.delimiter() {
            return Ok((1, None));
        }
        let inside = captures(&list(wanted.stream()), &list(given.stream()))?;
        return Ok((1, inside.map(|captures| Match { length: 1, captures })));
    }
    let length = length_of_token(matcher);
    let is_there = starts_with_token(input, &matcher[..length]);
    Ok((length, is_there.then(|| Match { length, ..Match::default() })))
}

/// Matches as many rounds as still let the rest of the matcher follow.
fn repeated(
    repetition: &Repetition,
    rest: &[TokenTree],
    input: &[TokenTree],
    needs_all: bool,
) -> Result<Option<Match>, Unsure> {
    let mut rounds: Vec<Captures> = Vec::new();
    let mut ends = vec![0];
    while rounds.is_empty() || !is(repetition.operator, "?") {
        let mut start = ends[rounds.len()];
        if !rounds.is_empty() && !repetition.separator.is_empty() {
            if !starts_with_token(&input[start..], repetition.separator) {
                break;
            }
            start += repetition.separator.len();
        }
        match matched(&repetition.inside, &input[start..], false)? {
            Some(round) if round.length > 0 => {
                ends.push(start + round.length);
                rounds.push(round.captures);
            }
            _ => break,
        }
    }
    let fewest = usize::from(is(repetition.operator, "+"));
    for count in (fewest..=rounds.len()).rev() {
        let Some(tail) = matched(rest, &input[ends[count]..], needs_all)? else { continue };
        let mut found = Match { length: ends[count], ..Match::default() };
        for name in variables(&repetition.inside) {
            let each = rounds[..count].iter().filter_map(|round| round.get(&name).cloned());
            found.captures.insert(name.clone(), Capture::Rounds(each.collect()));
        }
        return Ok(Some(found.followed_by(tail)));
    }
    Ok(None)
}

/// How many of these tokens rustc takes for one: two for a lifetime, and up to three for an operator.
fn length_of_token(tokens: &[TokenTree]) -> usize {
    if begins(tokens, &["'"]) {
        return 2;
    }
    let mut marks = String::new();
    for token in tokens.iter().take(3) {
        let TokenTree::Punct(mark) = token else { break };
        marks.push(mark.as_char());
        if mark.spacing() == Spacing::Alone {
            break;
        }
    }
    OPERATORS.split(' ').find(|operator| marks.starts_with(operator)).map_or(1, str::len)
}

fn starts_with_token(input: &[TokenTree], token: &[TokenTree]) -> bool {
    if input.is_empty() || length_of_token(input) != token.len() {
        return false;
    }
    let is_same = |(given, wanted): (&TokenTree, &TokenTree)| {
        !matches!(given, TokenTree::Group(_)) && given.to_string() == wanted.to_string()
    };
    input.iter().zip(token).all(is_same)
}

/// Returns `None` if the input does not begin with a fragment of this kind.
fn length_of_fragment(kind: &str, input: &[TokenTree]) -> Result<Option<usize>, Unsure> {
    let Some(first) = input.first() else { return Ok((kind == "vis").then_some(0)) };
    let is_forwarded =
        matches!(first, TokenTree::Group(group) if group.delimiter() == Delimiter::None);
    Ok(match kind {
        "tt" => Some(length_of_token(input)),
        "ident" => (matches!(first, TokenTree::Ident(_)) && !is(first, "_")).then_some(1),
        "lifetime" => is(first, "'").then_some(2),
        "block" if !is_forwarded => is_block(first).then_some(1),
        "block" => parsed(input, syn::Block::parse),
        "literal" => parsed(input, syn::Lit::parse),
        // Whether these match depends on the macro's edition.
        "expr" if is_any(first, &["_", "const"]) => return Err(Unsure),
        "expr" | "expr_2021" if is_any(first, &["_", "const", "let"]) => None,
        "expr" | "expr_2021" => parsed(input, syn::Expr::parse),
        "ty" => parsed(input, syn::Type::parse),
        "path" => parsed(input, syn::Path::parse),
        "item" => parsed(input, syn::Item::parse),
        "meta" => parsed(input, syn::Meta::parse),
        "vis" => parsed(input, syn::Visibility::parse),
        "pat_param" => parsed(input, syn::Pat::parse_single),
        _ => return Err(Unsure),
    })
}

/// How many tokens the parser takes from the start of the input.
fn parsed<T>(input: &[TokenTree], parser: fn(ParseStream) -> syn::Result<T>) -> Option<usize> {
    let count_the_rest = |stream: ParseStream| {
        parser(stream)?;
        Ok(stream.parse::<TokenStream>()?.into_iter().count())
    };
    let rest = count_the_rest.parse2(input.iter().cloned().collect()).ok()?;
    input.len().checked_sub(rest)
}
