//! HDU 2175, Hanoi IX: which disk makes move m?
//!
//! Disk 1 makes every odd move. Take it away, and the even moves are those of a tower with one disk
//! fewer. So each factor of 2 in m is one disk up: 12 = 2 * 2 * 3 gives disk 3.

use proconio::input;

fn main() {
    loop {
        input! { n: u32, m: u64 }
        if n == 0 {
            break;
        }
        println!("{}", m.trailing_zeros() + 1);
    }
}
