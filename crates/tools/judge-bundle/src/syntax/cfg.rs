//! Conditions. Features and tests are settled here, since a judge's rustc knows of neither.
//! The rest, such as the platform, is left to that rustc.

use crate::syntax::macros::is_exported_by;
use crate::syntax::tokens::{
    Edits, begins, ends, groups, is, is_any, list, mentions, span, starts_attribute, tokenize,
};
use anyhow::Result;
use proc_macro2::TokenTree;
use syn::{Attribute, Meta};

/// Rewrites each settled condition as `all()`, which is true, or `any()`, which is false. Working
/// on tokens reaches `cfg!` and the rules of macros too. Those of an exported macro are left alone, as
/// they get the features of its caller.
pub(crate) fn settle(source: &str, features: &[String]) -> Result<String> {
    if !source.contains("cfg") {
        return Ok(source.into());
    }
    let mut edits = Edits::default();
    find_conditions(&tokenize(source)?, features, &mut edits);
    Ok(edits.apply(source))
}

/// The edits that settle the conditions in the rules of an exported macro.
pub(crate) fn settle_rules(rules: &[TokenTree], features: &[String]) -> Edits {
    let mut edits = Edits::default();
    find_conditions(rules, features, &mut edits);
    edits
}

fn find_conditions(tokens: &[TokenTree], features: &[String], edits: &mut Edits) {
    for (before, inside) in groups(tokens) {
        if is_exported_by(before) {
            continue;
        }
        if ends(before, &["cfg", "!"]) {
            settle_condition(&inside, features, edits);
        } else if starts_attribute(before) {
            settle_attribute(&inside, features, edits);
        } else if holds_a_condition(before) && mentions(&inside, &["feature", "="]) {
            // An attribute that is handed to a macro without its `#[]`.
            settle_attribute(&tokens[before.len() - 1..=before.len()], features, edits);
        } else {
            find_conditions(&inside, features, edits);
        }
    }
}

/// Whether the group that follows `before` starts with a condition.
pub(crate) fn holds_a_condition(before: &[TokenTree]) -> bool {
    ends(before, &["cfg"]) || ends(before, &["cfg_attr"])
}

fn settle_attribute(attribute: &[TokenTree], features: &[String], edits: &mut Edits) {
    if let [name, TokenTree::Group(arguments)] = attribute
        && is_any(name, &["cfg", "cfg_attr"])
    {
        let arguments = list(arguments.stream());
        let mut parts = arguments.split(|token| is(token, ","));
        settle_condition(parts.next().unwrap_or_default(), features, edits);
        for nested in parts {
            settle_attribute(nested, features, edits);
        }
    }
}

fn settle_condition(conditions: &[TokenTree], features: &[String], edits: &mut Edits) {
    for condition in conditions.split(|token| is(token, ",")) {
        let holds = match condition {
            [_, TokenTree::Group(operands)] => {
                settle_condition(&list(operands.stream()), features, edits);
                continue;
            }
            [_, _, TokenTree::Literal(name)] if begins(condition, &["feature", "="]) => {
                let name = syn::Lit::new(name.clone());
                matches!(name, syn::Lit::Str(name) if features.contains(&name.value()))
            }
            [flag] if is_any(flag, &["test", "doc", "doctest"]) => false,
            _ => continue,
        };
        edits.replace(span(condition), if holds { "all()" } else { "any()" });
    }
}

/// Whether settled attributes switch their item off on every platform.
pub(crate) fn switched_off(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| match &attribute.meta {
        Meta::List(cfg) if cfg.path.is_ident("cfg") => {
            truth(&list(cfg.tokens.clone())) == Some(false)
        }
        meta => meta.path().is_ident("test"),
    })
}

/// Whether these are the brackets of a `#[cfg]` that is false on every platform.
pub(crate) fn is_false(attribute: &TokenTree) -> bool {
    let TokenTree::Group(brackets) = attribute else { return false };
    match &list(brackets.stream())[..] {
        [name, TokenTree::Group(condition)] if is(name, "cfg") => {
            truth(&list(condition.stream())) == Some(false)
        }
        _ => false,
    }
}

/// Whether this is a `#[cfg]` that only the judge's compiler can settle.
pub(crate) fn is_open(attribute: &Attribute) -> bool {
    matches!(&attribute.meta, Meta::List(cfg)
        if cfg.path.is_ident("cfg") && truth(&list(cfg.tokens.clone())).is_none())
}

/// Whether a settled condition holds. Returns `None` where that depends on the judge.
pub(crate) fn truth(condition: &[TokenTree]) -> Option<bool> {
    let [TokenTree::Ident(operator), TokenTree::Group(operands)] = condition else { return None };
    let operands = list(operands.stream());
    let operands = operands.split(|token| is(token, ",")).filter(|operand| !operand.is_empty());
    let values: Vec<Option<bool>> = operands.map(truth).collect();
    if operator == "not" {
        return values.first()?.map(|value| !value);
    }
    // One true operand decides `any`, and one false operand decides `all`.
    let decisive = operator == "any";
    if values.contains(&Some(decisive)) {
        return Some(decisive);
    }
    if values.contains(&None) { None } else { Some(!decisive) }
}
