//! What the tests in `commands` and in `slow` share.

#![allow(dead_code, reason = "each of the two test programs uses only a part")]

pub mod companion;
#[cfg(unix)]
pub mod doubling;
pub mod misbehave;
pub mod output;
pub mod scratch;
pub mod screen;
pub mod shared_builds;
pub mod workspaces;
