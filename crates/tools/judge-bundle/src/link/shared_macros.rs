//! Macros that are reached by path.
//!
//! `#[macro_export]` puts a macro at the root of the whole bundle, so each gets a name of its own
//! there, and its library re-exports it under the old one. A macro that is shared by `use name;`
//! gets the same treatment, because edition 2015 has no other way to import it.

use crate::syntax::tokens::{Edits, mentions, place, tokenize, tokens_of};
use crate::syntax::use_trees;
use anyhow::Result;
use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMacro, ItemMod, ext::IdentExt};

/// One `macro_rules!` of a crate.
#[derive(Clone)]
pub(crate) struct Macro {
    pub(crate) name: String,
    /// Its name at the root of the bundle, if it moves there.
    pub(crate) unique: Option<String>,
    pub(crate) is_exported: bool,
    /// With `local_inner_macros`, its rules call the macros of its own crate.
    pub(crate) calls_its_own: bool,
    /// Its `#[cfg]`s and those of the modules around it.
    pub(crate) conditions: String,
    item: ItemMacro,
}

/// `owner` is the module of the source's crate, and `None` for the solution.
pub(crate) fn find(source: &str, owner: Option<&str>) -> Result<Vec<Macro>> {
    if !source.contains("macro_rules") {
        return Ok(Vec::new());
    }
    let mut finder = Finder {
        owner,
        imported: imported_alone(&tokenize(source)?),
        conditions: String::new(),
        macros: Vec::new(),
    };
    finder.visit_file(&syn::parse_str(source)?);
    Ok(finder.macros)
}

/// Renames the definitions. Their uses are left to `paths.rs`.
pub(crate) fn rename(
    source: &str,
    macros: &[Macro],
    is_contested: impl Fn(&str) -> bool,
) -> String {
    let mut edits = Edits::default();
    for Macro { name, unique, item, .. } in macros {
        let Some(unique) = unique else { continue };
        if is_contested(name) {
            edits.insert(place(item).start, conditions(&item.attrs) + &forwarder(name, unique));
        }
        edits.replace(place(&item.ident), unique);
        match export(item) {
            // Without `local_inner_macros`, if it was there: those calls get full paths instead.
            Some(export) => edits.replace(place(export), "#[macro_export]"),
            None => edits.insert(place(&item.mac.path).start, "#[macro_export] "),
        }
    }
    edits.apply(source)
}

/// Keeps `name` in scope for the calls that only rustc can resolve.
pub(crate) fn forwarder(name: &str, target: &str) -> String {
    format!(
        "#[allow(unused_macros)] macro_rules! {name} {{ ($($t:tt)*) => {{ {target}!{{$($t)*}} }} }} "
    )
}

/// The items that give the exported macros their old paths back.
pub(crate) fn re_exports(macros: &[Macro]) -> String {
    let mut items = String::new();
    for Macro { name, unique, conditions, is_exported, .. } in macros {
        if *is_exported && let Some(unique) = unique {
            items += &format!("\n{conditions} pub use crate::{unique} as {name};");
        }
    }
    items
}

struct Finder<'a> {
    owner: Option<&'a str>,
    imported: Vec<String>,
    conditions: String,
    macros: Vec<Macro>,
}

impl Finder<'_> {
    fn unique_name(&self, ident: &syn::Ident, is_exported: bool, conditions: &str) -> String {
        let owner = self.owner.unwrap_or_default();
        if is_exported {
            return format!("__{owner}_{}", ident.unraw());
        }
        // Definitions under different conditions are one macro, on different platforms.
        if let Some(last) =
            self.macros.iter().rfind(|other| *ident == other.name && !other.is_exported)
            && !last.conditions.is_empty()
            && !conditions.is_empty()
            && last.conditions != conditions
            && let Some(unique) = &last.unique
        {
            return unique.clone();
        }
        format!("__{owner}_{}_{}", self.macros.len(), ident.unraw())
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let outer = self.conditions.len();
        self.conditions += &conditions(&module.attrs);
        visit::visit_item_mod(self, module);
        self.conditions.truncate(outer);
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        let Some(ident) = &item.ident else { return };
        let name = ident.to_string();
        let is_exported = export(item).is_some();
        // The solution's exports are at the root already.
        let moves = if is_exported { self.owner.is_some() } else { self.imported.contains(&name) };
        let conditions = self.conditions.clone() + &conditions(&item.attrs);
        let mut unique = None;
        if moves {
            unique = Some(self.unique_name(ident, is_exported, &conditions));
        }
        self.macros.push(Macro {
            unique,
            calls_its_own: mentions(&tokens_of(&export(item)), &["local_inner_macros"]),
            item: item.clone(),
            name,
            is_exported,
            conditions,
        });
    }
}

fn export(item: &ItemMacro) -> Option<&Attribute> {
    item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"))
}

/// Those that are left to the judge's compiler.
fn conditions(attributes: &[Attribute]) -> String {
    let cfgs = attributes.iter().filter(|attribute| crate::syntax::cfg::is_open(attribute));
    cfgs.map(|cfg| format!("#[{}]", cfg.meta.to_token_stream())).collect()
}

/// The name of each `use name;` and `use {.., name, ..};` at any depth.
fn imported_alone(tokens: &[TokenTree]) -> Vec<String> {
    let mut imports = use_trees::all_in(tokens);
    imports.retain(|import| import.path.len() == 1 && import.alias.is_some());
    imports.into_iter().flat_map(|import| import.path).collect()
}
