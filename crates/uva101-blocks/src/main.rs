//! UVa 101, The Blocks Problem (also POJ 1208 and Luogu P2790).
//!
//! Blocks 0..n start alone at positions 0..n, for 1 <= n <= 24. Obey `move|pile a onto|over b`
//! until `quit`, then print the stack at each position. A number after `quit` starts another world.
//! An empty position is `2:` with no blank, as in the sample, though some copies' prose has one.
//!
//! Every command takes the same three steps: uncover a if it says `move`, uncover b if it says
//! `onto`, and carry a to the top of b's stack. To uncover a block is to send home the blocks above
//! it, and a block is carried with all that is still on it. If a and b share a stack, the command
//! does nothing.
//!
//! ```text
//!                              1
//!   1   3    pile 0 onto 2     0
//!   0   2    ------------>     2 3
//!   -------                -------
//!   0 1 2 3                0 1 2 3
//! ```
//!
//! Nothing can land on an empty position, so a block that is sent home always finds it free.
//!
//! Time: O(1) a command, plus O(1) for each block that it shifts. Memory: O(n).
//!
//! `try_input!` calls proconio's `input!` for one named value at a time, and returns an error for
//! bad input in place of a panic.

use judge_io::{try_input, Io, Number, Output, Result, Word};

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Move,
    Pile,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
enum Landing {
    Onto,
    Over,
}

const LANDINGS: [(&str, Landing); 2] = [("onto", Landing::Onto), ("over", Landing::Over)];
const VERBS: [(&str, Verb); 3] = [("move", Verb::Move), ("pile", Verb::Pile), ("quit", Verb::Quit)];

fn main() -> std::process::ExitCode {
    judge_io::run("uva101-blocks", solve)
}

fn solve(io: &mut Io) -> Result {
    loop {
        try_input! { from io, n: Number("n", 1..=1000) }
        play(io, n)?.print(&mut io.out)?;
        if !io.number_follows() {
            return Ok(());
        }
    }
}

fn play(io: &mut Io, n: usize) -> Result<World> {
    let mut world = World::new(n);
    let block = || Number("a block", 0..=n - 1);
    while !io.at_end() {
        try_input! { from io, verb: Word(VERBS) }
        if verb == Verb::Quit {
            break;
        }
        try_input! { from io, a: block(), landing: Word(LANDINGS), b: block() }
        let (from, to) = (world.position[a], world.position[b]);
        if from != to {
            // Uncovering a top block does nothing, and is faster than a branch round the call.
            let (top_of_a, top_of_b) = (world.top[from], world.top[to]);
            world.uncover(from, if verb == Verb::Move { a } else { top_of_a });
            world.uncover(to, if landing == Landing::Onto { b } else { top_of_b });
            world.carry(a, from, to);
        }
    }
    Ok(world)
}

/// What lies below the bottom block of a stack, and on top of an empty position.
const TABLE: usize = usize::MAX;

/// Each stack is a linked list, from the `top` block of its position down through `below`.
struct World {
    position: Vec<usize>,
    below: Vec<usize>,
    top: Vec<usize>,
}

impl World {
    fn new(n: usize) -> World {
        World { position: (0..n).collect(), below: vec![TABLE; n], top: (0..n).collect() }
    }

    /// Sends home each block above `kept`, which is in the stack at position `at`.
    fn uncover(&mut self, at: usize, kept: usize) {
        let mut block = std::mem::replace(&mut self.top[at], kept);
        while block != kept {
            (self.position[block], self.top[block]) = (block, block);
            block = std::mem::replace(&mut self.below[block], TABLE);
        }
    }

    /// Moves `lowest` and the blocks above it, in their order, onto the stack at position `to`.
    fn carry(&mut self, lowest: usize, from: usize, to: usize) {
        let base = self.top[to];
        (self.top[to], self.top[from]) = (self.top[from], self.below[lowest]);
        self.below[lowest] = base;
        let mut block = self.top[to];
        while block != base {
            self.position[block] = to;
            block = self.below[block];
        }
    }

    fn print(&self, out: &mut Output) -> Result {
        for (position, &top) in self.top.iter().enumerate() {
            self.print_up_to(top, out.number(position as u64).text(":"));
            out.end_line()?;
        }
        Ok(())
    }

    fn print_up_to(&self, block: usize, out: &mut Output) {
        if block != TABLE {
            self.print_up_to(self.below[block], out);
            out.text(" ").number(block as u64);
        }
    }
}
