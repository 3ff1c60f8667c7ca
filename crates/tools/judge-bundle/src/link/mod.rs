//! The second stage: making one crate of the solution and its libraries, in which each library is a
//! module, and each path and macro call means what it did.

mod shared_macros; // gives shared macros names that cannot clash
mod contested; // macro names that may mean more than one thing
mod externs; // `extern crate`, and the macros that it brings in
mod scope; // the names that change what the start of a path means
mod macro_scope; // which macro a name with no path means
mod paths; // points paths at the crates' new places
pub(crate) mod prelude; // supplies what older editions leave out of scope
pub(crate) mod fragments; // macro calls that another edition may read otherwise
pub(crate) mod code; // the solution and the libraries, in one file
mod linked; // what this stage returns

use crate::load::graph::{Crate, library_name};
use crate::load::{Loaded, Sources};
use crate::syntax::compact;
use crate::syntax::marks::Files;
use crate::syntax::quoting::{Forwarding, Quoters};
use crate::syntax::tokens::tokenize;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use code::Code;
use contested::Contested;
use fragments::Callers;
pub(crate) use linked::{Linked, Obstacle};
use std::collections::BTreeMap;

/// `edition` is the latest in which the file will be compiled.
pub(crate) fn link(loaded: Loaded<'_>, edition: Edition) -> Result<Linked<'_>> {
    let Loaded { graph, sources, files } = loaded;
    let crates = graph.crates();
    let (mut sources, quoters) = rewrite(&crates, sources)?;

    let mut libraries = prelude::PRELUDE.to_string();
    let mut credits = BTreeMap::new();
    for library in &graph.libraries {
        let module = library.module.clone().context("a library has a module")?;
        let text = format!("pub mod {module} {{\n{}\n}}", sources[&library.module]);
        libraries += &compact::compact(&text, &quoters)?;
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
    let callers = Callers::new(&tokenize(&code.marked)?, edition, files);
    let solution = callers.with_old_meanings(&code.solution)?;
    let libraries = callers.with_old_meanings(&code.libraries)?;
    if solution == code.solution && libraries == code.libraries {
        return Ok(code);
    }
    Code::new(solution, libraries)
}

/// Returns each crate as it stands in the bundle, and the macros that then make text of their arguments.
fn rewrite(crates: &[&Crate], mut sources: Sources) -> Result<(Sources, Quoters)> {
    let mut macros = BTreeMap::new();
    let mut tokens = Vec::new();
    for krate in crates {
        let source = &sources[&krate.module];
        macros.insert(krate.module.clone(), shared_macros::find(source, krate)?);
        tokens.extend(tokenize(source)?);
    }
    let all_macros: Vec<_> = macros.values().flatten().collect();
    let mut forwarding = Forwarding::of(&tokens);
    let quoters = &forwarding.quoters_of_values();
    let contested = &Contested::of(&tokens, &all_macros, quoters);
    let type_names = paths::type_names(&tokens);
    let program = paths::AllCrates { macros: &macros, contested, quoters, type_names };
    for krate in crates {
        let own = &macros[&krate.module];
        let mut source =
            shared_macros::rename(&sources[&krate.module], own, |name| contested.has(name));
        source = paths::relink(&source, krate, &program)?;
        if krate.edition() >= Edition::E2021 {
            source = prelude::import_prelude(&source)?;
        }
        sources.insert(krate.module.clone(), source + &shared_macros::re_exports(own));
    }
    for moved in all_macros {
        if let Some(unique) = &moved.unique {
            forwarding.add_alias(unique, &moved.name);
        }
    }
    Ok((sources, forwarding.quoters_of_any_text()))
}
