//! Building a problem's binaries with cargo.

use crate::compiler::{Failure, run_compiler};
use crate::problems::{Problem, Statement};
use crate::program::{Limits, rustc_stack_flag};
use crate::receipts::Receipts;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, Package, Target};
use serde::Deserialize;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

/// How cargo builds a binary.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As a judge would.
    Release,
    /// Release with overflow checks and debug assertions. An unoptimised build would need many
    /// times the time and stack that the problem allows.
    Checked,
}

/// The binary that is built from `file`, if the package has one.
pub fn binary_from<'a>(package: &'a Package, file: &Path) -> Option<&'a Target> {
    target_from(package, file).filter(|target| target.is_bin())
}

/// The binary or example that is built from `file`, if the package has one.
pub fn target_from<'a>(package: &'a Package, file: &Path) -> Option<&'a Target> {
    let file = file.canonicalize().ok()?;
    let is_it = |target: &&Target| target.src_path.canonicalize().is_ok_and(|path| path == file);
    package.targets.iter().filter(|target| target.is_bin() || target.is_example()).find(is_it)
}

/// The solution: `src/main.rs`, or a lone binary that the manifest puts elsewhere.
pub fn solution(problem: &Problem) -> Result<&Target> {
    let package = &problem.package;
    let binaries: Vec<_> = package.targets.iter().filter(|target| target.is_bin()).collect();
    match (binary_from(package, &problem.folder().join("src/main.rs")), &binaries[..]) {
        (Some(main), _) => Ok(main),
        (None, [lone]) if !lone.src_path.starts_with(problem.folder().join("src/bin")) => Ok(lone),
        _ => bail!("{} has no src/main.rs, which must be the solution", problem.name),
    }
}

/// A binary, and all that cargo built for it.
pub struct Build {
    /// The executable.
    pub binary: PathBuf,
    /// What cargo reported for it and for each of its libraries.
    pub artifacts: Vec<Artifact>,
}

/// Builds the problem's [`solution`].
pub fn build_solution(problem: &Problem, profile: Profile) -> Result<Build> {
    build(&problem.package, solution(problem)?, profile)
}

/// Builds that one binary, so that a broken helper beside it does no harm.
pub fn build(package: &Package, binary: &Target, profile: Profile) -> Result<Build> {
    build_with(package, binary, profile, stack_of(package), &[])
}

/// Builds the solution so that a bare rustc can link its libraries, whatever the release profile says.
pub fn build_for_linking(problem: &Problem) -> Result<Build> {
    let (package, settings) = (&problem.package, ["release.panic='unwind'", "release.lto=false"]);
    build_with(package, solution(problem)?, Profile::Release, stack_of(package), &settings)
}

fn stack_of(package: &Package) -> u64 {
    Limits::of(&Statement::deserialize(&package.metadata["judge"]).unwrap_or_default()).memory
}

pub(crate) fn build_with(
    package: &Package,
    binary: &Target,
    profile: Profile,
    stack: u64,
    settings: &[&str],
) -> Result<Build> {
    let cargo = |action: &str| {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([action, "--quiet", "--manifest-path", package.manifest_path.as_str()]);
        cargo.args(settings.iter().map(|setting| format!("--config=profile.{setting}")));
        match profile {
            Profile::Release => cargo.arg("--release"),
            Profile::Checked => cargo.arg("--profile=checked").args(
                ["inherits='release'", "overflow-checks=true", "debug-assertions=true"]
                    .map(|setting| format!("--config=profile.checked.{setting}")),
            ),
        };
        cargo
    };
    let compile = || {
        let mut cargo = cargo("rustc");
        cargo.args(["--message-format=json-render-diagnostics", "--bin", &binary.name]);
        cargo.arg("--").args(rustc_stack_flag(stack));
        let output = cargo.output().context("cannot run cargo")?;
        let mut artifacts = Vec::new();
        for message in Message::parse_stream(&output.stdout[..]) {
            if let Message::CompilerArtifact(artifact) = message? {
                artifacts.push(artifact);
            }
        }
        anyhow::Ok((output, artifacts))
    };
    let receipts = Receipts::of_workspace_with(package)?;
    let (mut output, mut artifacts) = compile()?;
    let unproven = receipts.unproven(&artifacts)?;
    if !unproven.is_empty() {
        run_compiler(cargo("clean").args(unproven))?;
        (output, artifacts) = compile()?;
        ensure!(
            receipts.unproven(&artifacts)?.is_empty(),
            "cargo keeps an old build; run `cargo clean`"
        );
    }
    let report = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        bail!(Failure::new(&format!("{} does not build", binary.name), &report));
    }
    // The checked build often follows the other, whose warnings are the same.
    if profile == Profile::Release {
        eprint!("{report}");
    }
    let built = artifacts.iter().find(|artifact| artifact.target.src_path == binary.src_path);
    let path = built.and_then(|artifact| artifact.executable.clone());
    Ok(Build { binary: path.context("cargo built no binary")?.into(), artifacts })
}

/// The dependency graph of the workspace that holds `package`.
pub fn metadata(package: &Package) -> Result<Metadata> {
    // Without the filter, cargo would download the dependencies of every other platform.
    let filter = ["--filter-platform", target_tuple::TARGET].map(String::from);
    Ok(MetadataCommand::new().manifest_path(&package.manifest_path).other_options(filter).exec()?)
}

/// The flags that let rustc build a file against cargo's builds of the solution's libraries.
pub fn library_flags(problem: &Problem) -> Result<Vec<String>> {
    let (built, metadata) = (build_for_linking(problem)?, metadata(&problem.package)?);
    let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
    let id = &problem.package.id;
    let own = problem.package.targets.iter().filter(|target| target.is_lib());
    let libraries = graph[id].deps.iter().map(|edge| (&*edge.name, &edge.pkg));
    let mut flags = built.extern_flags(libraries.chain(own.map(|library| (&*library.name, id))));
    // The solution changes when a library does, and then so must the name of a program that is kept.
    let mut solution = DefaultHasher::new();
    solution.write(&fs_err::read(&built.binary)?);
    flags.push(format!("-Cmetadata={}", solution.finish()));
    flags.extend(["--cap-lints=allow", "-Cstrip=debuginfo"].map(String::from));
    Ok(flags)
}

impl Build {
    /// The rustc flags that let a file use these libraries as cargo built them: each is the name
    /// that the file knows it by, and its package.
    pub fn extern_flags<'a>(
        &self,
        libraries: impl IntoIterator<Item = (&'a str, &'a cargo_metadata::PackageId)>,
    ) -> Vec<String> {
        let mut flags = Vec::new();
        for (name, package) in libraries {
            let built = self.artifacts.iter().filter(|built| {
                built.package_id == *package
                    && !built.target.is_bin()
                    && !built.target.is_custom_build()
            });
            // A library that a proc macro uses too is also built without optimisation.
            let library = built.max_by_key(|built| &built.profile.opt_level);
            let file = library.and_then(|library| library.filenames.first());
            flags.extend(file.map(|file| format!("--extern={name}={file}")));
        }
        let files = self.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: std::collections::BTreeSet<_> = files.filter_map(|f| f.parent()).collect();
        flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        flags
    }
}
