//! Running the reference or the solution on parts of an input.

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

/// So many blanks fit no buffer, so a program that has read half of them was looking for more input.
pub(super) const BLANKS: usize = 1 << 19;

/// What can be seen of a run.
#[derive(Clone, PartialEq)]
pub(super) struct Behaviour {
    /// AC says only that it ended well.
    pub ending: Verdict,
    /// It ends with a newline, unless it is empty.
    pub output: String,
    /// The stderr of a crash, without the digits, among which is the number of a thread.
    complaint: Vec<u8>,
    /// Whether it read on through the blanks that follow the input, if any do.
    pub has_read_far_ahead: bool,
}

impl Behaviour {
    fn of(run: &Run, ending: Verdict, input: &Input) -> Behaviour {
        let mut behaviour = Behaviour::without_a_run(ending, "");
        match ending {
            Verdict::AC => behaviour.output = as_clean_file(&run.stdout).to_str_lossy().into(),
            Verdict::RE => behaviour.complaint.clone_from(&run.stderr),
            _ => {}
        }
        behaviour.complaint.retain(|byte| !byte.is_ascii_digit());
        let before_blanks = input.text.trim_end().len();
        behaviour.has_read_far_ahead = run.bytes_read as usize > before_blanks + BLANKS / 2;
        behaviour
    }

    fn without_a_run(ending: Verdict, output: &str) -> Behaviour {
        Behaviour {
            ending,
            output: output.into(),
            complaint: Vec::new(),
            has_read_far_ahead: false,
        }
    }

    pub(super) fn has_ended_well(&self) -> bool {
        self.ending == Verdict::AC
    }
}

/// The reference or else the solution, as it is given parts of one input.
pub(super) struct Reader<'a> {
    pub investigation: &'a Investigation<'a>,
    pub reference: Option<&'a Reference>,
    pub tests: &'a Counted<'a>,
    /// The CPU time for one run of the solution.
    pub time: Duration,
    /// In the time of [`spent`].
    pub deadline: Duration,
    /// By a hash of the input.
    pub earlier_runs: RefCell<HashMap<String, Behaviour>>,
}

impl Reader<'_> {
    /// It is an error once the time is up.
    pub(super) fn run(&self, input: &Input) -> Result<Behaviour> {
        let key = hashed_name(&input.text);
        if let Some(behaviour) = self.earlier_runs.borrow().get(&key) {
            return Ok(behaviour.clone());
        }
        ensure!(spent() < self.deadline, "the time is up");
        let behaviour = self.run_afresh(input)?;
        self.earlier_runs.borrow_mut().insert(key, behaviour.clone());
        Ok(behaviour)
    }

    /// A model is no process, so how far it reads cannot be seen.
    pub(super) fn is_a_model(&self) -> bool {
        matches!(self.reference, Some(Reference::Model(_)))
    }

    fn run_afresh(&self, input: &Input) -> Result<Behaviour> {
        let failed = Behaviour::without_a_run(Verdict::RE, "");
        match self.reference {
            Some(Reference::Model(model)) => match model.answer(&input.text) {
                Ok(answer) => Ok(Behaviour::without_a_run(Verdict::AC, &answer)),
                Err(_) => Ok(failed),
            },
            Some(Reference::Program(helper)) => match helper.run_to_success(&[], input.bytes()) {
                Ok(run) => Ok(Behaviour::of(&run, Verdict::AC, input)),
                Err(_) => Ok(failed),
            },
            None => self.run_solution(input),
        }
    }

    pub(super) fn run_solution(&self, input: &Input) -> Result<Behaviour> {
        let Investigation { judge, subject, .. } = self.investigation;
        let judge = judge.cut_off_at(self.time);
        let trial = judge.run(&subject.program, input.bytes(), &Expected::without_answer())?;
        Ok(Behaviour::of(&trial.run, trial.verdict, input))
    }
}
