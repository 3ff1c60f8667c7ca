//! A library's tokens with no comments or docs, and a space only where they would run together.

use crate::text::{begins, is, list, mentions, tokenize};
use anyhow::Result;
use proc_macro2::{Delimiter, Spacing, TokenTree};

/// Lines end at the first chance past this width, since browsers' editors choke on long ones.
const WIDTH: usize = 100;

pub fn compact(source: &str) -> Result<String> {
    let mut text = String::new();
    print(&tokenize(source)?, &mut text);
    Ok(text.trim_end().to_string())
}

fn print(mut tokens: &[TokenTree], text: &mut String) {
    let mut previous = None;
    while let [token, rest @ ..] = tokens {
        if let Some(rest) = after_doc(tokens) {
            tokens = rest;
            continue;
        }
        if previous.is_some_and(|previous| would_merge(previous, token)) {
            text.push(' ');
        }
        if let TokenTree::Group(group) = token {
            let (open, close) = match group.delimiter() {
                Delimiter::Parenthesis => ("(", ")"),
                Delimiter::Bracket => ("[", "]"),
                Delimiter::Brace => ("{", "}"),
                Delimiter::None => (" ", " "),
            };
            *text += open;
            print(&list(group.stream()), text);
            *text += close;
        } else {
            *text += &token.to_string();
        }
        if text.ends_with([';', '}']) && text.len() - text.rfind('\n').unwrap_or(0) > WIDTH {
            text.push('\n');
        }
        (previous, tokens) = (Some(token), rest);
    }
}

/// What follows, if `tokens` begin with documentation. One with `$` belongs to a macro's pattern.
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
    use super::compact;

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
