//! What `cargo judge` and `cargo test` share: problems, cases, compilers and the rule for a right
//! output. It has no command line and no bundler, so that replaying cases builds quickly.

pub mod cargo;
pub mod cases;
pub mod compare;
pub mod compile;
pub mod program;
pub mod rule;
pub mod settings;
pub mod source;
pub mod text;
pub mod workspace;
