//! HDU 2511, Hanoi X: move m, as `disk from to`.
//!
//! The largest disk of a tower of n moves once, in the middle, at move 2^(n-1). Before that the
//! smaller disks go to the spare peg, and after it they come from there. So follow the half that
//! holds move m until m is the middle.

use proconio::input;
use std::cmp::Ordering;

fn print_move(n: u32, m: u64, [from, via, to]: [u32; 3]) {
    let middle = 1 << (n - 1);
    match m.cmp(&middle) {
        Ordering::Less => print_move(n - 1, m, [from, to, via]),
        Ordering::Equal => println!("{n} {from} {to}"),
        Ordering::Greater => print_move(n - 1, m - middle, [via, from, to]),
    }
}

fn main() {
    input! { t: usize, queries: [(u32, u64); t] }
    for (n, m) in queries {
        print_move(n, m, [1, 2, 3]);
    }
}
