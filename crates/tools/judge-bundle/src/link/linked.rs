//! The solution and its libraries as one crate, with what later stages need to know of their past.

use super::code::Code;
use crate::load::graph::Crate;
use crate::syntax::marks::Files;
use crate::syntax::quoting::Quoters;
use cargo_metadata::{Edition, Package};
use std::collections::BTreeMap;

/// The crates of a bundle, before anything is pruned.
pub(crate) struct Linked<'a> {
    pub(crate) code: Code,
    pub(crate) files: Files,
    pub(crate) quoters: Quoters,
    /// The name, version and licence of each library, by its module.
    pub(crate) credits: BTreeMap<String, String>,
    /// The edition of each crate, by its module.
    pub(crate) editions: BTreeMap<Option<String>, Edition>,
    /// The libraries that stand empty, since they cannot be bundled.
    pub(crate) obstacles: Vec<Obstacle>,
    /// The libraries that are bundled, or that stand empty.
    pub(crate) bundled: Vec<&'a Package>,
    /// The crates that are used and left out, by the names of their libraries.
    pub(crate) provided: BTreeMap<String, &'a Package>,
}

/// Why a library cannot be bundled.
pub(crate) struct Obstacle {
    /// The crate that the user has asked for.
    pub(crate) name: String,
    /// That of the library which stands empty.
    pub(crate) module: String,
    pub(crate) reason: String,
}

pub(super) fn obstacle_of(library: &Crate) -> Option<Obstacle> {
    let what = library.obstacle.as_ref()?;
    let name = library.package.name.to_string();
    let module = library.module.clone()?;
    match library.providable.clone() {
        Some(asked_for) if asked_for != name => Some(Obstacle {
            name: asked_for,
            module,
            reason: format!("it needs {name}, which {what}"),
        }),
        _ => Some(Obstacle { name, module, reason: format!("it {what}") }),
    }
}
