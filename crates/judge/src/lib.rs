//! What `cargo judge` and `cargo test` share: the problems, their cases, and the rule for a right
//! output.

pub mod cases;
pub mod compare;
pub mod workspace;
