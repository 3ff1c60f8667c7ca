//! Building a program from a source file in any of five languages. Every command builds through this.

mod file; // a source file, and what the builds of all languages share
mod c_compiler; // which C or C++ compiler to call, and with which flags
mod c_text; // what the text of a C or C++ file shows of its dialect
mod c; // C and C++
mod java; // Java
mod python; // Python
mod rust; // Rust, without cargo
mod build; // a file -> the build of its language
mod cache; // programs that are compiled again only after a change

pub use file::Source;
