//! A test for each case of any problem, listed when it runs, so that no list can go stale.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(missing_docs)]

mod replayer; // a program and a case -> why it fails
mod options; // the arguments of `cargo test` -> which tests are meant
mod harness; // tests -> a list, or a report of their runs
mod cases; // a problem -> a test for each of its cases

pub use cases::replay_cases;
pub use harness::{WORKSPACE, is_passed_over, keep_temporary_files_in_target, test_each_problem};
pub use replayer::{Replayer, TIME_OUT};
