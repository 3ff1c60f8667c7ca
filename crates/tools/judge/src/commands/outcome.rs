//! Whether the solutions have passed, for a command that has ended without an error.

/// Whether all that a command checked has passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Passed,
    Failed,
}
