//! Warning of the places where a solution writes to stderr on the judge too.

use crate::link::Linked;
use crate::syntax::macros::{called_by, defined_by};
use crate::syntax::tokens::{begins, groups, is, is_block, mentions, place, tokenize};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

const WRITERS: [&str; 3] = ["dbg", "eprint", "eprintln"];

/// A macro call that is under no condition.
struct Call {
    name: String,
    offset: usize,
    /// The macro in whose rules it stands.
    within: Option<String>,
}

/// A line for each place.
pub(crate) fn warnings(linked: &Linked) -> Result<String> {
    let mut calls = Vec::new();
    collect(&tokenize(&linked.code.solution)?, None, &mut calls);
    let called = macros_that_are_called(&calls);
    let mut warnings = String::new();
    for Call { name, offset, within } in &calls {
        if WRITERS.contains(&name.as_str())
            && within.as_ref().is_none_or(|outer| called.contains(outer))
            && let Some(origin) = linked.files.origin(&linked.code.solution, *offset)
        {
            warnings += &format!(
                "warning: {origin}: `{name}!` is left in, and takes time on the judge too\n"
            );
        }
    }
    Ok(warnings)
}

fn collect(tokens: &[TokenTree], within: Option<&String>, calls: &mut Vec<Call>) {
    if has_inner_condition(tokens) {
        return;
    }
    for (before, inside) in groups(tokens) {
        let mut statements = before.rsplit(|token| is(token, ";") || is_block(token));
        if mentions(statements.next().unwrap_or_default(), &["cfg"]) {
            continue;
        }
        if let Some(name) = called_by(before) {
            let offset = place(&tokens[before.len()]).start;
            calls.push(Call { name, offset, within: within.cloned() });
        }
        collect(&inside, defined_by(before).as_ref().or(within), calls);
    }
}

/// Whether the contents of a module or a block have `#![cfg(..)]` at their start.
fn has_inner_condition(tokens: &[TokenTree]) -> bool {
    let mut attributes = tokens.chunks_exact(3).take_while(|tokens| begins(tokens, &["#", "!"]));
    attributes.any(|attribute| mentions(attribute, &["cfg"]))
}

/// From code, or from the rules of a macro that is called.
fn macros_that_are_called(calls: &[Call]) -> BTreeSet<&String> {
    let mut called = BTreeSet::new();
    loop {
        let count_before = called.len();
        for call in calls {
            if call.within.as_ref().is_none_or(|outer| called.contains(outer)) {
                called.insert(&call.name);
            }
        }
        if called.len() == count_before {
            return called;
        }
    }
}
