//! The record of what a solution and an interactor say to each other. It keeps the start and the
//! end, so its size is bounded.

use crate::run::OutputLimit;
use crate::text::{LINE_WIDTH, shortened};
use bstr::ByteSlice;
use std::collections::VecDeque;

/// So many turns are kept at each end, with so many bytes of each.
const TURNS_KEPT: usize = 500;
const BYTES_KEPT: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Solution,
    Interactor,
}

/// All that one side says before the other speaks.
struct Turn {
    side: Side,
    /// Its first bytes.
    text: Vec<u8>,
    length: u64,
}

#[derive(Default)]
pub(crate) struct Transcript {
    first_turns: Vec<Turn>,
    last_turns: VecDeque<Turn>,
    pub(crate) turn_count: usize,
    /// What both have said in all.
    pub(crate) total_bytes: u64,
    /// What the solution has said in all.
    pub(crate) solution_bytes: u64,
    /// The limit that the solution has gone past, if any.
    pub(crate) exceeded: Option<OutputLimit>,
}

impl Transcript {
    pub(crate) fn add(&mut self, side: Side, bytes: &[u8]) {
        if self.last_speaker() != Some(side) {
            self.begin_turn(side);
        }
        let turn = self.last_turns.back_mut().expect("a turn has begun");
        let room = BYTES_KEPT - turn.text.len();
        turn.text.extend_from_slice(&bytes[..bytes.len().min(room)]);
        turn.length += bytes.len() as u64;
        self.total_bytes += bytes.len() as u64;
        if side == Side::Interactor {
            return;
        }
        self.solution_bytes += bytes.len() as u64;
        if turn.length > OutputLimit::OneTurn.bytes() {
            self.exceeded = Some(OutputLimit::OneTurn);
        } else if self.solution_bytes > OutputLimit::Maximum.bytes() {
            self.exceeded = Some(OutputLimit::Maximum);
        }
    }

    fn begin_turn(&mut self, side: Side) {
        self.turn_count += 1;
        self.last_turns.push_back(Turn { side, text: Vec::new(), length: 0 });
        if self.last_turns.len() > TURNS_KEPT
            && let Some(oldest) = self.last_turns.pop_front()
            && self.first_turns.len() < TURNS_KEPT
        {
            self.first_turns.push(oldest);
        }
    }

    pub(crate) fn last_speaker(&self) -> Option<Side> {
        Some(self.last_turns.back()?.side)
    }

    /// Each line, marked with who said it.
    pub(crate) fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.first_turns.iter().flat_map(Turn::lines).collect();
        let dropped = self.turn_count - self.first_turns.len() - self.last_turns.len();
        if dropped > 0 {
            lines.push(format!("({dropped} more turns)"));
        }
        lines.extend(self.last_turns.iter().flat_map(Turn::lines));
        lines
    }
}

impl Turn {
    fn lines(&self) -> Vec<String> {
        let speaker = match self.side {
            Side::Solution => "solution:  ",
            Side::Interactor => "interactor:",
        };
        let mut lines = Vec::new();
        for line in self.text.lines() {
            lines.push(format!("{speaker} {}", shortened(line, LINE_WIDTH)));
        }
        if self.length > self.text.len() as u64 {
            lines.push("(and more)".into());
        } else if !self.text.ends_with(b"\n") {
            lines.push("(no newline)".into());
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_dialogue_keeps_its_two_ends_and_no_more() {
        let mut transcript = Transcript::default();
        for number in 1..=100_000 {
            transcript.add(Side::Solution, format!("{number}\n").as_bytes());
            transcript.add(Side::Interactor, b"<\n");
        }
        let lines = transcript.lines();
        assert_eq!(lines.len(), 1001);
        assert_eq!(lines[0], "solution:   1");
        assert_eq!(lines[500], "(199000 more turns)");
        assert_eq!(lines[999], "solution:   100000");
    }
}
