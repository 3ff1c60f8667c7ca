//! HDU 2511, Hanoi X.
//!
//! For each of T pairs `n m`, with 1 <= n <= 63 and 1 <= m < 2^n, print move m of the n-disk
//! solution as `disk from to`, with the pegs numbered 1 to 3.
//!
//! The lowest set bit of m names the disk, and the bits above it count that disk's earlier moves.
//! Each disk always goes the same way round the pegs, so the count modulo 3 tells where it is.
//!
//! ```text
//! n = 3, m = 6 = 110 in binary
//!                |`-- disk 2, which circles 1, 2, 3,
//!                `--- has moved once, so it now goes from 2 to 3
//! ```
//!
//! Time: O(1) a query. Memory: O(1).
//!
//! `try_input!` calls proconio's `input!` for one named value at a time, and returns an error for
//! bad input in place of a panic.

use hanoi_moves::{Move, Tower, MAX_DISKS};
use judge_io::{try_input, Io, Number, Result};

fn main() -> std::process::ExitCode {
    judge_io::run("hdu2511", solve)
}

fn solve(io: &mut Io) -> Result {
    try_input! { from io, queries: Number("T", 0..=u64::MAX) }
    for _ in 0..queries {
        try_input! { from io, n: Number("n", 1..=MAX_DISKS), m: Number("m", 1..=u64::MAX) }
        let Move { disk, from, to } = Tower::new(n).nth_move(m)?;
        let [from, to] = [from, to].map(|peg| b'1' + peg as u8);
        io.out.number(disk.into()).text([b' ', from, b' ', to]).end_line()?;
    }
    Ok(())
}
