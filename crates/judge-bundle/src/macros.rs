//! Macros that are reached by path.
//!
//! `#[macro_export]` puts a macro at the root of the whole bundle, so each gets a name of its own
//! there, and its library re-exports it under the old one. A macro that is shared by `use name;`
//! gets the same treatment, because edition 2015 has no other way to import it.

use crate::graph::Crate;
use crate::text::{Edits, begins, is, list, lists, mentions, place, tokenize, tokens_of};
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

pub(crate) fn find(source: &str, krate: &Crate) -> Result<Vec<Macro>> {
    let mut finder = Finder {
        krate,
        imported: imported_alone(&tokenize(source)?),
        conditions: String::new(),
        macros: Vec::new(),
    };
    finder.visit_file(&syn::parse_str(source)?);
    Ok(finder.macros)
}

/// Renames the definitions. Their uses are left to `relink`.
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
    let re_export = |Macro { name, unique, conditions, .. }: &Macro| {
        Some(format!("\n{conditions} pub use crate::{} as {name};", unique.as_ref()?))
    };
    macros.iter().filter(|it| it.is_exported).filter_map(re_export).collect()
}

struct Finder<'a> {
    krate: &'a Crate<'a>,
    imported: Vec<String>,
    conditions: String,
    macros: Vec<Macro>,
}

impl Finder<'_> {
    fn unique_name(&self, ident: &syn::Ident, is_exported: bool, conditions: &str) -> String {
        let owner = self.krate.module.as_deref().unwrap_or_default();
        if is_exported {
            return format!("__{owner}_{}", ident.unraw());
        }
        // Definitions under different conditions are one macro, on different platforms.
        let last = self.macros.iter().rfind(|it| *ident == it.name && !it.is_exported);
        let twin = last.filter(|it| {
            !it.conditions.is_empty() && !conditions.is_empty() && it.conditions != conditions
        });
        let fresh = || format!("__{owner}_{}_{}", self.macros.len(), ident.unraw());
        twin.and_then(|twin| twin.unique.clone()).unwrap_or_else(fresh)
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
        let (name, is_exported) = (ident.to_string(), export(item).is_some());
        // The solution's exports are at the root already.
        let moves =
            if is_exported { self.krate.module.is_some() } else { self.imported.contains(&name) };
        let conditions = self.conditions.clone() + &conditions(&item.attrs);
        self.macros.push(Macro {
            unique: moves.then(|| self.unique_name(ident, is_exported, &conditions)),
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
    let cfgs = attributes.iter().filter(|attribute| crate::cfg::is_open(attribute));
    cfgs.map(|cfg| format!("#[{}]", cfg.meta.to_token_stream())).collect()
}

/// The name of each `use name;` and `use {.., name, ..};` at any depth.
fn imported_alone(tokens: &[TokenTree]) -> Vec<String> {
    let lists = lists(tokens);
    let trees = lists.iter().flat_map(|it| it.split(|token| is(token, "use")).skip(1));
    let trees = trees.map(|tree| match tree {
        [TokenTree::Group(group), ..] => list(group.stream()),
        _ => tree[..tree.len().min(2)].to_vec(),
    });
    let trees: Vec<_> = trees.collect();
    let paths = trees.iter().flat_map(|tree| tree.split(|token| is(token, ",")));
    paths
        .filter(|it| !it.is_empty() && !begins(&it[1..], &[":"]))
        .map(|it| it[0].to_string())
        .collect()
}
