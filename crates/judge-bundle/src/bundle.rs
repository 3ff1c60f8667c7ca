//! The stages in their order, from a crate to one file.

use crate::contested::{self, Contested};
use crate::graph::{self, Crate, Graph, HOME};
use crate::quoting::{self, Quoters};
use crate::rustc::Rustc;
use crate::text::{self, definitions, first_item, mentions, tokenize, words};
use crate::trace::{Files, Origin, unmarked};
use crate::{compact, editions, flatten, fragments, macros, prune, relink};
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use cargo_metadata::{Artifact, Edition, Metadata, Package, PackageId};
use std::{collections::BTreeMap, iter::successors};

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
    /// Each library that stands empty since it cannot be bundled: the crate that the user has asked
    /// for, and the reason.
    pub(crate) obstacles: Vec<(String, String)>,
    /// The crates that are left out, by the names of their libraries.
    pub provided: BTreeMap<String, PackageId>,
}

impl Bundle {
    /// The binary of package `root` with its libraries, except those that the judge has.
    ///
    /// `built` is what `cargo build` reported for that package alone. It has the features that the
    /// package really uses, where `metadata` merges those of the whole workspace.
    pub(crate) fn new(
        metadata: &Metadata,
        built: &[Artifact],
        root: &PackageId,
        is_provided: &dyn Fn(&Package) -> bool,
    ) -> Result<Bundle> {
        let (mut graph, mut files) =
            (graph::crates(metadata, built, root, is_provided)?, Files::default());
        let sources = read_what_is_named(&mut graph, &mut files)?;
        let crates: Vec<&Crate> = graph.libraries.iter().chain([&graph.solution]).collect();
        let mut linked = link(&crates, sources)?;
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
        let obstacle = |it: &Crate| {
            let (name, what) = (it.package.name.to_string(), it.obstacle.as_ref()?);
            Some(match it.providable.clone().filter(|asked_for| *asked_for != name) {
                Some(asked_for) => (asked_for, format!("it needs {name}, which {what}")),
                None => (name, format!("it {what}")),
            })
        };
        let (obstacles, provided) =
            (graph.libraries.iter().filter_map(obstacle).collect(), graph.provided);
        Ok(Bundle { solution, libraries, files, quoters, credits, editions, obstacles, provided })
    }

    /// The bundle for a file of this edition.
    pub(crate) fn in_edition(&self, edition: Edition) -> Result<Bundle> {
        let callers = tokenize(&self.marked()?)?;
        let fitted = |text| fragments::in_edition(edition, text, &self.files, &callers);
        Ok(Bundle {
            solution: fitted(&self.solution)?.0,
            libraries: fitted(&self.libraries)?.0,
            ..self.clone()
        })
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

    /// The file, with the marks that tell where each piece came from.
    pub(crate) fn marked(&self) -> Result<String> {
        Ok(self.around(&self.solution, &self.libraries)?.join(&self.libraries))
    }

    /// The places in our files that the spans in [`Bundle::marked`] point at, the primary one first.
    pub(crate) fn origins<'a>(&'a self, text: &str, found: &Diagnostic) -> Vec<Origin<'a>> {
        let mut spans = Vec::from_iter(&found.spans);
        spans.sort_by_key(|span| !span.is_primary);
        let origin = |span| {
            let mut callers =
                successors(Some(span), |it: &&DiagnosticSpan| Some(&it.expansion.as_ref()?.span));
            self.files
                .origin(text, callers.find(|it| it.file_name == "main.rs")?.byte_start as usize)
        };
        spans.into_iter().filter_map(origin).collect()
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

/// The text of each crate, by its module.
type Sources = BTreeMap<Option<String>, String>;

/// As rustc does, it passes over a dependency that its crate never names.
fn read_what_is_named(graph: &mut Graph, files: &mut Files) -> Result<Sources> {
    if let Some(what) = &graph.solution.obstacle {
        bail!("cannot bundle {}: it {what}", graph.solution.package.name);
    }
    let mut sources = Sources::from([(None, String::new())]);
    for krate in [&mut graph.solution].into_iter().chain(graph.libraries.iter_mut().rev()) {
        let Some(source) = sources.get_mut(&krate.module).filter(|_| krate.obstacle.is_none())
        else {
            continue;
        };
        match flatten::flatten(krate, files) {
            Ok(text) => *source = text,
            Err(error) if krate.module.is_none() => return Err(error),
            Err(error) => krate.obstacle = Some(format!("cannot be read ({error:#})")),
        }
        let named = words(&tokenize(source)?);
        krate.dependencies.retain(|name, _| named.contains(name));
        sources.extend(krate.dependencies.values().map(|it| (Some(it.clone()), String::new())));
    }
    graph.libraries.retain(|library| sources.contains_key(&library.module));
    Ok(sources)
}

/// Each crate as it stands in the bundle.
fn link(crates: &[&Crate], mut sources: Sources) -> Result<Sources> {
    let (mut macros, mut tokens) = (BTreeMap::new(), Vec::new());
    for krate in crates {
        macros.insert(krate.module.clone(), macros::find(&sources[&krate.module], krate)?);
        tokens.extend(tokenize(&sources[&krate.module])?);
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
