//! What the tools know about a problem.

use crate::picture::{Drawing, Paint};
use anyhow::{Result, bail};
use fastrand::Rng;
use std::ops::RangeInclusive;

/// The size at which [`Model::random`] spans the statement's whole range.
pub const FULL_SIZE: u32 = 64;

/// What the tools know about a problem. Inputs and outputs are plain text.
pub trait Model {
    /// The right output, or why the input has none.
    fn answer(&self, input: &str) -> Result<String>;

    /// Whether the input is valid: it keeps to the statement's ranges and spelling, so anyone's
    /// solution has to handle it.
    fn within_statement(&self, input: &str) -> bool;

    /// A valid input. `size` runs from 1, tiny, to [`FULL_SIZE`].
    fn random(&self, rng: &mut Rng, size: u32) -> String;

    /// Inputs a step simpler than this one, boldest first. Callers drop any that are not
    /// valid. Taking such steps over and over must come to an end.
    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>>;

    /// The input with its numbers about doubled, where that means more work for a slow method.
    /// Callers drop one that is not valid.
    fn larger(&self, _input: &str) -> Option<String> {
        None
    }

    /// A benchmark input of about `count` commands or queries.
    fn workload(&self, rng: &mut Rng, count: usize) -> String;

    /// Pictures of these steps of the right solution, counted from 1. A step is a command, a move
    /// or a query.
    fn draw(&self, _input: &str, _steps: RangeInclusive<u64>, _paint: Paint) -> Result<Drawing> {
        bail!("this problem has no pictures")
    }

    /// An input of this step alone, where the input has several that do not depend on one another.
    fn step_alone(&self, _input: &str, _step: u64) -> Option<String> {
        None
    }

    /// A few inputs that each have a part of this one, and what it shows if a program passes them
    /// all but fails this one.
    fn parts(&self, _input: &str) -> Option<(Vec<String>, &'static str)> {
        None
    }

    /// The step that prints this line of the answer, where one step does.
    fn step_of_line(&self, _line: u64) -> Option<u64> {
        None
    }
}
