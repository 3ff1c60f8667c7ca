//! The tool, called as its users call it. These tests build a small program at most, and run it a few times.
//! A test is ignored if it needs a program that a Rust programmer may lack, or has to wait for the clock.

#[path = "../support/mod.rs"]
mod support;

mod add;
mod builds;
mod bundle;
#[cfg(unix)]
mod helpers;
mod layers;
mod list;
mod new;
mod run;
mod show;
mod stress;
#[cfg(unix)]
mod system_faults;
mod test;
#[cfg(windows)]
mod windows;
