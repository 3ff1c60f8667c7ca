//! HDU 2175, Hanoi IX.
//!
//! For each pair `n m` before `0 0`, with 1 <= n <= 63 and 1 <= m < 2^n, print which disk makes
//! move m of the n-disk solution.
//!
//! The largest disk moves once, in the middle, between two copies of the solution for one disk
//! fewer. That is the pattern of a ruler: the disk is one more than m's trailing zeros in binary.
//!
//! ```text
//! m      001 010 011 100 101 110 111
//! disk     1   2   1   3   1   2   1
//! ```
//!
//! Time: O(1) a query. Memory: O(1).
//!
//! `try_input!` calls proconio's `input!` for one named value at a time, and returns an error for
//! bad input in place of a panic.

use hanoi_moves::{Tower, MAX_DISKS};
use judge_io::{try_input, Io, Number, Result};

fn main() -> std::process::ExitCode {
    judge_io::run("hdu2175", solve)
}

fn solve(io: &mut Io) -> Result {
    while !io.at_end() {
        try_input! { from io, n: Number("n", 0..=MAX_DISKS), m: Number("m", 0..=u64::MAX) }
        if (n, m) == (0, 0) {
            break;
        }
        let disk = Tower::new(n).nth_move(m)?.disk;
        io.out.number(disk.into()).end_line()?;
    }
    Ok(())
}
