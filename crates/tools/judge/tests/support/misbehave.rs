//! A program that earns any verdict on request, and needs no compiler while a test runs.

use super::shared_builds::compiled;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// `examples/misbehave.rs`, built from its present source. scripts/windows.sh builds it beforehand.
pub static MISBEHAVE: LazyLock<PathBuf> = LazyLock::new(|| match std::env::var_os("MISBEHAVE") {
    Some(built) => built.into(),
    None => compiled(include_str!("../../examples/misbehave.rs"), "2021"),
});

/// A time limit that a program reaches soon, yet not by merely starting, which is slow under Wine.
pub const SHORT_LIMIT: &str = if cfg!(windows) { "1s" } else { "100ms" };

/// The command line that makes that program behave in this way.
pub fn misbehave(behaviour: &str) -> String {
    format!("{} {behaviour}", quoted(&MISBEHAVE))
}

/// A path as a word of a shell command.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}
