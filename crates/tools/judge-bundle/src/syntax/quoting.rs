//! Which macros can tell how their arguments were written: by turning them into text, which has the
//! spaces and paths of the source, or by taking a path apart. Here they are called quoters.

use crate::syntax::macros::{Alias, aliases, called_by, calls, definitions, rules};
use crate::syntax::tokens::{ends, groups, is, mentions};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

/// The names of some macros.
pub(crate) struct Quoters(BTreeSet<String>);

impl Quoters {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// Whether the group that follows `before` holds the arguments of one of them.
    pub(crate) fn take_group_after(&self, before: &[TokenTree]) -> bool {
        called_by(before).is_some_and(|name| self.has(&name))
    }
}

/// Which macros hand their arguments on to which.
pub(crate) struct Forwarding {
    /// The first of each pair leads to the second. An alias leads to its original.
    edges: Vec<(String, String)>,
    /// The macros that have a rule which takes a path apart.
    inspectors: Vec<String>,
}

impl Forwarding {
    pub(crate) fn of(tokens: &[TokenTree]) -> Forwarding {
        let mut edges = Vec::new();
        let mut inspectors = Vec::new();
        for Alias { original, name } in aliases(tokens) {
            edges.push((name, original));
        }
        for definition in definitions(tokens) {
            for call in calls(&definition.inside) {
                if mentions(&call.arguments, &["$"]) {
                    edges.push((definition.name.clone(), call.name));
                }
            }
            if rules(&definition.inside).iter().any(|rule| inspects(&rule.matcher, &rule.body)) {
                inspectors.push(definition.name);
            }
        }
        Forwarding { edges, inspectors }
    }

    pub(crate) fn add_alias(&mut self, alias: &str, original: &str) {
        self.edges.push((alias.into(), original.into()));
    }

    /// The quoters that the program's results may depend on.
    pub(crate) fn quoters_of_values(&self) -> Quoters {
        let mut names: Vec<&str> = self.inspectors.iter().map(String::as_str).collect();
        names.push("stringify");
        self.leading_to(&names)
    }

    /// The quoters that make text, be it only a message on stderr.
    pub(crate) fn quoters_of_any_text(&self) -> Quoters {
        self.leading_to(&["stringify", "assert", "debug_assert", "dbg"])
    }

    /// These macros, and each that hands its arguments on to one of them.
    pub(crate) fn leading_to(&self, names: &[&str]) -> Quoters {
        let mut found: BTreeSet<String> = names.iter().map(|name| name.to_string()).collect();
        let mut pending = names.to_vec();
        while let Some(name) = pending.pop() {
            for (caller, callee) in &self.edges {
                if callee == name && found.insert(caller.clone()) {
                    pending.push(caller);
                }
            }
        }
        Quoters(found)
    }
}

/// Whether a rule matches the parts of a path, or drops a single token, as one that counts does.
fn inspects(matcher: &[TokenTree], body: &[TokenTree]) -> bool {
    if mentions(matcher, &[":", ":"]) || mentions(matcher, &["crate"]) {
        return true;
    }
    for fragment in matcher.windows(4) {
        if is_single_token(fragment) && !mentions(body, &["$", &fragment[1].to_string()]) {
            return true;
        }
    }
    if matcher.windows(8).any(|two| two.chunks(4).all(is_single_token)) {
        return true;
    }
    groups(matcher).any(|(before, inside)| {
        // `$($name:tt)*` takes any tokens as they are.
        let is_repeated_fragment = ends(before, &["$"]) && inside.len() == 4;
        !is_repeated_fragment && inspects(&inside, body)
    })
}

/// Whether these four tokens are `$name:tt`.
fn is_single_token(fragment: &[TokenTree]) -> bool {
    is(&fragment[0], "$") && ends(fragment, &[":", "tt"])
}
