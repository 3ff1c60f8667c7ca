//! The program that a command judges.

use judge_core::program::Program;
use judge_core::source::Source;
use std::time::Duration;

pub struct Subject<'a> {
    pub program: Program,
    /// How it was built, so that a report can quote it and build it again. `None` for a command.
    pub source: Option<Source<'a>>,
}

impl Subject<'_> {
    /// A CPU time that it hardly needs for a small input unless it is stuck. `least` is the least
    /// that it has taken so far. An interpreter may need much of the time just to start.
    pub fn cut_off(&self, least: Option<Duration>) -> Duration {
        let is_native = self.source.is_some_and(|source| source.has_checked_build());
        let start = least.unwrap_or(Duration::from_millis(if is_native { 0 } else { 150 }));
        Duration::from_millis(100) + 3 * start
    }
}
