//! How a solution is built, whichever command asks for it.

#[cfg(unix)]
pub mod compilers;
pub mod languages;
pub mod same_names;
