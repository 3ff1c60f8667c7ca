//! What `cargo judge` and `cargo test` share: the one way to build a program, to start it and to
//! judge it. It has no command line and no bundler, so that replaying cases builds quickly.
//!
//! A [`Problem`] gives a [`Judge`], which runs a [`Program`] on a case and returns a [`Trial`].
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(missing_docs, unreachable_pub, clippy::print_stderr)]

pub mod text; // bytes as they were saved -> clean or shortened text
pub mod files; // listing, locking and naming files
mod language; // a file's name -> its language
mod compare; // two outputs -> a difference
mod program; // what can be started, and under which limits
mod settings; // a problem's metadata
mod problem; // a crate that has such metadata
mod workspace; // manifests -> problems
pub mod cases; // a folder -> cases
pub mod compiler; // a compiler's call -> a program, or whose fault it is
mod receipts; // cargo's builds -> those that may be stale
pub mod cargo; // a crate -> a program
mod source; // a file in any of five languages -> a program
pub mod run; // what a program did, and what measures it
pub mod stack; // a stack as large as the memory limit
mod capture; // a program's pipe -> what it printed
pub mod job; // a program and an input -> a run
mod trial; // a run -> its verdict
mod helper; // a checker, interactor, generator or reference
mod testlib; // the arguments and statuses of checkers and interactors
mod checker; // a checker's reply -> a difference, or a fault of its own
mod transcript; // what a solution and an interactor say to each other
mod relay; // one program's stdout -> another's stdin
mod dialogue; // two programs that talk -> how that ended
mod interactor; // how a dialogue ended -> its verdict
mod judge; // all of these together: a program and a case -> a trial

pub use compare::{Compare, Comparison, Difference};
pub use helper::{Helper, Stopped};
pub use judge::{Decider, IF_IT_NEEDS_NO_ANSWER, Judge, Unchecked, unchecked};
pub use language::{ensure_program, is_source};
pub use problem::{DIALOGUE, Problem};
pub use program::{Limits, MB, Program, Runtime, megabytes};
pub use settings::{Settings, Submit};
pub use source::Source;
pub use trial::{Trial, Verdict};
pub use workspace::Workspace;
