//! The first stage: reading the solution and its libraries.

pub(crate) mod graph; // which crates go in, with which features
pub(crate) mod flatten; // inlines module files, and drops what is switched off
pub(crate) mod unused_imports; // drops the solution's unused imports from libraries
