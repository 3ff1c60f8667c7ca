//! Input and output for a solution: proconio's `input!` over a source that streams, forgives how
//! a file was saved, and answers bad input with a line number instead of a panic.
//!
//! ```no_run
//! use judge_io::{Io, Number, Result};
//! use proconio::input;
//!
//! fn main() -> std::process::ExitCode {
//!     judge_io::run("square", solve)
//! }
//!
//! fn solve(io: &mut Io) -> Result {
//!     input! { from io.input(), n: with Number("n", 0..=1000_u64) }
//!     io.out.number(n?.pow(2));
//!     io.out.end_line()
//! }
//! ```
//!
//! Apply `?` to each value before reading the next: an error is reported at the line of the last
//! token read.

// The path of a token is `#[inline(always)]`: left to itself, rustc pays for a call on each one.

#![warn(missing_docs)]

mod decoder;
mod lines;
mod output;
mod readers;
mod run;
mod scanner;
mod set_printer;
mod source;
mod wide;

pub use output::Output;
pub use readers::{Number, Word};
pub use run::{run, run_on};
pub use set_printer::SetPrinter;
pub use source::{Input, Io, MAX_TOKEN_BYTES};

/// Any error can end a solution. [`run()`] adds the program's name and the line number.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
