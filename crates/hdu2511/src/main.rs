//! HDU 2511, Hanoi X.
//!
//! For each of T pairs `n m`, print move m of the n-disk solution as `disk from to`, with the
//! pegs numbered 1 to 3.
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

use hanoi_moves::{Move, Tower, MAX_DISKS};
use judge_io::{Io, Number, Result};
use proconio::input;

fn main() -> std::process::ExitCode {
    judge_io::run("hdu2511", solve)
}

fn solve(io: &mut Io) -> Result {
    input! { from &mut *io, queries: with Number("T", 0..=u64::MAX) }
    for _ in 0..queries? {
        input! { from &mut *io, n: with Number("n", 1..=MAX_DISKS) }
        let tower = Tower::new(n?);
        input! { from &mut *io, m: with Number("m", 1..=u64::MAX) }
        let Move { disk, from, to } = tower.nth_move(m?)?;
        io.out.number(disk.into()).text(" ");
        io.out.number(from as u64 + 1).text(" ").number(to as u64 + 1).end_line()?;
    }
    Ok(())
}
