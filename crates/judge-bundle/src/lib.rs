//! Turns a binary crate and its libraries into one Rust file.
//!
//! Each crate passes through stages that take text and give text. They find their places with a
//! parser and edit only those, so the solution keeps its comments and layout.
//!
//! | stage | job |
//! |---|---|
//! | `graph` | which crates go in, with which features |
//! | `cfg` | settles features and tests in conditions |
//! | `flatten` | inlines module files and drops what is switched off |
//! | `macros` | gives shared macros names that cannot clash |
//! | `relink` | points paths at the crates' new homes |
//! | `editions` | supplies what older editions leave out of scope |
//! | `compact` | strips a library of comments, docs and spaces |

mod cfg;
mod compact;
mod editions;
mod flatten;
mod graph;
mod macros;
mod relink;
mod scope;
mod text;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Metadata, PackageId};
use graph::Crate;
use macros::Macros;
use std::collections::BTreeMap;

/// The module that holds every library.
const HOME: &str = "bundled";

/// The binary of package `root` and its libraries, as one file.
///
/// `built` is what `cargo build` reported for that package alone. It has the features that the
/// package really uses, where `metadata` merges those of the whole workspace.
pub fn bundle(metadata: &Metadata, built: &[Artifact], root: &PackageId) -> Result<String> {
    let (solution, libraries) = graph::crates(metadata, built, root)?;
    let mut macros_by_library = BTreeMap::new();
    let mut link = |krate: &Crate| {
        let linked = flatten::flatten(krate).and_then(|source| {
            let (source, macros) = Macros::rename(&source, krate)?;
            let source = relink::relink(&source, krate, &macros, &macros_by_library)?;
            let source = editions::import_prelude(&source)? + &macros.re_exports;
            macros_by_library.insert(krate.module.clone(), macros);
            Ok(source)
        });
        linked.with_context(|| format!("cannot bundle {}", krate.package.name))
    };

    let mut modules = String::new();
    for library in &libraries {
        let source =
            format!("pub mod {} {{\n{}\n}}", library.module.as_ref().unwrap(), link(library)?);
        modules += &format!("\n// {}\n{}\n", library.credit(), compact::compact(&source)?);
    }
    let solution = link(&solution)?;
    Ok(format!(
        "{}\n\n\
        // The libraries used above, compacted by `cargo judge bundle`.\n\
        {}#[allow(warnings)]\nmod {HOME} {{\n{}\n{modules}}}\n",
        solution.trim(),
        editions::extern_crates(&solution, &modules)?,
        editions::PRELUDE,
    ))
}
