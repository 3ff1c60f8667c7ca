//! HDU 2184, Hanoi VIII.
//!
//! For each of T pairs `n m`, with 1 <= n <= 63 and 1 <= m < 2^n, print pegs A, B and C after m
//! moves of the n-disk solution: the number of disks on the peg, then those from the bottom up.
//! A widely copied recursion is one move ahead once the largest disk has moved. The sample hides
//! that, but `2 2` shows it: the pegs must be `0`, `1 1` and `1 2`.
//!
//! Each disk has a bit of m. Comparing it with the next larger disk's bit tells how many pegs on
//! from that disk it is, so its own peg is the sum of those steps modulo 3. `state_after` takes the
//! sums for all the bits at once, and gives each peg as a bit set; hanoi-moves/src/state.rs has the
//! rule for a step.
//!
//! ```text
//! n = 3, m = 2 = 010 in binary    disk      3    2    1
//!                                 step      0   +1   -2
//!                                 sum       0    1    2    so A holds 3, B holds 2, C holds 1
//! ```
//!
//! Time: O(n) a query, the size of its answer. Memory: O(1).
//!
//! `try_input!` calls proconio's `input!` for one named value at a time, and returns an error for
//! bad input in place of a panic.

use hanoi_moves::{Tower, MAX_DISKS};
use judge_io::{try_input, Io, Number, Result, SetPrinter};

fn main() -> std::process::ExitCode {
    judge_io::run("hdu-hanoi8", solve)
}

fn solve(io: &mut Io) -> Result {
    let printer = SetPrinter::default();
    try_input! { from io, queries: Number("T", 0..=u64::MAX) }
    for _ in 0..queries {
        try_input! { from io, n: Number("n", 1..=MAX_DISKS), m: Number("m", 0..=u64::MAX) }
        for disks in Tower::new(n).state_after(m)? {
            printer.print(disks, &mut io.out).end_line()?;
        }
    }
    Ok(())
}
