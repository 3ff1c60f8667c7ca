//! The first stage: reading the solution, and the libraries that it names.

pub(crate) mod graph; // which crates go in, with which features
mod flatten; // inlines module files, and drops what is switched off
pub(crate) mod unused_imports; // drops the imports that rustc finds unused

use crate::judges::rustc::Rustc;
use crate::syntax::macros::exported_definitions;
use crate::syntax::marks::Files;
use crate::syntax::tokens::{mentions, tokenize, words};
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
    let mut names = Names::default();
    names.add(&graph.solution, &solution)?;
    let mut sources = Sources::from([(None, solution)]);
    loop {
        let needed = needed_modules(graph, &names);
        let is_next = |library: &&mut Crate| {
            needed.contains(&library.module) && !sources.contains_key(&library.module)
        };
        let Some(library) = graph.libraries.iter_mut().find(is_next) else { break };
        let mut source = String::new();
        if library.obstacle.is_none() {
            match flatten::flatten(library, files) {
                Ok(text) => source = text,
                Err(error) => library.obstacle = Some(format!("cannot be read ({error:#})")),
            }
        }
        names.add(library, &source)?;
        sources.insert(library.module.clone(), source);
    }
    graph.libraries.retain(|library| sources.contains_key(&library.module));
    for krate in graph.libraries.iter_mut().chain([&mut graph.solution]) {
        krate.dependencies.retain(|name, _| names.has(&krate.module, name));
        krate.provided.retain(|name, _| names.has(&krate.module, name));
    }
    Ok(sources)
}

fn needed_modules(graph: &Graph, names: &Names) -> HashSet<Option<String>> {
    let mut needed = HashSet::new();
    for krate in graph.crates() {
        for (name, module) in &krate.dependencies {
            if names.has(&krate.module, name) {
                needed.insert(Some(module.clone()));
            }
        }
    }
    needed
}

/// The words in the crates that have been read.
#[derive(Default)]
struct Names {
    by_module: BTreeMap<Option<String>, HashSet<String>>,
    /// Those in the rules of exported macros count for any crate, since it may call them.
    in_exported_macros: HashSet<String>,
}

impl Names {
    fn add(&mut self, krate: &Crate, source: &str) -> Result<()> {
        let tokens = tokenize(source)?;
        self.by_module.insert(krate.module.clone(), words(&tokens).into_iter().collect());
        for definition in exported_definitions(&tokens) {
            let starts_a_path = |word: &String| mentions(&definition.inside, &[word, ":", ":"]);
            self.in_exported_macros
                .extend(words(&definition.inside).into_iter().filter(starts_a_path));
        }
        Ok(())
    }

    fn has(&self, module: &Option<String>, name: &str) -> bool {
        let Some(own) = self.by_module.get(module) else { return false };
        own.contains(name) || self.in_exported_macros.contains(name)
    }
}
