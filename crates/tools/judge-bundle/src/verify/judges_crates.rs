//! Building the crates that are left out of a bundle as the judge has them: in its versions, with
//! its features and with its compiler.
//!
//! They are the dependencies of an empty package under `target`, which has a lockfile of its own. So
//! the user's manifest needs no pins, and problems for different judges can share a workspace.

use crate::judges::sites::{Fit, Site, fit};
use crate::judges::toolchains::version_line;
use crate::load::graph::{CargoBuild, library_name};
use anyhow::{Context, Result, bail};
use cargo_metadata::semver::Version;
use cargo_metadata::{Artifact, Message, Package};
use judge_core::files::{hashed_name, locked};
use judge_core::{Problem, cargo};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use toml::{Table, Value, toml};

const PACKAGE: &str = "provided-crates";

/// The crates that a file leaves out, and whom it is for.
pub(crate) struct Provided<'a> {
    pub(crate) packages: Vec<&'a Package>,
    pub(crate) site: Option<&'a Site>,
    /// The compiler, if it is not the one that cargo uses here.
    pub(crate) other_compiler: Option<&'a Path>,
    /// The version of the compiler or else of the judge's Rust, as 89 for 1.89.
    pub(crate) rust: u64,
    pub(crate) build: &'a CargoBuild,
    pub(crate) problem: &'a Problem,
}

/// Those crates, built as the judge has them.
struct JudgesBuild {
    artifacts: Vec<Artifact>,
    /// The build of each, by the name of its library.
    libraries: BTreeMap<String, Artifact>,
}

#[derive(Deserialize)]
struct Lockfile {
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: Version,
    /// Each is `NAME` or, where that is ambiguous, `NAME VERSION`.
    #[serde(default)]
    dependencies: Vec<String>,
}

impl Provided<'_> {
    /// The flags that let the compiler link them. An error is a fault of the set-up.
    pub(crate) fn extern_flags(&self) -> Result<Vec<String>> {
        let has_judges_versions =
            self.packages.iter().any(|package| self.judges_version(package).is_some());
        if self.packages.is_empty() || (self.other_compiler.is_none() && !has_judges_versions) {
            let by_name = self.packages.iter().map(|&package| (library_name(package), package));
            return Ok(self.build.extern_flags(&by_name.collect()));
        }
        let built = self.build_apart().with_context(|| {
            let judge = self.site.map_or("the judge", |site| &site.name);
            format!("cannot build the crates that are left out as {judge} has them")
        })?;
        let libraries =
            built.libraries.iter().map(|(name, build)| (name.as_str(), &build.package_id));
        Ok(cargo::extern_flags(&built.artifacts, libraries))
    }

    fn judges_version(&self, package: &Package) -> Option<&str> {
        self.site?.version_of(package)
    }

    fn users_features(&self, package: &Package) -> Vec<String> {
        self.build
            .library_of(&package.id)
            .map(|library| library.features.clone())
            .unwrap_or_default()
    }

    fn build_apart(&self) -> Result<JudgesBuild> {
        let mut dependencies = Table::new();
        for package in &self.packages {
            dependencies.insert(package.name.to_string(), self.requirement(package).into());
        }
        let compiler = self.other_compiler.map(version_line).transpose()?;
        let name = hashed_name((
            dependencies.to_string(),
            self.site.map(|site| &site.name),
            self.rust,
            compiler,
        ));
        let folder = self.problem.folders.target.join("judge/provided").join(name);
        fs_err::create_dir_all(&folder)?;
        let _lock = locked(&folder.join("lock"))?;
        if !folder.join("resolved").exists() {
            self.resolve(&folder, dependencies)?;
            fs_err::write(folder.join("resolved"), "")?;
        }

        let artifacts = self.compile(&folder)?;
        let lockfile = read_lockfile(&folder)?;
        let mut libraries = BTreeMap::new();
        for package in &self.packages {
            let library = library_name(package);
            let version = direct_version(&lockfile, &package.name).unwrap_or_default();
            let is_it = |artifact: &&Artifact| {
                artifact.target.name.replace('-', "_") == library
                    && artifact.package_id.repr.contains(&version)
            };
            let artifact = artifacts
                .iter()
                .find(is_it)
                .with_context(|| format!("cargo built no {library}"))?;
            libraries.insert(library, artifact.clone());
        }
        Ok(JudgesBuild { artifacts, libraries })
    }

    /// Its entry under `[dependencies]`: as the judge has it, or else as the user does.
    fn requirement(&self, package: &Package) -> Table {
        if self.judges_version(package).is_some()
            && let Some(site) = self.site
        {
            return judges_requirement(site, &package.name);
        }
        let features = self.users_features(package);
        let mut entry = toml! { default-features = false };
        entry.insert("features".into(), features.into());
        if package.source.as_ref().is_some_and(|source| source.is_crates_io()) {
            entry.insert("version".into(), format!("={}", package.version).into());
        } else {
            entry.insert("path".into(), package.manifest_path.with_file_name("").as_str().into());
        }
        entry
    }

    /// Writes the package and its lockfile. A crate that comes in through another is pinned too, if
    /// the judge has it.
    fn resolve(&self, folder: &Path, mut dependencies: Table) -> Result<()> {
        fs_err::write(folder.join("lib.rs"), "")?;
        // With the workspace's versions of all else, cargo can use the builds that it has.
        let users_lockfile = self.problem.folders.root.join("Cargo.lock");
        if self.other_compiler.is_none() && users_lockfile.exists() {
            fs_err::write(folder.join("Cargo.lock"), fs_err::read(users_lockfile)?)?;
        }
        loop {
            fs_err::write(folder.join("Cargo.toml"), self.manifest(&dependencies))?;
            // The network is only for a version that is not there yet.
            if self.update_lockfile(folder, &["--offline"]).is_err() {
                self.update_lockfile(folder, &[])?;
            }
            let Some(site) = self.site else { return Ok(()) };
            let count_before = dependencies.len();
            for Locked { name, version, .. } in read_lockfile(folder)?.package {
                if site
                    .crates
                    .get(&name)
                    .is_some_and(|theirs| fit(&version, theirs) == Fit::Compatible)
                {
                    dependencies.entry(&name).or_insert(judges_requirement(site, &name).into());
                }
            }
            if dependencies.len() == count_before {
                return Ok(());
            }
        }
    }

    fn manifest(&self, dependencies: &Table) -> String {
        let rust_version = format!("1.{}", self.rust);
        let mut manifest = toml! {
            workspace = {}
            lib.path = "lib.rs"
            [package]
            name = PACKAGE
            version = "0.0.0"
            edition = "2021"
            rust-version = rust_version
        };
        manifest.insert("dependencies".into(), dependencies.clone().into());
        manifest.to_string()
    }

    fn update_lockfile(&self, folder: &Path, flags: &[&str]) -> Result<()> {
        let mut cargo = cargo::command();
        cargo.args(["update", "--workspace"]).args(flags);
        cargo.env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
        self.run(cargo, folder)?;
        Ok(())
    }

    fn compile(&self, folder: &Path) -> Result<Vec<Artifact>> {
        let mut cargo = cargo::command();
        let mut target = self.problem.folders.target.clone();
        if let Some(compiler) = self.other_compiler {
            // A new cargo passes flags that an old compiler does not know.
            if let Some(its_own) = cargo_beside(compiler) {
                cargo = Command::new(its_own);
            }
            let is_a_path = compiler.components().count() > 1;
            cargo.env(
                "RUSTC",
                if is_a_path { std::path::absolute(compiler)? } else { compiler.into() },
            );
            target = target.join(format!("judge/provided/rust-1.{}", self.rust));
        }
        cargo.args([
            "build",
            "--release",
            "--ignore-rust-version",
            "--message-format=json-render-diagnostics",
        ]);
        cargo.args([
            "--config=profile.release.panic='unwind'",
            "--config=profile.release.lto=false",
        ]);
        cargo.env("CARGO_TARGET_DIR", target);
        let mut artifacts = Vec::new();
        for message in Message::parse_stream(&self.run(cargo, folder)?[..]) {
            if let Message::CompilerArtifact(artifact) = message? {
                artifacts.push(artifact);
            }
        }
        Ok(artifacts)
    }

    /// Returns cargo's stdout. It runs in the workspace, whose settings may name another registry.
    fn run(&self, mut cargo: Command, folder: &Path) -> Result<Vec<u8>> {
        cargo.arg("--quiet").arg("--manifest-path").arg(folder.join("Cargo.toml"));
        let output =
            cargo.current_dir(&self.problem.folders.root).output().context("cannot run cargo")?;
        if !output.status.success() {
            bail!("{}", String::from_utf8_lossy(&output.stderr));
        }
        Ok(output.stdout)
    }

    /// A sentence for each crate that the user has in another version than the judge. It says what to
    /// write in the manifest.
    pub(crate) fn other_versions(&self) -> Vec<String> {
        let Some(site) = self.site else { return Vec::new() };
        let mut sentences = Vec::new();
        for package in &self.packages {
            let Some(theirs) = site.version_of(package) else { continue };
            let name = &package.name;
            let ours = package.version.to_string();
            if ours != theirs && !ours.starts_with(&format!("{theirs}.")) {
                let exactly = if site.fit_of(package) == Some(Fit::Compatible) { "=" } else { "" };
                sentences.push(format!(
                    "{} has {name} {theirs}, and you have {ours}: write `{name} = \
                     \"{exactly}{theirs}\"` in Cargo.toml.",
                    site.name
                ));
            }
        }
        sentences
    }

    /// A sentence for each crate whose build for the judge lacks a feature that the user asks for.
    pub(crate) fn missing_features(&self) -> Result<Vec<String>> {
        let Some(site) = self.site else { return Ok(Vec::new()) };
        let mut sentences = Vec::new();
        for package in self.packages.iter().filter(|package| site.version_of(package).is_some()) {
            let theirs = &self.build_apart()?.libraries[&library_name(package)].features;
            let mut missing = self.features_asked_for(package);
            missing.retain(|feature| !theirs.contains(feature));
            if !missing.is_empty() {
                let missing: Vec<String> =
                    missing.iter().map(|feature| format!("`{feature}`")).collect();
                sentences.push(format!(
                    "{}'s {} lacks a feature that you ask for: take {} out of Cargo.toml.",
                    site.name,
                    package.name,
                    missing.join(", ")
                ));
            }
        }
        Ok(sentences)
    }

    /// Those that the user's own crates name in their manifests.
    fn features_asked_for(&self, package: &Package) -> BTreeSet<String> {
        let mut features = BTreeSet::new();
        for artifact in &self.build.artifacts {
            let user = &self.build.metadata[&artifact.package_id];
            for dependency in &user.dependencies {
                if user.source.is_none() && dependency.name == package.name.as_str() {
                    features.extend(dependency.features.iter().cloned());
                }
            }
        }
        features
    }
}

fn judges_requirement(site: &Site, name: &str) -> Table {
    let features = site.features.get(name).cloned().unwrap_or_default();
    let mut entry = Table::new();
    entry.insert("version".into(), format!("={}", site.crates[name]).into());
    entry.insert("features".into(), Value::from(features));
    entry
}

fn cargo_beside(compiler: &Path) -> Option<PathBuf> {
    let name = format!("cargo{}", std::env::consts::EXE_SUFFIX);
    std::path::absolute(compiler.with_file_name(name)).ok().filter(|cargo| cargo.is_file())
}

fn read_lockfile(folder: &Path) -> Result<Lockfile> {
    Ok(toml::from_str(&fs_err::read_to_string(folder.join("Cargo.lock"))?)?)
}

/// The version of our package's own dependency, if the lockfile has several of that name.
fn direct_version(lockfile: &Lockfile, name: &str) -> Option<String> {
    let ours = lockfile.package.iter().find(|package| package.name == PACKAGE)?;
    for dependency in &ours.dependencies {
        let mut words = dependency.split(' ');
        if words.next() == Some(name) {
            return words.next().map(String::from);
        }
    }
    None
}
