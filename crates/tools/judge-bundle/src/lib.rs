//! Turns a problem into the file to submit: [`submission()`] is the one call.
//!
//! A Rust file passes through five stages, each with a folder, which `stages.rs` calls in turn. They
//! find their places with a parser and edit only those, so the solution keeps its comments and layout.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(unreachable_pub)]

mod syntax; // tokens, edits, `use` trees and macro rules, which all the stages share
mod judges; // what each judge runs, and the compilers that are installed
mod load; // cargo's build -> the text of each crate
mod link; // those texts -> one crate
mod prune; // that crate -> what the solution can reach
mod emit; // what is left -> the text to submit
mod verify; // the file, compiled as each of its judges would
mod stages; // calls those five in turn
mod submission; // a problem -> its Rust or C file, and the crates to leave out

pub use judges::destination::Toolchain;
pub use judges::sites::Site;
pub use judges::toolchains::{RUST_OF_2024, own_minor_version};
pub use submission::{Submission, submission};
