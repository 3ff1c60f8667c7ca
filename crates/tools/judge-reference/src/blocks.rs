//! The blocks problem, with each of the four commands spelt out and every block found by search.

use crate::model::Model;
use crate::picture::{self, Drawing, Mark, Paint};
use crate::tokens::{Tokens, same_tokens};
use anyhow::Result;
use fastrand::Rng;
use quickcheck::Arbitrary;
use std::ops::RangeInclusive;

pub struct Blocks;

/// `(is pile, a, is over, b)`. A tuple, so that quickcheck can shrink it.
type Command = (bool, usize, bool, usize);

/// The number of blocks, and the commands.
type World = (usize, Vec<Command>);

const MOST_BLOCKS: usize = 24;

type Stacks = Vec<Vec<usize>>;

fn parse(tokens: &mut Tokens) -> Result<Vec<World>> {
    let mut worlds = Vec::new();
    while worlds.is_empty() || tokens.number_follows() {
        let n = tokens.number("n", 1..=1000)?;
        let mut commands = Vec::new();
        while !tokens.is_empty() {
            let verb = tokens.word(&["move", "pile", "quit"])?;
            if verb == "quit" {
                break;
            }
            let a = tokens.number("a block", 0..=n - 1)? as usize;
            let landing = tokens.word(&["onto", "over"])?;
            let b = tokens.number("a block", 0..=n - 1)? as usize;
            commands.push((verb == "pile", a, landing == "over", b));
        }
        worlds.push((n as usize, commands));
    }
    Ok(worlds)
}

fn spelt(&(pile, a, over, b): &Command) -> String {
    format!("{} {a} {} {b}", if pile { "pile" } else { "move" }, if over { "over" } else { "onto" })
}

fn render((n, commands): &World) -> String {
    format!("{n}\n{}quit\n", commands.iter().map(|it| spelt(it) + "\n").collect::<String>())
}

fn start(n: usize) -> Stacks {
    (0..n).map(|block| vec![block]).collect()
}

/// Returns the blocks that were carried and those that went home. Both are empty if a and b share
/// a stack.
fn obey(stacks: &mut Stacks, (pile, a, over, b): Command) -> (Vec<usize>, Vec<usize>) {
    let holding = |block| stacks.iter().position(|stack| stack.contains(&block)).unwrap();
    let (from, to) = (holding(a), holding(b));
    if from == to {
        return (vec![], vec![]);
    }
    let uncovered = match (pile, over) {
        (false, false) => vec![(from, a), (to, b)],
        (false, true) => vec![(from, a)],
        (true, false) => vec![(to, b)],
        (true, true) => vec![],
    };
    let mut sent_home = Vec::new();
    for (position, block) in uncovered {
        while stacks[position].last() != Some(&block) {
            let top = stacks[position].pop().unwrap();
            stacks[top].push(top);
            sent_home.push(top);
        }
    }
    let height = stacks[from].iter().position(|&block| block == a).unwrap();
    let carried = stacks[from].split_off(height);
    stacks[to].extend(&carried);
    (carried, sent_home)
}

fn play((n, commands): &World) -> Stacks {
    let mut stacks = start(*n);
    for &command in commands {
        obey(&mut stacks, command);
    }
    stacks
}

/// The command, and why it did nothing if so.
fn heading(command: &Command, did_nothing: bool) -> String {
    let (text, &(_, a, _, b)) = (spelt(command), command);
    match did_nothing {
        false => text,
        true if a == b => format!("{text} does nothing, as a and b are the same block"),
        true => format!("{text} does nothing, as {a} and {b} are in the same stack"),
    }
}

/// The world with one block gone, along with its commands, and the higher blocks renumbered.
fn without_block((n, commands): &World, gone: usize) -> World {
    let renumber = |block: usize| if block > gone { block - 1 } else { block };
    let kept = commands.iter().filter(|&&(_, a, _, b)| a != gone && b != gone);
    (n - 1, kept.map(|&(pile, a, over, b)| (pile, renumber(a), over, renumber(b))).collect())
}

impl Model for Blocks {
    fn answer(&self, input: &str) -> Result<String> {
        let mut text = String::new();
        for world in parse(&mut Tokens::new(input))? {
            for (position, stack) in play(&world).iter().enumerate() {
                let listed: String = stack.iter().map(|block| format!(" {block}")).collect();
                text += &format!("{position}:{listed}\n");
            }
        }
        Ok(text)
    }

    fn within_statement(&self, input: &str) -> bool {
        parse(&mut Tokens::new(input)).is_ok_and(|worlds| {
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
        let (n, commands) =
            parse(&mut Tokens::new(input)).map(|mut worlds| worlds.remove(0)).unwrap_or_default();
        let world = (n, commands.clone());
        let fewer_blocks = (0..n).rev().map(move |gone| without_block(&world, gone));
        let count = commands.len();
        let fewer_commands = commands.shrink().take_while(move |shrunk| shrunk.len() < count);
        let plainer_commands = commands.shrink().filter(move |shrunk| shrunk.len() == count);
        let with = move |commands| (n, commands);
        let worlds = fewer_commands.map(with).chain(fewer_blocks).chain(plainer_commands.map(with));
        // A program that fails whatever it reads then needs only one try.
        let simplest = (n > 1).then_some((1, Vec::new()));
        Box::new(simplest.into_iter().chain(worlds).map(|world| render(&world)))
    }

    fn parts(&self, input: &str) -> Option<(Vec<String>, &'static str)> {
        let (n, commands) = parse(&mut Tokens::new(input)).ok()?.pop()?;
        let (mut stacks, mut obeyed) = (start(n), commands.clone());
        obeyed.retain(|&command| !obey(&mut stacks, command).0.is_empty());
        let observed = "It passes this input without the commands whose a and b share a \
            stack.\nSuch a command must do nothing at all, not even send a block home.";
        (obeyed != commands).then(|| (vec![render(&(n, obeyed))], observed))
    }

    fn workload(&self, rng: &mut Rng, count: usize) -> String {
        let n = MOST_BLOCKS;
        let commands = (0..count).map(|_| (rng.bool(), rng.usize(..n), rng.bool(), rng.usize(..n)));
        render(&(n, commands.collect()))
    }

    fn draw(&self, input: &str, wanted: RangeInclusive<u64>, paint: Paint) -> Result<Drawing> {
        let mut tokens = Tokens::new(input);
        let worlds = parse(&mut tokens)?;
        let (mut total, mut steps) = (0, Vec::new());
        for (number, (n, commands)) in (1..).zip(&worlds) {
            let world = if worlds.len() > 1 { format!("world {number}, ") } else { String::new() };
            let mut stacks = start(*n);
            // A world with no commands still gets its picture.
            for command in commands.iter().map(Some).chain(commands.is_empty().then_some(None)) {
                let (carried, sent_home) =
                    command.map(|&it| obey(&mut stacks, it)).unwrap_or_default();
                total += 1;
                if wanted.contains(&total) {
                    let mark = |block| {
                        if sent_home.contains(&block) {
                            Some(Mark::Home)
                        } else {
                            carried.contains(&block).then_some(Mark::Moved)
                        }
                    };
                    let heading =
                        command.map_or("no commands".into(), |it| heading(it, carried.is_empty()));
                    steps.push(format!(
                        "{total}. {world}{heading}\n{}",
                        picture::table(&stacks, mark, paint)
                    ));
                }
            }
        }
        let legend = "* is before a block that moved, and ^ before one that went home.";
        Ok(Drawing { total, steps, legend, warning: tokens.leftover() })
    }
}
