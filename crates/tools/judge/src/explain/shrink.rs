//! Searching for a smaller input that fails too, by editing the input or by asking the generator.

use super::investigation::LARGE;
use crate::helpers::Helpers;
use crate::inputs::{Generator, Input};
use crate::run::spent;
use anyhow::Result;
use judge_reference::{FULL_SIZE, Model, Rng};
use std::collections::HashSet;
use std::time::Duration;

/// The sizes that a generator is asked for.
const SIZES: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, FULL_SIZE];

/// How many inputs of one size are asked for, and how many in a row may be of no use.
const TRIES: u32 = 24;
const USELESS_TRIES: u32 = 8;

/// What making an input and its answer is taken to cost, for each byte.
const COST_PER_BYTE: Duration = Duration::from_nanos(300);

/// How a run on a smaller input went.
#[derive(PartialEq)]
pub(super) enum Attempt {
    Fails,
    Passes,
    /// The search is to end here.
    Enough,
}

/// Calls `attempt` on inputs that are smaller than the last to fail. False if they took all of
/// `budget`, which is CPU time, with some left to try.
pub(super) fn shrink(
    helpers: &Helpers,
    failing: &Input,
    budget: Duration,
    attempt: impl FnMut(&Input) -> Result<Attempt>,
) -> Result<bool> {
    let mut search = Search {
        smallest: failing.clone(),
        tried: HashSet::from([failing.text.clone()]),
        deadline: spent() + budget,
        attempt,
    };
    if let Some(model) = helpers.model {
        if failing.text.len() <= LARGE {
            search.by_editing(model)?;
        }
    } else if let Some(generator) = &helpers.generator {
        search.by_generating(generator)?;
    }
    Ok(spent() < search.deadline)
}

struct Search<F> {
    smallest: Input,
    tried: HashSet<String>,
    /// In the time of [`spent`].
    deadline: Duration,
    attempt: F,
}

impl<F: FnMut(&Input) -> Result<Attempt>> Search<F> {
    /// `None` for an input that has been tried.
    fn offer(&mut self, input: Input) -> Result<Option<Attempt>> {
        self.deadline = self.deadline.saturating_sub(COST_PER_BYTE * input.text.len() as u32);
        if spent() >= self.deadline {
            return Ok(Some(Attempt::Enough));
        }
        if !self.tried.insert(input.text.clone()) {
            return Ok(None);
        }
        let outcome = (self.attempt)(&input)?;
        if outcome == Attempt::Fails {
            self.smallest = input;
        }
        Ok(Some(outcome))
    }

    /// Takes simpler valid inputs until none fails.
    fn by_editing(&mut self, model: &dyn Model) -> Result<()> {
        let mut candidates = model.simpler(&self.smallest.text);
        while let Some(text) = candidates.find(|text| model.within_statement(text)) {
            match self.offer(Input::new(text))? {
                Some(Attempt::Fails) => candidates = model.simpler(&self.smallest.text),
                Some(Attempt::Enough) => break,
                Some(Attempt::Passes) | None => {}
            }
        }
        Ok(())
    }

    /// Nothing could validate an edited input, so this asks for more, the smallest sizes first.
    fn by_generating(&mut self, generator: &Generator) -> Result<()> {
        // An input that is hardly smaller would only distract from the user's own.
        let longest = self.smallest.text.len() * 2 / 3;
        let mut rng = Rng::with_seed(1);
        for size in SIZES {
            let mut useless = 0;
            let mut gave_shorter = false;
            for _ in 0..TRIES {
                let input = generator.generate(&mut rng, size.min(self.smallest.size))?;
                let mut outcome = None;
                if input.text.len() < self.smallest.text.len() && input.text.len() <= longest {
                    gave_shorter = true;
                    outcome = self.offer(input)?;
                }
                match outcome {
                    Some(Attempt::Enough) => return Ok(()),
                    Some(Attempt::Fails | Attempt::Passes) => useless = 0,
                    None => useless += 1,
                }
                if useless == USELESS_TRIES {
                    break;
                }
            }
            if size >= self.smallest.size || !gave_shorter {
                break;
            }
        }
        Ok(())
    }
}
