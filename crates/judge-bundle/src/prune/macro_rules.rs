//! Drops the rules of a macro that no call reaches, and with them all that they mention.
//!
//! Only rustc knows which rule a call takes. So every rule ends in a call of an unknown macro with a
//! number, and those that rustc complains of are taken out, until it has no complaint. The rest of
//! the rule is mostly expanded all the same, so a few rounds find even deeply nested calls.

use crate::text::{Edits, ends, groups, is, place, span, tokenize, words};
use anyhow::Result;
use proc_macro2::TokenTree;
use std::ops::Range;

const MARK: &str = "__unreached_rule_";

struct Rule {
    /// With its semicolon.
    whole: Range<usize>,
    body: Range<usize>,
    is_first: bool,
}

/// `expand` expands the macros of the bundle that has these libraries, and returns its errors.
pub(crate) fn unreached(
    solution: &str,
    libraries: &str,
    expand: impl Fn(&str) -> Result<Option<String>>,
) -> Result<String> {
    let tokens = tokenize(libraries)?;
    // A call under another platform's `cfg` would go unseen.
    if depends_on_the_platform(&tokens) || depends_on_the_platform(&tokenize(solution)?) {
        return Ok(libraries.to_string());
    }
    let mut rules = Vec::new();
    find_rules(&tokens, &mut rules);
    let mut reached = vec![false; rules.len()];
    let unreached =
        |reached: &[bool]| (0..rules.len()).filter(|&n| !reached[n]).collect::<Vec<_>>();
    while reached.contains(&false) {
        let mut edits = Edits::default();
        for number in unreached(&reached) {
            edits.insert(rules[number].body.end - 1, format!(" {MARK}{number}!{{}}"));
        }
        let Some(errors) = expand(&edits.apply(libraries))? else { break };
        let mut hit = unreached(&reached);
        hit.retain(|number| errors.contains(&format!("`{MARK}{number}`")));
        if hit.is_empty() {
            return Ok(libraries.to_string());
        }
        hit.into_iter().for_each(|number| reached[number] = true);
    }

    let mut edits = Edits::default();
    for number in unreached(&reached) {
        let mut others = rules[number + 1..].iter().zip(&reached[number + 1..]);
        let is_never_called = rules[number].is_first
            && !others.by_ref().take_while(|(rule, _)| !rule.is_first).any(|(_, &reached)| reached);
        // A macro that is imported and never called still needs one rule.
        edits.replace(rules[number].whole.clone(), if is_never_called { "()=>{};" } else { "" });
    }
    Ok(edits.apply(libraries))
}

/// The rules of each macro that is defined directly in a module.
fn find_rules(tokens: &[TokenTree], rules: &mut Vec<Rule>) {
    for (before, inside) in groups(tokens) {
        let heading = &before[..before.len().saturating_sub(1)];
        if ends(heading, &["mod"]) {
            find_rules(&inside, rules);
        } else if ends(heading, &["macro_rules", "!"]) {
            for (nth, rule) in inside.split_inclusive(|token| is(token, ";")).enumerate() {
                if let [_pattern, _, _, body, ..] = rule {
                    rules.push(Rule { whole: span(rule), body: place(body), is_first: nth == 0 });
                }
            }
        }
    }
}

/// Whether any `cfg` attribute is left unsettled. `cfg!` hides no code.
fn depends_on_the_platform(tokens: &[TokenTree]) -> bool {
    groups(tokens).any(|(before, inside)| {
        if !ends(before, &["cfg"]) && !ends(before, &["cfg_attr"]) {
            return depends_on_the_platform(&inside);
        }
        let condition = inside.split(|token| is(token, ",")).next().unwrap_or_default();
        words(condition).iter().any(|word| !["all", "any", "not"].contains(&word.as_str()))
    })
}
