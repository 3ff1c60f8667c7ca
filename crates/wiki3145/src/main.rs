//! wikioi (CodeVS) 3145, Tower of Hanoi.
//!
//! Given 1 <= n <= 10, print how many moves carry n disks from peg A to peg C, then every move.
//!
//! To carry a tower, carry all but its largest disk to the spare peg, move that disk, and carry the
//! others back on top of it. That takes 2^n - 1 moves.
//!
//! ```text
//! n = 3:   [2 disks from A to B]   3 from A to C   [2 disks from B to C]
//! ```
//!
//! Deep in the recursion, the same small tower travels between the same pegs over and over, so its
//! text is made once and remembered.
//!
//! Time: O(2^n), the size of the output. Memory: O(n), beside three such texts.

use judge_io::{try_input, Io, Number, Output, Result};
use std::collections::HashMap;

/// The tallest tower whose text is remembered.
const SMALL: u32 = 12;

/// Where a tower starts, the spare peg, and where it ends.
type Pegs = [char; 3];

fn main() -> std::process::ExitCode {
    judge_io::run("wiki3145", solve)
}

fn solve(io: &mut Io) -> Result {
    try_input! { from io, n: Number("n", 0..=30) }
    io.out.number((1 << n) - 1).end_line()?;
    carry(n, ['A', 'B', 'C'], &mut HashMap::new(), &mut io.out)
}

fn carry(n: u32, pegs: Pegs, texts: &mut HashMap<(u32, Pegs), String>, out: &mut Output) -> Result {
    if n <= SMALL {
        out.text(texts.entry((n, pegs)).or_insert_with(|| text_of_tower(n, pegs)));
        return Ok(());
    }
    let [from, via, to] = pegs;
    carry(n - 1, [from, to, via], texts, out)?;
    out.text(format!("{n} from {from} to {to}")).end_line()?;
    carry(n - 1, [via, from, to], texts, out)
}

/// The same recursion, into a string.
fn text_of_tower(n: u32, [from, via, to]: Pegs) -> String {
    if n == 0 {
        return String::new();
    }
    let before = text_of_tower(n - 1, [from, to, via]);
    let after = text_of_tower(n - 1, [via, from, to]);
    format!("{before}{n} from {from} to {to}\n{after}")
}
