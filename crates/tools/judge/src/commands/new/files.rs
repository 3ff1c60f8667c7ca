//! Writing new problems into the workspace.
//!
//! A kill may come at any moment. A crate appears in one step, after its cases, and whatever a
//! killed run has left is taken as it is by the next.

use super::contents::{Contents, Files, Request};
use super::home::Home;
use super::name::{self, are_alike};
use crate::user_files::Changes;
use anyhow::{Context, Result, bail, ensure};
use judge_bundle::own_minor_version;
use judge_core::files::visible_files;
use judge_core::{Settings, Workspace};
use std::path::Path;

/// A crate is put together in this folder of the workspace, where cargo does not look.
const DRAFT: &str = ".judge-new";

/// What came of a call.
pub(super) struct Creation {
    /// The files of the workspace, if there was none.
    pub workspace_files: Vec<&'static str>,
    /// For each request, in order. One that is refused costs no other.
    pub problems: Vec<Result<Created>>,
}

pub(super) struct Created {
    pub settings: Settings,
    /// Whether it had to be added to the members of the workspace.
    pub was_listed: bool,
}

pub(super) fn create_all(home: &Home, requests: &[Request]) -> Result<Creation> {
    let own_rust = own_minor_version()?;
    Changes::all_or_none(|changes| {
        let workspace_files = home.create_missing(changes)?;
        let mut problems = Vec::new();
        for request in requests {
            problems.push(changes.step(|changes| create(home, request, own_rust, changes)));
        }
        if problems.iter().all(Result::is_err) {
            changes.undo_all()?;
            return Ok(Creation { workspace_files: Vec::new(), problems });
        }
        home.update_lockfile(changes).context(not_usable(home))?;
        Ok(Creation { workspace_files, problems })
    })
}

fn not_usable(home: &Home) -> &'static str {
    if home.template.files.is_empty() {
        "the new crate is not usable"
    } else {
        "the new crate is not usable; check the template"
    }
}

fn create(home: &Home, request: &Request, own_rust: u64, changes: &mut Changes) -> Result<Created> {
    let name = &request.name;
    let contents = Contents::new(request, home, own_rust)?;
    name::check(name, home)?;
    ensure_free(&home.root, "crates", name, &contents.of_crate)?;
    ensure_free(&home.root, "judge-cases", name, &contents.of_case_folder)?;

    write_missing(&home.root.join("judge-cases").join(name), &contents.of_case_folder, changes)?;
    write_crate(home, &home.root.join("crates").join(name), &contents.of_crate, changes)?;
    join_workspace(home, name, changes).context(not_usable(home))
}

/// An error if `parent` has a folder of that name with any file in it that we would not write.
/// Git leaves an empty folder behind when it switches to a branch without the problem.
fn ensure_free(root: &Path, parent: &str, name: &str, files: &Files) -> Result<()> {
    let Ok(entries) = root.join(parent).read_dir() else { return Ok(()) };
    for entry in entries {
        let folder = entry?.path();
        let taken = folder.file_name().unwrap_or_default().display().to_string();
        if !are_alike(&taken, name) {
            continue;
        }
        for file in visible_files(&folder)? {
            let planned = files.get(file.strip_prefix(&folder)?);
            if taken != name || planned != Some(&fs_err::read(&file)?) {
                bail!("{parent}/{taken} exists already");
            }
        }
    }
    Ok(())
}

fn write_missing(folder: &Path, files: &Files, changes: &mut Changes) -> Result<()> {
    changes.create_folder(folder)?;
    for (path, contents) in files {
        let file = folder.join(path);
        if !file.exists() {
            changes.create_file(&file, contents)?;
        }
    }
    Ok(())
}

fn write_crate(home: &Home, folder: &Path, files: &Files, changes: &mut Changes) -> Result<()> {
    if folder.exists() {
        write_missing(folder, files, changes)?;
        return make_scripts_executable(home, folder);
    }
    let draft = home.root.join(DRAFT);
    if draft.exists() {
        fs_err::remove_dir_all(&draft)?;
    }
    if let Err(error) = write_draft(home, &draft, files) {
        let _ = std::fs::remove_dir_all(&draft);
        return Err(error);
    }
    changes.move_folder(&draft, folder)
}

fn write_draft(home: &Home, draft: &Path, files: &Files) -> Result<()> {
    for (path, contents) in files {
        let file = draft.join(path);
        fs_err::create_dir_all(file.with_file_name(""))?;
        fs_err::write(file, contents)?;
    }
    make_scripts_executable(home, draft)
}

/// As far as they are so in the template.
fn make_scripts_executable(home: &Home, crate_folder: &Path) -> Result<()> {
    for (path, contents) in &home.template.files {
        if contents.starts_with(b"#!") {
            let permissions = fs_err::metadata(home.template.folder.join(path))?.permissions();
            fs_err::set_permissions(crate_folder.join(path), permissions)?;
        }
    }
    Ok(())
}

/// A crate that cargo cannot load would break every other.
fn join_workspace(home: &Home, name: &str, changes: &mut Changes) -> Result<Created> {
    let mut workspace = Workspace::open(&home.root)?;
    let was_listed = !workspace.packages.contains_key(name);
    if was_listed {
        home.add_member(&format!("crates/{name}"), changes)?;
        workspace = Workspace::open(&home.root)?;
    }
    let mut settings = workspace.problem(name)?.settings;
    for file in settings.helpers() {
        ensure!(file.is_file(), "there is no file {}", file.display());
    }
    Ok(Created { settings, was_listed })
}
