//! A crate's files as one text, without the items that are switched off.

use crate::load::graph::Crate;
use crate::syntax::cfg;
use crate::syntax::marks::{File, Files};
use crate::syntax::tokens::{Edits, begins, is, list, place};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, Item, ItemMod, Lit, Meta, ext::IdentExt};

/// Each line gets the mark of its place, which `files` can look up.
pub(crate) fn flatten(krate: &Crate, files: &mut Files) -> Result<String> {
    let root = krate.artifact.target.src_path.as_std_path();
    flatten_file(root, root.with_file_name(""), krate, files)
}

fn flatten_file(
    file: &Path,
    children: PathBuf,
    krate: &Crate,
    files: &mut Files,
) -> Result<String> {
    // rustc reads these two away as well.
    let saved = fs_err::read_to_string(file)?;
    let source = saved.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let in_file = || format!("in {}", judge_core::text::shown(file));
    let description = File {
        path: file.into(),
        package: krate.package.name.to_string(),
        edition: krate.edition(),
        providable: krate.providable.clone().filter(|_| krate.is_published),
    };
    let source = files.mark(&source, description).with_context(in_file)?;
    let source = cfg::settle(&source, &krate.artifact.features)?;
    let mut flattener = Flattener {
        source: &source,
        krate,
        files,
        children,
        path_base: file.with_file_name(""),
        edits: Edits::default(),
        error: None,
    };
    flattener.visit_file(&syn::parse_str(&source).with_context(in_file)?);
    match flattener.error {
        // An error in a module's own file names that file, and needs no other.
        Some(error) if error.chain().count() > 1 => Err(error),
        Some(error) => Err(error.context(in_file())),
        None => Ok(flattener.edits.apply(&source)),
    }
}

struct Flattener<'a> {
    source: &'a str,
    krate: &'a Crate<'a>,
    files: &'a mut Files,
    /// Where `mod name;` looks for its file.
    children: PathBuf,
    /// What `#[path]` is relative to.
    path_base: PathBuf,
    edits: Edits,
    error: Option<anyhow::Error>,
}

impl Flattener<'_> {
    /// What its `#[path]` says, in a `cfg_attr` too.
    fn path_of(&self, module: &ItemMod) -> Result<Option<String>> {
        for attribute in &module.attrs {
            if attribute.path().is_ident("path") {
                return Ok(string_value(attribute));
            }
            let Meta::List(arguments) = &attribute.meta else { continue };
            let arguments = list(arguments.tokens.clone());
            let mut parts = arguments.split(|token| is(token, ","));
            let condition = parts.next().unwrap_or_default();
            let Some([_, _, path]) = parts.find(|part| begins(part, &["path", "="])) else {
                continue;
            };
            match cfg::truth(condition) {
                Some(true) => {
                    return Ok(Some(syn::parse2::<syn::LitStr>(path.clone().into())?.value()));
                }
                Some(false) => {}
                None => bail!(
                    "line {} chooses the file of a module by the platform; write one `#[cfg] #[path] mod` for each file",
                    path.span().start().line
                ),
            }
        }
        Ok(None)
    }

    fn module_text(&mut self, name: &str, path: Option<String>) -> Result<String> {
        let folder = self.children.join(name);
        let file = match path {
            Some(path) => self.path_base.join(path),
            None if folder.join("mod.rs").is_file() => folder.join("mod.rs"),
            None => {
                return flatten_file(&folder.with_extension("rs"), folder, self.krate, self.files);
            }
        };
        flatten_file(&file, file.with_file_name(""), self.krate, self.files)
    }
}

impl Visit<'_> for Flattener<'_> {
    fn visit_item(&mut self, item: &Item) {
        if !cfg::switched_off(attributes_of(item)) {
            return visit::visit_item(self, item);
        }
        let place = place(item);
        let line_start = self.source[..place.start].trim_end_matches(' ').len();
        self.edits.remove(line_start..place.end);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        let name = module.ident.unraw().to_string();
        let path = match self.path_of(module) {
            Ok(path) => path,
            Err(error) => return self.error = Some(error),
        };
        if let Some(semicolon) = &module.semi {
            match self.module_text(&name, path) {
                Ok(text) => self.edits.replace(place(semicolon), format!(" {{\n{text}\n}}")),
                Err(error) => self.error = Some(error),
            }
            for attribute in &module.attrs {
                self.visit_attribute(attribute);
            }
            return;
        }
        let folder = match path {
            Some(path) => self.path_base.join(path),
            None => self.children.join(name),
        };
        let outer_children = std::mem::replace(&mut self.children, folder.clone());
        let outer_path_base = std::mem::replace(&mut self.path_base, folder);
        visit::visit_item_mod(self, module);
        self.children = outer_children;
        self.path_base = outer_path_base;
    }

    fn visit_attribute(&mut self, attribute: &Attribute) {
        let named = |name| attribute.path().is_ident(name);
        // cargo has enforced the lints already; in a bundle they would fall on other crates too.
        let spent = ["path", "no_std", "deny", "forbid", "warn"].into_iter().any(named);
        let documents_from_a_file = named("doc") && string_value(attribute).is_none();
        if spent || documents_from_a_file {
            self.edits.remove(place(attribute));
        }
    }
}

fn attributes_of(item: &Item) -> &[Attribute] {
    match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::ExternCrate(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::ForeignMod(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Union(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => &[],
    }
}

fn string_value(attribute: &Attribute) -> Option<String> {
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
