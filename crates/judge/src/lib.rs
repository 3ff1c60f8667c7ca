//! `cargo judge`. Its manual is the README beside this crate's manifest.
//!
//! `cargo test` uses the same problems, cases and rule for a right output, from `judge-core`.

pub mod commands;
mod companion;
mod explain;
pub mod interrupt;
pub mod mistakes;
mod out_folder;
mod released;
mod run;
mod save;
mod subject;
pub mod submission;
mod terminal;

pub use released::*;
