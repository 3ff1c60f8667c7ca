//! `cargo judge`. Its guide and its reference are in `crates/tools`.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

#![warn(unreachable_pub, clippy::print_stderr, clippy::print_stdout)]

pub mod interrupt; // Ctrl-C
mod terminal; // printing
mod keyboard; // what is typed or pasted at a terminal
mod user_files; // creating and replacing files: whole, or not at all
mod manifest; // edits to a user's Cargo.toml
mod out_folder; // the folder of submissions, in which only our own files are replaced
mod new_case; // storing a case
mod run; // measuring a run
pub mod clipboard; // copying a text, which outlives the tool
mod telling_error; // a compiler's report -> its first error
mod subject; // the program that a command judges
mod unsaved_case; // keeping a case that is not stored yet, and the command that stores it
mod inputs; // new inputs, and the generator
mod reference; // their answers
mod helpers; // the generator and the reference together
mod companion; // Competitive Companion's messages -> problems
mod explain; // a failure -> its causes, and a small input
mod failed_case; // the report on a stored case
pub mod commands; // the command line

pub use run::supervise;
pub use terminal::is_closed;
