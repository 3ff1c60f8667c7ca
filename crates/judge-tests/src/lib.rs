//! What the tests in `tests/` share. Start with `tests/our_five.rs`, the replay of our solutions.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

mod time_out; // running a program that may never end
mod programs; // building our solutions and twins, and checking what they print

pub use programs::{OUR_FIVE, Program, cases_of, first_difference};
pub use time_out::assert_or_time_out;
