//! The second stage: making one crate of the solution and its libraries, in which each library is a
//! module, and each path and macro call means what it did.

mod unit; // what linking needs to know of a crate
mod callers; // which crates expand each exported macro
mod shared_macros; // gives shared macros names that cannot clash
mod contested; // names that may mean more than one thing
mod externs; // `extern crate`, and the macros that it brings in
mod macro_scope; // which macro a name with no path means
mod paths; // points paths at the crates' new places
pub(crate) mod prelude; // supplies what older editions leave out of scope
mod crates; // those steps, for each crate in turn
pub(crate) mod fragments; // macro calls that another edition may read otherwise
pub(crate) mod code; // the solution and the libraries, in one file
mod linked; // what this stage returns

use crate::load::Loaded;
use crate::load::graph::library_name;
use crate::syntax::marks::Files;
use crate::syntax::tokens::tokenize;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use code::Code;
use fragments::MacroCalls;
pub(crate) use linked::{Linked, Obstacle};
use std::collections::BTreeMap;
use unit::Unit;

/// `edition` is the latest in which the file will be compiled.
pub(crate) fn link(loaded: Loaded<'_>, edition: Edition) -> Result<Linked<'_>> {
    let Loaded { graph, sources, files } = loaded;
    let crates = graph.crates();
    let units: Vec<Unit> = crates.iter().map(|krate| Unit::of(krate)).collect();
    let (mut sources, quoters) = crates::rewrite(&units, &sources)?;

    let mut libraries = prelude::PRELUDE.to_string();
    let mut credits = BTreeMap::new();
    for library in &graph.libraries {
        let module = library.module.clone().context("a library has a module")?;
        libraries += &format!("pub mod {module} {{\n{}\n}}", sources[&library.module]);
        credits.insert(module, library.credit());
    }

    let mut solution = sources.remove(&None).context("a bundle has a solution")?;
    let mut provided = BTreeMap::new();
    let by_alias: BTreeMap<_, _> = crates.iter().flat_map(|krate| &krate.provided).collect();
    for (alias, &package) in by_alias {
        let library = library_name(package);
        // The judge knows a crate by its own name, whatever a manifest calls it.
        if *alias != library {
            solution += &format!("\nextern crate {library} as {alias};");
        }
        provided.insert(library, package);
    }

    let mut code = Code::new(solution, libraries)?;
    if crates.iter().any(|krate| krate.edition() < edition) {
        code = with_old_fragments(code, edition, &files)?;
    }
    Ok(Linked {
        code,
        files,
        quoters,
        credits,
        editions: crates.iter().map(|krate| (krate.module.clone(), krate.edition())).collect(),
        obstacles: graph.libraries.iter().filter_map(linked::obstacle_of).collect(),
        bundled: graph.libraries.iter().map(|library| library.package).collect(),
        provided,
    })
}

/// The code in which the macros of older editions match what they did.
fn with_old_fragments(code: Code, edition: Edition, files: &Files) -> Result<Code> {
    let macro_calls = MacroCalls::new(&tokenize(&code.marked)?, edition, files);
    let solution = macro_calls.with_old_meanings(&code.solution)?;
    let libraries = macro_calls.with_old_meanings(&code.libraries)?;
    if solution == code.solution && libraries == code.libraries {
        return Ok(code);
    }
    Code::new(solution, libraries)
}
