//! `cargo judge`. Its manual is the README beside this crate's manifest.
//!
//! The modules stand from the bottom up, and each uses only those above it in this list.

pub mod interrupt; // Ctrl-C
mod terminal; // printing
mod new_files; // creating files: all of them, or none
mod out_folder; // the folder of submissions, in which only our own files are replaced
mod run; // measuring a run
mod subject; // the program that a command judges
pub mod mistakes; // mistakes.toml -> wrong programs
pub mod submission; // a problem -> the files to submit
mod companion; // Competitive Companion's messages -> problems
mod explain; // a failure -> its causes, and a small input
pub mod commands; // the command line
