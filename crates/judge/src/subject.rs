//! The program that a command judges.

use judge_core::program::Program;
use judge_core::source::Source;

pub struct Subject<'a> {
    pub program: Program,
    /// How it was built, so that a report can quote it and build it again. `None` for a command.
    pub source: Option<Source<'a>>,
}
