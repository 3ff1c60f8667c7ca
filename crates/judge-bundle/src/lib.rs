//! Turns a problem into the file to submit: [`submission()`] is the one call.
//!
//! Each crate passes through stages that take text and give text. They find their places with a
//! parser and edit only those, so the solution keeps its comments and layout.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(unreachable_pub)]

mod text; // tokens, and edits at their places
mod graph; // which crates go in, with which features
mod cfg; // settles features and tests in conditions
mod trace; // marks that tell which file and line a piece came from
mod flatten; // inlines module files, and drops what is switched off
mod quoting; // which macros turn their arguments into text
mod macros; // gives shared macros names that cannot clash
mod contested; // macro names that may mean more than one thing
mod relink; // points paths at the crates' new homes
mod editions; // supplies what older editions leave out of scope
mod prune; // drops what the solution cannot reach
mod compact; // strips a library of comments, docs and spaces
mod fragments; // macro calls that another edition may read otherwise
mod sites; // what each online judge runs
mod rustc; // calls the judge's compiler
mod destructors; // where the order of drops can be noticed
mod bundle; // runs those stages in turn
mod text_check; // refuses what its text shows would differ on a judge
mod edition_check; // refuses what another edition would change
mod blame; // why it does not compile, here or on the judge's Rust
mod submission; // a problem -> its file, compiled alone

pub use rustc::minor_version;
pub use sites::Site;
pub use submission::{Submission, Toolchain, submission};
