//! Trying a program on random inputs of growing size, until it fails one.

use crate::commands::outcome::Outcome;
use crate::explain::{Failure, Investigation};
use crate::inputs::{Generator, Input};
use crate::reference::is_over_limit;
use crate::terminal::{counted, progress, say};
use anyhow::{Context, Result};
use indicatif::ProgressBar;
use judge_core::Verdict;
use judge_core::cases::Expected;
use judge_core::files::hashed_name;
use judge_core::tell;
use judge_reference::{FULL_SIZE, Rng};
use std::collections::HashSet;
use std::time::Duration;

/// A reference that needs more for one input would make the runs take minutes.
const REFERENCES_TIME: Duration = Duration::from_secs(2);

pub(super) struct Search<'a> {
    pub(super) investigation: Investigation<'a>,
    generator: &'a Generator,
    rng: Rng,
    seed: u64,
    runs: u32,
    max_size: u32,
    /// It falls below `max_size` where the reference is too slow.
    ceiling: u32,
    /// From 1.
    current_run: u32,
    passed: u32,
    /// A hash of each.
    distinct_inputs: HashSet<String>,
    bar: ProgressBar,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        investigation: Investigation<'a>,
        generator: &'a Generator,
        seed: u64,
        runs: u32,
        max_size: u32,
    ) -> Search<'a> {
        let rng = Rng::with_seed(seed);
        let bar = progress(runs as usize);
        Search {
            investigation,
            generator,
            rng,
            seed,
            runs,
            max_size,
            ceiling: max_size,
            current_run: 0,
            passed: 0,
            distinct_inputs: HashSet::new(),
            bar,
        }
    }

    pub(super) fn find_failure(&mut self) -> Result<Option<Failure>> {
        for run in 1..=self.runs {
            self.current_run = run;
            let (input, expected) = self.next_input().with_context(|| self.label())?;
            self.distinct_inputs.insert(hashed_name(&input.text));
            if let Some(failure) = self.try_input(input, expected).with_context(|| self.label())? {
                self.bar.finish_and_clear();
                return Ok(Some(failure));
            }
            self.bar.inc(1);
        }
        self.bar.finish_and_clear();
        Ok(None)
    }

    /// The current run, and the flags that repeat it.
    pub(super) fn label(&self) -> String {
        let mut label =
            format!("run {} of --seed {} --runs {}", self.current_run, self.seed, self.runs);
        if self.max_size != FULL_SIZE {
            label += &format!(" --max-size {}", self.max_size);
        }
        label
    }

    /// Sizes grow slowly at first, and the last third of the runs are full size.
    fn size(&self) -> u32 {
        let growth = (1.5 * f64::from(self.current_run) / f64::from(self.runs)).min(1.0);
        let size = (growth * growth * f64::from(self.max_size)).ceil() as u32;
        size.min(self.ceiling)
    }

    /// An input that the reference can answer, and that answer.
    fn next_input(&mut self) -> Result<(Input, Expected)> {
        loop {
            let size = self.size();
            let input = self.generator.generate(&mut self.rng, size)?;
            let answer = match &self.investigation.helpers.reference {
                None => return Ok((input, Expected::without_answer())),
                // There is nothing below this size, so it gets all the time that it may have.
                Some(reference) if size == 1 => reference.answer(&input),
                Some(reference) => reference.within(REFERENCES_TIME).answer(&input),
            };
            match answer {
                Ok(answer) => return Ok((input, Expected::of_valid_input(Some(answer)))),
                Err(error) if size > 1 && is_over_limit(&error) => self.go_on_below(size),
                Err(error) => return Err(error),
            }
        }
    }

    /// Just below, the reference would be nearly as slow, on each of the remaining runs.
    fn go_on_below(&mut self, size: u32) {
        self.ceiling = size - size.div_ceil(4);
        let note = format!(
            "the reference is too slow at size {size}, so the runs go on at up to {}",
            self.ceiling
        );
        self.bar.suspend(|| tell!("note: {note}"));
    }

    fn try_input(&mut self, input: Input, expected: Expected) -> Result<Option<Failure>> {
        let Some(failure) = self.investigation.failure_against(input, expected, Duration::MAX)?
        else {
            self.passed += 1;
            return Ok(None);
        };
        // A busy machine can cost a right program time or memory, but it changes no output.
        let verdict = failure.verdict();
        if verdict.is_over_limit() && self.investigation.repeat(&failure)? == Verdict::AC {
            self.bar.suspend(|| tell!("warning: {verdict:?} on {} did not repeat", self.label()));
            return Ok(None);
        }
        Ok(Some(failure))
    }

    pub(super) fn report_agreement(&self) -> Result<Outcome> {
        let Search { investigation, passed, runs, seed, .. } = self;
        let flukes = runs - passed;
        if flukes > *passed {
            say(format!(
                "{flukes} of {runs} runs went over a limit, though none did so twice (--seed {seed})"
            ))?;
            return Ok(Outcome::Failed);
        }
        let agree = if investigation.judge.interactor.is_some() {
            "satisfy the interactor"
        } else if investigation.helpers.reference.is_some() {
            "agree with the reference"
        } else {
            "satisfy the checker"
        };
        let mut summary = format!("{passed} runs {agree}");
        if self.ceiling < self.max_size {
            summary += &format!(", the last at sizes of up to {}", self.ceiling);
        }
        if flukes > 0 {
            summary += &format!(", and {flukes} failed only once");
        }
        let distinct = self.distinct_inputs.len();
        let are_few = *runs > 1 && distinct <= (*runs as usize / 4).max(1);
        let only = if are_few { "only " } else { "" };
        say(format!(
            "{summary}, on {only}{} (--seed {seed})",
            counted(distinct, "distinct input")
        ))?;
        if are_few && matches!(self.generator, Generator::Program(..)) {
            tell!(
                "warning: most runs repeated an input; check that the generator uses SEED and SIZE"
            );
        }
        Ok(Outcome::Passed)
    }
}
