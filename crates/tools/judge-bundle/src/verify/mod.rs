//! The last stage: compiling the file as each of its judges would.

pub(crate) mod judges_crates; // builds the crates that are left out, as the judge has them
pub(crate) mod destructors; // where the order of drops can be noticed
pub(crate) mod flaws; // refuses what the text shows would differ on a judge
pub(crate) mod editions; // refuses what another edition would change
pub(crate) mod blame; // why it does not compile, here or on the judge's Rust
pub(crate) mod debug_output; // warns of what the solution writes to stderr
pub(crate) mod attempt; // one file for one judge
