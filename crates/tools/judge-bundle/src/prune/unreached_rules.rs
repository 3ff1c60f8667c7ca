//! Dropping the rules of a macro that no call reaches, and with them all that they mention.
//!
//! Only rustc knows which rule a call takes. So every rule ends in a call of an unknown macro with a
//! number, and those that rustc complains of are taken out, until it has no complaint. The rest of
//! the rule is mostly expanded all the same, so a few rounds find even deeply nested calls.

use crate::syntax::macros::{aliases, definitions};
use crate::syntax::tokens::{Edits, ends, groups, is, place, span, tokenize, words};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use std::ops::Range;

const MARK: &str = "__unreached_rule_";

struct Rule {
    /// With its semicolon.
    whole: Range<usize>,
    /// The offset of the bracket that closes its body.
    end_of_body: usize,
    is_reached: bool,
}

/// The names of the macros that this code may call, directly or not.
pub(super) fn macros_reached_from(code: &[TokenTree], file: &[TokenTree]) -> HashSet<String> {
    let definitions = definitions(file);
    let aliases = aliases(file);
    let mut names = HashSet::new();
    let mut pending = words(code);
    while let Some(name) = pending.pop() {
        if !names.insert(name.clone()) {
            continue;
        }
        for definition in definitions.iter().filter(|definition| definition.name == name) {
            pending.extend(words(&definition.inside));
        }
        for alias in aliases.iter().filter(|alias| alias.name == name) {
            pending.push(alias.original.clone());
        }
    }
    names
}

/// The macros called `exempt` stay whole. `errors_of` expands the macros of the bundle that has these
/// libraries, and returns the errors.
pub(crate) fn without_unreached(
    libraries: &str,
    exempt: &HashSet<String>,
    errors_of: impl Fn(&str) -> Result<String>,
) -> Result<String> {
    let mut macros = Vec::new();
    find_macros(&tokenize(libraries)?, exempt, &mut macros);
    while macros.iter().flatten().any(|rule| !rule.is_reached) {
        let errors = errors_of(&with_marks(libraries, &macros))?;
        if errors.is_empty() {
            break;
        }
        let mut has_found_one = false;
        for rule in macros.iter_mut().flatten() {
            if !rule.is_reached && errors.contains(&format!("`{}`", rule.mark())) {
                rule.is_reached = true;
                has_found_one = true;
            }
        }
        // The errors have some other cause, so they tell nothing.
        if !has_found_one {
            return Ok(libraries.to_string());
        }
    }

    let mut edits = Edits::default();
    for rules in &macros {
        // A macro that is imported and never called still needs one rule.
        let is_never_called = !rules.iter().any(|rule| rule.is_reached);
        for (index, rule) in rules.iter().enumerate() {
            if is_never_called && index == 0 {
                edits.replace(rule.whole.clone(), "()=>{};");
            } else if !rule.is_reached {
                edits.remove(rule.whole.clone());
            }
        }
    }
    Ok(edits.apply(libraries))
}

impl Rule {
    fn mark(&self) -> String {
        format!("{MARK}{}", self.whole.start)
    }
}

fn with_marks(libraries: &str, macros: &[Vec<Rule>]) -> String {
    let mut edits = Edits::default();
    for rule in macros.iter().flatten().filter(|rule| !rule.is_reached) {
        edits.insert(rule.end_of_body, format!(" {}!{{}}", rule.mark()));
    }
    edits.apply(libraries)
}

/// The rules of each macro that is defined directly in a module.
fn find_macros(tokens: &[TokenTree], exempt: &HashSet<String>, macros: &mut Vec<Vec<Rule>>) {
    for (before, inside) in groups(tokens) {
        let Some((name, heading)) = before.split_last() else { continue };
        if ends(heading, &["mod"]) {
            find_macros(&inside, exempt, macros);
        } else if ends(heading, &["macro_rules", "!"]) && !exempt.contains(&name.to_string()) {
            let mut rules = Vec::new();
            for rule in inside.split_inclusive(|token| is(token, ";")) {
                if let [_matcher, _, _, body, ..] = rule {
                    rules.push(Rule {
                        whole: span(rule),
                        end_of_body: place(body).end - 1,
                        is_reached: false,
                    });
                }
            }
            macros.push(rules);
        }
    }
}
