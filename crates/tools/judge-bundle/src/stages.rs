//! The way of a Rust file: load, link, prune, emit, verify.

use crate::emit::emit;
use crate::judges::destination::Destination;
use crate::judges::rustc::{Rustc, refuse};
use crate::link::{Linked, link};
use crate::load::graph::{CargoBuild, IsProvided};
use crate::load::load;
use crate::prune::prune;
use crate::verify::{Verified, verify};
use anyhow::Result;
use cargo_metadata::{Edition, Package};
use judge_core::Problem;
use judge_core::compiler::{Rejected, rejection};

/// What the stages work from.
pub(crate) struct Stages<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) build: &'a CargoBuild,
    /// The one text has to suit each of them. There is at least one.
    pub(crate) destinations: &'a [Destination],
}

/// What came of the stages.
pub(crate) struct Attempt<'a> {
    /// The crates that are used and left out.
    pub(crate) provided: Vec<&'a Package>,
    pub(crate) bundled: Vec<&'a Package>,
    pub(crate) file: Result<Verified>,
}

impl<'a> Stages<'a> {
    pub(crate) fn run(&self, is_provided: IsProvided) -> Result<Attempt<'a>> {
        let loaded = load(self.problem, self.build, is_provided).map_err(as_refusal)?;
        let linked = link(loaded, self.latest_edition()).map_err(as_refusal)?;
        let rustc = self.rustc_for(&linked);
        let pruned = prune(&linked, &rustc)?;
        let emitted = emit(pruned.code, &linked, &rustc)?;
        let mut file = verify(&emitted, &linked, self.destinations, self.build, &rustc);
        if file.is_err() && !rustc.accepts(&emitted.code.marked)? {
            file = self.unpruned(&linked, &rustc).transpose().unwrap_or(file);
        }
        let provided = linked.provided.into_values().collect();
        Ok(Attempt { provided, bundled: linked.bundled, file })
    }

    /// The one fallback. Returns `None` if the file does not compile with all of its libraries either.
    fn unpruned(&self, linked: &Linked, rustc: &Rustc) -> Result<Option<Verified>> {
        let emitted = emit(linked.code.clone(), linked, rustc)?;
        if !rustc.accepts(&emitted.code.marked)? {
            return Ok(None);
        }
        let name = &self.problem.name;
        let remark =
            format!("{name}.rs holds its libraries whole, as it does not compile once pruned");
        match verify(&emitted, linked, self.destinations, self.build, rustc) {
            Ok(mut verified) => {
                verified.warnings += &format!("warning: {remark}\n");
                Ok(Some(verified))
            }
            Err(error) => match rejection(&error) {
                Some(why) => refuse!("{remark}, and then {why}"),
                None => Err(error),
            },
        }
    }

    fn latest_edition(&self) -> Edition {
        let editions = self.destinations.iter().map(|destination| destination.edition);
        editions.max().expect("there is a destination")
    }

    /// Cargo's compiler, with cargo's builds of the crates that are left out.
    fn rustc_for(&self, linked: &Linked) -> Rustc<'a> {
        Rustc::own(self.problem, self.latest_edition(), self.build.extern_flags(&linked.provided))
    }
}

/// Source that cannot be read or parsed is the code's fault, and not the machine's.
fn as_refusal(error: anyhow::Error) -> anyhow::Error {
    Rejected(format!("{error:#}")).into()
}
