//! Slow, obvious solvers and input generators. They share no code with the solutions, and every
//! stored answer is checked against them.
//!
//! To give a problem a reference, implement [`Reference`] and name it in [`find`].

#![warn(missing_docs)]

mod blocks;
pub mod hanoi;
mod hanoi_problems;

use anyhow::{Context, Result, ensure};
pub use fastrand::Rng;
use hanoi_problems::{MoveList, Queries};
use std::ops::RangeInclusive;

/// The size at which [`Reference::random`] spans the statement's whole range.
pub const FULL_SIZE: u32 = 64;

/// What the tools know about a problem. Inputs and outputs are plain text.
pub trait Reference {
    /// The right output, or why the input has none.
    fn answer(&self, input: &str) -> Result<String>;

    /// Whether the input keeps to the statement's ranges and spelling, so that anyone's solution
    /// has to handle it.
    fn within_statement(&self, input: &str) -> bool;

    /// An input within the statement. `size` runs from 1, tiny, to [`FULL_SIZE`].
    fn random(&self, rng: &mut Rng, size: u32) -> String;

    /// Inputs a step simpler than this one, boldest first. Callers drop any that are not within
    /// the statement. Taking such steps over and over must come to an end.
    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>>;

    /// A benchmark input of about `count` commands or queries.
    fn workload(&self, rng: &mut Rng, count: usize) -> String;
}

/// The reference for the problem crate of this name, if it has one.
pub fn find(problem: &str) -> Option<&'static dyn Reference> {
    Some(match problem {
        "uva101-blocks" => &blocks::Blocks,
        "wiki3145" => &MoveList,
        "hdu-hanoi8" => &Queries::State,
        "hdu2175" => &Queries::Disk,
        "hdu2511" => &Queries::Move,
        _ => return None,
    })
}

fn number(token: Option<&str>, range: RangeInclusive<u64>) -> Result<u64> {
    let token = token.context("the input is cut short")?;
    let value = token.parse().with_context(|| format!("{token:?} is not a number"))?;
    ensure!(range.contains(&value), "{value} is outside {range:?}");
    Ok(value)
}

fn same_tokens(a: &str, b: &str) -> bool {
    a.split_whitespace().eq(b.split_whitespace())
}
