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
//! Nothing can land on an empty position, so a block that is sent home always finds it free.
//!
//! Time: O(1) a command, plus O(1) for each block that it shifts. Memory: O(n).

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
        input! { from io.input(), n: with Number("n", 1..=1000) }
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
        input! { from io.input(), verb: with Word(VERBS) }
        let verb = verb?;
        if verb == Verb::Quit {
            break;
        }
        input! { from io.input(), a: with Number("a block", 0..=n - 1) }
        let a = a?;
        input! { from io.input(), landing: with Word(LANDINGS) }
        let landing = landing?;
        input! { from io.input(), b: with Number("a block", 0..=n - 1) }
        world.obey(verb, a, landing, b?);
    }
    Ok(world)
}

/// What lies below the bottom block of a stack, and on top of an empty position.
const TABLE: usize = usize::MAX;

/// Each stack is a linked list, from its top block down.
struct World {
    position: Vec<usize>,
    below: Vec<usize>,
    top: Vec<usize>,
}

impl World {
    fn new(n: usize) -> World {
        World { position: (0..n).collect(), below: vec![TABLE; n], top: (0..n).collect() }
    }

    fn obey(&mut self, verb: Verb, a: usize, landing: Landing, b: usize) {
        let (from, to) = (self.position[a], self.position[b]);
        if from == to {
            return;
        }
        let (from_top, to_top) = (self.top[from], self.top[to]);
        let highest_carried = if verb == Verb::Move { a } else { from_top };
        let base = if landing == Landing::Onto { b } else { to_top };
        self.send_home(from_top, highest_carried);
        self.send_home(to_top, base);
        (self.top[from], self.top[to]) = (self.below[a], highest_carried);
        self.below[a] = base;
        let mut block = highest_carried;
        while block != base {
            self.position[block] = to;
            block = self.below[block];
        }
    }

    /// Sends home `block` and those below it, down to but not including `kept`.
    fn send_home(&mut self, mut block: usize, kept: usize) {
        while block != kept {
            (self.position[block], self.top[block]) = (block, block);
            block = std::mem::replace(&mut self.below[block], TABLE);
        }
    }

    fn print(&self, out: &mut Output) -> Result {
        for (position, &top) in self.top.iter().enumerate() {
            out.number(position as u64).text(":");
            self.print_up_to(top, out);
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
