//! Finding where a test ends, by what a program needs to read.

use super::counted::{Counted, Numbering, bisect, lines_of};
use crate::explain::investigation::Investigation;
use crate::inputs::Input;
use crate::reference::Reference;
use crate::run::spent;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use judge_core::Verdict;
use judge_core::cases::Expected;
use judge_core::run::Run;
use judge_core::text::as_clean_file;
use std::ops::Range;
use std::time::Duration;

/// `scanf` and `cin` do not crash at the end of an input, and their program may print `NO` all the
/// same. But they read on through blank lines, and so many of those fit no buffer.
const BLANK_LINES: usize = 1 << 19;

/// How many lines a test may have beyond those that a program seems to need.
const MORE_LINES: usize = 4;

/// What can be seen of a run.
#[derive(Clone, PartialEq)]
pub(super) struct Behaviour {
    /// AC says only that it ended well.
    pub ending: Verdict,
    /// It ends with a newline, unless it is empty.
    pub output: String,
    /// The stderr of a crash, without the digits, among which is the number of a thread.
    complaint: Vec<u8>,
    has_read_far_ahead: bool,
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
        let last_line_end = input.text.trim_end().len();
        behaviour.has_read_far_ahead = run.bytes_read as usize > last_line_end + BLANK_LINES / 2;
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
}

impl Reader<'_> {
    /// It is an error once the time is up.
    pub(super) fn run(&self, input: &Input) -> Result<Behaviour> {
        ensure!(spent() < self.deadline, "the time is up");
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

    /// The place after the last line that it needs for `count` tests from the line `start` on.
    pub(super) fn end_of(&self, count: usize, start: usize) -> Result<usize> {
        let whole = self.tests.input_from(count, start);
        let mut blank_lines = "\n".repeat(BLANK_LINES);
        let mut usual = self.run(&Input::new(format!("{}{blank_lines}", whole.text)))?;
        if !usual.has_ended_well() {
            // Perhaps it takes every line for a number.
            let plain = self.run(&whole)?;
            if (plain.ending, &plain.complaint) != (usual.ending, &usual.complaint) {
                blank_lines.clear();
                usual = plain;
            }
        }
        let is_enough = |end| {
            let text = self.tests.input(count, start..end).text + &blank_lines;
            Ok(self.run(&Input::new(text))? == usual)
        };
        // A test is far more often a few lines than most of the input.
        let mut ends = (start + count).min(self.tests.end())..self.tests.end();
        let near = ends.start + 8 * count;
        if near < ends.end && is_enough(near)? {
            ends.end = near;
        }
        bisect(ends, is_enough)
    }

    /// The place after the first `count` tests, if a run from there prints the end of `whole_output`,
    /// which is that of all the tests.
    pub(super) fn confirmed_end_of(
        &self,
        count: usize,
        whole_output: &str,
    ) -> Result<Option<usize>> {
        let head = self.run(&self.tests.input_from(count, 0))?;
        let tests_left = self.tests.count - count;
        let all_lines = lines_of(whole_output);
        let numbering = Numbering::of(whole_output, self.tests.count);
        let least = self.end_of(count, 0)?;
        for end in least..self.tests.end().min(least + MORE_LINES) {
            let tail = self.run(&self.tests.input_from(tests_left, end))?;
            let tail = numbering.shifted(&tail.output, count);
            let tail = lines_of(&tail);
            // A run that has crashed has no output to join it to.
            let is_the_rest = !head.has_ended_well()
                || [lines_of(&head.output), tail.clone()].concat() == all_lines;
            if tail.len() >= tests_left && all_lines.ends_with(&tail) && is_the_rest {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    /// The lines of the test `number`, if both its ends are confirmed.
    pub(super) fn confirmed_lines_of(
        &self,
        number: usize,
        whole_output: &str,
    ) -> Result<Option<Range<usize>>> {
        let mut lines = 0..self.tests.end();
        if number > 1 {
            let Some(start) = self.confirmed_end_of(number - 1, whole_output)? else {
                return Ok(None);
            };
            lines.start = start;
        }
        if number < self.tests.count {
            let Some(end) = self.confirmed_end_of(number, whole_output)? else { return Ok(None) };
            lines.end = end;
        }
        Ok((!lines.is_empty()).then_some(lines))
    }
}
