//! `cargo judge`. Its manual is the README beside this crate's manifest.
//!
//! `cargo test` uses the same problems, cases and rule for a right output.

pub mod build;
pub mod cases;
pub mod commands;
mod companion;
pub mod compare;
pub mod compile;
mod run;
mod terminal;
pub mod workspace;
