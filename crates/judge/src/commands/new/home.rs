//! The workspace that new problems go into, which may not exist yet.

use super::template::Template;
use crate::user_files::Entry;
use anyhow::{Context, Result, ensure};
use judge_core::Workspace;
use std::path::PathBuf;

const MANIFEST: &str = "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n";
const GITIGNORE: &str = "/target\n\n# A global ignore of *.out, meant for a.out, would hide the answers.\n!/judge-cases/**/*.out\n";

pub(super) struct Home {
    pub root: PathBuf,
    /// `None` in an empty folder.
    pub workspace: Option<Workspace>,
    pub template: Template,
}

impl Home {
    /// Hidden files, and the `messages` that the call names, leave a folder empty.
    pub(super) fn find(messages: &[PathBuf]) -> Result<Home> {
        let (here, advice) =
            (std::env::current_dir()?, "call this in an empty folder or a Cargo workspace");
        if !here.ancestors().any(|folder| folder.join("Cargo.toml").exists()) {
            let messages = Vec::from_iter(messages.iter().flat_map(std::path::absolute));
            let is_spare = |path: PathBuf| {
                path.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.')
                    || messages.contains(&path)
            };
            let is_empty = fs_err::read_dir(&here)?.flatten().all(|entry| is_spare(entry.path()));
            ensure!(is_empty, "this folder has other files, and no workspace; {advice}");
            return Ok(Home { root: here, workspace: None, template: Template::default() });
        }
        let workspace = Workspace::open(&here).context("cannot read the workspace")?;
        let root = workspace.folders.root.clone();
        let manifest = super::template::read_toml(&root.join("Cargo.toml"))?;
        let lone = "this is a lone package; add a line `[workspace]` to its Cargo.toml";
        ensure!(manifest.contains_key("workspace"), "{lone}, or {advice}");
        Ok(Home {
            template: Template::named_in(&manifest, &root)?,
            root,
            workspace: Some(workspace),
        })
    }

    /// Whether it is a clone of this repository, whose crates have a test for each case.
    pub(super) fn has_replay(&self) -> bool {
        self.root.join("crates/judge-replay/cases.rs").exists()
    }

    /// What it lacks for a first problem.
    pub(super) fn missing(&self) -> Vec<Entry> {
        let mut entries = vec![("crates", None), ("judge-cases", None), ("Cargo.lock", Some(""))];
        if self.workspace.is_none() {
            entries.extend([("Cargo.toml", Some(MANIFEST)), (".gitignore", Some(GITIGNORE))]);
        }
        let entries =
            entries.into_iter().map(|(name, text)| (self.root.join(name), text.map(Into::into)));
        entries.filter(|(path, _)| !path.exists()).collect()
    }
}
