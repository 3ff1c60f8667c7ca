//! The third stage: dropping what the solution cannot reach.

mod mentions; // the names that a piece of code uses
mod expansion; // what a macro call may define or implement
mod modules; // which type or trait a path means
mod headers; // the types and traits that an impl needs
mod parts; // parts that stay or go, and finding those that stay
mod cut; // the libraries -> their parts
mod macro_rules; // drops the rules of a macro that no call reaches
mod by_names; // drops the items that nothing names
mod rounds; // asks rustc about what is left

use crate::judges::rustc::Rustc;
use crate::link::Linked;
use crate::link::code::Code;
use anyhow::Result;
use rounds::Round;

/// The solution with what it can reach of its libraries. In rare cases that does not compile.
pub(crate) struct Pruned {
    pub(crate) code: Code,
}

pub(crate) fn prune(linked: &Linked, rustc: &Rustc) -> Result<Pruned> {
    let whole = Round { code: linked.code.clone(), has_unseen_macros: !linked.provided.is_empty() };
    let mut pruned = whole.pruned(rustc)?;
    if pruned.code.libraries.trim().is_empty() {
        return Ok(Pruned { code: pruned.code });
    }
    let mut smallest = pruned.without_dead_code(rustc)?;
    if let Err(errors) = &smallest {
        pruned = pruned.with_explicit_patterns(errors)?;
        smallest = pruned.without_dead_code(rustc)?;
    }
    Ok(Pruned { code: smallest.unwrap_or(pruned).code })
}
