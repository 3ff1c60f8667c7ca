//! Which crates go into a bundle, and which are left out because the judge has them.

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, DependencyKind, Edition, Metadata, Package, PackageId};
use std::collections::BTreeMap;

/// The module that holds every library.
pub(crate) const HOME: &str = "bundled";

pub(crate) struct Crate<'a> {
    pub package: &'a Package,
    pub artifact: &'a Artifact,
    /// A library's module within the bundle. The solution has none: it is the root.
    pub module: Option<String>,
    /// The module of each dependency, by the name that this crate knows it by.
    pub dependencies: BTreeMap<String, String>,
    /// Each dependency that is left out, by that same name.
    pub provided: BTreeMap<String, &'a Package>,
    /// What to name in `provided` to leave this library out: the published crate that brings it
    /// in, or else itself.
    pub providable: Option<String>,
    /// Whether it comes from a registry or from git, or is reached through a crate that does.
    pub is_published: bool,
    /// Why it cannot be bundled, as in "has a build script". That matters only if it is used.
    pub obstacle: Option<String>,
}

impl Crate<'_> {
    pub(crate) fn edition(&self) -> Edition {
        self.artifact.target.edition
    }

    pub(crate) fn credit(&self) -> String {
        let Package { name, version, license, authors, repository, .. } = self.package;
        let mut parts = vec![format!("{name} {version}")];
        parts.extend(license.iter().map(|license| format!("licence {license}")));
        parts.extend(authors.iter().map(|author| format!("by {author}")));
        parts.extend(repository.clone());
        parts.join(", ").replace(char::is_control, " ")
    }
}

pub(crate) fn library_path(module: &str) -> String {
    format!("crate::{HOME}::{module}")
}

/// The name of the package's library, which is not always the package's own.
pub(crate) fn library_name(package: &Package) -> String {
    match package.targets.iter().find(|target| target.is_lib() || target.is_proc_macro()) {
        Some(library) => library.name.clone(),
        None => package.name.replace('-', "_"),
    }
}

/// Whether `name` is that of the package or of its library.
pub(crate) fn is_called(package: &Package, name: &str) -> bool {
    let name = name.replace('-', "_");
    package.name.replace('-', "_") == name || library_name(package) == name
}

/// What cargo has built for a solution.
pub(crate) struct CargoBuild {
    pub(crate) root: PackageId,
    /// The version of its compiler, as 95 for 1.95.
    pub(crate) rust: u64,
    /// It merges the features of the whole workspace.
    pub(crate) metadata: Metadata,
    /// They have the features that this package really uses.
    pub(crate) artifacts: Vec<Artifact>,
}

impl CargoBuild {
    pub(crate) fn library_of(&self, package: &PackageId) -> Option<&Artifact> {
        judge_core::cargo::library_of(&self.artifacts, package)
    }

    /// The flags that let rustc link these packages as cargo built them, each under a name.
    pub(crate) fn extern_flags(&self, packages: &BTreeMap<String, &Package>) -> Vec<String> {
        if packages.is_empty() {
            return Vec::new();
        }
        let libraries = packages.iter().map(|(name, package)| (name.as_str(), &package.id));
        judge_core::cargo::extern_flags(&self.artifacts, libraries)
    }
}

/// Whether a dependency is left out. The second argument is the package that depends on it.
pub(crate) type IsProvided<'a> = &'a dyn Fn(&Package, &Package) -> bool;

pub(crate) struct Graph<'a> {
    pub solution: Crate<'a>,
    /// Each after those that it uses.
    pub libraries: Vec<Crate<'a>>,
}

impl<'a> Graph<'a> {
    pub(crate) fn new(build: &'a CargoBuild, is_provided: IsProvided) -> Result<Graph<'a>> {
        let mut walk = Walk { build, is_provided, libraries: Vec::new() };
        let package = &build.metadata[&build.root];
        let binary = build.artifacts.iter().find(|artifact| artifact.target.is_bin());
        let mut solution = walk.visit(package, binary.context("cargo built no binary")?, None)?;
        // A binary reaches the `lib.rs` beside it as it would any other library.
        if let Some(module) = walk.add_library(package, None)? {
            solution.dependencies.insert(library_name(package), module);
        }
        Ok(Graph { solution, libraries: walk.libraries })
    }

    /// The solution comes last.
    pub(crate) fn crates(&self) -> Vec<&Crate<'a>> {
        self.libraries.iter().chain([&self.solution]).collect()
    }

    /// The packages that the solution can name, by those names.
    pub(crate) fn solutions_dependencies(&self) -> BTreeMap<String, &'a Package> {
        let mut packages = self.solution.provided.clone();
        for (name, module) in &self.solution.dependencies {
            let mut libraries = self.libraries.iter();
            if let Some(library) = libraries.find(|library| library.module.as_ref() == Some(module))
            {
                packages.insert(name.clone(), library.package);
            }
        }
        packages
    }
}

struct Walk<'a, 'b> {
    build: &'a CargoBuild,
    is_provided: IsProvided<'b>,
    libraries: Vec<Crate<'a>>,
}

impl<'a> Walk<'a, '_> {
    /// The crate, once its dependencies have been added. `via` is the outermost published crate on
    /// the way from the solution to this one.
    fn visit(
        &mut self,
        package: &'a Package,
        artifact: &'a Artifact,
        mut via: Option<&'a Package>,
    ) -> Result<Crate<'a>> {
        if via.is_none() && package.source.is_some() {
            via = Some(package);
        }
        let mut krate = Crate {
            package,
            artifact,
            module: None,
            dependencies: BTreeMap::new(),
            provided: BTreeMap::new(),
            providable: None,
            is_published: via.is_some(),
            obstacle: obstacle(package),
        };
        if package.id != self.build.root {
            krate.providable = Some(via.unwrap_or(package).name.to_string());
        }
        if krate.obstacle.is_some() {
            return Ok(krate);
        }
        let metadata = &self.build.metadata;
        let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        for edge in &graph[&package.id].deps {
            let is_normal = edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal);
            if !is_normal || self.build.library_of(&edge.pkg).is_none() {
                continue;
            }
            let dependency = &metadata[&edge.pkg];
            if (self.is_provided)(dependency, package) {
                krate.provided.insert(edge.name.clone(), dependency);
            } else if let Some(module) = self.add_library(dependency, via)? {
                krate.dependencies.insert(edge.name.clone(), module);
            }
        }
        Ok(krate)
    }

    /// Adds the package's library and returns its module, unless cargo built none.
    fn add_library(
        &mut self,
        package: &'a Package,
        via: Option<&'a Package>,
    ) -> Result<Option<String>> {
        if let Some(known) = self.libraries.iter().find(|known| known.package.id == package.id) {
            return Ok(known.module.clone());
        }
        let Some(artifact) = self.build.library_of(&package.id) else { return Ok(None) };
        let mut library = self.visit(package, artifact, via)?;
        let mut module = artifact.target.name.clone();
        // Two versions of one library can meet in a bundle.
        while self.libraries.iter().any(|known| known.module.as_ref() == Some(&module)) {
            module.push('_');
        }
        library.module = Some(module.clone());
        self.libraries.push(library);
        Ok(Some(module))
    }
}

fn obstacle(package: &Package) -> Option<String> {
    if package.targets.iter().any(|target| target.is_proc_macro()) {
        return Some("is a proc macro".into());
    }
    if package.targets.iter().any(|target| target.is_custom_build()) {
        return Some("has a build script".into());
    }
    None
}
