//! The causes that a report finds by running a program again.

pub mod causes;
pub mod known_mistakes;
pub mod many_tests;
pub mod panics;
#[cfg(unix)]
pub mod random_tests;
