//! The blocks problem, with each of the four commands spelt out and every block found by search.

use crate::{Reference, Rng, number, same_tokens};
use anyhow::{Result, bail};
use quickcheck::Arbitrary;

pub struct Blocks;

/// `(is pile, a, is over, b)`. A tuple, so that quickcheck can shrink it.
type Command = (bool, usize, bool, usize);

/// The number of blocks, and the commands.
type World = (usize, Vec<Command>);

const MOST_BLOCKS: usize = 24;

fn parse(input: &str) -> Result<Vec<World>> {
    let input = input.to_lowercase();
    let mut tokens = input.split_whitespace().peekable();
    let mut worlds = Vec::new();
    while worlds.is_empty() || tokens.peek().is_some() {
        let n = number(tokens.next(), 1..=1000)?;
        let mut commands = Vec::new();
        while let Some(verb) = tokens.next().filter(|&verb| verb != "quit") {
            let a = number(tokens.next(), 0..=n - 1)? as usize;
            let landing = tokens.next().unwrap_or_default();
            let b = number(tokens.next(), 0..=n - 1)? as usize;
            if !matches!((verb, landing), ("move" | "pile", "onto" | "over")) {
                bail!("\"{verb} {a} {landing} {b}\" is not a command");
            }
            commands.push((verb == "pile", a, landing == "over", b));
        }
        worlds.push((n as usize, commands));
    }
    Ok(worlds)
}

fn render((n, commands): &World) -> String {
    let line = |&(pile, a, over, b): &Command| {
        let verb = if pile { "pile" } else { "move" };
        format!("{verb} {a} {} {b}\n", if over { "over" } else { "onto" })
    };
    format!("{n}\n{}quit\n", commands.iter().map(line).collect::<String>())
}

fn play((n, commands): &World) -> Vec<Vec<usize>> {
    let mut stacks: Vec<Vec<usize>> = (0..*n).map(|block| vec![block]).collect();
    for &(pile, a, over, b) in commands {
        let holding = |block| stacks.iter().position(|stack| stack.contains(&block)).unwrap();
        let (from, to) = (holding(a), holding(b));
        if from == to {
            continue;
        }
        let uncovered = match (pile, over) {
            (false, false) => vec![(from, a), (to, b)],
            (false, true) => vec![(from, a)],
            (true, false) => vec![(to, b)],
            (true, true) => vec![],
        };
        for (position, block) in uncovered {
            while stacks[position].last() != Some(&block) {
                let top = stacks[position].pop().unwrap();
                stacks[top].push(top);
            }
        }
        let height = stacks[from].iter().position(|&block| block == a).unwrap();
        let carried = stacks[from].split_off(height);
        stacks[to].extend(carried);
    }
    stacks
}

/// The world with one block gone, along with its commands, and the higher blocks renumbered.
fn without_block((n, commands): &World, gone: usize) -> World {
    let renumber = |block: usize| if block > gone { block - 1 } else { block };
    let kept = commands.iter().filter(|&&(_, a, _, b)| a != gone && b != gone);
    (n - 1, kept.map(|&(pile, a, over, b)| (pile, renumber(a), over, renumber(b))).collect())
}

impl Reference for Blocks {
    fn answer(&self, input: &str) -> Result<String> {
        let mut text = String::new();
        for world in parse(input)? {
            for (position, stack) in play(&world).iter().enumerate() {
                let listed: String = stack.iter().map(|block| format!(" {block}")).collect();
                text += &format!("{position}:{listed}\n");
            }
        }
        Ok(text)
    }

    fn within_statement(&self, input: &str) -> bool {
        parse(input).is_ok_and(|worlds| {
            worlds[0].0 <= MOST_BLOCKS && same_tokens(&render(&worlds[0]), input)
        })
    }

    fn random(&self, rng: &mut Rng, size: u32) -> String {
        let top = MOST_BLOCKS.min(size as usize + 1);
        let n = if rng.bool() { top } else { rng.usize(1..=top) };
        // Some worlds rarely send a block home, so that their stacks grow tall.
        let keep_odds = if rng.bool() { 0.5 } else { 0.95 };
        let commands = (0..rng.u32(..=3 * size)).map(|_| {
            (rng.f64() < keep_odds, rng.usize(..n), rng.f64() < keep_odds, rng.usize(..n))
        });
        render(&(n, commands.collect()))
    }

    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let (n, commands) = parse(input).map(|mut worlds| worlds.remove(0)).unwrap_or_default();
        let world = (n, commands.clone());
        let fewer_blocks = (0..n).rev().map(move |gone| without_block(&world, gone));
        let plainer_commands = commands.shrink().map(move |commands| (n, commands));
        Box::new(fewer_blocks.chain(plainer_commands).map(|world| render(&world)))
    }

    fn workload(&self, rng: &mut Rng, count: usize) -> String {
        let n = MOST_BLOCKS;
        let commands = (0..count).map(|_| (rng.bool(), rng.usize(..n), rng.bool(), rng.usize(..n)));
        render(&(n, commands.collect()))
    }
}
