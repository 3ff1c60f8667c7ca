//! Running the solution or the reference on parts of an input, and each part only once.

use super::counted::Counted;
use crate::explain::investigation::Investigation;
use crate::inputs::Input;
use crate::reference::Reference;
use crate::run::spent;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use judge_core::Verdict;
use judge_core::cases::Expected;
use judge_core::files::hashed_name;
use judge_core::run::Run;
use judge_core::text::as_clean_file;
use std::cell::RefCell;
use std::collections::HashMap;
use std::time::Duration;

/// So many zeros fit no buffer, so a program that has read half of them was looking for more input.
pub(super) const ZEROS: usize = 1 << 19;

/// What can be seen of a run.
#[derive(Clone, PartialEq)]
pub(super) struct Behaviour {
    /// It is empty unless the run has ended well.
    pub output: String,
    pub manner: Manner,
}

/// How a run has read and ended, whatever it has printed.
#[derive(Clone, PartialEq)]
pub(super) struct Manner {
    /// AC says only that it ended well.
    pub ending: Verdict,
    /// The stderr of a crash, without the digits, among which is the number of a thread.
    complaint: Vec<u8>,
    /// Whether it read on through the zeros that follow the input, if any do.
    has_read_the_zeros: bool,
}

impl Behaviour {
    fn of(run: &Run, ending: Verdict, input: &Input) -> Behaviour {
        let mut behaviour = Behaviour::unobserved(ending, "");
        match ending {
            Verdict::AC => behaviour.output = as_clean_file(&run.stdout).to_str_lossy().into(),
            Verdict::RE => behaviour.manner.complaint.clone_from(&run.stderr),
            _ => {}
        }
        behaviour.manner.complaint.retain(|byte| !byte.is_ascii_digit());
        let before_zeros = input.text.trim_end_matches('0').len();
        behaviour.manner.has_read_the_zeros = run.bytes_read as usize > before_zeros + ZEROS / 2;
        behaviour
    }

    /// For a run of which no more is known.
    fn unobserved(ending: Verdict, output: &str) -> Behaviour {
        let manner = Manner { ending, complaint: Vec::new(), has_read_the_zeros: false };
        Behaviour { output: output.into(), manner }
    }

    pub(super) fn has_ended_well(&self) -> bool {
        self.manner.ending == Verdict::AC
    }
}

pub(super) struct Runs<'a> {
    pub investigation: &'a Investigation<'a>,
    pub reference: Option<Reference>,
    pub tests: Counted<'a>,
    /// The CPU time for one run of the solution.
    pub time: Duration,
    /// In the time of [`spent`]. After it, any new run is an error.
    pub deadline: Duration,
    /// By a hash of the program's role and of the input.
    pub earlier: RefCell<HashMap<String, Behaviour>>,
}

impl Runs<'_> {
    pub(super) fn solution(&self, input: &Input) -> Result<Behaviour> {
        self.once("solution", input, || self.solution_afresh(input))
    }

    pub(super) fn solution_afresh(&self, input: &Input) -> Result<Behaviour> {
        let Investigation { judge, subject, .. } = self.investigation;
        let judge = judge.cut_off_at(self.time);
        let trial = judge.run(&subject.program, input.bytes(), &Expected::without_answer())?;
        Ok(Behaviour::of(&trial.run, trial.verdict, input))
    }

    /// Runs the reader, which shows where the tests end. It is the reference, or else the solution.
    pub(super) fn reader(&self, input: &Input) -> Result<Behaviour> {
        match &self.reference {
            Some(reference) => self.once("reference", input, || Ok(ask(reference, input))),
            None => self.solution(input),
        }
    }

    fn once(
        &self,
        role: &str,
        input: &Input,
        run: impl FnOnce() -> Result<Behaviour>,
    ) -> Result<Behaviour> {
        let key = hashed_name((role, &input.text));
        if let Some(behaviour) = self.earlier.borrow().get(&key) {
            return Ok(behaviour.clone());
        }
        ensure!(spent() < self.deadline, "the time is up");
        let behaviour = run()?;
        self.earlier.borrow_mut().insert(key, behaviour.clone());
        Ok(behaviour)
    }
}

/// A reference fails on an input that lacks a line, and that is an observation like any other.
fn ask(reference: &Reference, input: &Input) -> Behaviour {
    let behaviour = match reference {
        // A model is no process, so the zeros would show nothing.
        Reference::Model(model) => {
            let answer = model.answer(input.text.trim_end_matches('0'));
            answer.map(|answer| Behaviour::unobserved(Verdict::AC, &answer))
        }
        Reference::Program(helper) => {
            let run = helper.run_to_success(&[], input.bytes());
            run.map(|run| Behaviour::of(&run, Verdict::AC, input))
        }
    };
    behaviour.unwrap_or(Behaviour::unobserved(Verdict::RE, ""))
}
