//! Which names are surely the libraries' own types and traits.
//!
//! An impl can go only if one of those in its header is unused. A type of std can be used without
//! being named, and `Drop` always is, so a name that might be std's must never decide.

use super::imports::{self, is_own_root};
use super::mentions::name;
use crate::text::{list, tokens_of, words};
use proc_macro2::TokenTree;
use std::collections::{HashMap, HashSet};
use syn::visit::{self, Visit};
use syn::{Item, ItemImpl, Path};

const STD_PRELUDE: &str = "AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Box Clone Copy Default \
    DoubleEndedIterator Drop Eq ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future \
    Into IntoFuture IntoIterator Iterator Option Ord PartialEq PartialOrd Result Send Sized String \
    Sync ToOwned ToString TryFrom TryInto Unpin Vec";

#[derive(Default)]
pub(super) struct Definitions {
    /// Structs, enums, unions and traits.
    pub types: HashSet<String>,
    modules: HashSet<String>,
    /// Constants, statics and type aliases, which have capitals and are no traits.
    pub other_items: HashSet<String>,
    /// The words behind each type alias and renamed import.
    pub aliases: HashMap<String, Vec<String>>,
    /// The rules of each macro.
    pub macros: HashMap<String, Vec<TokenTree>>,
    /// Names that somewhere stand for something outside the bundle.
    foreign: HashSet<String>,
    has_foreign_glob: bool,
}

/// The name of a struct, enum, union or trait.
pub(super) fn type_name(item: &Item) -> Option<String> {
    match item {
        Item::Struct(item) => Some(name(&item.ident)),
        Item::Enum(item) => Some(name(&item.ident)),
        Item::Union(item) => Some(name(&item.ident)),
        Item::Trait(item) => Some(name(&item.ident)),
        _ => None,
    }
}

impl Definitions {
    pub(super) fn of(items: &[Item]) -> Definitions {
        let foreign = STD_PRELUDE.split_whitespace().map(String::from).collect();
        let mut definitions = Definitions { foreign, ..Definitions::default() };
        definitions.learn(items);
        definitions
    }

    fn learn(&mut self, items: &[Item]) {
        for item in items {
            self.types.extend(type_name(item));
            match item {
                Item::Mod(module) => {
                    self.modules.insert(name(&module.ident));
                    module.content.iter().for_each(|(_, items)| self.learn(items));
                }
                Item::Type(alias) => {
                    self.other_items.insert(name(&alias.ident));
                    self.alias(name(&alias.ident), words(&tokens_of(&alias.ty)));
                }
                Item::Const(syn::ItemConst { ident, .. })
                | Item::Static(syn::ItemStatic { ident, .. }) => {
                    self.other_items.insert(name(ident));
                }
                Item::Macro(syn::ItemMacro { ident: Some(ident), mac, .. }) => {
                    self.macros.entry(name(ident)).or_default().extend(list(mac.tokens.clone()));
                }
                Item::Use(item) => imports::of(&item.tree).iter().for_each(|it| self.import(it)),
                _ => {}
            }
        }
    }

    fn alias(&mut self, alias: String, meaning: Vec<String>) {
        self.aliases.entry(alias).or_default().extend(meaning);
    }

    fn import(&mut self, import: &imports::Import) {
        let target = import.target();
        match &import.alias {
            Some(alias) if alias != target => self.alias(alias.clone(), vec![target.to_string()]),
            Some(alias) if import.is_foreign() => drop(self.foreign.insert(alias.clone())),
            // The glob of an enum brings in only variants.
            None if import.is_foreign() => {
                self.has_foreign_glob |= !target.starts_with(char::is_uppercase);
            }
            _ => {}
        }
    }

    /// The type or trait that `path` names among the `neighbours`, if it is surely a library's.
    pub(super) fn own_type(&self, path: &Path, neighbours: &[Item]) -> Option<String> {
        let [first, last] = [path.segments.first()?, path.segments.last()?].map(|s| name(&s.ident));
        let is_unambiguous = |name| {
            !self.has_foreign_glob
                && !self.foreign.contains(name)
                && !self.aliases.contains_key(name)
        };
        let is_own = match path.segments.len() {
            _ if path.leading_colon.is_some() => false,
            1 if neighbours.iter().any(|item| type_name(item).as_ref() == Some(&last)) => true,
            1 => is_unambiguous(&last),
            _ => {
                let is_own_module = self.modules.contains(&first) && is_unambiguous(&first);
                let is_std = ["std", "core", "alloc"].contains(&first.as_str());
                (is_own_root(&first) || (is_own_module && !is_std)) && is_unambiguous(&last)
            }
        };
        (is_own && self.types.contains(&last)).then_some(last)
    }

    /// The libraries' own types and traits in an impl's header, all of which it needs.
    pub(super) fn needed_by(&self, item: &ItemImpl, neighbours: &[Item]) -> Vec<String> {
        #[derive(Default)]
        struct Paths<'a>(Vec<&'a Path>);
        impl<'a> Visit<'a> for Paths<'a> {
            fn visit_path(&mut self, path: &'a Path) {
                self.0.push(path);
                visit::visit_path(self, path);
            }

            // `<A as B>::C` may be a type that has nothing to do with A or B.
            fn visit_type_path(&mut self, path: &'a syn::TypePath) {
                if path.qself.is_none() {
                    self.visit_path(&path.path);
                }
            }

            fn visit_expr(&mut self, _: &syn::Expr) {}
        }
        let mut paths = Paths::default();
        paths.visit_type(&item.self_ty);
        item.trait_.iter().for_each(|(path, _)| paths.visit_path(path));
        let is_parameter = |path: &Path| {
            item.generics.type_params().any(|parameter| path.segments[0].ident == parameter.ident)
        };
        let paths = paths.0.into_iter().filter(|path| !is_parameter(path));
        paths.filter_map(|path| self.own_type(path, neighbours)).collect()
    }
}
