//! wikioi (CodeVS) 3145, Tower of Hanoi.
//!
//! Given n, print how many moves carry n disks from peg A to peg C, then every move.
//!
//! Each move follows from its number alone: the lowest set bit names the disk. Between two moves
//! of larger disks, the smallest few travel as one tower, always the same way round the pegs.
//! So there are only three such trips, and their text is made once and repeated.
//!
//! ```text
//! n = 4, taking the smallest two as the small tower:
//! [A to C]  3 from A to B  [C to B]  4 from A to C  [B to A]  3 from B to C  [A to C] again
//! ```
//!
//! Time: O(2^n), the size of the output. Memory: O(1).

use hanoi_moves::{Move, Tower};
use judge_io::{Io, Number, Result};
use proconio::input;

/// The moves in one trip of the smallest 12 disks.
const TRIP: u64 = (1 << 12) - 1;

fn main() -> std::process::ExitCode {
    judge_io::run("wiki3145", solve)
}

fn solve(io: &mut Io) -> Result {
    input! { from io.input(), n: with Number("n", 0..=30) }
    let tower = Tower::new(n?);
    io.out.number(tower.move_count()).end_line()?;
    let mut trips = Vec::new();
    for (round, moves_done) in (0..tower.move_count()).step_by(TRIP as usize + 1).enumerate() {
        if round > 0 {
            io.out.text(describe(tower, moves_done)?).end_line()?;
        }
        if round < 3 {
            let mut trip = String::new();
            for m in moves_done + 1..=tower.move_count().min(moves_done + TRIP) {
                trip += &(describe(tower, m)? + "\n");
            }
            trips.push(trip);
        }
        io.out.text(&trips[round % 3]);
    }
    Ok(())
}

fn describe(tower: Tower, m: u64) -> Result<String> {
    let Move { disk, from, to } = tower.nth_move(m)?;
    Ok(format!("{disk} from {from:?} to {to:?}"))
}
