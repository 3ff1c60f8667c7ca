//! What `cargo judge` and `cargo test` share. It has no command line and no bundler, so that
//! replaying cases builds quickly.
//!
//! | job | the one place that does it |
//! |---|---|
//! | a source file becomes a program | [`source::Source`], or [`cargo`] for a crate |
//! | a program is started | [`run::Job::execute`] |
//! | an ending becomes a verdict | [`verdict::Judge::input`] |

#![warn(missing_docs)]

pub mod cargo;
pub mod cases;
mod checker;
pub mod compare;
pub mod compile;
pub mod program;
mod receipts;
mod released;
pub mod rule;
pub mod run;
pub mod settings;
pub mod source;
pub mod text;
pub mod verdict;
pub mod workspace;
