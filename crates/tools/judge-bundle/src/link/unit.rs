//! What linking needs to know of a crate. With no more than this, its tests need no cargo.

use crate::load::graph::{Crate, library_path};
use cargo_metadata::Edition;
use std::collections::BTreeMap;

/// A crate, as a unit of linking.
pub(super) struct Unit {
    /// A library's module within the bundle. The solution has none: it is the root.
    pub(super) module: Option<String>,
    /// The module of each dependency, by the name that this crate knows it by.
    pub(super) dependencies: BTreeMap<String, String>,
    /// The names of the dependencies that are left out.
    pub(super) provided: Vec<String>,
    pub(super) edition: Edition,
    pub(super) features: Vec<String>,
}

impl Unit {
    pub(super) fn of(krate: &Crate) -> Unit {
        Unit {
            module: krate.module.clone(),
            dependencies: krate.dependencies.clone(),
            provided: krate.provided.keys().cloned().collect(),
            edition: krate.edition(),
            features: krate.artifact.features.clone(),
        }
    }

    /// What `crate` means in this crate, once it is bundled.
    pub(super) fn path(&self) -> String {
        self.module.as_deref().map_or("crate".to_string(), library_path)
    }
}
