//! What may be observed of a failing program. Each cause is a paragraph that says what was seen.

mod place; // places in the user's source
mod output; // how it ended, and what it printed and where
mod mistakes; // the known mistakes that it behaves like
mod warnings; // the compiler's warnings
mod checked; // what a build with checks finds
mod width; // whether it passes only while the numbers fit a type

pub use checked::checked_build;
pub use mistakes::{fitting_mistakes, mistakes_in_words};
pub use output::{ending, near_miss, own_files};
pub use warnings::warnings;
pub use width::width;
