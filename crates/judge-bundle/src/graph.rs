//! Which crates go into a bundle.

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
    /// The library of each dependency that the judge has, by that same name.
    pub provided: BTreeMap<String, String>,
    /// What to name in `provided` to leave this library out: the published crate that brings it
    /// in, or else itself.
    pub providable: Option<String>,
    /// Why it cannot be bundled, as in "has a build script". That matters only if it is used.
    pub obstacle: Option<String>,
}

impl Crate<'_> {
    pub(crate) fn edition(&self) -> Edition {
        self.artifact.target.edition
    }

    /// What `crate` means in this crate, once bundled.
    pub(crate) fn path(&self) -> String {
        self.module.as_deref().map_or("crate".to_string(), library_path)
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

pub(crate) struct Graph<'a> {
    pub solution: Crate<'a>,
    /// Each after those that it uses.
    pub libraries: Vec<Crate<'a>>,
    pub provided: BTreeMap<String, PackageId>,
}

pub(crate) fn crates<'a>(
    metadata: &'a Metadata,
    built: &'a [Artifact],
    root: &PackageId,
    is_provided: &'a dyn Fn(&Package) -> bool,
) -> Result<Graph<'a>> {
    let (libraries, left_out) = Default::default();
    let mut walk = Walk { metadata, built, is_provided, libraries, left_out };
    let package = &metadata[root];
    let artifact =
        built.iter().find(|built| built.target.is_bin()).context("cargo built no binary")?;
    let mut solution = walk.with_dependencies(package, artifact, None)?;
    // A binary reaches the `lib.rs` beside it as it would any other library.
    if let Some(own) = package.targets.iter().find(|target| target.is_lib()) {
        solution
            .dependencies
            .extend(walk.library(root, None)?.map(|module| (own.name.clone(), module)));
        walk.libraries
            .iter_mut()
            .filter(|it| it.package.id == *root)
            .for_each(|own| own.providable = None);
    }
    Ok(Graph { solution, libraries: walk.libraries, provided: walk.left_out })
}

/// The name of the package's library, which is not always the package's own.
fn library_name(package: &Package) -> Option<&str> {
    let library = package.targets.iter().find(|target| target.is_lib() || target.is_proc_macro());
    library.map(|library| library.name.as_str())
}

/// Whether `name` is that of the package or of its library.
pub(crate) fn is_called(package: &Package, name: &str) -> bool {
    let name = name.replace('-', "_");
    package.name.replace('-', "_") == name || library_name(package) == Some(&name)
}

struct Walk<'a> {
    metadata: &'a Metadata,
    built: &'a [Artifact],
    is_provided: &'a dyn Fn(&Package) -> bool,
    libraries: Vec<Crate<'a>>,
    left_out: BTreeMap<String, PackageId>,
}

impl<'a> Walk<'a> {
    /// `via` is the outermost published crate on the way from the solution to this one.
    fn with_dependencies(
        &mut self,
        package: &'a Package,
        artifact: &'a Artifact,
        via: Option<&'a Package>,
    ) -> Result<Crate<'a>> {
        let via = via.or(package.source.is_some().then_some(package));
        let providable =
            (!artifact.target.is_bin()).then(|| via.unwrap_or(package).name.to_string());
        let obstacle = package.targets.iter().find_map(|target| match target {
            _ if target.is_proc_macro() => Some("is a proc macro".into()),
            _ => target.is_custom_build().then(|| "has a build script".into()),
        });
        let graph = self.metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        let (dependencies, provided) = Default::default();
        let mut krate =
            Crate { package, artifact, module: None, dependencies, provided, providable, obstacle };
        for edge in graph[&package.id].deps.iter().filter(|_| krate.obstacle.is_none()) {
            if !edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal) {
                continue;
            }
            let dependency = &self.metadata[&edge.pkg];
            if (self.is_provided)(dependency) {
                let library = library_name(dependency).unwrap_or(&edge.name).to_string();
                self.left_out.insert(library.clone(), edge.pkg.clone());
                krate.provided.insert(edge.name.clone(), library);
            } else if let Some(module) = self.library(&edge.pkg, via)? {
                krate.dependencies.insert(edge.name.clone(), module);
            }
        }
        Ok(krate)
    }

    /// Adds the package's library and returns its module, unless the build left it out.
    fn library(&mut self, id: &PackageId, via: Option<&'a Package>) -> Result<Option<String>> {
        if let Some(known) = self.libraries.iter().find(|known| known.package.id == *id) {
            return Ok(known.module.clone());
        }
        let mut built = self.built.iter().filter(|built| built.package_id == *id);
        let Some(artifact) = built.find(|it| !it.target.is_bin() && !it.target.is_custom_build())
        else {
            return Ok(None);
        };
        let library = self.with_dependencies(&self.metadata[id], artifact, via)?;
        let mut module = Some(artifact.target.name.clone());
        // Two versions of one library can meet in a bundle.
        while self.libraries.iter().any(|known| known.module == module) {
            module = module.map(|name| name + "_");
        }
        self.libraries.push(Crate { module: module.clone(), ..library });
        Ok(module)
    }
}
