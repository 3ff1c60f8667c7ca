//! Macro calls that may take another rule in another edition. From 2024 on an `expr` matches `_` and
//! `const {}` too, and from 2021 on a `pat` matches `a | b`.

use crate::quoting::Quoters;
use crate::text::{Edits, begins, calls, definitions, ends, is, list, place, rules, tokenize};
use crate::trace::Files;
use anyhow::Result;
use cargo_metadata::Edition::{self, E2021, E2024};
use proc_macro2::{Delimiter, TokenTree};

/// The edition that widened each fragment, and the suffix that keeps its old meaning.
const WIDENED: [(Edition, &str, &str); 2] = [(E2024, "expr", "_2021"), (E2021, "pat", "_param")];

/// Gives the macros of older editions in `marked` their old meanings, where a call among `callers`
/// may need that: an old compiler does not know `expr_2021`. The wider meaning has no spelling, so
/// for a macro of a newer edition it returns the offset of the caller's token.
pub(crate) fn in_edition(
    of_file: Edition,
    marked: &str,
    files: &Files,
    callers: &[TokenTree],
) -> Result<(String, Option<usize>)> {
    let (mut edits, mut misread, calls) = (Edits::default(), None, calls(callers));
    for (name, inside) in definitions(&tokenize(marked)?) {
        let origin = inside.first().and_then(|it| files.origin(marked, place(it).start));
        let (rules, own) = (rules(&inside), origin.map_or(of_file, |it| it.file.edition));
        for (since, kind, suffix) in WIDENED {
            let is_fragment = |rest: &[TokenTree]| begins(rest, &[kind]);
            let fragments =
                rules.iter().flat_map(|(it, _)| find(it, Delimiter::None, &is_fragment));
            let fragments =
                Vec::from_iter(fragments.filter(|it| marked[..it.1].trim_end().ends_with(':')));
            if (own < since) == (of_file < since) || fragments.is_empty() {
                continue;
            }
            let is_new = |rest: &[TokenTree]| match rest {
                _ if kind == "pat" => begins(rest, &["|"]),
                [word, TokenTree::Group(_), ..] if is(word, "const") => true,
                _ => {
                    begins(rest, &["_"])
                        && ![":", "|", ">"].iter().any(|it| begins(&rest[1..], &[it]))
                }
            };
            let leading_here = Quoters::reaching(&[&name], callers);
            let arguments = calls.iter().filter(|(name, _)| leading_here.has(name));
            let mut tokens = arguments.flat_map(|(_, it)| find(it, Delimiter::None, &is_new));
            match tokens.find(|(bracket, _)| fragments.iter().any(|it| it.0 == *bracket)) {
                Some(_) if own < since => {
                    fragments.iter().for_each(|it| edits.insert(it.1 + kind.len(), suffix))
                }
                token => misread = misread.or(token.map(|(_, offset)| offset)),
            }
        }
    }
    Ok((edits.apply(marked), misread))
}

/// The innermost bracket and the offset of each place where `starts` holds. `$(..)` is no bracket.
fn find(
    tokens: &[TokenTree],
    bracket: Delimiter,
    starts: &impl Fn(&[TokenTree]) -> bool,
) -> Vec<(Delimiter, usize)> {
    let at = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            let inner = if ends(&tokens[..index], &["$"]) { bracket } else { group.delimiter() };
            find(&list(group.stream()), inner, starts)
        }
        // These open a closure's parameters and a type's.
        _ if ["|", "<"].iter().any(|mark| ends(&tokens[..index], &[mark])) => Vec::new(),
        _ => Vec::from_iter(starts(&tokens[index..]).then(|| (bracket, place(token).start))),
    };
    tokens.iter().enumerate().flat_map(at).collect()
}
