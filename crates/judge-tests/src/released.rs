//! Only for tests that were written against an earlier release. Nothing here is used within the
//! workspace, and each item keeps its old path through a re-export.

use crate::{Replayer, WORKSPACE};
use judge_core::cases::Case;
use judge_core::program::Limits;
use judge_core::run::unmeasured;
use judge_core::settings::Settings;
use judge_core::verdict::Judge;
use judge_core::workspace::Statement;
use std::path::Path;

/// Panics unless the problem's solution passes every case in its folder.
#[track_caller]
pub fn replay_problem(name: &str) {
    crate::suite::assert_replays(name, |_| true);
}

/// Panics unless `program` passes `case`, by the rule of the problem whose folder holds the case,
/// or else exactly.
#[track_caller]
pub fn replay(program: &Path, case: &Case) {
    let replayer = match WORKSPACE.problems.iter().find(|it| case.input.starts_with(&it.cases)) {
        Some(problem) => Replayer::new(problem),
        None => {
            let limits = Limits::of(&Statement::default());
            Judge::new(&Settings::default(), None, limits, unmeasured).map(Replayer)
        }
    };
    replayer.unwrap_or_else(|error| panic!("{error:#}")).assert_passes(program, [case]);
}
