//! A library's tokens with no comments, with docs only where a macro sees them, and with a space only
//! where they would run together or where a macro may quote them.

use crate::syntax::quoting::Quoters;
use crate::syntax::tokens::{begins, ends, is, is_any, list, mentions, place, tokenize};
use anyhow::Result;
use proc_macro2::{Spacing, Span, TokenTree};

/// Lines end at the first chance past this width, since browsers' editors choke on long ones.
const WIDTH: usize = 100;

pub(crate) fn compact(source: &str, quoters: &Quoters) -> Result<String> {
    let mut printer = Printer { source, quoters, done: 0, text: String::new() };
    printer.tokens(&tokenize(source)?, Context { is_quoted: false, is_matched: false });
    Ok(printer.text.trim_end().to_string())
}

struct Printer<'a> {
    source: &'a str,
    quoters: &'a Quoters,
    /// The end of the last token that was printed.
    done: usize,
    text: String,
}

/// What a macro may do with some tokens.
#[derive(Clone, Copy)]
struct Context {
    /// Turn them into text, spaces included.
    is_quoted: bool,
    /// Match them against its rules, doc comments included.
    is_matched: bool,
}

impl Printer<'_> {
    fn tokens(&mut self, all: &[TokenTree], context: Context) {
        let mut tokens = all;
        let mut previous = None;
        while let [token, rest @ ..] = tokens {
            if let Some(after) = after_inert_attribute(tokens)
                && self.drop_or_copy_doc(token, context)
            {
                tokens = after;
                continue;
            }
            if let TokenTree::Group(group) = token {
                let before = &all[..all.len() - tokens.len()];
                let is_call = ends(before, &["!"]) && !ends(before, &["#", "!"]);
                let is_matcher = begins(rest, &["=", ">"]);
                let inner = Context {
                    is_quoted: context.is_quoted || self.quoters.take_group_after(before),
                    is_matched: context.is_matched || is_call || is_matcher,
                };
                self.copy(group.span_open(), context.is_quoted, false);
                self.tokens(&list(group.stream()), inner);
                self.copy(group.span_close(), inner.is_quoted, false);
            } else {
                let would_merge = previous.is_some_and(|previous| would_merge(previous, token));
                self.copy(token.span(), context.is_quoted, would_merge);
            }
            previous = Some(token);
            tokens = rest;
        }
    }

    /// Deals with the inert attribute that starts with this token. False if it has to be printed as
    /// ordinary tokens.
    fn drop_or_copy_doc(&mut self, token: &TokenTree, context: Context) -> bool {
        if !context.is_matched {
            return true;
        }
        // All the tokens of a doc comment have the place of the whole comment.
        let is_comment = self.source[place(token).start..].starts_with('/');
        if is_comment {
            self.copy(token.span(), true, true);
            self.text.push('\n');
        }
        is_comment
    }

    fn copy(&mut self, token: Span, is_quoted: bool, would_merge: bool) {
        let place = token.byte_range();
        let gap = &self.source[self.done.min(place.start)..place.start];
        let may_break = self.text.ends_with([';', '}']) && !(is_quoted && gap.is_empty());
        if may_break && self.line_is_long() {
            self.text.push('\n');
        } else if !gap.is_empty() && (is_quoted || would_merge) {
            self.text.push(' ');
        }
        self.text += &self.source[self.done.max(place.start)..place.end];
        self.done = place.end;
    }

    fn line_is_long(&self) -> bool {
        self.text.len() - self.text.rfind('\n').unwrap_or(0) > WIDTH
    }
}

/// What follows, if `tokens` begin with documentation or another attribute that changes nothing.
fn after_inert_attribute(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    if !begins(tokens, &["#"]) {
        return None;
    }
    let marks = if begins(tokens, &["#", "!"]) { 2 } else { 1 };
    let TokenTree::Group(attribute) = tokens.get(marks)? else { return None };
    let inside = list(attribute.stream());
    // One with `$` is a macro's to fill in.
    if !is_inert(&inside) || mentions(&inside, &["$"]) {
        return None;
    }
    Some(&tokens[marks + 1..])
}

fn is_inert(attribute: &[TokenTree]) -> bool {
    match attribute {
        [name, ..] if is_any(name, &["doc", "must_use", "crate_name"]) => true,
        [name, TokenTree::Group(lints)] if is(name, "allow") => {
            let lints = list(lints.stream());
            lints.split(|token| is(token, ",")).all(|lint| begins(lint, &["clippy"]))
        }
        [name, TokenTree::Group(condition)] if is(name, "cfg") => {
            condition.stream().to_string() == "all ()"
        }
        _ => false,
    }
}

fn would_merge(left: &TokenTree, right: &TokenTree) -> bool {
    use TokenTree::{Ident, Literal, Punct};
    match (left, right) {
        (Ident(_) | Literal(_), Ident(_) | Literal(_)) => true,
        // `/ *` would open a comment, `< -` would be one mark, and so on.
        (Punct(mark), Punct(next)) => {
            let stands_alone = |mark: char| ",;$".contains(mark);
            mark.spacing() == Spacing::Alone
                && !stands_alone(mark.as_char())
                && !stands_alone(next.as_char())
        }
        // `1 .max(2)`, and the prefixes `name#`, `name'` and `#"` that newer editions reserve.
        (Literal(_), Punct(next)) => ".#'".contains(next.as_char()),
        (Ident(_), Punct(next)) => "#'".contains(next.as_char()),
        (Punct(mark), Literal(_)) => mark.as_char() == '#',
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::syntax::quoting::Forwarding;
    use crate::syntax::tokens::tokenize;

    fn compact(source: &str) -> anyhow::Result<String> {
        super::compact(source, &Forwarding::of(&tokenize(source)?).quoters_of_any_text())
    }

    #[test]
    fn keeps_the_spaces_that_a_macro_may_quote() {
        let source = "macro_rules! m { ($e:expr) => { assert!($e) } } m!(x  * 2+[ 1]); n!(x * 2);";
        let compacted = "macro_rules!m{($e:expr)=>{assert!($e)}}m!(x * 2+[ 1]);n!(x*2);";
        assert_eq!(compact(source).unwrap(), compacted);
    }

    #[test]
    fn keeps_apart_only_what_would_merge() {
        let source =
            "/// Doc.\nfn f<'a>(p: &'a i32) -> i32 { 'x: loop { break 'x 14 / *p + 1 .max(2) } }";
        let compacted = "fn f<'a>(p: &'a i32)->i32{'x:loop{break 'x 14/ *p+1 .max(2)}}";
        assert_eq!(compact(source).unwrap(), compacted);
    }

    #[test]
    fn leaves_strings_and_macro_patterns_whole() {
        let source = r##"m!(#[doc = $d:literal], "a  // b", r#"c "d"#);"##;
        assert_eq!(compact(source).unwrap(), r##"m!(#[doc=$d:literal],"a  // b",r#"c "d"#);"##);
    }
}
