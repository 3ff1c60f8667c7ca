//! A test for each case of any problem, listed when it runs, so that no list can go stale.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(missing_docs, unreachable_pub)]

mod setting; // the workspace and the judge, as tests have them
mod harness; // the arguments of `cargo test` -> which tests run
mod forms; // a problem -> its bundle, its twin and its plain solutions
mod unit_tests; // a problem -> a test for each of its solution's own
mod cases; // a problem -> a test for each of its cases

pub use cases::{replay_cases, test_each_form, test_each_problem};
pub use forms::Form;
pub use setting::{TIME_OUT, WORKSPACE, ensure_passes, judge_of};
