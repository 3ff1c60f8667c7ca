//! Building a problem's binaries with cargo.

use crate::compiler::{failure, run_compiler};
use crate::problem::Problem;
use crate::program::{Program, rustc_stack_flag};
use crate::receipts::{Receipts, key, locked, product};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, Message, Metadata, MetadataCommand, PackageId, Target};
use std::collections::BTreeSet;
use std::{path::PathBuf, process::Command};

/// How cargo builds a binary.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Profile {
    /// As a judge would.
    Release,
    /// So that a bare rustc can link its libraries, whatever the release profile says.
    ForLinking,
    /// Release with overflow checks and debug assertions. An unoptimised build would need many
    /// times the time and stack that the problem allows.
    Checked,
}

/// A binary, and all that cargo built for it.
pub struct Built {
    /// It has the warnings about its own source, and none about its libraries.
    pub program: Program,
    /// What cargo reported for it and for each of its libraries.
    pub artifacts: Vec<Artifact>,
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

/// Builds that one binary, so that a broken helper beside it does no harm.
pub(crate) fn build(it: &Problem, binary: &Target, profile: Profile, stack: u64) -> Result<Built> {
    let (name, settings): (_, &[&str]) = match profile {
        Profile::Release => ("release", &[]),
        Profile::ForLinking => ("release", &["panic='unwind'", "lto=false"]),
        Profile::Checked => {
            ("checked", &["inherits='release'", "overflow-checks=true", "debug-assertions=true"])
        }
    };
    let cargo = |action| {
        let mut cargo = command_for(it, action);
        cargo.args(settings.iter().map(|setting| format!("--config=profile.{name}.{setting}")));
        cargo.arg(format!("--profile={name}"));
        cargo
    };
    let mut receipts = Receipts::open(&it.folders)?;
    for _ in 0..3 {
        let mut rustc = cargo("rustc");
        rustc.args(["--message-format=json", "--bin", &binary.name, "--"]);
        let output = rustc.args(rustc_stack_flag(stack)).output().context("cannot run cargo")?;
        let (mut artifacts, mut errors, mut warnings) = (Vec::new(), String::new(), String::new());
        for message in Message::parse_stream(&output.stdout[..]) {
            match message? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                    errors.extend(said.message.rendered)
                }
                Message::CompilerMessage(said) if said.target.src_path == binary.src_path => {
                    warnings.extend(said.message.rendered)
                }
                _ => {}
            }
        }
        // All binaries of one name share one path, so a cargo of the user's may have taken it.
        let own = artifacts.iter().find(|built| built.target.src_path == binary.src_path);
        let lock =
            own.map(|own| locked(&product(own).with_file_name(".cargo-lock"))).transpose()?;
        let sources = own.map(|own| receipts.sources(own)).unwrap_or_default();
        let is_anothers = |file: &PathBuf| file.exists() && it.target_from(file) != Some(binary);
        if !sources.is_empty() && sources.iter().all(is_anothers) {
            continue;
        }
        let unproven = receipts.unproven(&artifacts)?;
        if unproven.is_empty() {
            let Some(own) = own else {
                let said = String::from_utf8_lossy(&output.stderr);
                ensure!(!errors.is_empty(), "cargo cannot build {}:\n{said}", it.name);
                return Err(failure(&format!("{} does not build", binary.name), &errors));
            };
            let program = Program { warnings, ..Program::copy_of(product(own))? };
            return Ok(Built { program, artifacts });
        }
        drop(lock);
        for stale in unproven {
            // Unlike a build, `clean` takes no target platform from cargo's settings.
            let folders = [&it.folders.build, &it.folders.target];
            let inside = folders.iter().filter_map(|it| product(stale).strip_prefix(it).ok());
            let top = inside.min_by_key(|it| it.iter().count()).and_then(|it| it.iter().next());
            let platform = top.filter(|top| *top != name).map(|it| ["--target".as_ref(), it]);
            let package = format!("--package={}", stale.package_id);
            run_compiler(cargo("clean").arg(package).args(platform.into_iter().flatten()))?;
        }
    }
    bail!("cargo keeps an old build of {}; run `cargo clean`", it.name)
}

/// The solution, and the dependency graph of its workspace.
pub fn build_for_linking(problem: &Problem) -> Result<(Built, Metadata)> {
    let stack = problem.settings.limits().memory;
    let built = build(problem, problem.solution()?, Profile::ForLinking, stack)?;
    // Without the filter, cargo would download the dependencies of every other platform.
    let filter = ["--filter-platform", target_tuple::TARGET].map(String::from);
    let manifest = &problem.package.manifest_path;
    Ok((built, MetadataCommand::new().manifest_path(manifest).other_options(filter).exec()?))
}

/// The flags that let rustc build a file against cargo's builds of the solution's libraries.
pub fn library_flags(problem: &Problem) -> Result<Vec<String>> {
    let (built, metadata) = build_for_linking(problem)?;
    let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
    let id = &problem.package.id;
    let own = problem.package.targets.iter().filter(|target| target.is_lib());
    let libraries = graph[id].deps.iter().map(|edge| (&*edge.name, &edge.pkg));
    let mut flags = built.extern_flags(libraries.chain(own.map(|library| (&*library.name, id))));
    // The solution changes when a library does, and then so must the name of a program that is kept.
    flags.push(format!("-Cmetadata={}", key(fs_err::read(built.program.path())?)));
    flags.extend(["--cap-lints=allow", "-Cstrip=debuginfo"].map(String::from));
    Ok(flags)
}

impl Built {
    /// The rustc flags that let a file use these libraries as cargo built them: each is the name
    /// that the file knows it by, and its package.
    pub fn extern_flags<'a>(
        &self,
        libraries: impl IntoIterator<Item = (&'a str, &'a PackageId)>,
    ) -> Vec<String> {
        let mut flags = Vec::new();
        for (name, package) in libraries {
            let built = self.artifacts.iter().filter(|built| built.package_id == *package);
            let built = built.filter(|it| !it.target.is_bin() && !it.target.is_custom_build());
            // A library that a proc macro uses too is also built without optimisation.
            let library = built.max_by_key(|built| &built.profile.opt_level);
            // Newer cargos keep the metadata out of the `.rlib`, in an `.rmeta`.
            for (nth, file) in library.iter().flat_map(|it| &it.filenames).enumerate() {
                let is_needed = nth == 0 || file.extension() == Some("rmeta");
                flags.extend(is_needed.then(|| format!("--extern={name}={file}")));
            }
        }
        let files = self.artifacts.iter().flat_map(|artifact| &artifact.filenames);
        let folders: BTreeSet<_> = files.filter_map(|file| file.parent()).collect();
        flags.extend(folders.iter().map(|folder| format!("-Ldependency={folder}")));
        flags
    }
}
