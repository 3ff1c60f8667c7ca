//! HDU 2184, Hanoi VIII.
//!
//! For each of T pairs `n m`, print pegs A, B and C after m moves of the n-disk solution: the
//! number of disks on the peg, then those disks from the bottom up.
//!
//! Disk d first moves at time 2^(d-1) and again every 2^d moves, always the same way round the
//! pegs. So m tells how often each disk has moved, and that count modulo 3 tells where it is.
//!
//! ```text
//! n = 3, m = 2:   disk 3 has not moved      A: 1 3
//!                 disk 2 has gone A to B    B: 1 2
//!                 disk 1 has gone A to C    C: 1 1
//! ```
//!
//! Time: O(n) a query, the size of its answer. Memory: O(1).

use hanoi_moves::{Tower, MAX_DISKS};
use judge_io::{Io, Number, Result};
use proconio::input;

fn main() -> std::process::ExitCode {
    judge_io::run("hdu-hanoi8", solve)
}

fn solve(io: &mut Io) -> Result {
    input! { from &mut *io, queries: with Number("T", 0..=u64::MAX) }
    for _ in 0..queries? {
        input! { from &mut *io, n: with Number("n", 1..=MAX_DISKS) }
        let tower = Tower::new(n?);
        input! { from &mut *io, m: with Number("m", 0..=u64::MAX) }
        for disks in tower.state_after(m?)? {
            io.out.number(disks.count_ones().into());
            for bit in (0..64).rev().filter(|bit| disks >> bit & 1 == 1) {
                io.out.text(" ").number(bit + 1);
            }
            io.out.end_line()?;
        }
    }
    Ok(())
}
