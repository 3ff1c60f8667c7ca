//! Explaining a failure: a small failing input, and the causes that can be observed.
//!
//! None of this changes a verdict, so what goes wrong here is only a warning.

mod investigation; // runs the program on an input, and remembers how that went
mod many_tests; // an input of many tests -> the one that fails
mod shrink; // offers ever smaller inputs
mod narrow; // a wrong output or a crash -> a smaller input
mod slow; // TLE and MLE -> a smaller input, and what each took
mod causes; // each other thing that may be observed
mod screen; // how much of a terminal a text takes
mod evidence; // the input, both outputs, stderr and a picture, as text
mod explanation; // makes the experiments in turn
mod report; // an explanation -> the text, with its conclusion last

pub(crate) use causes::{DebugRun, KnownMistakes, known_mistakes, run_debug_build};
pub(crate) use evidence::{SHORT_LINES, VERBOSE_LINES, in_full, stderr_of};
pub(crate) use explanation::{Explanation, USUAL_BUDGET, explain};
pub(crate) use investigation::{Failure, Investigation, LARGE, Observation};
pub(crate) use report::{Occasion, Shown, report};
