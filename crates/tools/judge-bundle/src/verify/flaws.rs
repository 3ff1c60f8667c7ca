//! Refusing a bundle whose text shows that it would not do on a judge what it does here.

use super::candidate::Candidate;
use crate::judges::advice::how_to_leave_out;
use crate::judges::rustc::refuse;
use crate::link::fragments::MacroCalls;
use crate::syntax::cfg::holds_a_condition;
use crate::syntax::macros::{aliases, calls, definitions};
use crate::syntax::marks::{DISPUTED, MISQUOTED};
use crate::syntax::quoting::Forwarding;
use crate::syntax::tokens::{ends, groups, lists, mentions, place, span, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::TokenTree;

/// The macros that read the machine on which they are compiled.
const READ_THE_MACHINE: [&str; 4] = ["env", "include", "include_bytes", "include_str"];

/// A place in the marked file, and what is wrong there.
struct Flaw {
    offset: usize,
    reason: String,
}

/// The refusal names the line.
pub(super) fn check_text(file: Candidate, edition: Edition) -> Result<()> {
    let Some(Flaw { offset, reason }) = first_flaw(file, edition)? else { return Ok(()) };
    let Some(origin) = file.linked.files.origin(&file.code.marked, offset) else {
        refuse!("the solution {reason}")
    };
    let providable = origin.file.providable.as_ref();
    let name = providable.unwrap_or(&origin.file.package);
    refuse!("cannot bundle {name}: {origin} {reason}{}", how_to_leave_out(providable, file.site))
}

fn first_flaw(file: Candidate, edition: Edition) -> Result<Option<Flaw>> {
    let tokens = tokenize(&file.code.marked)?;
    if let Some(flaw) = call_that_reads_the_machine(&tokens) {
        return Ok(Some(flaw));
    }
    if let Some(offset) = file.code.marked.find(MISQUOTED) {
        let reason = "hands a path to a macro that may `stringify!` it or take it apart, and that \
                path changes in a bundle. Import the item with `use`, and pass its name.";
        return Ok(Some(Flaw { offset, reason: reason.into() }));
    }
    if let Some(offset) = file.code.marked.find(DISPUTED) {
        let reason = "is in a macro, and does not mean the same at each of its calls, as `crate`, a \
            feature or a crate's name depends on the caller. Write `$crate` or `::NAME`, move the \
            condition out of the macro, or call it from one crate only.";
        return Ok(Some(Flaw { offset, reason: reason.into() }));
    }
    if let Some(offset) = unsettled_feature(&tokens) {
        let reason = "has a condition on a feature that a macro puts together, and a judge sets no \
            features. Write the whole `cfg(feature = \"NAME\")` in one place.";
        return Ok(Some(Flaw { offset, reason: reason.into() }));
    }
    if file.linked.editions.values().all(|own| *own <= edition) {
        return Ok(None);
    }
    // Pruning has dropped the rules that this edition does not take.
    let macro_calls = MacroCalls::new(&tokens, edition, &file.linked.files);
    let Some(offset) = macro_calls.misread_token(&file.linked.code.marked)? else {
        return Ok(None);
    };
    let reason = "hands `_`, `const {}` or `a | b` to a macro of a later edition, which may take \
            another rule in a bundle. Give its crate the edition of your judge.";
    Ok(Some(Flaw { offset, reason: reason.into() }))
}

fn call_that_reads_the_machine(tokens: &[TokenTree]) -> Option<Flaw> {
    let mut names = READ_THE_MACHINE.map(String::from).to_vec();
    for alias in aliases(tokens) {
        if READ_THE_MACHINE.contains(&alias.original.as_str()) {
            names.push(alias.name);
        }
    }
    for call in calls(tokens) {
        let Some(argument) = call.arguments.first() else { continue };
        let asks_cargo = call.name == "option_env" && argument.to_string().contains("\"CARGO");
        if asks_cargo || names.contains(&call.name) {
            let reason =
                format!("has `{}!`, which needs something that a judge will not have.", call.name);
            return Some(Flaw { offset: place(argument).start, reason });
        }
    }
    None
}

/// The offset of a `feature =` that is left in a condition, or that a macro may put into one.
fn unsettled_feature(tokens: &[TokenTree]) -> Option<usize> {
    if let Some(condition) =
        conditions_in(tokens).iter().find(|condition| mentions(condition, &["feature", "="]))
    {
        return Some(span(condition).start);
    }
    let mut makers = definitions(tokens);
    makers.retain(|maker| {
        conditions_in(&maker.inside).iter().any(|condition| mentions(condition, &["$"]))
    });
    let names: Vec<&str> = makers.iter().map(|maker| maker.name.as_str()).collect();
    let leading_to_one = Forwarding::of(tokens).leading_to(&names);
    let mut calls = calls(tokens).into_iter();
    let call = calls
        .find(|call| leading_to_one.has(&call.name) && mentions(&call.arguments, &["feature"]))?;
    Some(call.offset)
}

/// The arguments of each `cfg`, `cfg_attr` and `cfg!`, at any depth.
fn conditions_in(tokens: &[TokenTree]) -> Vec<Vec<TokenTree>> {
    let mut conditions = Vec::new();
    for tokens in lists(tokens) {
        for (before, inside) in groups(&tokens) {
            if holds_a_condition(before) || ends(before, &["cfg", "!"]) {
                conditions.push(inside);
            }
        }
    }
    conditions
}
