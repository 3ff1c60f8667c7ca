//! How a command ends, short of an error.

/// Whether all that a command checked has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Passed,
    Failed,
}
