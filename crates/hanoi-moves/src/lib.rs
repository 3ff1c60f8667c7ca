//! The shortest solution of the Tower of Hanoi, from peg A to peg C, at any point along the way.
//!
//! Disks count from 1, the smallest, and so do moves. Everything follows from two facts:
//!
//! 1. The moves are a binary counter: move m takes the disk of m's lowest set bit.
//! 2. Each disk circles the pegs in one direction. The largest goes A, C, B, the next goes
//!    A, B, C, and so on by turns.

#![warn(missing_docs)]

mod state; // where every disk is after m moves

use std::{error::Error, fmt};

/// The most disks whose moves a `u64` can count.
pub const MAX_DISKS: u32 = 64;

/// A peg. `peg as usize` is 0, 1 or 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peg {
    /// Where the tower starts.
    A,
    /// The spare.
    B,
    /// Where the tower ends.
    C,
}

impl Peg {
    /// The pegs in order.
    pub const ALL: [Peg; 3] = [Peg::A, Peg::B, Peg::C];

    /// The peg that lies `steps` further round the circle A, B, C, A. O(1).
    ///
    /// ```
    /// use hanoi_moves::Peg;
    /// assert_eq!(Peg::B.turned(2), Peg::A);
    /// ```
    #[inline]
    pub fn turned(self, steps: u64) -> Peg {
        Peg::ALL[(self as usize + (steps % 3) as usize) % 3]
    }
}

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The disk, 1 being the smallest.
    pub disk: u32,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}

/// A tower of disks to carry from A to C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tower {
    disks: u32,
}

impl Tower {
    /// A tower of `disks` disks. O(1).
    ///
    /// # Panics
    /// If `disks` is over [`MAX_DISKS`].
    ///
    /// ```
    /// assert_eq!(hanoi_moves::Tower::new(0).move_count(), 0);
    /// ```
    #[inline]
    pub fn new(disks: u32) -> Tower {
        assert!(disks <= MAX_DISKS, "a tower has at most 64 disks");
        Tower { disks }
    }

    /// The length of the solution, 2^n - 1. O(1).
    ///
    /// ```
    /// assert_eq!(hanoi_moves::Tower::new(64).move_count(), u64::MAX);
    /// ```
    #[inline]
    pub fn move_count(self) -> u64 {
        u64::MAX.checked_shr(MAX_DISKS - self.disks).unwrap_or(0)
    }

    /// Move `m`, or an error unless 1 <= m < 2^n. O(1).
    ///
    /// ```
    /// use hanoi_moves::{Move, Peg, Tower};
    /// let second = Move { disk: 2, from: Peg::A, to: Peg::B };
    /// assert_eq!(Tower::new(3).nth_move(2), Ok(second));
    /// assert!(Tower::new(3).nth_move(8).is_err());
    /// ```
    #[inline]
    pub fn nth_move(self, m: u64) -> Result<Move, NoSuchMove> {
        if m == 0 || m > self.move_count() {
            return Err(NoSuchMove { tower: self, m });
        }
        let disk = m.trailing_zeros() + 1;
        // Two shifts, since one by 64 would overflow.
        let earlier_moves_of_disk = m >> (disk - 1) >> 1;
        let stride = u64::from(2 - (self.disks - disk) % 2);
        let from = Peg::A.turned(earlier_moves_of_disk * stride);
        Ok(Move { disk, from, to: from.turned(stride) })
    }

    /// The disks on A, B and C after `m` moves, or an error unless m < 2^n. O(1).
    ///
    /// Each peg is a bit set in which bit d - 1 stands for disk d.
    ///
    /// ```
    /// use hanoi_moves::Tower;
    /// assert_eq!(Tower::new(3).state_after(2), Ok([0b100, 0b010, 0b001]));
    /// ```
    #[inline]
    pub fn state_after(self, m: u64) -> Result<[u64; 3], NoSuchMove> {
        if m > self.move_count() {
            return Err(NoSuchMove { tower: self, m });
        }
        let [b, c] = state::on_b_and_c(self.disks, m);
        Ok([self.move_count() & !(b | c), b, c])
    }
}

/// A move number outside the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoSuchMove {
    tower: Tower,
    m: u64,
}

impl fmt::Display for NoSuchMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (m, last, disks) = (self.m, self.tower.move_count(), self.tower.disks);
        let plural = if disks == 1 { "" } else { "s" };
        match m {
            0 => write!(f, "m = 0 is before the first move (1)"),
            _ => write!(f, "m = {m} is past the last move ({last}) of {disks} disk{plural}"),
        }
    }
}

impl Error for NoSuchMove {}
