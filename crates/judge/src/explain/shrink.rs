//! Offering ever smaller inputs, for as long as one of them fails.

use super::hunt::LARGE;
use super::model::{Model, Probe};
use crate::run::spent;
use anyhow::Result;
use judge_reference::{FULL_SIZE, Reference, Rng};
use std::collections::HashSet;
use std::time::Duration;

/// The sizes that a generator is asked for.
const SIZES: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, FULL_SIZE];

/// How many inputs of one size are asked for, and how many in a row may be of no use.
const TRIES: u32 = 24;
const PATIENCE: u32 = 8;

/// How a run on a smaller input went.
#[derive(PartialEq)]
pub(super) enum Try {
    Fails,
    Passes,
    /// The caller has seen what it needs.
    Enough,
}

/// Calls `attempt` on inputs that are smaller than the last to fail. False if they took all of
/// `budget`, which is CPU time, with some left to try.
pub(super) fn shrink(
    model: &Model,
    failing: &Probe,
    budget: Duration,
    attempt: impl FnMut(&Probe) -> Result<Try>,
) -> Result<bool> {
    let tried = HashSet::from([failing.input.clone()]);
    let mut search = Search { best: failing.clone(), tried, deadline: spent() + budget, attempt };
    match model.format {
        Some(_) if failing.input.len() > LARGE => {}
        Some(reference) => search.by_editing(reference)?,
        None if model.has_inputs() => search.by_generating(model)?,
        None => {}
    }
    Ok(spent() < search.deadline)
}

struct Search<F> {
    best: Probe,
    tried: HashSet<String>,
    /// In the time of [`spent`].
    deadline: Duration,
    attempt: F,
}

impl<F: FnMut(&Probe) -> Result<Try>> Search<F> {
    /// `None` for an input that has been tried.
    fn offer(&mut self, probe: Probe) -> Result<Option<Try>> {
        // Making a long input and its answer takes time too.
        self.deadline =
            self.deadline.saturating_sub(Duration::from_nanos(300 * probe.input.len() as u64));
        if spent() >= self.deadline {
            return Ok(Some(Try::Enough));
        }
        if !self.tried.insert(probe.input.clone()) {
            return Ok(None);
        }
        let outcome = (self.attempt)(&probe)?;
        if outcome == Try::Fails {
            self.best = probe;
        }
        Ok(Some(outcome))
    }

    /// Takes simpler valid inputs until none fails.
    fn by_editing(&mut self, reference: &dyn Reference) -> Result<()> {
        let mut candidates = reference.simpler(&self.best.input);
        while let Some(input) = candidates.find(|input| reference.within_statement(input)) {
            match self.offer(Probe::of(input))? {
                Some(Try::Fails) => candidates = reference.simpler(&self.best.input),
                Some(Try::Enough) => break,
                Some(Try::Passes) | None => {}
            }
        }
        Ok(())
    }

    /// Nothing could validate an edited input, so this asks for more, the smallest sizes first.
    fn by_generating(&mut self, model: &Model) -> Result<()> {
        let mut rng = Rng::with_seed(1);
        for size in SIZES {
            let (mut useless, mut has_shorter) = (0, false);
            for _ in 0..TRIES {
                let probe = model.generate(&mut rng, size.min(self.best.size))?;
                let is_shorter = probe.input.len() < self.best.input.len();
                has_shorter |= is_shorter;
                match is_shorter.then(|| self.offer(probe)).transpose()?.flatten() {
                    Some(Try::Enough) => return Ok(()),
                    Some(_) => useless = 0,
                    None if useless + 1 == PATIENCE => break,
                    None => useless += 1,
                }
            }
            if size >= self.best.size || !has_shorter {
                break;
            }
        }
        Ok(())
    }
}
