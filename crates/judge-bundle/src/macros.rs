//! Macros that are reached by path.
//!
//! `#[macro_export]` puts a macro at the root of the whole bundle, so each gets a name of its own
//! there, and its library re-exports it under the old one. A macro that is shared by `use name;`
//! gets the same treatment, because edition 2015 has no other way to import it.

use crate::graph::Crate;
use crate::text::{Edits, begins, ends, is, list, place, tokenize};
use anyhow::Result;
use proc_macro2::TokenTree;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{Attribute, ItemMacro, ItemMod, ext::IdentExt};

#[derive(Default)]
pub struct Macros {
    /// The new name of each macro, by its old one.
    pub renamed: BTreeMap<String, String>,
    /// The old names of those that other crates may use.
    pub exported: BTreeSet<String>,
    /// The items that give those their old paths back.
    pub re_exports: String,
}

impl Macros {
    /// Renames the definitions. Their uses are left to `relink`.
    pub fn rename(source: &str, krate: &Crate) -> Result<(String, Macros)> {
        let mut renamer = Renamer {
            krate,
            tokens: tokenize(source)?,
            conditions: String::new(),
            edits: Edits::default(),
            macros: Macros::default(),
        };
        renamer.visit_file(&syn::parse_str(source)?);
        Ok((renamer.edits.apply(source), renamer.macros))
    }
}

struct Renamer<'a> {
    krate: &'a Crate<'a>,
    tokens: Vec<TokenTree>,
    /// The `#[cfg]`s of the enclosing modules: a re-export may exist only where its macro does.
    conditions: String,
    edits: Edits,
    macros: Macros,
}

impl Visit<'_> for Renamer<'_> {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        let outer = self.conditions.len();
        self.conditions += &conditions(&module.attrs);
        visit::visit_item_mod(self, module);
        self.conditions.truncate(outer);
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        let Some(ident) = &item.ident else { return };
        let name = ident.to_string();
        let export = item.attrs.iter().find(|attribute| attribute.path().is_ident("macro_export"));
        if export.is_some() && self.krate.module.is_none() {
            return; // The solution's exports are at the root already.
        }
        if export.is_none() && !is_imported(&self.tokens, &name) {
            return;
        }
        let owner = self.krate.module.as_deref().unwrap_or_default();
        let unique = format!("__{owner}_{}", ident.unraw());
        self.edits.replace(place(ident), &unique);
        if let Some(export) = export {
            // Without `local_inner_macros`, if it was there: those calls get full paths instead.
            self.edits.replace(place(export), "#[macro_export]");
            let conditions = self.conditions.clone() + &conditions(&item.attrs);
            self.macros.re_exports += &format!("\n{conditions} pub use crate::{unique} as {name};");
            self.macros.exported.insert(name.clone());
        } else {
            self.edits.insert(place(&item.mac.path).start, "#[macro_export] ");
        }
        self.macros.renamed.insert(name, unique);
    }
}

fn conditions(attributes: &[Attribute]) -> String {
    let cfgs = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    cfgs.map(|cfg| format!("#[{}]", cfg.meta.to_token_stream())).collect()
}

/// Whether `use name;` or `use {.., name, ..};` stands at any depth.
fn is_imported(tokens: &[TokenTree], name: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) if ends(&tokens[..index], &["use"]) => {
            list(group.stream()).split(|token| is(token, ",")).any(|tree| is_lone_name(tree, name))
        }
        TokenTree::Group(group) => is_imported(&list(group.stream()), name),
        _ => is(token, "use") && is_lone_name(&tokens[index + 1..], name),
    })
}

fn is_lone_name(tree: &[TokenTree], name: &str) -> bool {
    begins(tree, &[name]) && !begins(tree, &[name, ":"])
}
