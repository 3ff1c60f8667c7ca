//! Pointing every path at the place where its crate now lives.
//!
//! This works on tokens, so that it reaches the rules and the arguments of macros.

use super::callers::Callers;
use super::contested::Contested;
use super::externs::{ExternCrate, has_inner_macro_use, macro_use};
use super::macro_scope::{Context, MacroScope};
use super::shared_macros::{Macro, forwarder};
use super::unit::Unit;
use crate::load::graph::library_path;
use crate::syntax::items::generics_at;
use crate::syntax::macros::{called_by, defined_by, is_std_macro};
use crate::syntax::marks::{DISPUTED, MISQUOTED};
use crate::syntax::quoting::Quoters;
use crate::syntax::resolve::{Resolver, enter_block, may_start_a_path};
use crate::syntax::scopes::{Meaning, ScopeId, Scopes};
use crate::syntax::tokens::{
    Edits, begins, ends, first_item, is, is_any, list, name_of, place, span,
};
use crate::syntax::use_trees::{self, Import, LEADING_COLONS, VARIABLE};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What is known of all the crates together.
pub(super) struct AllCrates<'a> {
    /// By the module of their crate.
    pub(super) macros: &'a BTreeMap<Option<String>, Vec<Macro>>,
    pub(super) callers: &'a Callers<'a>,
    pub(super) contested: &'a Contested,
    pub(super) quoters: &'a Quoters,
    /// The modules and types that a macro call may declare, wherever it stands.
    pub(super) made_types: BTreeSet<String>,
    /// Whether a macro may export what a name among its arguments means, as `pub use $name;` does.
    pub(super) has_re_exporting_macro: bool,
    /// Those that each crate declares anywhere.
    pub(super) declared_types: BTreeMap<Option<String>, BTreeSet<String>>,
}

/// A crate's text, its tokens, and its root among the scopes.
pub(super) struct Parsed {
    pub(super) source: String,
    pub(super) tokens: Vec<TokenTree>,
    pub(super) root: ScopeId,
}

/// Where a walk through a crate has come to.
#[derive(Clone, Copy)]
struct Position {
    scope: ScopeId,
    context: Context,
}

/// What the name of a crate means at the start of a path.
#[derive(PartialEq)]
enum Start {
    TheCrate,
    /// A module, a type or a generic parameter that hides the crate.
    Local,
    /// Only rustc can tell. The name stays, and the crate comes in by a glob, which any rival hides.
    Undecided,
}

pub(super) fn rewrite(
    parsed: &Parsed,
    unit: &Unit,
    all: &AllCrates,
    scopes: &mut Scopes,
) -> Result<String> {
    let Parsed { source, tokens, root } = parsed;
    let mut linker = Linker::new(unit, all, scopes);
    // An `extern crate` counts from the top of the crate, wherever it stands.
    for index in 0..tokens.len() {
        if let Some(declared) = ExternCrate::at(&tokens[..index], &tokens[index..]) {
            linker.learn(&declared);
        }
    }
    // The calls of a contested macro keep its name, which therefore has to be in scope.
    for (name, unique) in &linker.macros.prelude {
        if all.contested.has(name) && !linker.scopes.is_imported(name, *root) {
            linker.edits.insert(first_item(source)?, forwarder(name, &format!("crate::{unique}")));
        }
    }
    linker.module(tokens, Position { scope: *root, context: Context::default() }, source.len());
    Ok(linker.edits.apply(source))
}

struct Linker<'a> {
    unit: &'a Unit,
    all: &'a AllCrates<'a>,
    scopes: &'a mut Scopes,
    /// The new path of each crate, by a name that this crate knows it by.
    crates: BTreeMap<String, String>,
    macros: MacroScope<'a>,
    /// The crates that the present module must import, since a path to them has to stay as it is.
    kept_names: BTreeSet<String>,
    /// The crates in which the present tokens are compiled. That is this one, except in the rules of
    /// an exported macro.
    callers: Vec<&'a Unit>,
    edits: Edits,
}

impl<'a> Linker<'a> {
    fn new(unit: &'a Unit, all: &'a AllCrates<'a>, scopes: &'a mut Scopes) -> Linker<'a> {
        let mut crates = BTreeMap::new();
        for (name, module) in &unit.dependencies {
            crates.insert(name.clone(), library_path(module));
        }
        let macros = MacroScope {
            own: &all.macros[&unit.module],
            contested: all.contested,
            textual: Vec::new(),
            prelude: BTreeMap::new(),
        };
        Linker {
            unit,
            all,
            scopes,
            crates,
            macros,
            kept_names: BTreeSet::new(),
            callers: vec![unit],
            edits: Edits::default(),
        }
    }

    /// Takes note of the name and the macros that an `extern crate` brings in.
    fn learn(&mut self, declared: &ExternCrate) {
        let ExternCrate { name, alias, macro_use, .. } = declared;
        let module = self.unit.dependencies.get(name);
        if let Some(module) = module {
            for theirs in &self.all.macros[&Some(module.clone())] {
                if theirs.is_exported
                    && declared.takes(&theirs.name)
                    && let Some(unique) = &theirs.unique
                {
                    self.macros.prelude.insert(&theirs.name, unique);
                }
            }
        }
        // Only the root may have the attribute, and std's prelude has the macros of these three.
        let is_std = ["std", "core", "alloc"].contains(&name.as_str());
        if let Some(attribute) = macro_use
            && (module.is_some() || is_std)
        {
            self.edits.remove(span(attribute));
        }
        if alias != name {
            let path = self.bundled_path(name).unwrap_or(format!("::{name}"));
            self.crates.insert(alias.clone(), path);
        }
    }

    /// Where the crate of an `extern crate` now lives, if it is in the bundle.
    fn bundled_path(&self, name: &str) -> Option<String> {
        if name == "self" {
            return Some(self.unit.path());
        }
        Some(library_path(self.unit.dependencies.get(name)?))
    }

    fn module(&mut self, tokens: &[TokenTree], at: Position, end: usize) {
        let outer = std::mem::take(&mut self.kept_names);
        self.walk(tokens, at, false);
        for name in std::mem::replace(&mut self.kept_names, outer) {
            // A glob cannot clash with an import of the module's own.
            let import = format!("mod __{name} {{ pub use {} as {name}; }}", self.crates[&name]);
            let allow = "#[allow(unused_imports)]";
            let visibility = if self.all.has_re_exporting_macro { "pub " } else { "" };
            let glob = format!("{visibility}use self::__{name}::*;");
            self.edits.insert(end, format!("\n{allow} {import}\n{allow} {glob}\n"));
        }
    }

    /// If the tokens are the whole inside of a `macro_rules!`, it `is_rules`.
    fn walk(&mut self, tokens: &[TokenTree], at: Position, is_rules: bool) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            index += 1;
            if let TokenTree::Group(group) = token {
                let mut at = at;
                let is_first_of_a_rule = before.last().is_none_or(|last| is(last, ";"));
                at.context.is_matcher |=
                    is_rules && is_first_of_a_rule && begins(&rest[1..], &["=", ">"]);
                self.group(group, before, at);
            } else if let Some(declared) = ExternCrate::at(before, rest) {
                index += declared.statement.len();
                if let Some(path) = self.bundled_path(&declared.name) {
                    let allow = if declared.is_private { "#[allow(unused_imports)] " } else { "" };
                    let import = format!("{allow}use {path} as {}", declared.alias);
                    self.edits.replace(span(declared.statement), import);
                }
            } else if let Some(generics) = generics_at(before, rest)
                && generics.names.iter().any(|name| self.is_a_dependency(name))
            {
                let scope = self.scopes.add_generics(at.scope, &generics.names);
                self.walk(&rest[1..generics.reach], Position { scope, ..at }, false);
                index += generics.reach - 1;
            } else if let Some(tree) = use_trees::tree_at(before, rest) {
                index += tree.len();
                self.use_tree(tree, at);
            } else {
                self.path(before, rest, at);
            }
        }
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], mut at: Position) {
        let inside = list(group.stream());
        let outer_callers = self.callers.clone();
        if let Some(name) = defined_by(before) {
            if let Some(own) = self.macros.own.iter().find(|own| own.unique.as_ref() == Some(&name))
                && own.is_exported
            {
                self.callers = self.all.callers.of(self.unit, &own.name);
            }
            at.context.rules = Some(self.macros.define(name));
        }
        at.context.is_quoted |= self.all.quoters.take_group_after(before);
        if let Some(name) = called_by(before) {
            at.context.is_argument |= !is_std_macro(&name);
        }
        let macros_outside = self.macros.textual.len();
        match before {
            // The arguments of `stringify!` are text, and no code.
            _ if ends(before, &["stringify", "!"]) => {}
            _ if ends(before, &["pub"]) && inside.len() == 1 && is(&inside[0], "crate") => {
                // Left alone, these items would leak into other crates through `use library::*`.
                let path = self.agreed(span(&inside).start, Unit::path);
                if path != "crate" {
                    self.edits.replace(span(&inside), format!("in {path}"));
                }
            }
            [heading @ .., word, TokenTree::Ident(name)]
                if is(word, "mod") && group.delimiter() == Delimiter::Brace =>
            {
                at.scope = self.scopes.child(at.scope, &name_of(name)).unwrap_or(at.scope);
                self.module(&inside, at, place(&group.span_close()).start);
                if macro_use(heading).is_some() || has_inner_macro_use(&inside) {
                    return;
                }
            }
            _ => {
                at.scope = enter_block(self.scopes, at.scope, &inside);
                self.walk(&inside, at, defined_by(before).is_some());
            }
        }
        self.macros.textual.truncate(macros_outside);
        self.callers = outer_callers;
    }

    /// What the token at this offset means for the callers. It is marked if they disagree.
    fn agreed<T: PartialEq>(&mut self, offset: usize, meaning_for: impl Fn(&Unit) -> T) -> T {
        let meaning = meaning_for(self.callers[0]);
        if self.callers.iter().any(|caller| meaning_for(caller) != meaning) {
            self.edits.insert(offset, DISPUTED);
        }
        meaning
    }

    /// What the word `crate` at this offset becomes. `$crate` is always the macro's own.
    fn path_of_crate(&mut self, offset: usize, is_own: bool) -> String {
        if is_own { self.unit.path() } else { self.agreed(offset, Unit::path) }
    }

    /// Where the dependency of this name now lives, if it is one and has moved.
    fn path_of_dependency(&mut self, name: &str, offset: usize) -> Option<String> {
        let own = self.crates.get(name).cloned();
        let unit = self.unit;
        self.agreed(offset, |caller| match caller.dependencies.get(name) {
            Some(module) if caller.module != unit.module => Some(library_path(module)),
            _ => own.clone(),
        })
    }

    fn is_a_dependency(&self, name: &str) -> bool {
        self.crates.contains_key(name)
            || self.callers.iter().any(|caller| caller.dependencies.contains_key(name))
    }

    /// A name in a macro's rules is looked up at the call, where a module or a type may hide the crate.
    fn mark_if_a_call_may_hide(&mut self, name: &str, offset: usize, at: Position) {
        let declares_it = |caller: &&Unit| self.all.declared_types[&caller.module].contains(name);
        if at.context.rules.is_some() && self.callers.iter().any(declares_it) {
            self.edits.insert(offset, DISPUTED);
        }
    }

    /// Outside `use`: rewrites the first of `rest` if it starts a path that has moved.
    fn path(&mut self, before: &[TokenTree], rest: &[TokenTree], at: Position) {
        let TokenTree::Ident(ident) = &rest[0] else { return };
        let name = ident.to_string();
        let is_variable = ends(before, &["$"]);
        if name == "crate" {
            let path = self.path_of_crate(place(ident).start, is_variable);
            if path != "crate" {
                self.replace(place(ident), &path, at);
            }
            return;
        }
        let is_method = ends(before, &["."]) && !ends(before, &[".", "."]);
        if is_method || is_variable {
            return;
        }
        if matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!")) {
            let is_imported = self.scopes.is_imported(&name, at.scope);
            if !ends(before, &[":", ":"])
                && let Some(unique) = self.macros.of_call(&name, at.context, is_imported)
            {
                self.edits.replace(place(ident), format!("crate::{unique}"));
            }
            return;
        }
        let starts_a_path = begins(&rest[1..], &[":", ":"]) && !begins(&rest[3..], &["<"]);
        if starts_a_path && !at.context.is_matcher && self.is_a_dependency(&name) {
            return self.path_into_a_crate(name, place(ident), before, at);
        }
        // The macro may start a path with the name, which has to stay one word.
        if at.context.is_argument
            && self.crates.contains_key(&name)
            && !ends(before, &[":", ":"])
            && self.start(&name, at.scope, Resolver::new(self.scopes)) != Start::Local
        {
            self.kept_names.insert(name);
        }
    }

    /// `name`, at `place`, is that of a crate, and `::` follows it.
    fn path_into_a_crate(
        &mut self,
        name: String,
        place: Range<usize>,
        before: &[TokenTree],
        at: Position,
    ) {
        if ends(before, &[":", ":"]) {
            let (earlier, colons) = before.split_at(before.len() - 2);
            // After a segment, the name is a later part of some other path.
            if !earlier.last().is_some_and(is_segment)
                && let Some(new_path) = self.path_of_dependency(&name, span(colons).start)
            {
                self.replace(span(colons).start..place.end, &new_path, at);
            }
            return;
        }
        let is_quoted_argument = at.context.is_quoted && at.context.rules.is_none();
        let start = self.start(&name, at.scope, Resolver::new(self.scopes));
        match start {
            Start::Local => {}
            _ if !is_quoted_argument
                && (start == Start::TheCrate || at.context.rules.is_some()) =>
            {
                self.mark_if_a_call_may_hide(&name, place.start, at);
                if let Some(new_path) = self.path_of_dependency(&name, place.start) {
                    self.replace(place, &new_path, at);
                }
            }
            Start::TheCrate | Start::Undecided => {
                self.kept_names.insert(name);
            }
        }
    }

    fn start(&self, name: &str, scope: ScopeId, mut resolver: Resolver) -> Start {
        let the_crate = resolver.extern_crate(name, scope);
        let mut rivals = resolver.local(name, scope);
        rivals.retain(|meaning| may_start_a_path(meaning) && *meaning != the_crate);
        let is_sure =
            |meaning: &Meaning| !matches!(meaning, Meaning::Outside(_) | Meaning::Unknown);
        if rivals.iter().any(is_sure) {
            Start::Local
        } else if !rivals.is_empty() || self.all.made_types.contains(name) {
            Start::Undecided
        } else {
            Start::TheCrate
        }
    }

    fn replace(&mut self, head: Range<usize>, path: &str, at: Position) {
        let mark = if at.context.is_quoted { MISQUOTED } else { "" };
        self.edits.replace(head, format!("{mark}{path}"));
    }

    /// Makes each import absolute or `self::`, the two forms that mean the same in every edition.
    fn use_tree(&mut self, tree: &[TokenTree], at: Position) {
        let mut imports = use_trees::imports(tree);
        imports.dedup_by_key(|import| import.head.start);
        for import in imports {
            if let Some(new_head) = self.head_of_import(&import, at) {
                self.edits.replace(import.head, new_head);
            }
        }
    }

    /// What takes the place of the import's first name, or `None` if that stays.
    fn head_of_import(&mut self, import: &Import, at: Position) -> Option<String> {
        let name = import.names()[0].as_str();
        if name == "crate" {
            return Some(self.path_of_crate(import.head.start, import.starts_with_dollar));
        }
        if ["self", "super", VARIABLE].contains(&name) {
            return None;
        }
        let resolver = || Resolver::new(self.scopes).without(import, at.scope);
        let scope = resolver().start_of(import, at.scope);
        let is_absolute = import.path[0] == LEADING_COLONS;
        // In an import, rustc lets no glob hide a crate.
        let cannot_be_hidden = self.is_a_dependency(name) && !self.scopes.is_bound(name, scope);
        let start = if is_absolute || cannot_be_hidden {
            Start::TheCrate
        } else {
            self.start(name, scope, resolver())
        };
        let mut blocks = self.scopes.around(scope);
        blocks.pop();
        let is_in_a_block = !is_absolute
            && blocks.into_iter().any(|block| !resolver().in_scope(name, block, block).is_empty());

        let old_name = if import.is_bare { format!(" as {name}") } else { String::new() };
        let goes_on = import.names().len() > 1 || import.alias.is_none();
        if start == Start::TheCrate && self.is_a_dependency(name) {
            if !is_absolute {
                self.mark_if_a_call_may_hide(name, import.head.start, at);
            }
            return Some(self.path_of_dependency(name, import.head.start)? + &old_name);
        }
        if start == Start::Undecided && self.crates.contains_key(name) {
            self.kept_names.insert(name.into());
        }
        if !goes_on && let Some(unique) = self.macros.of_import(name) {
            return Some(format!("crate::{unique}{old_name}"));
        }
        let is_outside = ["std", "core", "alloc"].contains(&name)
            || self.unit.provided.iter().any(|other| other == name);
        if (is_outside && start != Start::Local) || is_in_a_block {
            return None;
        }
        if goes_on && start == Start::TheCrate && (name == "Option" || name == "Result") {
            // These come from the prelude, which `self::` does not reach.
            return Some(format!("std::{}::{name}", name.to_lowercase()));
        }
        let from =
            if self.unit.edition == Edition::E2015 { self.unit.path() } else { "self".into() };
        let raw =
            if import.head.len() == name.len() + "r#".len() && !is_absolute { "r#" } else { "" };
        Some(format!("{from}::{raw}{name}"))
    }
}

/// Whether a `::` after this token goes on with a path, unlike that of `as ::library::Type`.
fn is_segment(token: &TokenTree) -> bool {
    if is_any(token, &["crate", "self", "super", "Self"]) {
        return true;
    }
    // Any other keyword is no identifier to syn.
    syn::parse2::<syn::Ident>(token.clone().into()).is_ok()
}
