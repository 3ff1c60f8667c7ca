//! What the tests in `tests/` share. Start with `tests/our_five.rs`, the replay of our solutions.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

mod solutions; // one of our problems -> its binary, and what that prints

pub use solutions::*;
