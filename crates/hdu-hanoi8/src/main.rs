//! HDU 2184, Hanoi VIII.
//!
//! For each of T pairs `n m`, print pegs A, B and C after m moves of the n-disk solution: the
//! number of disks on the peg, then those disks from the bottom up.
//!
//! Disk d first moves at time 2^(d-1) and again every 2^d moves, always the same way round the
//! pegs. So the bits of m tell how often each disk has moved, and with that where it is.
//!
//! ```text
//! n = 3, m = 2:   disk 3 has not moved      A: 1 3
//!                 disk 2 has gone A to B    B: 1 2
//!                 disk 1 has gone A to C    C: 1 1
//! ```
//!
//! Time: O(n) a query, the size of its answer. Memory: O(1).

use hanoi_moves::{Tower, MAX_DISKS};
use judge_io::{Io, Number, Result, SetPrinter};
use proconio::input;

fn main() -> std::process::ExitCode {
    judge_io::run("hdu-hanoi8", solve)
}

fn solve(io: &mut Io) -> Result {
    let printer = SetPrinter::default();
    input! { from io.input(), queries: with Number("T", 0..=u64::MAX) }
    for _ in 0..queries? {
        input! { from io.input(), n: with Number("n", 1..=MAX_DISKS) }
        let tower = Tower::new(n?);
        input! { from io.input(), m: with Number("m", 0..=u64::MAX) }
        for disks in tower.state_after(m?)? {
            printer.print(disks, &mut io.out).end_line()?;
        }
    }
    Ok(())
}
