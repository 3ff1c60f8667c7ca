//! Passing on what two programs say to each other, and keeping its start and its end.

use crate::program::MB;
use crate::text::shortened;
use crate::trial::MOST_OUTPUT;
use bstr::ByteSlice;
use std::collections::VecDeque;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex};

pub(crate) const SOLUTION: usize = 0;
pub(crate) const INTERACTOR: usize = 1;

/// So many turns are kept at each end, with so many bytes of each.
const TURNS: usize = 500;
const TURN_BYTES: usize = 4096;

/// The most that a solution may say in one turn, and once nobody listens.
const LONGEST_TURN: u64 = 16 * MB;
const MOST_UNHEARD: u64 = MB;

/// A turn is all that one side says before the other speaks.
#[derive(Default)]
pub(crate) struct Record {
    turns: VecDeque<(usize, Vec<u8>)>,
    turns_dropped: usize,
    bytes_of_turn: u64,
    /// What each side has said in all.
    pub(crate) bytes: [u64; 2],
    /// Whether something that the solution has said is still to be taken.
    pub(crate) is_pending: bool,
    pub(crate) is_flooded: bool,
}

impl Record {
    fn add(&mut self, side: usize, piece: &[u8]) {
        if self.turns.back().is_none_or(|(last, _)| *last != side) {
            self.turns_dropped += usize::from(self.turns.len() == 2 * TURNS);
            // The first turns stand in the ring too, so the oldest of the others goes.
            (self.turns.len() == 2 * TURNS).then(|| self.turns.remove(TURNS));
            self.turns.push_back((side, Vec::new()));
            self.bytes_of_turn = 0;
        }
        let (_, kept) = self.turns.back_mut().expect("a turn has begun");
        kept.extend_from_slice(&piece[..piece.len().min(TURN_BYTES - kept.len())]);
        self.bytes[side] += piece.len() as u64;
        self.bytes_of_turn += piece.len() as u64;
        self.is_flooded |= side == SOLUTION
            && (self.bytes_of_turn > LONGEST_TURN || self.bytes[side] > MOST_OUTPUT);
    }

    /// Each line, marked with who said it.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, (side, said)) in self.turns.iter().enumerate() {
            let dropped = self.turns_dropped;
            lines
                .extend((index == TURNS && dropped > 0).then(|| format!("({dropped} more turns)")));
            let who = ["solution:  ", "interactor:"][*side];
            lines.extend(said.lines().map(|line| format!("{who} {}", shortened(line, 200))));
            if said.len() == TURN_BYTES || !said.ends_with(b"\n") {
                lines.push(["(no newline)", "(and more)"][said.len() / TURN_BYTES].into());
            }
        }
        lines
    }
}

/// Copies in the background. The speaker never meets a broken pipe, and is stopped if it floods.
pub(crate) fn relay(
    side: usize,
    (mut from, mut to): (PipeReader, PipeWriter),
    record: Arc<Mutex<Record>>,
    stop: impl Fn() + Send + 'static,
) {
    std::thread::spawn(move || {
        let (mut piece, mut unheard) = (vec![0; 1 << 16], 0);
        let record = || record.lock().expect("nothing panics under this lock");
        while let Ok(length @ 1..) = from.read(&mut piece) {
            let mut before = record();
            before.add(side, &piece[..length]);
            before.is_pending |= side == SOLUTION;
            drop(before);
            unheard += to.write_all(&piece[..length]).map_or(length as u64, |()| 0);
            if side == SOLUTION {
                let mut after = record();
                after.is_pending = false;
                after.is_flooded |= unheard > MOST_UNHEARD;
                after.is_flooded.then(&stop);
            }
        }
    });
}
