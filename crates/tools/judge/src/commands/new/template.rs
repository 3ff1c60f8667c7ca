//! The user's own files for a new problem, from the folder that the workspace's metadata names.

use anyhow::{Context, Result, bail, ensure};
use judge_core::files::visible_files;
use judge_core::text::{as_clean_file, shown};
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, Item, TableLike};

#[derive(Default)]
pub(super) struct Template {
    pub folder: PathBuf,
    /// By their paths within the folder, without the manifest.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    manifest: DocumentMut,
}

pub(super) fn read_toml(file: &Path) -> Result<DocumentMut> {
    Ok(str::from_utf8(&as_clean_file(&fs_err::read(file)?))?.parse()?)
}

impl Template {
    /// It is empty if the workspace names none.
    pub(super) fn named_in(manifest: &DocumentMut, root: &Path) -> Result<Template> {
        let mut template = Template::default();
        let Some(table) = our_table(manifest) else { return Ok(template) };
        for (key, value) in table.iter() {
            ensure!(
                key == "template",
                "unknown key {key:?} of [workspace.metadata.judge]; the only key is template"
            );
            let folder = value.as_str().context("`template` must name a folder")?;
            template = Template::read(root, folder)
                .with_context(|| format!("cannot use the template {folder:?}"))?;
        }
        Ok(template)
    }

    fn read(root: &Path, folder: &str) -> Result<Template> {
        let mut template = Template { folder: root.join(folder), ..Template::default() };
        let main = template.folder.join("src/main.rs");
        ensure!(main.is_file(), "there is no file {}", shown(&main));
        for file in visible_files(&template.folder)? {
            template.add(&file).with_context(|| format!("in {}", shown(&file)))?;
        }
        template.move_dependency_paths(root)?;
        Ok(template)
    }

    fn add(&mut self, file: &Path) -> Result<()> {
        let path = file.strip_prefix(&self.folder)?;
        if path.starts_with("target") || path == Path::new("Cargo.lock") {
            return Ok(());
        }
        if path == Path::new("Cargo.toml") {
            self.manifest = read_toml(file)?;
            return Ok(());
        }
        let contents = fs_err::read(file)?;
        if path.extension() == Some("rs".as_ref())
            && let Err(error) = syn::parse_file(str::from_utf8(&contents)?)
        {
            bail!("line {}: {error}", error.span().start().line);
        }
        self.files.push((path.into(), contents));
        Ok(())
    }

    /// The paths of its dependencies start from its own folder, and must start from the crate's.
    fn move_dependency_paths(&mut self, root: &Path) -> Result<()> {
        let dependencies = self.manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
        let Some(dependencies) = dependencies else { return Ok(()) };
        let crate_folder = root.canonicalize()?.join("crates/NAME");
        for (_, dependency) in dependencies.iter_mut() {
            if let Some(path) = dependency.get("path").and_then(Item::as_str)
                && let Ok(path) = self.folder.join(path).canonicalize()
            {
                let path = pathdiff::diff_paths(&path, &crate_folder).unwrap_or(path);
                dependency["path"] = toml_edit::value(path.to_string_lossy().replace('\\', "/"));
            }
        }
        Ok(())
    }

    /// Its manifest's keys in the place of those in `ours`, except the names of the crate and of its
    /// solution.
    pub(super) fn over(&self, ours: &str) -> Result<DocumentMut> {
        let mut manifest: DocumentMut = ours.parse()?;
        let mut theirs = self.manifest.clone();
        for (_, item) in theirs.iter_mut() {
            if let Some(targets) = item.as_array_of_tables_mut() {
                let new_name = package_name(&manifest).unwrap_or_default();
                adapt_targets(targets, package_name(&self.manifest), new_name);
            }
        }
        merge(manifest.as_table_mut(), theirs.as_table());
        Ok(manifest)
    }
}

fn our_table(manifest: &DocumentMut) -> Option<&dyn TableLike> {
    manifest.get("workspace")?.get("metadata")?.get("judge")?.as_table_like()
}

fn package_name(manifest: &DocumentMut) -> Option<&str> {
    manifest.get("package")?.get("name")?.as_str()
}

/// A template that was copied from a problem has that problem's solution and replay among its
/// targets, and that problem's name in the names of the others.
fn adapt_targets(targets: &mut ArrayOfTables, old_name: Option<&str>, new_name: &str) {
    targets.retain(|target| match target.get("path").and_then(Item::as_str) {
        Some(path) => !path.ends_with("src/main.rs") && !path.ends_with("replay/cases.rs"),
        None => target.get("name").and_then(Item::as_str) != old_name,
    });
    for target in targets.iter_mut() {
        if target.contains_key("path")
            && let Some(old_name) = old_name
            && let Some(name) = target.get("name").and_then(Item::as_str)
            && let Some(rest) = name.strip_prefix(old_name)
        {
            target["name"] = toml_edit::value(format!("{new_name}{rest}"));
        }
    }
}

fn merge(ours: &mut dyn TableLike, theirs: &dyn TableLike) {
    for (key, item) in theirs.iter() {
        match (ours.get_mut(key), item.as_table_like(), item.as_array_of_tables()) {
            (Some(_), _, _) if key == "name" || key == "default-run" => {}
            (Some(Item::Table(table)), Some(more), _) if !table.is_dotted() => merge(table, more),
            (Some(Item::ArrayOfTables(targets)), _, Some(more)) => {
                targets.extend(more.iter().cloned())
            }
            _ => {
                ours.insert(key, item.clone());
            }
        }
    }
}
