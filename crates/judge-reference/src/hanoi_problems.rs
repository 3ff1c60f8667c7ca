//! The formats of the four Hanoi problems.

use crate::hanoi::{all_moves, move_count, nth_move, state_after};
use crate::{FULL_SIZE, Reference, Rng, number, same_tokens};
use anyhow::Result;
use quickcheck::Arbitrary;

/// wiki3145: n, answered by every move.
pub struct MoveList;

impl Reference for MoveList {
    fn answer(&self, input: &str) -> Result<String> {
        let moves = all_moves(number(input.split_whitespace().next(), 0..=30)? as u32);
        let mut text = format!("{}\n", moves.len());
        let names = ['A', 'B', 'C'];
        for (disk, from, to) in moves {
            text += &format!("{disk} from {} to {}\n", names[from], names[to]);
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

    fn workload(&self, _: &mut Rng, count: usize) -> String {
        // A move costs far less than a query, so there are four to eight times as many.
        format!("{}\n", count.ilog2() + 3)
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
    fn parse(self, input: &str) -> Result<Vec<Query>> {
        let mut tokens = input.split_whitespace().peekable();
        let count = match self {
            Queries::Disk => u64::MAX,
            _ => number(tokens.next(), 0..=u64::MAX)?,
        };
        let mut queries = Vec::new();
        for _ in 0..count {
            if self == Queries::Disk && matches!(tokens.peek(), None | Some(&"0")) {
                break;
            }
            let n = number(tokens.next(), 1..=64)? as u32;
            let first = if self == Queries::State { 0 } else { 1 };
            queries.push((n, number(tokens.next(), first..=move_count(n))?));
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

impl Reference for Queries {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(self.parse(input)?.into_iter().map(|query| self.answer_one(query)).collect())
    }

    fn within_statement(&self, input: &str) -> bool {
        self.parse(input).is_ok_and(|queries| {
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
        let (problem, queries) = (*self, self.parse(input).unwrap_or_default());
        // The same moment in a tower with one disk fewer, at the top or at the bottom: n and m
        // have to fall together, which shrinking one number at a time cannot do.
        let mut shorter_towers = Vec::new();
        for (index, &(n, m)) in queries.iter().enumerate() {
            for m in [m / 2, m % (1 << (n - 1))] {
                let mut queries = queries.clone();
                queries[index] = (n - 1, m);
                shorter_towers.push(queries);
            }
        }
        let count = queries.len();
        let fewer = queries.shrink().take_while(move |shrunk| shrunk.len() < count);
        let lower = queries.shrink().filter(move |shrunk| shrunk.len() == count);
        Box::new(fewer.chain(shorter_towers).chain(lower).map(move |next| problem.render(&next)))
    }

    fn workload(&self, rng: &mut Rng, count: usize) -> String {
        let query = |_| {
            let n = rng.u32(1..=63);
            (n, rng.u64(1..1 << n))
        };
        self.render(&(0..count).map(query).collect::<Vec<_>>())
    }
}
