//! Finding an input on which a program fails, and making it smaller.

use super::{Model, Sample};
use crate::run::{Judge, Judgement, Trial, Verdict};
use anyhow::{Context, Result};
use judge_core::{cases::Expected, program::Program};
use judge_reference::{Reference, Rng};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Generated inputs in a row that may bring no shorter failure before the search ends.
const PATIENCE: u32 = 200;

pub struct Failure {
    pub sample: Sample,
    pub answer: Vec<u8>,
    pub output: Vec<u8>,
    pub judgement: Judgement,
}

pub struct Hunt<'a> {
    pub model: &'a Model,
    pub judge: &'a Judge,
    pub program: &'a Program,
}

impl Hunt<'_> {
    /// [`Self::failure_with`] the model's answer.
    pub fn failure_on(&self, sample: Sample, time: Option<Duration>) -> Result<Option<Failure>> {
        let expected = Expected::answer(self.model.answer(&sample)?);
        self.failure_with(sample, expected, time)
    }

    /// A run that lasts past `time` counts as TLE.
    pub fn failure_with(
        &self,
        sample: Sample,
        expected: Expected,
        time: Option<Duration>,
    ) -> Result<Option<Failure>> {
        let trial = self.judge.input(self.program, sample.input.as_bytes(), &expected, time);
        let Trial { judgement, output } = trial.with_context(|| {
            let no_answer = if self.model.has_answers() {
                ""
            } else {
                ", with an empty ANSWER for want of a reference"
            };
            format!("on {}{no_answer}", sample.describe())
        })?;
        let failure = Failure { sample, answer: expected.stdout, output, judgement };
        Ok(Some(failure).filter(|failure| failure.judgement.verdict != Verdict::AC))
    }

    /// Whether a second run earns the same verdict.
    pub fn repeats(&self, failure: &Failure) -> Result<bool> {
        let expected = Expected::answer(failure.answer.clone());
        let again = self.failure_with(failure.sample.clone(), expected, None)?;
        Ok(again.is_some_and(|again| again.judgement.verdict == failure.judgement.verdict))
    }

    /// The smallest failure with the same verdict that turns up in `time`, and that repeats.
    /// False if time ran out first.
    pub fn shrink(
        &self,
        failure: Failure,
        rng: &mut Rng,
        time: Duration,
    ) -> Result<(Failure, bool)> {
        let deadline = Instant::now() + time;
        let mut search = Search {
            hunt: self,
            deadline,
            best: failure,
            earlier: Vec::new(),
            tried: HashSet::new(),
        };
        match self.model.built_in {
            Some(model) => search.by_editing(model)?,
            None => search.by_generating(rng)?,
        }
        let mut is_complete = search.has_time();
        while let Some(larger) = search.earlier.pop() {
            if self.repeats(&search.best)? {
                break;
            }
            (search.best, is_complete) = (larger, false);
        }
        Ok((search.best, is_complete))
    }
}

struct Search<'a> {
    hunt: &'a Hunt<'a>,
    deadline: Instant,
    best: Failure,
    /// To fall back on, should a smaller failure not repeat.
    earlier: Vec<Failure>,
    tried: HashSet<String>,
}

impl Search<'_> {
    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Makes the sample the best so far, if it fails in the same way.
    fn accepts(&mut self, sample: Sample) -> Result<bool> {
        if !self.tried.insert(sample.input.clone()) {
            return Ok(false);
        }
        let verdict = self.best.judgement.verdict;
        // A run that is cut off looks like a time-out, so a real one has to run its course.
        let time = Some(self.deadline - Instant::now()).filter(|_| verdict != Verdict::TLE);
        let failure = self.hunt.failure_on(sample, time)?;
        let Some(smaller) = failure.filter(|it| it.judgement.verdict == verdict) else {
            return Ok(false);
        };
        self.earlier.push(std::mem::replace(&mut self.best, smaller));
        Ok(true)
    }

    /// Takes simpler valid inputs until none fails.
    fn by_editing(&mut self, model: &dyn Reference) -> Result<()> {
        let mut candidates = model.simpler(&self.best.sample.input);
        while let Some(input) = candidates.next().filter(|_| self.has_time()) {
            let size = self.best.sample.size;
            if model.within_statement(&input)
                && self.accepts(Sample { input, size, origin: None })?
            {
                candidates = model.simpler(&self.best.sample.input);
            }
        }
        Ok(())
    }

    /// Nothing could validate an edited input, so this asks for more, in rounds of growing size.
    fn by_generating(&mut self, rng: &mut Rng) -> Result<()> {
        let mut misses = 0;
        while misses < PATIENCE && self.has_time() {
            let sample = self.hunt.model.generate(rng, misses % self.best.sample.size + 1)?;
            let is_shorter = sample.input.len() < self.best.sample.input.len();
            misses = if is_shorter && self.accepts(sample)? { 0 } else { misses + 1 };
        }
        Ok(())
    }
}
