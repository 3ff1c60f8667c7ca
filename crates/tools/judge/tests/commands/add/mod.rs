//! `judge add`

#[cfg(unix)]
pub mod at_a_terminal;
pub mod from_files;
