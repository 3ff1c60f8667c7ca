//! Which crates go into a bundle.

use crate::HOME;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, DependencyKind, Metadata, Package, PackageId};
use std::collections::BTreeMap;

pub struct Crate<'a> {
    pub package: &'a Package,
    pub artifact: &'a Artifact,
    /// A library's module within the bundle. The solution has none: it is the root.
    pub module: Option<String>,
    /// The module of each dependency, by the name that this crate knows it by.
    pub dependencies: BTreeMap<String, String>,
}

impl Crate<'_> {
    /// What `crate` means in this crate, once bundled.
    pub fn path(&self) -> String {
        self.module.as_deref().map_or("crate".to_string(), library_path)
    }

    pub fn credit(&self) -> String {
        let Package { name, version, license, authors, repository, .. } = self.package;
        let mut parts = vec![format!("{name} {version}")];
        parts.extend(license.iter().map(|license| format!("licence {license}")));
        parts.extend(authors.iter().map(|author| format!("by {author}")));
        parts.extend(repository.clone());
        parts.join(", ").replace(char::is_control, " ")
    }
}

pub fn library_path(module: &str) -> String {
    format!("crate::{HOME}::{module}")
}

/// The solution, and its libraries with each after those that it uses.
pub fn crates<'a>(
    metadata: &'a Metadata,
    built: &'a [Artifact],
    root: &PackageId,
) -> Result<(Crate<'a>, Vec<Crate<'a>>)> {
    let mut walk = Walk { metadata, built, libraries: Vec::new() };
    let package = &metadata[root];
    let artifact = built.iter().find(|built| built.package_id == *root && built.target.is_bin());
    let artifact = artifact.with_context(|| format!("{} has no binary", package.name))?;
    let mut dependencies = walk.dependencies(package)?;
    // A binary reaches the `lib.rs` beside it as it would any other library.
    if let Some(own) = package.targets.iter().find(|target| target.is_lib()) {
        dependencies.extend(walk.library(root)?.map(|module| (own.name.clone(), module)));
    }
    Ok((Crate { package, artifact, module: None, dependencies }, walk.libraries))
}

struct Walk<'a> {
    metadata: &'a Metadata,
    built: &'a [Artifact],
    libraries: Vec<Crate<'a>>,
}

impl Walk<'_> {
    fn dependencies(&mut self, package: &Package) -> Result<BTreeMap<String, String>> {
        for target in &package.targets {
            let name = &package.name;
            let reason = "which runs while compiling, and a judge compiles only the one file";
            ensure!(!target.is_proc_macro(), "cannot bundle {name}: it is a proc macro, {reason}");
            ensure!(
                !target.is_custom_build(),
                "cannot bundle {name}: it has a build script, {reason}"
            );
        }
        let graph = self.metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        let mut modules = BTreeMap::new();
        for edge in &graph[&package.id].deps {
            if edge.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal) {
                modules.extend(self.library(&edge.pkg)?.map(|module| (edge.name.clone(), module)));
            }
        }
        Ok(modules)
    }

    /// Adds the package's library and returns its module, unless the build left it out.
    fn library(&mut self, id: &PackageId) -> Result<Option<String>> {
        if let Some(known) = self.libraries.iter().find(|known| known.package.id == *id) {
            return Ok(known.module.clone());
        }
        let mut built = self.built.iter().filter(|built| built.package_id == *id);
        let Some(artifact) = built.find(|built| !built.target.is_bin()) else { return Ok(None) };
        let package = &self.metadata[id];
        let dependencies = self.dependencies(package)?;
        let mut module = Some(artifact.target.name.clone());
        // Two versions of one library can meet in a bundle.
        while self.libraries.iter().any(|known| known.module == module) {
            module = module.map(|name| name + "_");
        }
        self.libraries.push(Crate { package, artifact, module: module.clone(), dependencies });
        Ok(module)
    }
}
