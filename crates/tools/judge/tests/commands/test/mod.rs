//! `judge test`

pub mod case_folders;
pub mod classes;
#[cfg(unix)]
pub mod dialogues;
pub mod input;
pub mod processes;
pub mod report;
pub mod rules;
#[cfg(unix)]
pub mod size;
pub mod verdicts;
