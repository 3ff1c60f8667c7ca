//! Which macros turn their arguments into text. That text has the spaces and paths of the source.

use crate::text::{calls, definitions, ends, is, lists, mentions};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// Stands in the place of an argument that had to be rewritten though it may become text.
pub(crate) const MISQUOTED: &str = "/*\u{E001}*/";

#[derive(Clone)]
pub(crate) struct Quoters(BTreeSet<String>);

impl Quoters {
    /// Those whose text the program can use as it likes.
    pub(crate) fn of_values(tokens: &[TokenTree]) -> Quoters {
        Quoters::reaching(&["stringify"], tokens)
    }

    /// Those too whose text is a message on stderr.
    pub(crate) fn all(tokens: &[TokenTree]) -> Quoters {
        Quoters::reaching(&["stringify", "assert", "debug_assert", "dbg"], tokens)
    }

    /// The `seeds`, and each macro that hands its arguments on to one of them.
    fn reaching(seeds: &[&str], tokens: &[TokenTree]) -> Quoters {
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
