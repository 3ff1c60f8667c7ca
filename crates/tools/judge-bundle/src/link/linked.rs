//! Reading a solution and its libraries, and linking them as one crate.

use crate::judges::rustc::Rustc;
use crate::link::contested::Contested;
use crate::link::paths;
use crate::link::prelude;
use crate::link::shared_macros;
use crate::load::flatten;
use crate::load::graph::{CargoBuild, Crate, Graph, IsProvided, library_name};
use crate::load::unused_imports;
use crate::syntax::compact;
use crate::syntax::marks::Files;
use crate::syntax::quoting::{Forwarding, Quoters};
use crate::syntax::tokens::{tokenize, words};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Edition, Package};
use judge_core::Problem;
use std::collections::{BTreeMap, HashSet};

/// The crates of a bundle, before anything is pruned.
pub(crate) struct Linked<'a> {
    /// This and `libraries` carry the marks of [`crate::syntax::marks`].
    pub(crate) solution: String,
    /// One module for each library.
    pub(crate) libraries: String,
    pub(crate) files: Files,
    pub(crate) quoters: Quoters,
    /// The name, version and licence of each library, by its module.
    pub(crate) credits: BTreeMap<String, String>,
    /// The edition of each crate, by its module.
    pub(crate) editions: BTreeMap<Option<String>, Edition>,
    /// The libraries that stand empty, since they cannot be bundled.
    pub(crate) obstacles: Vec<Obstacle>,
    /// The libraries that are bundled, or that stand empty.
    pub(crate) bundled: Vec<&'a Package>,
    /// The crates that are used and left out, by the names of their libraries.
    pub(crate) provided: BTreeMap<String, &'a Package>,
}

#[derive(Clone)]
pub(crate) struct Obstacle {
    /// The crate that the user has asked for.
    pub(crate) name: String,
    pub(crate) reason: String,
}

/// The text of each crate, by its module.
type Sources = BTreeMap<Option<String>, String>;

impl<'a> Linked<'a> {
    pub(crate) fn new(
        problem: &Problem,
        build: &'a CargoBuild,
        is_provided: IsProvided,
    ) -> Result<Linked<'a>> {
        let mut graph = Graph::new(build, is_provided)?;
        let mut files = Files::default();
        let solution = read_solution(&graph, problem, build, &mut files)?;
        let sources = read_what_is_named(solution, &mut graph, &mut files)?;
        let (mut sources, quoters) = link(&graph.crates(), sources)?;

        let mut linked = Linked {
            solution: sources.remove(&None).context("a bundle has a solution")?,
            libraries: prelude::PRELUDE.to_string(),
            files,
            quoters,
            credits: BTreeMap::new(),
            editions: graph
                .crates()
                .iter()
                .map(|krate| (krate.module.clone(), krate.edition()))
                .collect(),
            obstacles: graph.libraries.iter().filter_map(obstacle_of).collect(),
            bundled: graph.libraries.iter().map(|library| library.package).collect(),
            provided: BTreeMap::new(),
        };
        for library in &graph.libraries {
            let module = library.module.clone().context("a library has a module")?;
            let text = format!("pub mod {module} {{\n{}\n}}", sources[&library.module]);
            linked.libraries += &compact::compact(&text, &linked.quoters)?;
            linked.credits.insert(module, library.credit());
        }
        let by_alias: BTreeMap<_, _> =
            graph.crates().into_iter().flat_map(|krate| &krate.provided).collect();
        for (alias, package) in by_alias {
            let library = library_name(package);
            // The judge knows a crate by its own name, whatever a manifest calls it.
            if *alias != library {
                linked.solution += &format!("\nextern crate {library} as {alias};");
            }
            linked.provided.insert(library, package);
        }
        Ok(linked)
    }
}

fn obstacle_of(library: &Crate) -> Option<Obstacle> {
    let what = library.obstacle.as_ref()?;
    let name = library.package.name.to_string();
    match library.providable.clone() {
        Some(asked_for) if asked_for != name => {
            Some(Obstacle { name: asked_for, reason: format!("it needs {name}, which {what}") })
        }
        _ => Some(Obstacle { name, reason: format!("it {what}") }),
    }
}

fn read_solution(
    graph: &Graph,
    problem: &Problem,
    build: &CargoBuild,
    files: &mut Files,
) -> Result<String> {
    let solution = &graph.solution;
    if let Some(what) = &solution.obstacle {
        bail!("cannot bundle {}: it {what}", solution.package.name);
    }
    let source = flatten::flatten(solution, files)?;
    let externs = build.extern_flags(&graph.solutions_dependencies());
    unused_imports::remove(source, solution, &Rustc::own(problem, solution.edition(), externs))
}

/// As rustc does, it passes over a dependency that its crate never names.
fn read_what_is_named(solution: String, graph: &mut Graph, files: &mut Files) -> Result<Sources> {
    let mut needed = HashSet::new();
    keep_named_dependencies(&mut graph.solution, &solution, &mut needed)?;
    let mut sources = Sources::from([(None, solution)]);
    // In this order, a library comes after all that use it.
    for library in graph.libraries.iter_mut().rev() {
        if !needed.contains(&library.module) {
            continue;
        }
        let mut source = String::new();
        if library.obstacle.is_none() {
            match flatten::flatten(library, files) {
                Ok(text) => source = text,
                Err(error) => library.obstacle = Some(format!("cannot be read ({error:#})")),
            }
        }
        keep_named_dependencies(library, &source, &mut needed)?;
        sources.insert(library.module.clone(), source);
    }
    graph.libraries.retain(|library| needed.contains(&library.module));
    Ok(sources)
}

/// Adds their modules to `needed`.
fn keep_named_dependencies(
    krate: &mut Crate,
    source: &str,
    needed: &mut HashSet<Option<String>>,
) -> Result<()> {
    if krate.dependencies.is_empty() && krate.provided.is_empty() {
        return Ok(());
    }
    let named: HashSet<String> = words(&tokenize(source)?).into_iter().collect();
    krate.dependencies.retain(|name, _| named.contains(name));
    krate.provided.retain(|name, _| named.contains(name));
    needed.extend(krate.dependencies.values().cloned().map(Some));
    Ok(())
}

/// Each crate as it stands in the bundle, and the macros that then make text of their arguments.
fn link(crates: &[&Crate], mut sources: Sources) -> Result<(Sources, Quoters)> {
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
