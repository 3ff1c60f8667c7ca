//! Expanding one call of a `macro_rules!`, to see exactly what it defines and implements.
//!
//! Each token of the result keeps its place in the source, in the rule or in the arguments.

use super::matcher::{Capture, Captures, Repetition, captures, variables};
use crate::syntax::macros::rules;
use crate::syntax::tokens::{ends, is, list};
use proc_macro2::{Delimiter, Group, TokenTree};

/// `definition` is the inside of the `macro_rules!`. Returns `None` if the result is not certain.
pub(super) fn expand(definition: &[TokenTree], arguments: &[TokenTree]) -> Option<Vec<TokenTree>> {
    for rule in rules(definition) {
        if let Some(captures) = captures(&rule.matcher, arguments).ok()? {
            return Some(with_fragments_opened(&transcribe(&rule.body, &captures)?));
        }
    }
    None
}

fn transcribe(mut body: &[TokenTree], captures: &Captures) -> Option<Vec<TokenTree>> {
    let mut tokens = Vec::new();
    while let [first, rest @ ..] = body {
        if let Some(repetition) = Repetition::at(body) {
            tokens.extend(transcribe_rounds(&repetition, captures)?);
            body = &body[repetition.length..];
            continue;
        }
        body = rest;
        match (first, rest.first()) {
            (TokenTree::Group(group), _) => {
                tokens.push(with_inside(group, transcribe(&list(group.stream()), captures)?));
            }
            (_, Some(TokenTree::Ident(name))) if is(first, "$") => {
                match captures.get(&name.to_string()) {
                    Some(Capture::Tokens(value)) => {
                        tokens.extend(value.clone());
                        body = &rest[1..];
                    }
                    Some(Capture::Rounds(_)) => return None,
                    // A bundle is one crate, so `$crate` is `crate`.
                    None if name == "crate" => {}
                    // The variable is one of a macro that this one defines.
                    None => tokens.push(first.clone()),
                }
            }
            _ => tokens.push(first.clone()),
        }
    }
    Some(tokens)
}

fn transcribe_rounds(repetition: &Repetition, captures: &Captures) -> Option<Vec<TokenTree>> {
    let mut repeating = Vec::new();
    for name in variables(&repetition.inside) {
        if let Some(Capture::Rounds(rounds)) = captures.get(&name) {
            repeating.push((name, rounds));
        }
    }
    let mut tokens = Vec::new();
    let mut captures = captures.clone();
    for round in 0..repeating.first()?.1.len() {
        if round > 0 {
            tokens.extend_from_slice(repetition.separator);
        }
        for (name, rounds) in &repeating {
            captures.insert(name.clone(), rounds.get(round)?.clone());
        }
        tokens.extend(transcribe(&repetition.inside, &captures)?);
    }
    Some(tokens)
}

/// Takes the invisible brackets from each fragment, unless it goes on to another macro.
fn with_fragments_opened(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut opened = Vec::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                opened.extend(with_fragments_opened(&list(group.stream())));
            }
            TokenTree::Group(group) if !ends(&opened, &["!"]) => {
                opened.push(with_inside(group, with_fragments_opened(&list(group.stream()))));
            }
            _ => opened.push(token.clone()),
        }
    }
    opened
}

fn with_inside(group: &Group, inside: Vec<TokenTree>) -> TokenTree {
    let mut changed = Group::new(group.delimiter(), inside.into_iter().collect());
    changed.set_span(group.span());
    changed.into()
}

#[cfg(test)]
mod tests {
    use crate::syntax::tokens::tokenize;
    use rstest::rstest;

    #[rstest]
    #[case::first_rule_that_fits("(a) => {1}; ($x:ident) => {2}; (b) => {3}", "b", "2")]
    #[case::types(
        "($($t:ty),* $(,)?) => {$(impl T for $t {})*}",
        "u8, Map<A, B>,",
        "impl T for u8 {} impl T for Map<A, B> {}"
    )]
    #[case::nested(
        "($($a:ident: $($b:literal)+);*) => {$($($a $b),+)*}",
        "x: 1 2; y: 3",
        "x 1, x 2 y 3"
    )]
    #[case::operators("($a:tt $b:tt $c:tt) => {$c $a}", "=> x 'a", "'a =>")]
    #[case::visibility(
        "($v:vis $n:ident = $e:expr;) => {$v const $n = $e; $crate::f}",
        "N = 1 + 2;",
        "const N = 1 + 2; crate::f"
    )]
    fn a_call_gives_what_rustc_would(
        #[case] rules: &str,
        #[case] arguments: &str,
        #[case] expected: &str,
    ) {
        let tokens =
            super::expand(&tokenize(rules).unwrap(), &tokenize(arguments).unwrap()).unwrap();
        let text: String = tokens.iter().map(ToString::to_string).collect();
        assert_eq!(text.replace(' ', ""), expected.replace(' ', ""));
    }
}
