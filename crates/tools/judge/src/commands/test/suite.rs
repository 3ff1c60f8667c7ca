//! What `cargo judge test` is to judge on one problem, and what it cannot.

use crate::failed_case;
use crate::interrupt::stop_if_interrupted;
use crate::subject::{Candidate, Subject};
use judge_core::cases::{Case, Unfinished};
use judge_core::text::shown;
use judge_core::{Judge, Problem, Trial, tell};

/// The cases of one problem or folder, and the programs to run on them.
pub(super) struct Suite {
    pub problem: Option<Problem>,
    pub judge: Judge,
    pub cases: Vec<Case>,
    pub unfinished: Vec<Unfinished>,
    pub entries: Vec<Entry>,
}

/// One of those programs.
pub(super) struct Entry {
    pub candidate: Candidate,
    pub readiness: Readiness,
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
    /// The problem's, or nothing.
    pub(super) fn name(&self) -> &str {
        self.problem.as_ref().map_or("", |problem| &problem.name)
    }

    pub(super) fn label(&self, case: &Case) -> String {
        failed_case::label(self.problem.as_ref(), case)
    }
}

impl Entry {
    /// The file that the user has named, or nothing.
    pub(super) fn file(&self) -> String {
        self.candidate.file().map(shown).unwrap_or_default()
    }
}

/// Something that a fault of the set-up keeps from being judged. Making one prints the reason.
#[derive(Clone)]
pub(super) struct Unjudged {
    pub problem: String,
    part: Part,
    pub reason: String,
}

#[derive(Clone, PartialEq)]
enum Part {
    Problem,
    Case(String),
    /// A case folder that no problem owns.
    StrayFolder,
}

impl Unjudged {
    pub(super) fn problem(name: &str, error: &anyhow::Error) -> Unjudged {
        Unjudged::new(name, Part::Problem, format!("{error:#}"))
    }

    pub(super) fn case(problem: &str, case: &str, reason: &str) -> Unjudged {
        Unjudged::new(problem, Part::Case(case.into()), reason.into())
    }

    pub(super) fn stray_folder(name: &str, complaint: String) -> Unjudged {
        Unjudged::new(name, Part::StrayFolder, complaint)
    }

    fn new(problem: &str, part: Part, reason: String) -> Unjudged {
        stop_if_interrupted();
        let unjudged = Unjudged { problem: problem.into(), part, reason };
        tell!("error: {}: {}", unjudged.label(), unjudged.reason);
        unjudged
    }

    /// Nothing, if it is more than one case.
    pub(super) fn case_name(&self) -> &str {
        match &self.part {
            Part::Case(name) => name,
            Part::Problem | Part::StrayFolder => "",
        }
    }

    pub(super) fn label(&self) -> String {
        format!("{}/{}", self.problem, self.case_name()).trim_matches('/').into()
    }

    pub(super) fn could_be_parked(&self) -> bool {
        self.part == Part::Problem
    }
}
