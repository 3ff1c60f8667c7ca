//! A library's tokens with no comments, with docs only where a macro sees them, and with a space only
//! where they would run together or where a macro may quote them.

use crate::quoting::{MISQUOTED, Quoters};
use crate::text::{begins, ends, is, list, mentions, place, tokenize};
use crate::trace::last_mark;
use anyhow::Result;
use proc_macro2::{Spacing, Span, TokenTree};

/// Lines end at the first chance past this width, since browsers' editors choke on long ones.
const WIDTH: usize = 100;

/// Our own marks stay.
pub(crate) fn compact(source: &str, quoters: &Quoters) -> Result<String> {
    let mut printer = Printer { source, quoters, done: 0, text: String::new() };
    printer.tokens(&tokenize(source)?, false, false);
    Ok(printer.text.trim_end().to_string())
}

struct Printer<'a> {
    source: &'a str,
    quoters: &'a Quoters,
    /// The end of the last token that was printed.
    done: usize,
    text: String,
}

impl Printer<'_> {
    fn tokens(&mut self, all: &[TokenTree], is_quoted: bool, is_matched: bool) {
        let (mut tokens, mut previous) = (all, None);
        while let [token, rest @ ..] = tokens {
            // All the tokens of a doc comment have the place of the whole comment.
            let is_comment = || self.source[place(token).start..].starts_with('/');
            if let Some(rest) = after_doc(tokens).filter(|_| !is_matched || is_comment()) {
                if is_matched {
                    self.copy(token.span(), true, true);
                    self.text.push('\n');
                }
                tokens = rest;
                continue;
            }
            let would_merge = previous.is_some_and(|previous| would_merge(previous, token));
            if let TokenTree::Group(group) = token {
                let before = &all[..all.len() - tokens.len()];
                let holds_quote = is_quoted || self.quoters.take_group_after(before);
                self.copy(group.span_open(), is_quoted, false);
                let is_call = ends(before, &["!"]) && !ends(before, &["#", "!"]);
                let holds_matched = is_matched || is_call || begins(rest, &["=", ">"]);
                self.tokens(&list(group.stream()), holds_quote, holds_matched);
                self.copy(group.span_close(), holds_quote, false);
            } else {
                self.copy(token.span(), is_quoted, would_merge);
            }
            (previous, tokens) = (Some(token), rest);
        }
    }

    fn copy(&mut self, token: Span, is_quoted: bool, would_merge: bool) {
        let place = place(&token);
        let gap = &self.source[self.done.min(place.start)..place.start];
        let text = &mut self.text;
        let is_long = || text.len() - text.rfind('\n').unwrap_or(0) > WIDTH;
        if text.ends_with([';', '}']) && !(is_quoted && gap.is_empty()) && is_long() {
            text.push('\n');
        } else if !gap.is_empty() && (is_quoted || would_merge) {
            text.push(' ');
        }
        for mark in last_mark(gap).into_iter().chain(gap.matches(MISQUOTED)) {
            *text += &format!(" {mark}");
        }
        *text += &self.source[self.done.max(place.start)..place.end];
        self.done = place.end;
    }
}

/// What follows, if `tokens` begin with documentation. One with `$` is a macro's to fill in.
fn after_doc(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let marks = if begins(tokens, &["#", "!"]) { 2 } else { 1 };
    let TokenTree::Group(attribute) = tokens.get(marks)? else { return None };
    let inside = list(attribute.stream());
    let is_doc = is(&tokens[0], "#") && begins(&inside, &["doc"]) && !mentions(&inside, &["$"]);
    is_doc.then(|| &tokens[marks + 1..])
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
    use crate::quoting::Quoters;
    use crate::text::tokenize;

    fn compact(source: &str) -> anyhow::Result<String> {
        super::compact(source, &Quoters::all(&tokenize(source)?))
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
