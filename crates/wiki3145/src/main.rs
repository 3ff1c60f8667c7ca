//! wikioi (CodeVS) 3145, Tower of Hanoi.
//!
//! Given 1 <= n <= 10, print how many moves carry n disks from peg A to peg C, then every move.
//! The word `from` is in lower case, though garbled copies of the statement have `From`.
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
//! Time: O(2^n), the size of the output. Memory: O(n), beside three such texts of each height.
//!
//! `try_input!` calls proconio's `input!` for one named value at a time, and returns an error for
//! bad input in place of a panic.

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

/// Prints the moves that carry a tower of n disks. `texts` has those of the small towers so far.
fn carry(n: u32, pegs: Pegs, texts: &mut HashMap<(u32, Pegs), String>, out: &mut Output) -> Result {
    if let Some(text) = texts.get(&(n, pegs)) {
        out.text(text);
    } else if n > 0 {
        let [from, via, to] = pegs;
        let (before, after) = ([from, to, via], [via, from, to]);
        let middle = format!("{n} from {from} to {to}");
        carry(n - 1, before, texts, out)?;
        out.text(&middle).end_line()?;
        carry(n - 1, after, texts, out)?;
        if n <= SMALL {
            let half = |pegs| texts.get(&(n - 1, pegs)).map_or("", String::as_str);
            texts.insert((n, pegs), format!("{}{middle}\n{}", half(before), half(after)));
        }
    }
    Ok(())
}
