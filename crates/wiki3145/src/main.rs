//! wikioi (CodeVS) 3145, Tower of Hanoi.
//!
//! Given n, print how many moves carry n disks from peg A to peg C, then every move.
//!
//! Each move follows from its number alone: the lowest set bit names the disk.
//!
//! ```text
//! n = 2:   01  1 from A to B
//!          10  2 from A to C
//!          11  1 from B to C
//! ```
//!
//! Time: O(2^n), the size of the output. Memory: O(1).

use hanoi_moves::{Move, Tower};
use judge_io::{Io, Number, Result};
use proconio::input;

fn main() -> std::process::ExitCode {
    judge_io::run("wiki3145", solve)
}

fn solve(io: &mut Io) -> Result {
    input! { from &mut *io, n: with Number("n", 0..=30) }
    let tower = Tower::new(n?);
    io.out.number(tower.move_count()).end_line()?;
    for m in 1..=tower.move_count() {
        let Move { disk, from, to } = tower.nth_move(m)?;
        io.out.text(&format!("{disk} from {from:?} to {to:?}")).end_line()?;
    }
    Ok(())
}
