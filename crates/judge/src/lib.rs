//! `cargo judge`. Its manual is the README beside this crate's manifest.
//!
//! `cargo test` uses the same problems, cases and rule for a right output, from `judge-core`.

pub mod build;
pub mod commands;
mod companion;
mod explain;
pub mod interrupt;
pub mod mistakes;
mod out_folder;
mod run;
pub mod submission;
mod terminal;

pub use judge_core::{cases, compare, compile, workspace};

/// For naming what the tool keeps under `target`. It is the same from run to run.
fn hash(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
