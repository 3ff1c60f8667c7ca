//! The third stage: dropping from the libraries what the solution cannot reach.
//!
//! The pass by names does most of that. rustc is then asked which rules of macros are reached, and
//! which imports are used, and after each answer that pass runs again.

mod matcher; // the arguments of a call and a rule -> what its variables match
mod expansion; // a call -> the items that it makes
mod definitions; // which macro a call means
mod parts; // the parts that stay or go, and the facts that decide it
mod outline; // a program -> its parts
mod hidden_impls; // the impls inside functions
mod headers; // the types and the trait that an impl needs
mod mentions; // a piece of code -> the facts that it gives
mod reach; // follows the facts from the solution
mod by_names; // drops the parts that they do not reach
mod unreached_rules; // drops the rules of a macro that no call reaches

use crate::judges::rustc::Rustc;
use crate::link::Linked;
use crate::link::code::Code;
use crate::link::prelude::serves_older_editions;
use crate::load::unused_imports;
use crate::syntax::configurations::Conditions;
use crate::syntax::tokens::tokenize;
use crate::syntax::use_trees::Import;
use anyhow::Result;
use by_names::without_unreached_parts;
use unreached_rules::{macros_reached_from, without_unreached};

/// These have rustc stop once it has expanded the macros.
const EXPAND_ONLY: [&str; 3] = ["--emit=dep-info", "--error-format=short", "--cap-lints=allow"];

/// The solution with what it can reach of its libraries. In rare cases that does not compile.
pub(crate) struct Pruned {
    pub(crate) code: Code,
}

pub(crate) fn prune(linked: &Linked, rustc: &Rustc) -> Result<Pruned> {
    let has_unseen_macros = !linked.provided.is_empty();
    let by_names = |code: &Code| without_unreached_parts(code, has_unseen_macros);
    let code = by_names(&linked.code)?;
    let code = by_names(&code.with_libraries(libraries_without_unreached_rules(&code, rustc)?)?)?;
    let code = by_names(&code.with_libraries(libraries_without_unused_imports(&code, rustc)?)?)?;
    Ok(Pruned { code })
}

/// Only rustc knows which imports from std are traits, and which trait a call goes to.
fn libraries_without_unused_imports(code: &Code, rustc: &Rustc) -> Result<String> {
    let may_go = |import: &Import| {
        code.place_of_libraries().contains(&import.offset) && !serves_older_editions(import)
    };
    let edited = unused_imports::remove(code.marked.clone(), may_go, rustc)?;
    Ok(code.libraries_in(&edited).into())
}

/// A macro stays whole if code for another platform may call it, since rustc does not expand that code.
fn libraries_without_unreached_rules(code: &Code, rustc: &Rustc) -> Result<String> {
    let file = tokenize(&code.marked)?;
    let Some(conditions) = Conditions::of(&file) else { return Ok(code.libraries.clone()) };
    let exempt = macros_reached_from(&conditions.unseen_code, &file);
    without_unreached(&code.libraries, &exempt, |libraries| {
        let mut errors = String::new();
        for flags in conditions.configurations() {
            errors +=
                &rustc.with_flags(&flags).report(&code.marked_with(libraries), &EXPAND_ONLY)?;
        }
        Ok(errors)
    })
}
