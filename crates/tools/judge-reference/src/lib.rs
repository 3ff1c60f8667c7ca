//! Slow, obvious models of our five problems: answers, inputs, simpler inputs and pictures. They
//! share no code with the solutions, and every stored answer is checked against them.
//!
//! Any other problem names a `generator` and a `reference` in its metadata instead.

#![warn(missing_docs)]

// From the bottom up: each module uses only those above it in this list.
mod tokens; // an input -> tokens with their lines
pub mod hanoi; // the tower, by recursion
mod picture; // stacks and pegs -> text
mod model; // what the tools know about a problem
mod blocks; // the blocks problem
mod hanoi_problems; // the four Hanoi problems

pub use fastrand::Rng;
use hanoi_problems::{MoveList, Queries};
pub use model::{FULL_SIZE, Model};
pub use picture::{Drawing, Mark, Paint};

/// The model of the problem crate of this name, if it has one.
pub fn find(problem: &str) -> Option<&'static dyn Model> {
    Some(match problem {
        "uva101-blocks" => &blocks::Blocks,
        "wiki3145" => &MoveList,
        "hdu-hanoi8" => &Queries::State,
        "hdu2175" => &Queries::Disk,
        "hdu2511" => &Queries::Move,
        _ => return None,
    })
}
