//! The formats of the four Hanoi problems.

use crate::hanoi::{all_moves, move_count, nth_move, state_after};
use crate::model::{FULL_SIZE, Model};
use crate::picture::{self, Drawing, Paint};
use crate::tokens::{Tokens, same_tokens};
use anyhow::{Result, ensure};
use fastrand::Rng;
use quickcheck::Arbitrary;
use std::ops::RangeInclusive;

const LETTERS: [char; 3] = ['A', 'B', 'C'];
const LEGEND: &str = "The disk drawn with * has just moved.";

/// Move `m` in words, and the pegs after it.
fn moment(n: u32, m: u64, names: [char; 3], paint: Paint) -> String {
    let step = (m > 0).then(|| nth_move(n, m));
    let words = step.map_or("no disk has moved".to_string(), |(disk, from, to)| {
        format!("disk {disk} from {} to {}", names[from], names[to])
    });
    let moved = step.map(|(disk, _, _)| disk);
    format!("{words}\n{}", picture::pegs(&state_after(n, m), n, moved, names, paint))
}

/// wiki3145: n, answered by every move.
pub struct MoveList;

impl Model for MoveList {
    fn answer(&self, input: &str) -> Result<String> {
        let n = Tokens::new(input).number("n", 0..=30)? as u32;
        ensure!(n <= 22, "this model holds every move in memory, and so takes at most 22 disks");
        let moves = all_moves(n);
        let mut text = format!("{}\n", moves.len());
        for (disk, from, to) in moves {
            text += &format!("{disk} from {} to {}\n", LETTERS[from], LETTERS[to]);
        }
        Ok(text)
    }

    fn within_statement(&self, input: &str) -> bool {
        (1..=10).any(|n| input.trim() == n.to_string())
    }

    fn random(&self, rng: &mut Rng, size: u32) -> String {
        format!("{}\n", rng.u32(1..=size.min(10)))
    }

    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        Box::new((1..input.trim().parse().unwrap_or(0)).map(|n| format!("{n}\n")))
    }

    fn larger(&self, input: &str) -> Option<String> {
        Some(format!("{}\n", input.trim().parse::<u32>().ok()? + 1))
    }

    fn workload(&self, _: &mut Rng, count: usize) -> String {
        // A move costs far less than a query, so there are four to eight times as many.
        format!("{}\n", count.ilog2() + 3)
    }

    fn draw(&self, input: &str, wanted: RangeInclusive<u64>, paint: Paint) -> Result<Drawing> {
        let mut tokens = Tokens::new(input);
        let n = tokens.number("n", 0..=30)? as u32;
        let total = move_count(n);
        let moves = wanted.take_while(|&m| m <= total);
        let steps = moves.map(|m| format!("{m}. {}", moment(n, m, LETTERS, paint))).collect();
        Ok(Drawing { total, steps, legend: LEGEND, warning: tokens.leftover() })
    }

    fn step_of_line(&self, line: u64) -> Option<u64> {
        Some(line.saturating_sub(1).max(1))
    }
}

/// The problems that ask about pairs `n m`, by what they ask for.
#[derive(Clone, Copy, PartialEq)]
pub enum Queries {
    State,
    Disk,
    Move,
}

type Query = (u32, u64);

impl Queries {
    fn parse(self, tokens: &mut Tokens) -> Result<Vec<Query>> {
        let has_count = self != Queries::Disk;
        let count = if has_count { tokens.number("T", 0..=u64::MAX)? } else { u64::MAX };
        let mut queries = Vec::new();
        while (queries.len() as u64) < count && (has_count || !tokens.is_empty()) {
            let n = tokens.number("n", u64::from(has_count)..=64)? as u32;
            let first = u64::from(n > 0 && self != Queries::State);
            let m = tokens.number("m", first..=move_count(n))?;
            if n == 0 {
                break;
            }
            queries.push((n, m));
        }
        Ok(queries)
    }

    fn render(self, queries: &[Query]) -> String {
        let pairs: String = queries.iter().map(|(n, m)| format!("{n} {m}\n")).collect();
        match self {
            Queries::Disk => pairs + "0 0\n",
            _ => format!("{}\n{pairs}", queries.len()),
        }
    }

    fn answer_one(self, (n, m): Query) -> String {
        let peg_line = |disks: Vec<u32>| {
            let listed: String = disks.iter().map(|disk| format!(" {disk}")).collect();
            format!("{}{listed}\n", disks.len())
        };
        match self {
            Queries::State => state_after(n, m).map(peg_line).concat(),
            Queries::Disk => format!("{}\n", nth_move(n, m).0),
            Queries::Move => {
                let (disk, from, to) = nth_move(n, m);
                format!("{disk} {} {}\n", from + 1, to + 1)
            }
        }
    }
}

impl Model for Queries {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(self
            .parse(&mut Tokens::new(input))?
            .into_iter()
            .map(|query| self.answer_one(query))
            .collect())
    }

    fn within_statement(&self, input: &str) -> bool {
        self.parse(&mut Tokens::new(input)).is_ok_and(|queries| {
            !queries.is_empty()
                && queries.iter().all(|&(n, m)| n <= 63 && m >= 1)
                && same_tokens(&self.render(&queries), input)
        })
    }

    fn random(&self, rng: &mut Rng, size: u32) -> String {
        let queries: Vec<Query> = (0..rng.u32(1..=2 * size))
            .map(|_| {
                let top = size.min(FULL_SIZE - 1);
                let n = if rng.u8(..4) == 0 { top } else { rng.u32(1..=top) };
                let (any, bit) = (rng.u64(1..=move_count(n)), rng.u32(..n));
                // A uniform m almost never moves a large disk or sits beside a power of two.
                let power = 1 << bit;
                let shapes = [any, any >> bit << bit, power, power - 1, power + 1, u64::MAX];
                (n, shapes[rng.usize(..shapes.len())].clamp(1, move_count(n)))
            })
            .collect();
        self.render(&queries)
    }

    fn simpler(&self, input: &str) -> Box<dyn Iterator<Item = String>> {
        let (problem, queries) = (*self, self.parse(&mut Tokens::new(input)).unwrap_or_default());
        // The same moment in a tower with fewer disks, at the top or at the bottom: n and m have
        // to fall together, which shrinking one number at a time cannot do.
        let mut edits = Vec::new();
        for (index, &(n, m)) in queries.iter().enumerate() {
            for fewer in [32, 16, 8, 4, 2, 1].into_iter().filter(|&fewer| fewer < n) {
                let n = n - fewer;
                edits.extend([m >> fewer, m % (1 << n)].map(|m| (index, (n, m))));
            }
        }
        let whole = queries.clone();
        let shorter_towers = edits
            .into_iter()
            .map(move |(index, query)| [&whole[..index], &[query], &whole[index + 1..]].concat());
        let count = queries.len();
        let fewer = queries.shrink().take_while(move |shrunk| shrunk.len() < count);
        let lower = queries.shrink().filter(move |shrunk| shrunk.len() == count);
        // A program that fails whatever it reads then needs only one try.
        let simplest = Some(vec![(1, 1)]).filter(|simplest| *simplest != queries && count > 0);
        let all = simplest.into_iter().chain(fewer).chain(shorter_towers).chain(lower);
        Box::new(all.map(move |next| problem.render(&next)))
    }

    fn larger(&self, input: &str) -> Option<String> {
        let queries = self.parse(&mut Tokens::new(input)).ok()?;
        let doubled = queries.iter().map(|&(n, m)| (n + 1, m.saturating_mul(2) | m & 1));
        Some(self.render(&doubled.collect::<Vec<_>>()))
    }

    fn workload(&self, rng: &mut Rng, count: usize) -> String {
        let query = |_| {
            let n = rng.u32(1..=63);
            (n, rng.u64(1..1 << n))
        };
        self.render(&(0..count).map(query).collect::<Vec<_>>())
    }

    fn draw(&self, input: &str, wanted: RangeInclusive<u64>, paint: Paint) -> Result<Drawing> {
        let mut tokens = Tokens::new(input);
        let queries = self.parse(&mut tokens)?;
        let names = if *self == Queries::Move { ['1', '2', '3'] } else { LETTERS };
        let steps = (1..).zip(&queries).filter(|(number, _)| wanted.contains(number));
        let steps = steps
            .map(|(number, &(n, m))| {
                format!("{number}. n = {n}, m = {m}: {}", moment(n, m, names, paint))
            })
            .collect();
        Ok(Drawing {
            total: queries.len() as u64,
            steps,
            legend: LEGEND,
            warning: tokens.leftover(),
        })
    }

    fn step_alone(&self, input: &str, step: u64) -> Option<String> {
        let queries = self.parse(&mut Tokens::new(input)).ok().filter(|all| all.len() > 1)?;
        Some(self.render(&[*queries.get(step.checked_sub(1)? as usize)?]))
    }

    fn parts(&self, input: &str) -> Option<(Vec<String>, &'static str)> {
        // The other two start with a count, and there the tool finds the queries by experiment.
        if *self != Queries::Disk {
            return None;
        }
        let queries = self.parse(&mut Tokens::new(input)).ok()?;
        let alone = queries.iter().map(|&query| self.render(&[query]));
        let observed = "It answers each query of this input rightly if it gets no other.";
        (2..=64).contains(&queries.len()).then(|| (alone.collect(), observed))
    }

    fn step_of_line(&self, line: u64) -> Option<u64> {
        Some(if *self == Queries::State { line.div_ceil(3) } else { line })
    }
}
