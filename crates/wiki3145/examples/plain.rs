//! wikioi 3145, Tower of Hanoi: the number of moves, and then every move.
//!
//! To carry a tower, carry all but its largest disk to the spare peg, move that disk, and carry the
//! others back on top of it. Each disk doubles the moves and adds one, which makes 2^n - 1.

use proconio::input;

fn carry(n: u32, from: char, via: char, to: char) {
    if n > 0 {
        carry(n - 1, from, to, via);
        println!("{n} from {from} to {to}");
        carry(n - 1, via, from, to);
    }
}

fn main() {
    input! { n: u32 }
    println!("{}", (1_u64 << n) - 1);
    carry(n, 'A', 'B', 'C');
}
