//! `judge stress`

#[cfg(unix)]
pub mod generators;
pub mod our_five;
pub mod own_problem;
