//! The table that says where each file goes, with each caveat once below it.

use crate::terminal::{say, table};
use anyhow::Result;
use judge_bundle::Submission;

#[derive(Default)]
pub(super) struct Listing {
    rows: Vec<String>,
    /// A row refers to each by its number.
    caveats: Vec<String>,
}

impl Listing {
    /// `tested` says how the file did on its cases.
    pub(super) fn add(&mut self, name: &str, submission: &Submission, tested: &str) {
        let kilobytes = submission.text.len().div_ceil(1000);
        let mut row = format!("{name}\t{kilobytes:>2} KB\t{tested}\t{}", submission.destination);
        for caveat in &submission.caveats {
            let mark = format!(" [{}]", self.number_of(caveat));
            if !row.contains(&mark) {
                row += &mark;
            }
        }
        self.rows.push(row);
    }

    pub(super) fn add_failure(&mut self, name: &str) {
        self.rows.push(format!("{name}\t\tfailed\tno file was written"));
    }

    fn number_of(&mut self, caveat: &str) -> usize {
        if let Some(index) = self.caveats.iter().position(|known| known == caveat) {
            return index + 1;
        }
        self.caveats.push(caveat.into());
        self.caveats.len()
    }

    pub(super) fn print(&self) -> Result<()> {
        table(&self.rows)?;
        for (number, caveat) in (1..).zip(&self.caveats) {
            say(format!("[{number}] {caveat}"))?;
        }
        Ok(())
    }
}
