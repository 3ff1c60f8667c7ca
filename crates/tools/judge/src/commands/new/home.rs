//! The workspace that new problems go into, which may not exist yet.

use super::template::{Template, read_toml};
use crate::manifest::with_member;
use crate::user_files::{self, Changes};
use anyhow::{Context, Result, bail};
use judge_core::compiler::run_compiler;
use judge_core::text::tool;
use judge_core::{Workspace, cargo};
use std::fs::File;
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const MANIFEST: &str = "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n";
const GITIGNORE: &str = "/target\n\n# A global ignore of *.out, meant for a.out, would hide the answers.\n!/judge-cases/**/*.out\n";

const ADVICE: &str = "call this in an empty folder or a Cargo workspace";

pub(super) struct Home {
    pub root: PathBuf,
    /// `None` in a folder that has no workspace yet.
    manifest: Option<DocumentMut>,
    /// `None` while there is no crate in `crates`, as cargo may then be unable to read it.
    pub workspace: Option<Workspace>,
    pub template: Template,
    /// No other call changes the workspace while this one has it.
    _lock: File,
}

impl Home {
    /// The workspace that we are in, or else this folder.
    pub(super) fn open() -> Result<Home> {
        let root = find_root(&std::env::current_dir()?)?;
        let lock = user_files::lock_workspace(&root)?;
        let mut home = Home {
            root,
            manifest: None,
            workspace: None,
            template: Template::default(),
            _lock: lock,
        };
        if !home.manifest_file().exists() {
            return Ok(home);
        }
        let manifest = read_toml(&home.manifest_file()).context("cannot read the workspace")?;
        home.template = Template::named_in(&manifest, &home.root)?;
        home.manifest = Some(manifest);
        if home.has_crates() {
            home.workspace =
                Some(Workspace::open(&home.root).context("cannot read the workspace")?);
        }
        Ok(home)
    }

    /// Whether this problem was here before the call, and is not marked unsolved.
    pub(super) fn has_unparked(&self, name: &str) -> bool {
        let Some(workspace) = &self.workspace else { return false };
        workspace.packages.contains_key(name) && !workspace.is_parked(name)
    }

    /// An error if there is no workspace, and the folder has other files than hidden ones and these.
    pub(super) fn ensure_workspace_or_empty(&self, allowed: &[PathBuf]) -> Result<()> {
        if self.has_workspace() {
            return Ok(());
        }
        let allowed: Vec<PathBuf> = allowed.iter().flat_map(std::path::absolute).collect();
        for entry in fs_err::read_dir(&self.root)? {
            let entry = entry?;
            if !is_hidden(&entry.path()) && !allowed.contains(&entry.path()) {
                bail!(
                    "this folder has other files, and no workspace; {ADVICE}, or make one here with `{} init`",
                    tool()
                );
            }
        }
        Ok(())
    }

    pub(super) fn has_workspace(&self) -> bool {
        self.manifest.is_some()
    }

    fn manifest_file(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    fn has_crates(&self) -> bool {
        let Ok(entries) = self.root.join("crates").read_dir() else { return false };
        entries.flatten().any(|entry| entry.path().is_dir())
    }

    /// Whether it is a clone of this repository, whose crates have a test for each case.
    pub(super) fn has_replay(&self) -> bool {
        self.root.join("crates/judge-replay/cases.rs").exists()
    }

    pub(super) fn has_lints(&self) -> bool {
        self.manifest.as_ref().is_some_and(|manifest| manifest["workspace"].get("lints").is_some())
    }

    fn has_member_pattern(&self) -> bool {
        let Some(manifest) = &self.manifest else { return true };
        let members = manifest["workspace"].get("members").and_then(|members| members.as_array());
        members
            .is_some_and(|members| members.iter().any(|member| member.as_str() == Some("crates/*")))
    }

    /// Creates what it lacks for a first problem. If that includes the workspace itself, it returns
    /// the names of the files.
    pub(super) fn create_missing(&self, changes: &mut Changes) -> Result<Vec<&'static str>> {
        let mut files = Vec::new();
        if self.manifest.is_none() {
            files.push(("Cargo.toml", MANIFEST));
            files.push((".gitignore", GITIGNORE));
        }
        // Cargo refuses a pattern that matches nothing, but a file is match enough.
        if !self.has_crates() && self.has_member_pattern() {
            files.push(("crates/.gitkeep", ""));
        }
        files.push(("Cargo.lock", ""));
        files.retain(|(name, _)| !self.root.join(name).exists());
        for (name, text) in &files {
            changes.create_file(&self.root.join(name), text.as_bytes())?;
        }
        changes.create_folder(&self.root.join("judge-cases"))?;
        if self.manifest.is_some() {
            return Ok(Vec::new());
        }
        Ok(files.into_iter().map(|(name, _)| name).collect())
    }

    pub(super) fn add_member(&self, member: &str, changes: &mut Changes) -> Result<()> {
        let file = self.manifest_file();
        let text = with_member(&fs_err::read_to_string(&file)?, member)?;
        changes.back_up(&file)?;
        user_files::replace(&file, text.as_bytes())
    }

    /// A crate whose dependencies cargo cannot resolve would break every other.
    pub(super) fn update_lockfile(&self, changes: &mut Changes) -> Result<()> {
        // The network is only for a dependency that is not there yet.
        if changes.step(|changes| self.cargo_update(&["--offline"], changes)).is_ok() {
            return Ok(());
        }
        self.cargo_update(&[], changes)
    }

    fn cargo_update(&self, flags: &[&str], changes: &mut Changes) -> Result<()> {
        // Cargo writes in place, so a full disk would leave the lockfile cut off.
        changes.back_up(&self.root.join("Cargo.lock"))?;
        let mut cargo = cargo::command();
        cargo.args(["update", "--workspace", "--quiet"]).args(flags).current_dir(&self.root);
        run_compiler(&mut cargo)?;
        Ok(())
    }
}

/// The folder of the workspace's manifest, or `here` if there is no manifest at or above it.
fn find_root(here: &Path) -> Result<PathBuf> {
    let Some(nearest) = here.ancestors().find(|folder| folder.join("Cargo.toml").exists()) else {
        return Ok(here.into());
    };
    if is_workspace_root(nearest)? {
        return Ok(nearest.into());
    }
    let root = Workspace::open(here).context("cannot read the workspace")?.folders.root;
    if !is_workspace_root(&root)? {
        bail!("this is a lone package; add a line `[workspace]` to its Cargo.toml, or {ADVICE}");
    }
    Ok(root)
}

fn is_workspace_root(folder: &Path) -> Result<bool> {
    let manifest = read_toml(&folder.join("Cargo.toml")).context("cannot read the workspace")?;
    Ok(manifest.contains_key("workspace"))
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
}
