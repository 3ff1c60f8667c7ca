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
//! | `prune` | drops what the solution cannot reach |
//! | `compact` | strips a library of comments, docs and spaces |

mod cfg;
mod compact;
mod editions;
mod flatten;
mod graph;
mod macros;
mod prune;
mod relink;
mod scope;
mod text;

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Metadata, PackageId};
use graph::Crate;
pub use graph::is_called;
use macros::Macros;
use std::collections::BTreeMap;

/// The module that holds every library.
const HOME: &str = "bundled";

/// The binary of package `root` and all of its libraries, as one file. See [`Bundle::new`].
pub fn bundle(metadata: &Metadata, built: &[Artifact], root: &PackageId) -> Result<String> {
    Bundle::new(metadata, built, root, &[])?.whole()
}

pub struct Bundle {
    solution: String,
    /// One module for each library.
    libraries: String,
    /// The name, version and licence of each library, by its module.
    credits: BTreeMap<String, String>,
    /// The crates that are left out, by the names of their libraries.
    pub provided: BTreeMap<String, PackageId>,
}

impl Bundle {
    /// The binary of package `root` with its libraries, except the crates named in `provided`.
    ///
    /// `built` is what `cargo build` reported for that package alone. It has the features that the
    /// package really uses, where `metadata` merges those of the whole workspace.
    pub fn new(
        metadata: &Metadata,
        built: &[Artifact],
        root: &PackageId,
        provided: &[String],
    ) -> Result<Bundle> {
        let graph = graph::crates(metadata, built, root, provided)?;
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

        let (mut libraries, mut credits) = (editions::PRELUDE.to_string(), BTreeMap::new());
        for library in &graph.libraries {
            let module = library.module.clone().context("a library has a module")?;
            libraries += &format!("pub mod {module} {{\n{}\n}}", link(library)?);
            credits.insert(module, library.credit());
        }
        let (mut solution, libraries) = (link(&graph.solution)?, compact::compact(&libraries)?);
        // The judge knows a crate by its own name, whatever a manifest calls it.
        let crates = graph.libraries.iter().chain([&graph.solution]);
        let names: BTreeMap<_, _> = crates.flat_map(|krate| &krate.provided).collect();
        for (name, library) in names.into_iter().filter(|(name, library)| name != library) {
            solution += &format!("\nextern crate {library} as {name};");
        }
        Ok(Bundle { solution, libraries, credits, provided: graph.provided })
    }

    /// The file with every library whole.
    pub fn whole(&self) -> Result<String> {
        self.with(&self.libraries)
    }

    /// The file with only what the solution uses. The caller should check that it compiles.
    ///
    /// `expand` has rustc expand the macros of a file, and returns the errors, if any, with no
    /// source lines quoted.
    pub fn pruned(&self, expand: impl Fn(&str) -> Result<Option<String>>) -> Result<String> {
        let libraries = prune::unused_items(&self.solution, &self.libraries)?;
        let heading = self.heading(&libraries)?;
        let expand = |libraries: &str| expand(&format!("{heading}\nmod {HOME} {{{libraries}}}"));
        let libraries = prune::macro_rules::unreached(&self.solution, &libraries, expand)?;
        self.with(&prune::unused_items(&self.solution, &libraries)?)
    }

    /// All that stands before the libraries' module.
    fn heading(&self, libraries: &str) -> Result<String> {
        Ok(format!(
            "{}\n\n// The libraries used above, compacted by `cargo judge bundle`.\n{}#[allow(warnings)]",
            self.solution.trim(),
            editions::extern_crates(&self.solution, libraries)?,
        ))
    }

    fn with(&self, libraries: &str) -> Result<String> {
        let mut modules = String::new();
        for item in syn::parse_str::<syn::File>(libraries)?.items {
            if let syn::Item::Mod(module) = &item
                && let Some(credit) = self.credits.get(&module.ident.to_string())
            {
                modules += &format!("\n// {credit}\n");
            }
            modules += &(compact::compact(&libraries[text::place(&item)])? + "\n");
        }
        if modules.is_empty() {
            return Ok(format!("{}\n", self.solution.trim()));
        }
        Ok(format!("{}\nmod {HOME} {{\n{modules}}}\n", self.heading(libraries)?))
    }
}
