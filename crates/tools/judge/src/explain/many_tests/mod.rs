//! Placing a failure in an input that starts with a count of tests.
//!
//! This knows nothing of the input's format. With k in place of the count, a program answers k
//! tests, so bisecting the count finds the test that fails. The test is only a place in the input, as
//! a line is: it is shown, and never judged or stored.

mod counted; // such an input, as text
mod runs; // the solution or the reference, on parts of it
mod number; // which test fails
mod lines; // which lines a program reads for that test
mod alone; // whether the solution prints something else for just those lines
mod find; // all three in turn

pub(super) use find::{FailingTest, ReadBy, TestLines, failing_test};
