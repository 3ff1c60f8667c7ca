//! Explaining a failure: the causes that can be observed, and then a small failing input.
//!
//! None of this changes a verdict, so what goes wrong here is only a warning.

mod investigation; // runs the program on an input, and remembers how that went
mod shrink; // offers ever smaller inputs
mod narrow; // a wrong output or a crash -> a smaller input
mod slow; // TLE and MLE -> a smaller input, and what each took
mod causes; // each other thing that may be observed
mod evidence; // prints the input, both outputs and a picture
mod report; // puts them together

pub(crate) use causes::{CheckedRun, KnownMistakes, ending, known_mistakes, run_with_checks};
pub(crate) use evidence::{SHORT_LINES, VERBOSE_LINES, of_case, stderr_of};
pub(crate) use investigation::{Failure, Investigation, LARGE, Observation};
pub(crate) use report::{Explanation, REPORT_LINES, Shrunk, explain};
