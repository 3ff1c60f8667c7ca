//! Building a problem's binaries with cargo.

use crate::compiler::{failure, run_compiler};
use crate::files::{hashed_name, locked};
use crate::problem::Problem;
use crate::program::{Program, rustc_stack_flag};
use crate::receipts::{Receipts, output_file};
use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, PackageId, Target};
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

/// How often a binary is built before we give up on getting one that is not stale.
const ATTEMPTS: usize = 3;

/// How cargo builds a binary.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    /// As a judge would.
    Release,
    /// So that a bare rustc can link its libraries, whatever the release profile says.
    ForLinking,
    /// Release with overflow checks, debug assertions and the lines for a backtrace. An unoptimised
    /// build would need many times the time and stack that the problem allows.
    Debug,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Profile::Release | Profile::ForLinking => "release",
            // Cargo keeps the name `debug` for itself.
            Profile::Debug => "checked",
        }
    }

    fn settings(self) -> &'static [&'static str] {
        match self {
            Profile::Release => &[],
            Profile::ForLinking => &["panic='unwind'", "lto=false"],
            Profile::Debug => &[
                "inherits='release'",
                "overflow-checks=true",
                "debug-assertions=true",
                "debug='line-tables-only'",
                "strip=false",
            ],
        }
    }

    /// `cargo ACTION` for the problem's crate, in this profile.
    fn command(self, problem: &Problem, action: &str) -> Command {
        let mut cargo = command_for(problem, action);
        for setting in self.settings() {
            cargo.arg(format!("--config=profile.{}.{setting}", self.name()));
        }
        cargo.arg(format!("--profile={}", self.name()));
        cargo
    }
}

/// A binary, and all that cargo built for it.
pub struct Built {
    /// It has the warnings about its own source, and none about its libraries.
    pub program: Program,
    /// What cargo reported for it and for each of its libraries.
    pub artifacts: Vec<Artifact>,
}

/// What one call of cargo reported.
#[derive(Default)]
struct Report {
    artifacts: Vec<Artifact>,
    /// The binary, if it was built.
    binary: Option<Artifact>,
    /// rustc's errors, in any crate.
    errors: String,
    /// rustc's warnings about the binary.
    warnings: String,
    /// Cargo's own messages.
    stderr: String,
}

/// The cargo that has started this program, or else the one on the PATH.
pub fn command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// `cargo ACTION` for the problem's crate.
pub fn command_for(problem: &Problem, action: &str) -> Command {
    let mut cargo = command();
    cargo.args([action, "--quiet", "--manifest-path", problem.package.manifest_path.as_str()]);
    cargo.env("CARGO_TARGET_DIR", &problem.folders.target);
    cargo
}

/// Builds that one binary, so that a broken helper beside it does no harm. The flags are for it alone.
pub(crate) fn build(
    problem: &Problem,
    binary: &Target,
    profile: Profile,
    rustc_flags: &[String],
) -> Result<Built> {
    let mut receipts = Receipts::open(&problem.folders)?;
    for _ in 0..ATTEMPTS {
        let report = run_cargo(problem, binary, profile, rustc_flags)?;
        // All binaries of one name share one path, so a cargo of the user's may have replaced ours.
        // Cargo's own lock keeps that from happening between the check and the copy.
        let mut cargo_lock = None;
        if let Some(built) = &report.binary {
            cargo_lock = Some(locked(&output_file(built).with_file_name(".cargo-lock"))?);
            if are_of_another_binary(&receipts.sources(built), problem, binary) {
                continue;
            }
        }
        let stale = receipts.find_stale(&report.artifacts)?;
        if stale.is_empty() {
            return report.into_built(problem, binary);
        }
        drop(cargo_lock);
        for artifact in stale {
            clean(problem, profile, artifact)?;
        }
    }
    bail!("cargo keeps an old build of {}; run `cargo clean`", problem.name)
}

fn run_cargo(
    problem: &Problem,
    binary: &Target,
    profile: Profile,
    rustc_flags: &[String],
) -> Result<Report> {
    let mut cargo = profile.command(problem, "rustc");
    cargo.args(["--message-format=json", "--bin", &binary.name, "--"]);
    cargo.args(rustc_flags);
    let output = cargo.output().context("cannot run cargo")?;

    let stderr = String::from_utf8_lossy(&output.stderr).into();
    let mut report = Report { stderr, ..Report::default() };
    for message in Message::parse_stream(&output.stdout[..]) {
        match message? {
            Message::CompilerArtifact(artifact) => {
                if artifact.target.src_path == binary.src_path {
                    report.binary = Some(artifact.clone());
                }
                report.artifacts.push(artifact);
            }
            Message::CompilerMessage(diagnostic) => {
                let text = diagnostic.message.rendered.unwrap_or_default();
                if diagnostic.message.level == DiagnosticLevel::Error {
                    report.errors += &text;
                } else if diagnostic.target.src_path == binary.src_path {
                    report.warnings += &text;
                }
            }
            _ => {}
        }
    }
    Ok(report)
}

impl Report {
    fn into_built(self, problem: &Problem, binary: &Target) -> Result<Built> {
        let Some(built) = &self.binary else {
            if self.errors.is_empty() {
                return Err(anyhow!("cargo cannot build {}:\n{}", problem.name, self.stderr));
            }
            return Err(failure(&format!("{} does not build", binary.name), &self.errors));
        };
        let mut program = Program::copy_of(output_file(built))?;
        program.warnings = self.warnings;
        Ok(Built { program, artifacts: self.artifacts })
    }
}

fn are_of_another_binary(sources: &[PathBuf], problem: &Problem, binary: &Target) -> bool {
    let is_foreign = |file: &PathBuf| file.exists() && problem.target_from(file) != Some(binary);
    !sources.is_empty() && sources.iter().all(is_foreign)
}

/// Removes the builds of the artifact's package.
fn clean(problem: &Problem, profile: Profile, artifact: &Artifact) -> Result<()> {
    let mut cargo = profile.command(problem, "clean");
    cargo.arg(format!("--package={}", artifact.package_id));
    // Unlike a build, `clean` takes no target platform from cargo's settings.
    if let Some(platform) = platform_of(problem, profile, artifact) {
        cargo.arg("--target").arg(platform);
    }
    run_compiler(&mut cargo)?;
    Ok(())
}

/// A build lies in `target/PLATFORM/PROFILE`, or in `target/PROFILE` if no platform was named.
fn platform_of<'a>(
    problem: &Problem,
    profile: Profile,
    artifact: &'a Artifact,
) -> Option<&'a OsStr> {
    let roots = [&problem.folders.build, &problem.folders.target];
    let paths = roots.iter().filter_map(|root| output_file(artifact).strip_prefix(root).ok());
    let shortest = paths.min_by_key(|path| path.iter().count())?;
    shortest.iter().next().filter(|folder| *folder != profile.name())
}

/// The solution, and the dependency graph of its workspace.
pub fn build_for_linking(problem: &Problem) -> Result<(Built, Metadata)> {
    let stack = rustc_stack_flag(problem.settings.limits().memory);
    let mut built = build(problem, problem.solution()?, Profile::ForLinking, stack.as_slice())?;
    let metadata = dependency_graph(problem)?;
    drop_builds_for_proc_macros(&mut built.artifacts, problem, &metadata)?;
    Ok((built, metadata))
}

/// A library that a proc macro or a build script uses too is built twice, perhaps with other features.
/// Only `cargo tree` tells which of the two the solution links.
fn drop_builds_for_proc_macros(
    artifacts: &mut Vec<Artifact>,
    problem: &Problem,
    metadata: &Metadata,
) -> Result<()> {
    let libraries: Vec<Artifact> =
        artifacts.iter().filter(|build| is_library(build)).cloned().collect();
    let has_a_rival = |build: &Artifact| {
        let is_rival = |other: &Artifact| {
            other.package_id == build.package_id && other.features != build.features
        };
        is_library(build) && libraries.iter().any(is_rival)
    };
    if !libraries.iter().any(has_a_rival) {
        return Ok(());
    }
    let mut cargo = command_for(problem, "tree");
    cargo.args(["--edges=normal,no-proc-macro", "--prefix=none", "--format={p} [{f}]"]);
    let tree = String::from_utf8(run_compiler(&mut cargo)?.stdout)?;
    artifacts.retain(|build| {
        let package = &metadata[&build.package_id];
        let start = format!("{} v{} ", package.name, package.version);
        let mut rows = tree.lines().filter(|row| row.starts_with(&start)).peekable();
        let features = format!(" [{}]", build.features.join(","));
        !has_a_rival(build) || rows.peek().is_none() || rows.any(|row| row.contains(&features))
    });
    Ok(())
}

fn is_library(build: &Artifact) -> bool {
    !build.target.is_bin() && !build.target.is_custom_build()
}

/// What `cargo metadata` says of the problem's workspace and of all that it depends on.
pub fn dependency_graph(problem: &Problem) -> Result<Metadata> {
    let mut cargo = MetadataCommand::new();
    cargo.manifest_path(&problem.package.manifest_path);
    // Without the filter, cargo would download the dependencies of every other platform.
    cargo.other_options(["--filter-platform".to_string(), target_tuple::TARGET.to_string()]);
    Ok(cargo.exec()?)
}

/// The flags that let rustc build a file against cargo's builds of the solution's libraries.
pub fn library_flags(problem: &Problem) -> Result<Vec<String>> {
    let (built, metadata) = build_for_linking(problem)?;
    let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
    let package = &problem.package;
    let mut libraries = Vec::new();
    for dependency in &graph[&package.id].deps {
        libraries.push((dependency.name.as_str(), &dependency.pkg));
    }
    for own_library in package.targets.iter().filter(|target| target.is_lib()) {
        libraries.push((own_library.name.as_str(), &package.id));
    }
    let mut flags = extern_flags(&built.artifacts, libraries);
    // The solution changes when a library does, and then so must the name of a program that is kept.
    let solution = fs_err::read(built.program.path())?;
    flags.push(format!("-Cmetadata={}", hashed_name(solution)));
    flags.push("--cap-lints=allow".into());
    flags.push("-Cstrip=debuginfo".into());
    Ok(flags)
}

/// The rustc flags that let a file use these libraries as cargo built them. Each library is the name
/// that the file knows it by, and its package.
pub fn extern_flags<'a>(
    artifacts: &[Artifact],
    libraries: impl IntoIterator<Item = (&'a str, &'a PackageId)>,
) -> Vec<String> {
    let mut flags = Vec::new();
    for (name, package) in libraries {
        let Some(library) = library_of(artifacts, package) else { continue };
        // Newer cargos keep the metadata out of the `.rlib`, in an `.rmeta`.
        for (index, file) in library.filenames.iter().enumerate() {
            if index == 0 || file.extension() == Some("rmeta") {
                flags.push(format!("--extern={name}={file}"));
            }
        }
    }
    let files = artifacts.iter().flat_map(|artifact| &artifact.filenames);
    let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
    for folder in folders {
        flags.push(format!("-Ldependency={folder}"));
    }
    flags
}

/// The build of the package's library that a solution links.
pub fn library_of<'a>(artifacts: &'a [Artifact], package: &PackageId) -> Option<&'a Artifact> {
    let builds = artifacts.iter().filter(|build| build.package_id == *package);
    let libraries = builds.filter(|build| is_library(build));
    // A library that a proc macro uses too is also built without optimisation.
    libraries.max_by_key(|build| &build.profile.opt_level)
}
