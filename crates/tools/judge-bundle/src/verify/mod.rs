//! The last stage: compiling the one text as each of its judges would. A refusal names the line.

mod candidate; // what every check looks at
mod judges_crates; // builds the crates that are left out, as the judge has them
mod destructors; // where the order of drops can be noticed
mod flaws; // refuses what the text shows would differ on a judge
mod editions; // refuses what another edition would change
mod blame; // why the file does not compile, here or on the judge's Rust
mod debug_output; // warns of what the solution writes to stderr
mod size; // refuses a file that is too large
mod verifier; // all those checks, for one judge

use crate::emit::Emitted;
use crate::judges::destination::Destination;
use crate::judges::rustc::{Rustc, refuse};
use crate::link::Linked;
use crate::load::graph::CargoBuild;
use anyhow::Result;
use cargo_metadata::Package;
use judge_core::Program;
use judge_core::compiler::rejection;
use verifier::Verifier;

/// A text that compiles for each of its judges.
pub(crate) struct Verified {
    pub(crate) text: String,
    /// The build for each judge, since their conditions and crates may differ.
    pub(crate) programs: Vec<Program>,
    /// A sentence for each thing that keeps the text from being known to suit a judge.
    pub(crate) caveats: Vec<String>,
    /// False if nothing checked a version of Rust, or if a judge may lack a crate that is left out.
    pub(crate) is_known_to_suit: bool,
    /// A sentence for each crate that is left out, and that a judge has in another version.
    pub(crate) other_versions: Vec<String>,
    /// Whole lines.
    pub(crate) warnings: String,
}

pub(crate) fn verify(
    emitted: &Emitted,
    linked: &Linked,
    destinations: &[Destination],
    build: &CargoBuild,
    rustc: &Rustc,
) -> Result<Verified> {
    let mut verified = Verified {
        text: emitted.text.clone(),
        programs: Vec::new(),
        caveats: Vec::new(),
        is_known_to_suit: true,
        other_versions: Vec::new(),
        warnings: debug_output::warnings(linked)?,
    };
    let provided: Vec<&Package> = linked.provided.values().copied().collect();
    for destination in destinations {
        let accepted = match Verifier::new(emitted, linked, destination, build, rustc).run() {
            Ok(accepted) => accepted,
            Err(error) => match rejection(&error) {
                Some(why) => refuse!("{why}\nThe file is for {}.", destination.in_words()),
                None => return Err(error),
            },
        };
        let lacks = |package: &&Package| {
            destination.site.is_some_and(|site| !site.is_known_to_have(package))
        };
        verified.is_known_to_suit &= accepted.is_held_to_version && !provided.iter().any(lacks);
        verified.caveats.extend(destination.caveats(accepted.is_held_to_version, &provided));
        if !verified.warnings.contains(&accepted.warnings) {
            verified.warnings += &accepted.warnings;
        }
        verified.other_versions.extend(accepted.other_versions);
        verified.programs.push(accepted.program);
    }
    Ok(verified)
}
