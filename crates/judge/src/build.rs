//! What cargo makes of a problem: its release binary, and its source as one file.

use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub fn release_binary(problem: &Problem) -> Result<PathBuf> {
    let binary = artifacts(problem)?.into_iter().find_map(|artifact| artifact.executable);
    Ok(binary.with_context(|| format!("{} has no binary", problem.name))?.into())
}

pub fn bundled_source(problem: &Problem) -> Result<String> {
    let built = artifacts(problem)?;
    // Without the filter, cargo would download the dependencies of every other platform.
    let metadata = MetadataCommand::new()
        .manifest_path(&problem.package.manifest_path)
        .other_options(["--filter-platform", target_tuple::HOST].map(String::from))
        .exec()?;
    judge_bundle::bundle(&metadata, &built, &problem.package.id)
}

fn artifacts(problem: &Problem) -> Result<Vec<Artifact>> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--quiet", "--message-format=json-render-diagnostics"])
        .args(["--manifest-path", problem.package.manifest_path.as_str()])
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "{} does not build", problem.name);
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(&output.stdout[..]) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}
