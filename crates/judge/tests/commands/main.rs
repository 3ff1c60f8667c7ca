//! The tool, called as its users call it. One test program links once, and keeps every core busy.

mod bundle;
mod case_folders;
mod common;
mod explain;
mod library_shapes;
mod new;
mod own_problem;
#[cfg(unix)]
mod processes;
mod pruning;
mod rules;
mod sources;
mod stress;
mod verdicts;
