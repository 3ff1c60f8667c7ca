//! What may be observed of a failing program. Each cause is a paragraph that says what was seen.

mod place; // places in the user's source
mod output; // files in place of stdin or stdout, and global arrays
mod near_miss; // an output that is right but for its form
mod mistakes; // the known mistakes that it behaves like
mod warnings; // the compiler's warnings
mod panic; // where it panicked, and the line of the solution that led there
mod debug_build; // what a build with checks finds
mod unsteady; // whether its runs on one input differ
mod parts; // whether it passes the parts of the failing input
mod width; // whether it passes only while the numbers fit a type

pub(super) use debug_build::debug_finding;
pub(crate) use debug_build::{DebugRun, run_debug_build};
pub(crate) use mistakes::{KnownMistakes, known_mistakes};
pub(super) use near_miss::near_miss;
pub(super) use output::{globals, own_files};
pub(super) use panic::{Panic, Rerun};
pub(super) use parts::parts_alone;
pub(super) use unsteady::{Unsteady, unsteady};
pub(super) use warnings::warnings;
pub(super) use width::width;
