//! The user's own files for a new problem, from the folder that the workspace's metadata names.

use anyhow::{Context, Result, ensure};
use judge_core::files::visible_files;
use judge_core::text::{as_clean_file, shown};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, TableLike};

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
        let keys = ["workspace", "metadata", "judge"]
            .iter()
            .try_fold(manifest.as_item(), |it, key| it.get(key));
        let mut template = Template::default();
        for (key, value) in keys.and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
        {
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
            let (path, in_file) =
                (file.strip_prefix(&template.folder)?, || format!("in {}", shown(&file)));
            if path == Path::new("Cargo.toml") {
                template.manifest = read_toml(&file).with_context(in_file)?;
            } else if !path.starts_with("target") && path != Path::new("Cargo.lock") {
                let contents = fs_err::read(&file)?;
                if path.extension() == Some("rs".as_ref()) {
                    let at_line = |error: syn::Error| {
                        anyhow::anyhow!("line {}: {error}", error.span().start().line)
                    };
                    syn::parse_file(str::from_utf8(&contents).with_context(in_file)?)
                        .map_err(at_line)
                        .with_context(in_file)?;
                }
                template.files.push((path.into(), contents));
            }
        }
        // The paths of its dependencies start from its own folder, and must start from the crate's.
        let dependencies =
            template.manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
        for (_, dependency) in dependencies.into_iter().flat_map(TableLike::iter_mut) {
            let path = dependency.get("path").and_then(Item::as_str);
            if let Some(Ok(path)) = path.map(|it| template.folder.join(it).canonicalize()) {
                let from = root.canonicalize()?.join("crates/NAME");
                let path = pathdiff::diff_paths(&path, from).unwrap_or(path);
                dependency["path"] = toml_edit::value(path.to_string_lossy().replace('\\', "/"));
            }
        }
        Ok(template)
    }

    /// Its manifest's keys in the place of those in `ours`, except the names of the crate and of its
    /// solution.
    pub(super) fn over(&self, ours: &str) -> Result<DocumentMut> {
        let mut manifest: DocumentMut = ours.parse()?;
        let name_in = |it: &DocumentMut| it.get("package")?.get("name")?.as_str().map(String::from);
        let (mut theirs, old, new) =
            (self.manifest.clone(), name_in(&self.manifest), name_in(&manifest));
        // One that was copied from a problem has that problem's solution and replay among its targets.
        for targets in theirs.iter_mut().filter_map(|(_, item)| item.as_array_of_tables_mut()) {
            targets.retain(|it| match it.get("path").and_then(Item::as_str) {
                Some(path) => !path.ends_with("src/main.rs") && !path.ends_with("replay/cases.rs"),
                None => it.get("name").and_then(Item::as_str) != old.as_deref(),
            });
            for target in targets.iter_mut().filter(|target| target.contains_key("path")) {
                let rest = || target.get("name")?.as_str()?.strip_prefix(old.as_ref()?);
                if let Some(name) = rest().zip(new.clone()).map(|(rest, new)| new + rest) {
                    target["name"] = toml_edit::value(name);
                }
            }
        }
        merge(manifest.as_table_mut(), theirs.as_table());
        Ok(manifest)
    }
}

fn merge(ours: &mut dyn TableLike, theirs: &dyn TableLike) {
    for (key, item) in theirs.iter() {
        match (ours.get_mut(key), item) {
            (Some(_), _) if key == "name" || key == "default-run" => {}
            (Some(Item::ArrayOfTables(targets)), Item::ArrayOfTables(more)) => {
                targets.extend(more.iter().cloned())
            }
            (Some(Item::Table(table)), _) if item.is_table_like() && !table.is_dotted() => {
                item.as_table_like().into_iter().for_each(|more| merge(table, more));
            }
            _ => drop(ours.insert(key, item.clone())),
        }
    }
}
