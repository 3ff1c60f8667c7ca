//! Finding out by experiment whether a checker can do without the answer.
//!
//! It is asked about one output with a blank ANSWER file, and then with others. If any of them
//! changes its verdict, that verdict means nothing without the real answer.

use crate::cases::scan;
use crate::checker::ask;
use crate::helper::Helper;
use crate::testlib::Status;
use anyhow::Result;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

/// So many different answers of the stored cases are tried, the smallest first.
const STORED_ANSWERS: usize = 4;

pub(crate) struct AnswerProbe {
    /// The problem's case folder. Only its answers can show a word such as `YES`.
    cases: Option<PathBuf>,
    /// The kinds of output that the checker has accepted whatever the answer.
    settled: Mutex<HashSet<String>>,
}

impl AnswerProbe {
    pub(crate) fn new(cases: Option<PathBuf>) -> AnswerProbe {
        AnswerProbe { cases, settled: Mutex::default() }
    }

    pub(crate) fn needs_the_answer(
        &self,
        checker: &Helper,
        input: &[u8],
        output: &[u8],
    ) -> Result<bool> {
        let with_blank = ask(checker, input, Some(output), b"")?;
        let is_accepted = with_blank.status == Status::Accepted;
        let text = String::from_utf8_lossy(output);
        if is_accepted && self.settled().contains(&kind_of(&text)) {
            return Ok(false);
        }
        for answer in made_up_answers(&text).into_iter().chain(self.stored_answers()?) {
            let reply = ask(checker, input, Some(output), &answer)?;
            // A checker that cannot read its answer may fail on all of them, but in different words.
            let has_changed =
                if is_accepted { reply.status != Status::Accepted } else { reply != with_blank };
            if has_changed {
                return Ok(true);
            }
        }
        if is_accepted {
            self.settled().insert(kind_of(&text));
        }
        Ok(false)
    }

    fn settled(&self) -> MutexGuard<'_, HashSet<String>> {
        self.settled.lock().expect("nothing panics under this lock")
    }

    fn stored_answers(&self) -> Result<Vec<Vec<u8>>> {
        let Some(folder) = self.cases.as_ref().filter(|folder| folder.is_dir()) else {
            return Ok(Vec::new());
        };
        let mut cases = scan(folder, false)?.cases;
        cases.sort_by_cached_key(|case| case.size());
        let mut answers = Vec::new();
        for case in cases {
            if let Some(answer) = case.expected()?.answer
                && !answers.contains(&answer)
            {
                answers.push(answer);
            }
            if answers.len() == STORED_ANSWERS {
                break;
            }
        }
        Ok(answers)
    }
}

/// The first token without its digits. A checker may read the answer only for a `NO` or a `-1`.
fn kind_of(output: &str) -> String {
    let first_token = output.split_whitespace().next().unwrap_or_default();
    first_token.replace(|c: char| c.is_ascii_digit(), "")
}

/// The output itself, and answers that are better than it whether a problem maximises or minimises.
fn made_up_answers(output: &str) -> Vec<Vec<u8>> {
    // The last two fit the `int` of any language.
    let answers = [
        output.to_string(),
        with_numbers_moved(output, 1),
        with_numbers_moved(output, -1),
        "1000000000\n".to_string(),
        "-1000000000\n".to_string(),
    ];
    answers.map(String::into_bytes).to_vec()
}

/// An integer moves by `step`, and a decimal by enough to leave any tolerance.
fn with_numbers_moved(text: &str, step: i8) -> String {
    let mut moved = String::new();
    for piece in text.split_inclusive(char::is_whitespace) {
        let token = piece.trim_end();
        if let Ok(integer) = token.parse::<i128>() {
            moved += &integer.saturating_add(step.into()).to_string();
        } else if let Ok(decimal) = token.parse::<f64>() {
            moved += &(decimal + f64::from(step) * (1.0 + decimal.abs() / 2.0)).to_string();
        } else {
            moved += token;
        }
        moved += &piece[token.len()..];
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::with_numbers_moved;

    #[test]
    fn numbers_move_and_the_layout_stays() {
        assert_eq!(with_numbers_moved("YES\n3 -1  2.0\n", 1), "YES\n4 0  4\n");
        assert_eq!(with_numbers_moved("9000000000000000001", -1), "9000000000000000000");
    }
}
