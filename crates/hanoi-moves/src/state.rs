//! Where every disk is after m moves, worked out for all disks at once.
//!
//! Write m in binary, with bit d - 1 for disk d, and go from the largest disk down. A disk shares
//! the peg of the next larger one if their bits agree. Otherwise it is one stride from that peg:
//! ahead if its own bit is the 1, and behind if it is the 0. Strides are 2 for the largest disk,
//! then 1, 2, 1 and so on. Above the largest disk, imagine one more on A, with a 0 for its bit.
//!
//! So a disk's peg is the sum, modulo 3, of its own step and those of all larger disks:
//!
//! ```text
//! n = 4, m = 5    disk      4    3    2    1
//!                 bit       0    1    0    1
//!                 stride    2    1    2    1
//!                 step      0   +1   -2   +1
//!                 sum       0    1    2    0     so A holds 4 and 1, B holds 3, and C holds 2
//! ```

/// 64 numbers modulo 3, as the set of those that are 1 and the set of those that are 2.
type Residues = [u64; 2];

/// The disks on B and on C after `m` moves of a tower of `disks` disks.
#[inline]
pub fn on_b_and_c(disks: u32, m: u64) -> Residues {
    let (ahead, behind) = (m & !(m >> 1), !m & (m >> 1));
    // A third of 111...1 is 0101...01, every other bit. The shift puts the 0 on the largest disk.
    let stride_of_one = (u64::MAX / 3) << (disks % 2);
    // Round three pegs, 2 behind is 1 ahead, and 1 behind is 2 ahead.
    let steps_of_one = (ahead & stride_of_one) | (behind & !stride_of_one);
    let steps_of_two = (ahead | behind) & !steps_of_one;
    running_sums([steps_of_one, steps_of_two])
}

/// Adds to each number all those in higher bits. Each round doubles how many a sum covers.
#[inline]
fn running_sums([mut ones, mut twos]: Residues) -> Residues {
    for covered in [1, 2, 4, 8, 16, 32] {
        let (high_ones, high_twos) = (ones >> covered, twos >> covered);
        // The addition table modulo 3, in seven operations.
        let differ = (ones | high_twos) ^ (twos | high_ones);
        (ones, twos) = ((twos | high_twos) ^ differ, (ones | high_ones) ^ differ);
    }
    [ones, twos]
}
