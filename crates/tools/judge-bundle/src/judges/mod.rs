//! The online judges, and the compilers that stand in for theirs.

pub(crate) mod sites; // what each online judge runs
pub(crate) mod toolchains; // the compilers that are installed
pub(crate) mod destination; // the Rust that a file has to suit
pub(crate) mod advice; // sentences that several refusals share
pub(crate) mod rustc; // calls a compiler
