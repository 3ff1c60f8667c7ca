//! Which macros can tell how their arguments were written: by turning them into text, which has the
//! spaces and paths of the source, or by taking a path apart.

use crate::text::{calls, definitions, ends, groups, is, lists, mentions, rules};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// Stands in the place of an argument that had to be rewritten though it may become text.
pub(crate) const MISQUOTED: &str = "/*\u{E001}*/";

#[derive(Clone)]
pub(crate) struct Quoters(BTreeSet<String>);

impl Quoters {
    /// Those that the program's results may depend on.
    pub(crate) fn of_values(tokens: &[TokenTree]) -> Quoters {
        let mut inspectors = definitions(tokens);
        inspectors.retain(|(_, inside)| rules(inside).iter().any(|(it, body)| inspects(it, body)));
        let names = inspectors.iter().map(|(name, _)| &**name);
        Quoters::reaching(&Vec::from_iter(names.chain(["stringify"])), tokens)
    }

    /// Those that make text, be it only a message on stderr.
    pub(crate) fn all(tokens: &[TokenTree]) -> Quoters {
        Quoters::reaching(&["stringify", "assert", "debug_assert", "dbg"], tokens)
    }

    /// The `seeds`, and each macro that hands its arguments on to one of them.
    pub(crate) fn reaching(seeds: &[&str], tokens: &[TokenTree]) -> Quoters {
        let mut quoters = Quoters(seeds.iter().map(|seed| seed.to_string()).collect());
        let lists = lists(tokens);
        let aliases = lists.iter().flat_map(|it| it.windows(3)).filter(|it| is(&it[1], "as"));
        let mut leads_to = Vec::from_iter(aliases.map(|it| (it[2].to_string(), it[0].to_string())));
        for (name, rules) in definitions(tokens) {
            for (callee, arguments) in calls(&rules) {
                if mentions(&arguments, &["$"]) {
                    leads_to.push((name.clone(), callee));
                }
            }
        }
        while let Some((name, _)) =
            leads_to.iter().find(|(name, callee)| quoters.has(callee) && !quoters.has(name))
        {
            quoters.0.insert(name.clone());
        }
        quoters
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether the group that follows `before` holds the arguments of one of them.
    pub(crate) fn take_group_after(&self, before: &[TokenTree]) -> bool {
        matches!(before, [.., name, _] if ends(before, &["!"]) && self.has(&name.to_string()))
    }
}

/// Whether a rule matches the parts of a path, or drops a single token, as one that counts does.
fn inspects(matcher: &[TokenTree], body: &[TokenTree]) -> bool {
    let is_single = |it: &[TokenTree]| is(&it[0], "$") && ends(it, &[":", "tt"]);
    let is_dropped =
        |it: &[TokenTree]| is_single(it) && !mentions(body, &["$", &it[1].to_string()]);
    let is_any_tokens =
        |before: &[TokenTree], inside: &[TokenTree]| ends(before, &["$"]) && inside.len() == 4;
    [&[":", ":"][..], &["crate"]].iter().any(|words| mentions(matcher, words))
        || matcher.windows(4).any(is_dropped)
        || matcher.windows(8).any(|pair| pair.chunks(4).all(is_single))
        || groups(matcher).any(|(before, it)| !is_any_tokens(before, &it) && inspects(&it, body))
}
