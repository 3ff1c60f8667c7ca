//! Finding the test that fails, in an input that starts with a count of tests.
//!
//! This knows nothing of the input's format. A program that is given a smaller count answers only
//! that many tests, so bisecting the count finds the failing one. A test ends at the last line that
//! the program needs. The input is taken to be of this kind only if a program that starts at such a
//! line then prints what it should.

mod counted; // such an input and its output, as text
mod reader; // runs the reference or the solution on parts of it
mod ends; // where each test ends
mod with_reference; // the search where a reference answers any part of the input
mod without_reference; // the search where there is only the answer to all of it
mod find; // chooses between those two

pub(super) use counted::{Alone, FailingTest};
pub(super) use find::failing_test;
