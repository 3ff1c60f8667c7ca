//! HDU 2184, Hanoi VIII: the three pegs after m moves.
//!
//! The largest disk of a tower of d moves once, at move 2^(d-1). Until then it is on the first peg,
//! and the smaller disks are on their way to the spare one. From then on it is on the last peg, and
//! they are on their way from the spare one. So place the disks from the largest down.

use proconio::input;

fn main() {
    input! { t: usize, queries: [(u32, u64); t] }
    for (n, mut m) in queries {
        let mut pegs = [vec![], vec![], vec![]];
        let (mut from, mut via, mut to) = (0, 1, 2);
        for disk in (1..=n).rev() {
            let middle = 1 << (disk - 1);
            if m < middle {
                pegs[from].push(disk);
                (via, to) = (to, via);
            } else {
                pegs[to].push(disk);
                m -= middle;
                (from, via) = (via, from);
            }
        }
        for peg in pegs {
            let disks: String = peg.iter().map(|disk| format!(" {disk}")).collect();
            println!("{}{disks}", peg.len());
        }
    }
}
