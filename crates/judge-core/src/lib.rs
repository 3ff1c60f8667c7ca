//! What `cargo judge` and `cargo test` share: the one way to build a program, to start it and to
//! judge it. It has no command line and no bundler, so that replaying cases builds quickly.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(missing_docs)]

pub mod text; // bytes as they were saved -> clean or shortened text
mod language; // a file's name -> its language
pub mod compare; // two outputs -> a difference
mod ending; // the words for how a run can end
pub mod settings; // the optional keys of a problem's metadata
mod problems; // manifests -> problems
pub mod cases; // a folder -> cases
mod compiler; // a compiler's call -> an executable, or whose fault it is
pub mod program; // what can be started, and under which limits
pub mod run; // a program and an input -> a run
mod receipts; // cargo's builds -> those that may be stale
pub mod cargo; // a crate -> an executable
pub mod source; // a file in any of five languages -> a program
mod checker; // a checker's reply -> a mismatch, or a fault of its own
pub mod rule; // an output -> a mismatch
pub mod verdict; // all of these together: a program and a case -> a verdict

/// Calling a compiler in a temporary folder, and telling whose fault a failure is.
pub mod compile {
    pub use crate::compiler::*;
}

/// The problems, as `cargo metadata` describes them.
pub mod workspace {
    pub use crate::problems::*;
}
