//! The stages in their order, from a crate to one file.

use crate::contested::{self, Contested};
use crate::graph::{self, Crate, HOME};
use crate::quoting::{self, Quoters};
use crate::rustc::Rustc;
use crate::text::{self, definitions, first_item, mentions, tokenize};
use crate::trace::{Files, unmarked};
use crate::{compact, editions, flatten, macros, prune, relink};
use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Edition, Metadata, PackageId};
use std::collections::BTreeMap;

/// A solution and its libraries, linked as one crate.
#[derive(Clone)]
pub(crate) struct Bundle {
    /// This and `libraries` carry the marks of [`crate::trace`].
    pub(crate) solution: String,
    /// One module for each library.
    pub(crate) libraries: String,
    pub(crate) files: Files,
    quoters: Quoters,
    /// The name, version and licence of each library, by its module.
    credits: BTreeMap<String, String>,
    /// The edition of each crate, by its module.
    pub(crate) editions: BTreeMap<Option<String>, Edition>,
    /// The crates that are left out, by the names of their libraries.
    pub provided: BTreeMap<String, PackageId>,
}

impl Bundle {
    /// The binary of package `root` with its libraries, except the crates named in `provided`.
    ///
    /// `built` is what `cargo build` reported for that package alone. It has the features that the
    /// package really uses, where `metadata` merges those of the whole workspace.
    pub(crate) fn new(
        metadata: &Metadata,
        built: &[Artifact],
        root: &PackageId,
        provided: &[String],
    ) -> Result<Bundle> {
        let graph = graph::crates(metadata, built, root, provided)?;
        let crates: Vec<&Crate> = graph.libraries.iter().chain([&graph.solution]).collect();
        let mut files = Files::default();
        let mut linked = link(&crates, &mut files)?;
        let mut solution = linked.remove(&None).context("a bundle has a solution")?;

        let (mut libraries, mut credits) = (editions::PRELUDE.to_string(), BTreeMap::new());
        for library in &graph.libraries {
            let module = library.module.clone().context("a library has a module")?;
            libraries += &format!("pub mod {module} {{\n{}\n}}", linked[&library.module]);
            credits.insert(module, library.credit());
        }
        let quoters = Quoters::all(&tokenize(&format!("{solution}\n{libraries}"))?);
        let libraries = compact::compact(&libraries, &quoters)?;
        // The judge knows a crate by its own name, whatever a manifest calls it.
        let names: BTreeMap<_, _> = crates.iter().flat_map(|krate| &krate.provided).collect();
        for (name, library) in names.into_iter().filter(|(name, library)| name != library) {
            solution += &format!("\nextern crate {library} as {name};");
        }
        let editions = crates.iter().map(|krate| (krate.module.clone(), krate.edition())).collect();
        let provided = graph.provided;
        Ok(Bundle { solution, libraries, files, quoters, credits, editions, provided })
    }

    /// The bundle with only what the solution uses. The caller should check that it compiles.
    pub(crate) fn pruned(&self, rustc: Rustc) -> Result<Bundle> {
        let without_unused_items = |libraries: &str| {
            prune::unused_items(&self.solution, libraries, !self.provided.is_empty())
        };
        let libraries = without_unused_items(&self.libraries)?;
        let around = self.around(&self.solution, &libraries)?;
        let flags = ["--emit=dep-info", "--error-format=short", "--cap-lints=allow"];
        let expand = |libraries: &str| {
            let errors = rustc.report(&around.join(libraries), &flags)?;
            Ok(Some(errors).filter(|errors| !errors.is_empty()))
        };
        let libraries = prune::macro_rules::unreached(&self.solution, &libraries, expand)?;
        Ok(Bundle { libraries: without_unused_items(&libraries)?, ..self.clone() })
    }

    /// The file, with all that this bundle holds.
    pub(crate) fn text(&self) -> Result<String> {
        let clean = |text| unmarked(text).replace(quoting::MISQUOTED, "");
        let (solution, libraries) = (clean(&self.solution), clean(&self.libraries));
        let mut modules = String::new();
        for item in syn::parse_str::<syn::File>(&libraries)?.items {
            if let syn::Item::Mod(module) = &item
                && let Some(credit) = self.credits.get(&module.ident.to_string())
            {
                modules += &format!("\n// {credit}\n");
            }
            modules += &(compact::compact(&libraries[text::place(&item)], &self.quoters)? + "\n");
        }
        if modules.is_empty() {
            return Ok(format!("{}\n", solution.trim()));
        }
        Ok(self.around(&solution, &modules)?.join(&modules))
    }

    /// What stands before the libraries in the file, and what stands after them.
    pub(crate) fn around(&self, solution: &str, libraries: &str) -> Result<[String; 2]> {
        let solution = solution.trim();
        let (ours, theirs) = (tokenize(solution)?, tokenize(libraries)?);
        let externs = editions::extern_crates(&ours, &theirs);
        let open = |place| {
            let heading =
                format!("// The libraries used {place}, compacted by `cargo judge bundle`.");
            format!("{heading}\n{externs}#[allow(warnings)]\nmod {HOME} {{\n")
        };
        // A macro is in scope from its definition to the end of the file.
        let defined = definitions(&ours).into_iter().map(|(name, _)| name);
        let mut names = defined.chain(contested::made_by_macros(&ours));
        if names.any(|name| mentions(&theirs, &[&name, "!"])) {
            let (attributes, items) = solution.split_at(first_item(solution)?);
            return Ok([format!("{attributes}{}", open("below")), format!("}}\n\n{items}\n")]);
        }
        Ok([format!("{solution}\n\n{}", open("above")), "}\n".to_string()])
    }
}

/// The text of each crate as it stands in the bundle, by its module.
fn link(crates: &[&Crate], files: &mut Files) -> Result<BTreeMap<Option<String>, String>> {
    let (mut sources, mut macros, mut tokens) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for krate in crates {
        let source = flatten::flatten(krate, files)
            .with_context(|| format!("cannot bundle {}", krate.package.name))?;
        macros.insert(krate.module.clone(), macros::find(&source, krate)?);
        tokens.extend(tokenize(&source)?);
        sources.insert(krate.module.clone(), source);
    }
    let quoters = &Quoters::of_values(&tokens);
    let contested = &Contested::of(&tokens, &Vec::from_iter(macros.values().flatten()), quoters);
    let type_names = relink::type_names(&tokens);
    let program = relink::AllCrates { macros: &macros, contested, quoters, type_names };
    for krate in crates {
        let own = &macros[&krate.module];
        let mut source = macros::rename(&sources[&krate.module], own, |name| contested.has(name));
        source = relink::relink(&source, krate, &program)?;
        if krate.edition() >= Edition::E2021 {
            source = editions::import_prelude(&source)?;
        }
        sources.insert(krate.module.clone(), source + &macros::re_exports(own));
    }
    Ok(sources)
}
