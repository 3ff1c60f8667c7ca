//! The first stage: reading the solution, and the libraries that it names.

pub(crate) mod graph; // which crates go in, with which features
mod flatten; // inlines module files, and drops what is switched off
pub(crate) mod unused_imports; // drops the imports that rustc finds unused

use crate::judges::rustc::Rustc;
use crate::syntax::marks::Files;
use crate::syntax::tokens::{tokenize, words};
use anyhow::{Result, bail};
use graph::{CargoBuild, Crate, Graph, IsProvided};
use judge_core::Problem;
use std::collections::{BTreeMap, HashSet};

/// The text of each crate, by its module. The solution has no module.
pub(crate) type Sources = BTreeMap<Option<String>, String>;

/// The crates of a bundle, each as one text.
pub(crate) struct Loaded<'a> {
    pub(crate) graph: Graph<'a>,
    /// Each line has a mark, which `files` can look up.
    pub(crate) sources: Sources,
    pub(crate) files: Files,
}

pub(crate) fn load<'a>(
    problem: &Problem,
    build: &'a CargoBuild,
    is_provided: IsProvided,
) -> Result<Loaded<'a>> {
    let mut graph = Graph::new(build, is_provided)?;
    let mut files = Files::default();
    let solution = read_solution(&graph, problem, build, &mut files)?;
    let sources = read_what_is_named(solution, &mut graph, &mut files)?;
    Ok(Loaded { graph, sources, files })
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
    unused_imports::from_solution(
        source,
        solution,
        &Rustc::own(problem, solution.edition(), externs),
    )
}

/// Reads the libraries. As in rustc, a dependency that its crate never names is passed over.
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

/// Drops the dependencies that `source` does not name, and adds the modules of the others to `needed`.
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
