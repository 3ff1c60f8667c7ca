//! Cuts the libraries into parts, and says what each waits for.
//!
//! Parts tell each other of their fate through made-up names, which no code can hold.

use super::definitions::{Definitions, type_name};
use super::imports;
use super::macro_calls::{Expansion, hides_an_impl, is_linker_attribute};
use super::mentions::{self, member, name};
use crate::text::{place, tokens_of, words};
use proc_macro2::TokenTree;
use std::collections::HashSet;
use std::ops::Range;
use syn::{ImplItem, Item, ItemImpl, ItemMod, ItemTrait, ItemUse, TraitItem, UseTree, Visibility};

/// An item, a method or an imported name.
#[derive(Default)]
pub(super) struct Part {
    /// The text to remove if it is not kept.
    pub place: Option<Range<usize>>,
    /// It is kept once every list has a name that is mentioned.
    pub waits_for: Vec<Vec<String>>,
    pub mentions: Vec<String>,
}

pub(super) struct Cut<'a> {
    pub parts: Vec<Part>,
    /// Each `use` tree, and the part of its first import. The others follow that.
    pub imports: Vec<(&'a UseTree, usize)>,
    definitions: Definitions,
    made_by_macros: HashSet<String>,
    has_unseen_macros: bool,
}

#[derive(Clone, Default)]
struct Enclosing<'a> {
    neighbours: &'a [Item],
    /// The mention that opens the way into this library.
    library: String,
    /// Mentioned once the module is needed.
    module: String,
    /// Mentioned once there is code in the module, and so for each module around it.
    code: Vec<String>,
}

/// A method or an associated constant.
struct Member {
    name: String,
    place: Range<usize>,
    tokens: Vec<TokenTree>,
}

impl Member {
    fn new(ident: &syn::Ident, item: &impl quote::ToTokens) -> Member {
        Member { name: member(&name(ident)), place: place(item), tokens: tokens_of(item) }
    }
}

pub(super) fn cut(libraries: &[Item], has_unseen_macros: bool) -> Cut<'_> {
    let definitions = Definitions::of(libraries);
    let made_by_macros = made_by_macros(libraries, &definitions);
    let (parts, imports) = Default::default();
    let mut cut = Cut { parts, imports, definitions, made_by_macros, has_unseen_macros };
    for item in libraries {
        if let Item::Mod(module) = item {
            let library = mentions::library(&name(&module.ident));
            cut.module(module, &Enclosing { library, ..Enclosing::default() });
        }
    }
    cut
}

fn made_by_macros(items: &[Item], definitions: &Definitions) -> HashSet<String> {
    let made = |item: &Item| match item {
        Item::Mod(ItemMod { content: Some((_, items)), .. }) => made_by_macros(items, definitions),
        Item::Macro(call) if call.ident.is_none() => {
            Expansion::of(&tokens_of(call), definitions).defined().iter().cloned().collect()
        }
        _ => HashSet::new(),
    };
    items.iter().flat_map(made).collect()
}

/// Mentioned once a trait may have an impl for a type that is in use.
fn implemented(name: &str) -> String {
    format!("#impl {name}")
}

fn each(names: impl IntoIterator<Item = String>) -> Vec<Vec<String>> {
    names.into_iter().map(|name| vec![name]).collect()
}

impl<'a> Cut<'a> {
    fn made_up(&self, what: &str) -> String {
        format!("#{what} {}", self.parts.len())
    }

    /// Adds a part that can be kept only if the scope's library is reached.
    fn add(&mut self, scope: &Enclosing, mut part: Part) {
        part.waits_for.push(vec![scope.library.clone()]);
        self.parts.push(part);
    }

    fn code(
        scope: &Enclosing,
        item: &Item,
        waits_for: Vec<Vec<String>>,
        tokens: &[TokenTree],
    ) -> Part {
        let mentions = [mentions::of(tokens), scope.code.clone(), vec![scope.module.clone()]];
        Part { place: Some(place(item)), waits_for, mentions: mentions.concat() }
    }

    fn module(&mut self, module: &'a ItemMod, outer: &Enclosing) {
        let (needed, code) = (self.made_up("module"), self.made_up("code"));
        let (waits_for, mentions) = (each([needed.clone()]), vec![outer.module.clone()]);
        self.parts.push(Part { place: Some(place(module)), waits_for, mentions });
        // A path may name a module that has nothing left in it.
        let waits_for = each([name(&module.ident)]);
        self.add(outer, Part { place: None, waits_for, mentions: vec![needed.clone()] });

        let neighbours = module.content.as_ref().map_or(&[][..], |(_, items)| items);
        let code = [&outer.code[..], &[code]].concat();
        let scope = Enclosing { neighbours, library: outer.library.clone(), module: needed, code };
        neighbours.iter().for_each(|item| self.item(item, &scope));
    }

    fn item(&mut self, item: &'a Item, scope: &Enclosing) {
        match item {
            Item::Mod(module) => return self.module(module, scope),
            Item::Use(import) => return self.import(import, scope),
            _ => {}
        }
        let tokens = tokens_of(item);
        let is_pinned = !matches!(item, Item::Macro(_))
            && (hides_an_impl(item, &self.definitions)
                || words(&tokens).iter().any(|w| is_linker_attribute(w)));
        let named = |ident| Some(vec![name(ident)]);
        let triggers = match item {
            _ if is_pinned => None,
            Item::Impl(block) => return self.implementation(item, block, scope),
            Item::Trait(block) => return self.trait_definition(item, block, scope),
            Item::Macro(syn::ItemMacro { ident: Some(ident), attrs, .. }) => {
                // An exported macro is called by a path that does not lead through its library.
                let called = mentions::macro_named(&name(ident));
                if attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
                    return self.parts.push(Self::code(scope, item, each([called]), &tokens));
                }
                Some(vec![called])
            }
            Item::Macro(_) => {
                let expansion = Expansion::of(&tokens, &self.definitions);
                let triggers = expansion.triggers(&self.definitions, &self.made_by_macros);
                let mentions = triggers.iter().flatten().map(|name| implemented(name)).collect();
                self.add(scope, Part { mentions, ..Part::default() });
                triggers
            }
            Item::Fn(function) => named(&function.sig.ident),
            Item::Const(constant) if constant.ident != "_" => named(&constant.ident),
            Item::Static(variable) => named(&variable.ident),
            Item::Type(alias) => named(&alias.ident),
            _ => type_name(item).map(|name| vec![name]),
        };
        let mut waits_for = Vec::from_iter(triggers);
        if !is_pinned && matches!(item, Item::Fn(it) if matches!(it.vis, Visibility::Inherited)) {
            // Only code within the module can mean this function by its name.
            waits_for.extend(each(scope.code.last().cloned()));
        }
        self.add(scope, Self::code(scope, item, waits_for, &tokens));
    }

    /// A trait may be needed for a method alone, with its own name standing only in a `use`.
    fn trait_definition(&mut self, item: &Item, block: &ItemTrait, scope: &Enclosing) {
        let mut rest = block.clone();
        let mut members = Vec::new();
        rest.items.retain(|inner| {
            members.push(match inner {
                TraitItem::Fn(method) => Member::new(&method.sig.ident, inner),
                TraitItem::Const(constant) => Member::new(&constant.ident, inner),
                _ => return true,
            });
            false
        });
        let is_opaque = rest.items.iter().any(|inner| matches!(inner, TraitItem::Macro(_)));
        let (name, methods) = (name(&block.ident), members.iter().map(|it| it.name.clone()));
        let waits_for = vec![vec![implemented(&name)], methods.collect()];
        self.add(scope, Part { place: None, waits_for, mentions: vec![name.clone()] });
        let waits_for = if is_opaque { Vec::new() } else { each([name]) };
        self.block(scope, Self::code(scope, item, waits_for, &tokens_of(&rest)), members);
    }

    fn implementation(&mut self, item: &Item, block: &ItemImpl, scope: &Enclosing) {
        let needed = self.definitions.needed_by(block, scope.neighbours);
        let own_trait =
            |(path, _): &(syn::Path, _)| self.definitions.own_type(path, scope.neighbours);
        let own_trait = block.trait_.as_ref().and_then(own_trait);
        if let Some(own_trait) = &own_trait {
            let waits_for = each(needed.iter().filter(|&name| name != own_trait).cloned());
            self.add(
                scope,
                Part { place: None, waits_for, mentions: vec![implemented(own_trait)] },
            );
        }
        // std calls the methods of its traits out of our sight, overrides included.
        let is_called_unseen = match block.trait_ {
            Some(_) => own_trait.is_none(),
            None => self.has_unseen_macros,
        };
        let mut waits_for = each(needed);
        let mut rest = block.clone();
        let mut members = Vec::new();
        rest.items.retain(|inner| {
            members.push(match inner {
                _ if is_called_unseen => return true,
                ImplItem::Fn(method) => Member::new(&method.sig.ident, inner),
                ImplItem::Const(constant) => Member::new(&constant.ident, inner),
                _ => return true,
            });
            false
        });
        if block.trait_.is_none() && rest.items.is_empty() {
            waits_for.push(members.iter().map(|member| member.name.clone()).collect());
        }
        self.block(scope, Self::code(scope, item, waits_for, &tokens_of(&rest)), members);
    }

    /// Adds a trait or an impl, and then its members, each of which also waits for its own name.
    fn block(&mut self, scope: &Enclosing, mut block: Part, members: Vec<Member>) {
        let kept = self.made_up("block");
        block.mentions.push(kept.clone());
        self.add(scope, block);
        for Member { name, place, tokens } in members {
            let (waits_for, mentions) = (each([kept.clone(), name]), mentions::of(&tokens));
            self.add(scope, Part { place: Some(place), waits_for, mentions });
        }
    }

    fn import(&mut self, item: &'a ItemUse, scope: &Enclosing) {
        let needed = self.made_up("use");
        let (waits_for, mentions) = (each([needed.clone()]), vec![scope.module.clone()]);
        self.add(scope, Part { place: Some(place(item)), waits_for, mentions });
        self.imports.push((&item.tree, self.parts.len()));
        for import in imports::of(&item.tree) {
            let is_private = matches!(item.vis, Visibility::Inherited);
            let users = scope.code.last().filter(|_| is_private).unwrap_or(&scope.module);
            let mut waits_for = each([users.clone()]);
            let target = import.target();
            // A trait is imported for its methods and never named again. Of ours we know whether
            // it is needed, but any other capitalised name may be one.
            let is_ours = !import.is_foreign()
                && (self.definitions.types.contains(target)
                    || self.definitions.other_items.contains(target));
            if let Some(alias) = &import.alias
                && (is_ours || !target.starts_with(char::is_uppercase))
            {
                let mut names = vec![alias.clone()];
                names.extend(self.definitions.types.get(target).cloned());
                waits_for.push(names);
            }
            let mut mentions = import.path.clone();
            mentions.extend([needed.clone(), mentions::macro_named(target)]);
            mentions.extend(import.alias.clone().filter(|alias| alias != "_"));
            if let [_, home, library, ..] = &import.path[..]
                && home == crate::graph::HOME
            {
                mentions.push(mentions::library(library));
            }
            self.add(scope, Part { place: None, waits_for, mentions });
        }
    }
}
