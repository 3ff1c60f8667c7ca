//! Turns a problem into the file to submit: [`submission()`] is the one call.
//!
//! Each crate passes through stages that take text and give text. They find their places with a
//! parser and edit only those, so the solution keeps its comments and layout.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(unreachable_pub)]

mod syntax; // tokens, edits, `use` trees and macro rules, which all the stages share
mod judges; // what each judge runs, and the compilers that are installed
mod load; // cargo's build -> the text of each crate
mod link; // those texts -> one crate
mod prune; // that crate -> what the solution can reach
mod verify; // the file, compiled as each of its judges would
mod submission; // calls the stages in turn

pub use judges::destination::Toolchain;
pub use judges::sites::Site;
pub use judges::toolchains::{RUST_OF_2024, minor_version};
pub use submission::{Submission, submission};
