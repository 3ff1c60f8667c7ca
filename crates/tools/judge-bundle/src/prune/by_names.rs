//! Dropping from the libraries what the solution cannot reach.
//!
//! It goes by names first. Each part of a library needs some facts in order to stay, such as that
//! its name is mentioned, and once it stays it makes others true. That keeps too much rather than
//! too little, and does not depend on the platform.
//!
//! - An item stays if code that stays mentions its name, in a format string too, and may see into
//!   its module. With a provided crate, a type keeps all its own methods.
//! - A trait also stays, and so does an import of it, if one of its methods is mentioned.
//! - A function stays if it may hold an impl for a type from outside it, even through a macro.
//! - An impl stays if its types and its trait do, in the rules of a macro too. An impl of a trait from
//!   std, such as `Drop`, keeps every method. A library's own trait loses only methods that nothing names.
//! - A macro call stays if anything that it may define or implement is used.
//!
//! Then rustc is asked about what is left: which rules of macros it reaches, and which functions,
//! traits and imports are unused. Whatever code for another platform may use is exempt.

use super::cut::{Cut, Knowledge};
use super::mentions::{self, Mention};
use super::modules::Modules;
use super::parts::{Fact, Reach};
use crate::syntax::tokens::{Edits, place, tokenize};
use crate::syntax::use_trees;
use anyhow::Result;
use proc_macro2::TokenTree;
use std::collections::HashSet;
use std::ops::Range;

/// `libraries` holds one module for each library, and `unused` has the places in it of the names and
/// imports that rustc has found unused. The macros of a provided crate are unseen.
pub(crate) fn without_unreached_items(
    solution: &str,
    libraries: &str,
    has_unseen_macros: bool,
    unused: &[Range<usize>],
) -> Result<String> {
    let file: syn::File = syn::parse_str(libraries)?;
    let solution = &tokenize(solution)?;
    let modules = Modules::new(&file.items);
    let knowledge = Knowledge { solution, has_unseen_macros, unused };
    let cut = Cut::new(&modules, &knowledge);
    let stays = Reach::new(&cut.parts, facts_in(solution)).stays;

    let mut edits = Edits::default();
    for (part, stays) in cut.parts.iter().zip(&stays) {
        if !stays && let Some(place) = &part.place {
            edits.remove(place.clone());
        }
    }
    for (tree, first_part) in cut.imports {
        if let Some(rest) = use_trees::retain(tree, &mut stays[first_part..].iter().copied()) {
            edits.replace(place(tree), format!(" {rest}"));
        }
    }
    Ok(edits.apply(libraries))
}

/// The names that `code`, a piece of the solution or of the libraries, may use directly or not.
pub(crate) fn names_reached_from(
    code: &[TokenTree],
    solution: &str,
    libraries: &str,
) -> Result<HashSet<String>> {
    if code.is_empty() {
        return Ok(HashSet::new());
    }
    let file: syn::File = syn::parse_str(libraries)?;
    let solution = &tokenize(solution)?;
    let modules = Modules::new(&file.items);
    let knowledge = Knowledge { solution, has_unseen_macros: false, unused: &[] };
    let Cut { mut parts, unknown_traits, .. } = Cut::new(&modules, &knowledge);

    // It may see all that the rest does, and call the methods of any impl that stays.
    let mut facts = Reach::new(&parts, facts_in(solution)).facts;
    facts.retain(|fact| match fact {
        Fact::Mentions(mention) => matches!(mention, Mention::Library(_)),
        Fact::Stays(index) => parts[*index].place.is_some(),
        Fact::HasType(_) | Fact::HasMember(..) => false,
        _ => true,
    });
    facts.extend(facts_in(code));
    // What stays whatever is named owes nothing to this code.
    for part in &mut parts {
        if part
            .needs
            .iter()
            .all(|any_of| any_of.iter().any(|fact| facts.contains(fact) && !is_named(fact)))
        {
            part.gives.clear();
        }
    }
    let mut names: HashSet<String> = unknown_traits.into_iter().collect();
    for fact in Reach::new(&parts, facts).facts {
        if let Fact::Mentions(Mention::Word(name)) = fact {
            names.insert(name);
        }
    }
    Ok(names)
}

fn is_named(fact: &Fact) -> bool {
    matches!(fact, Fact::Mentions(mention) if !matches!(mention, Mention::Library(_)))
}

fn facts_in(code: &[TokenTree]) -> HashSet<Fact> {
    mentions::of(code).into_iter().map(Fact::Mentions).collect()
}
