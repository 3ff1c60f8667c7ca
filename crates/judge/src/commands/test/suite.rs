//! What `cargo judge test` is to judge on one problem: the cases, and the programs.

use crate::subject::{Entrant, Subject};
use judge_core::{Judge, Problem, Trial, cases::Case, cases::Unfinished};

pub(super) struct Suite {
    pub problem: Option<Problem>,
    pub judge: Judge,
    pub cases: Vec<Case>,
    pub unfinished: Vec<Unfinished>,
    pub entries: Vec<(Entrant, Readiness)>,
}

pub(super) enum Readiness {
    Ready(Box<Subject>),
    /// With its CE.
    Rejected(Box<Trial>),
    /// A file among a class's that is no program, and why.
    Unfit(String),
    /// A file among a class's that this machine cannot build or run, and why.
    Unsupported(String),
}

impl Suite {
    pub(super) fn label(&self, case: &Case) -> String {
        self.problem.as_ref().map(|it| format!("{}/", it.name)).unwrap_or_default() + &case.name
    }
}
