//! Turns a problem into the file to submit: [`submission()`] is the one call.
//!
//! Each crate passes through stages that take text and give text. They find their places with a
//! parser and edit only those, so the solution keeps its comments and layout.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(unreachable_pub)]

mod text; // tokens, and edits at their places
mod macro_syntax; // the calls and definitions of macros
mod imports; // `use` items, name by name
mod graph; // which crates go in, with which features
mod cfg; // settles features and tests in conditions
mod conditions; // the conditions that are left, and how far rustc can see past them
mod trace; // marks that tell which file and line a piece came from
mod flatten; // inlines module files, and drops what is switched off
mod quoting; // which macros turn their arguments into text
mod macros; // gives shared macros names that cannot clash
mod contested; // macro names that may mean more than one thing
mod relink; // points paths at the crates' new homes
mod editions; // supplies what older editions leave out of scope
mod compact; // strips a library of comments, docs and spaces
mod rustc; // calls a compiler
mod unused_imports; // drops the solution's unused imports from libraries
mod link; // runs those stages in turn
mod prune; // drops what the solution cannot reach
mod fragments; // macro calls that another edition may read otherwise
mod bundle; // the text of the file
mod pruning; // a whole bundle -> the smallest
mod sites; // what each online judge runs
mod toolchains; // the compilers that are installed
mod destination; // the Rust that a file has to suit
mod provided; // builds the crates that are left out, as the judge has them
mod hints; // advice that several refusals share
mod destructors; // where the order of drops can be noticed
mod text_check; // refuses what its text shows would differ on a judge
mod edition_check; // refuses what another edition would change
mod blame; // why it does not compile, here or on the judge's Rust
mod debug_output; // warns of what the solution writes to stderr
mod attempt; // one file for one judge
mod submission; // a problem -> its file, compiled alone

pub use destination::Toolchain;
pub use sites::Site;
pub use submission::{Submission, submission};
pub use toolchains::{RUST_OF_2024, minor_version};
