//! The Tower of Hanoi by the textbook recursion. Pegs are 0, 1 and 2; the tower goes from 0 to 2.

/// A disk, the peg that it leaves and the peg that it lands on.
pub type Move = (u32, usize, usize);

/// The disks on each peg, bottom to top.
pub type Pegs = [Vec<u32>; 3];

/// Every move for `n` disks. O(2^n).
pub fn all_moves(n: u32) -> Vec<Move> {
    fn carry(n: u32, from: usize, via: usize, to: usize, moves: &mut Vec<Move>) {
        if n > 0 {
            carry(n - 1, from, to, via, moves);
            moves.push((n, from, to));
            carry(n - 1, via, from, to, moves);
        }
    }
    let mut moves = Vec::new();
    carry(n, 0, 1, 2, &mut moves);
    moves
}

/// The pegs after 0, 1, 2, ... moves, by playing them. O(n 2^n).
pub fn all_states(n: u32) -> Vec<Pegs> {
    let mut pegs: Pegs = [(1..=n).rev().collect(), vec![], vec![]];
    let mut states = vec![pegs.clone()];
    for (disk, from, to) in all_moves(n) {
        assert_eq!(pegs[from].pop(), Some(disk), "only a top disk can move");
        assert!(pegs[to].last().is_none_or(|&below| below > disk), "a disk needs a larger below");
        pegs[to].push(disk);
        states.push(pegs.clone());
    }
    states
}

/// The number of moves for `n` disks. O(n).
pub fn move_count(n: u32) -> u64 {
    if n == 0 { 0 } else { 2 * move_count(n - 1) + 1 }
}

/// Move `m`, for 1 <= m < 2^n, by entering only the half of the recursion that holds it.
pub fn nth_move(n: u32, m: u64) -> Move {
    fn find(n: u32, m: u64, from: usize, via: usize, to: usize) -> Move {
        let first_half = move_count(n - 1);
        if m <= first_half {
            find(n - 1, m, from, to, via)
        } else if m == first_half + 1 {
            (n, from, to)
        } else {
            find(n - 1, m - first_half - 1, via, from, to)
        }
    }
    find(n, m, 0, 1, 2)
}

/// The pegs after `m` moves, for m < 2^n, in the same way.
pub fn state_after(n: u32, m: u64) -> Pegs {
    fn place(n: u32, m: u64, [from, via, to]: [usize; 3], pegs: &mut Pegs) {
        if n == 0 {
            return;
        }
        let first_half = move_count(n - 1);
        if m <= first_half {
            pegs[from].push(n);
            place(n - 1, m, [from, to, via], pegs);
        } else {
            pegs[to].push(n);
            place(n - 1, m - first_half - 1, [via, from, to], pegs);
        }
    }
    let mut pegs = Pegs::default();
    place(n, m, [0, 1, 2], &mut pegs);
    pegs
}
