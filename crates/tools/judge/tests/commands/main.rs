//! The tool, called as its users call it. One test program links once, and keeps every core busy.

mod add;
mod agreement;
mod anywhere;
mod batches;
mod bundle;
mod case_folders;
#[cfg(target_os = "linux")]
mod clipboard;
mod common;
#[cfg(unix)]
mod compilers;
mod contest;
#[cfg(unix)]
mod dialogues;
mod explain;
mod fresh_builds;
mod guide;
#[cfg(unix)]
mod interactive;
mod judges;
mod judges_crates;
mod layers;
mod library_shapes;
mod lost_work;
#[cfg(unix)]
mod machine;
mod many_tests;
mod new;
mod own_problem;
mod panics;
mod parking;
mod practice;
mod processes;
mod pruning;
mod random_libraries;
mod reports;
mod round;
mod rules;
mod same_meaning;
mod same_names;
mod shared_builds;
mod short_names;
#[cfg(unix)]
mod sizes;
mod sources;
mod stress;
mod templates;
#[cfg(unix)]
mod true_status;
#[cfg(unix)]
mod typing;
mod verdicts;
#[cfg(windows)]
mod windows;
