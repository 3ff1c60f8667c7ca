//! Input and output for a solution: proconio's `input!` over a source that streams, forgives how
//! a file was saved, and answers bad input with a line number instead of a panic.
//!
//! ```no_run
//! use judge_io::{try_input, Io, Number, Result};
//!
//! fn main() -> std::process::ExitCode {
//!     judge_io::run("square", solve)
//! }
//!
//! fn solve(io: &mut Io) -> Result {
//!     try_input! { from io, n: Number("n", 0..=1000_u64) }
//!     io.out.number(n.pow(2));
//!     io.out.end_line()
//! }
//! ```
//!
//! proconio's own spelling works too: `input! { from io.input(), n: with Number(..) }` makes `n` a
//! `Result`. Apply `?` to it before reading on, as an error is reported at the last token's line.

// The path of a token is `#[inline(always)]`: left to itself, rustc pays for a call on each one.

#![warn(missing_docs)]

// From the bottom up: each module uses only those above it in this list.
mod result; // how a solution ends
mod wide; // eight bytes at a time
mod lines; // an offset -> a line number
mod decoder; // bytes -> text
mod scanner; // text -> tokens
mod readers; // a token -> a checked number or word
mod output; // buffered output
mod set_printer; // a bit set -> a line
mod source; // proconio's source, with the output beside it
mod try_input; // `input!`, with errors in place of panics
mod run; // a solution -> a program

pub use output::Output;
pub use readers::{Number, Word};
pub use result::Result;
pub use run::{run, run_on};
pub use set_printer::SetPrinter;
pub use source::{Input, Io, MAX_TOKEN_BYTES};
