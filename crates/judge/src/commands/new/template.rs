//! The user's own files for a new problem, from the folder that the workspace's metadata names.

use crate::terminal::shown;
use anyhow::{Context, Result, ensure};
use judge_core::cases::visible_files;
use judge_core::text::as_clean_file;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item, TableLike};

#[derive(Default)]
pub struct Template {
    pub folder: PathBuf,
    /// By their paths within the folder, without the manifest.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    manifest: DocumentMut,
}

fn read_toml(file: &Path) -> Result<DocumentMut> {
    Ok(str::from_utf8(&as_clean_file(&fs_err::read(file)?))?.parse()?)
}

impl Template {
    /// It is empty if the workspace names none.
    pub fn of_workspace(root: &Path) -> Result<Template> {
        let manifest = read_toml(&root.join("Cargo.toml"))?;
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
                let root = root.canonicalize()?;
                let shared = root
                    .ancestors()
                    .enumerate()
                    .find_map(|(ups, it)| Some((ups, path.strip_prefix(it).ok()?)));
                let path = shared.map_or(path.clone(), |(ups, rest)| {
                    Path::new(&"../".repeat(ups + 2)).join(rest)
                });
                dependency["path"] = toml_edit::value(path.to_string_lossy().replace('\\', "/"));
            }
        }
        Ok(template)
    }

    /// Its manifest's keys in the place of those in `ours`, except the crate's name.
    pub fn over(&self, ours: &str) -> Result<DocumentMut> {
        let mut manifest: DocumentMut = ours.parse()?;
        merge(manifest.as_table_mut(), self.manifest.as_table());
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
