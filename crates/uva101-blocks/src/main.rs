//! UVa 101, The Blocks Problem (also POJ 1208 and Luogu P2790).
//!
//! Blocks 0..n start alone at positions 0..n. Obey `move|pile a onto|over b` until `quit`, then
//! print the stack at each position.
//!
//! The four commands are one, with two switches: `move` first sends home what is above a, and
//! `onto` first sends home what is above b. Then a, with whatever still rides on it, goes on top
//! of b's stack. If a and b share a stack, nothing happens at all.
//!
//! ```text
//!                              1
//!   1   3    pile 0 onto 2     0
//!   0   2    ------------>     2 3
//!   -------                -------
//!   0 1 2 3                0 1 2 3
//! ```
//!
//! Each block knows its position, so a command costs O(1) per block that it shifts. Memory: O(n).

use judge_io::{Io, Number, Output, Result, Word};
use proconio::input;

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

const VERBS: [(&str, Verb); 3] = [("move", Verb::Move), ("pile", Verb::Pile), ("quit", Verb::Quit)];
const LANDINGS: [(&str, Landing); 2] = [("onto", Landing::Onto), ("over", Landing::Over)];

fn main() -> std::process::ExitCode {
    judge_io::run("uva101-blocks", solve)
}

fn solve(io: &mut Io) -> Result {
    loop {
        input! { from &mut *io, n: with Number("n", 1..=1000) }
        let world = play(io, n?)?;
        world.print(&mut io.out)?;
        if !io.number_follows() {
            return Ok(());
        }
    }
}

fn play(io: &mut Io, n: usize) -> Result<World> {
    let mut world = World::new(n);
    while !io.at_end() {
        input! { from &mut *io, verb: with Word(VERBS) }
        let verb = verb?;
        if verb == Verb::Quit {
            break;
        }
        input! { from &mut *io, a: with Number("a block", 0..=n - 1) }
        let a = a?;
        input! { from &mut *io, landing: with Word(LANDINGS) }
        let landing = landing?;
        input! { from &mut *io, b: with Number("a block", 0..=n - 1) }
        world.obey(verb, a, landing, b?);
    }
    Ok(world)
}

struct World {
    stacks: Vec<Vec<usize>>,
    position: Vec<usize>,
}

impl World {
    fn new(n: usize) -> World {
        World { stacks: (0..n).map(|block| vec![block]).collect(), position: (0..n).collect() }
    }

    fn obey(&mut self, verb: Verb, a: usize, landing: Landing, b: usize) {
        let (from, to) = (self.position[a], self.position[b]);
        if from == to {
            return;
        }
        if verb == Verb::Move {
            self.clear_above(a);
        }
        if landing == Landing::Onto {
            self.clear_above(b);
        }
        let height = self.stacks[from].iter().rposition(|&block| block == a).unwrap();
        for block in self.stacks[from].split_off(height) {
            self.stacks[to].push(block);
            self.position[block] = to;
        }
    }

    fn clear_above(&mut self, block: usize) {
        let at = self.position[block];
        while let Some(&top) = self.stacks[at].last().filter(|&&top| top != block) {
            self.stacks[at].pop();
            self.stacks[top].push(top);
            self.position[top] = top;
        }
    }

    fn print(&self, out: &mut Output) -> Result {
        for (position, stack) in self.stacks.iter().enumerate() {
            out.number(position as u64).text(":");
            for &block in stack {
                out.text(" ").number(block as u64);
            }
            out.end_line()?;
        }
        Ok(())
    }
}
