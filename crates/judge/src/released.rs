//! Only for programs that were written against an earlier release. Nothing here is used within
//! the workspace, and each item keeps its old path through a re-export.

pub use judge_core::{cases, compare, compile, workspace};

/// What cargo makes of a problem: its release binary, and its source as one file.
pub mod build {
    use crate::submission::{Submission, Toolchain};
    use anyhow::Result;
    use judge_core::cargo::{self, Profile};
    use judge_core::workspace::Problem;
    use std::path::PathBuf;

    pub fn release_binary(problem: &Problem) -> Result<PathBuf> {
        Ok(cargo::build_solution(problem, Profile::Release)?.binary)
    }

    pub fn bundled_source(problem: &Problem) -> Result<String> {
        Ok(Submission::bundle(problem, Toolchain::default())?.source)
    }
}
