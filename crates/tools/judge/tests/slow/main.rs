//! The tests of the tool that need many builds or many runs: a bundle or a solution that changes is
//! compiled several times, and a report or a stress test runs a program dozens of times. They run only
//! with `--test slow`.
//! A test is ignored if it needs a program that a Rust programmer may lack, or has to wait for the clock.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
mod bench;
mod bundle;
mod guide;
#[cfg(unix)]
mod interactive;
mod reports;
mod stress;
mod fresh_builds;
mod metadata;
mod new;
mod parking;
mod problem_names;
mod unjudged;
