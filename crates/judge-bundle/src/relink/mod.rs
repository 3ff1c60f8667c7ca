//! Points every path at the place where its crate now lives.
//!
//! This works on tokens, so that it reaches the bodies and arguments of macros.

mod externs; // `extern crate`, and the macros that it brings in
mod scope; // the names that change what the start of a path means
mod macro_scope; // which macro a name with no path means

use crate::contested::Contested;
use crate::graph::{Crate, library_path};
use crate::macros::{Macro, forwarder};
use crate::quoting::{MISQUOTED, Quoters};
use crate::text::{
    Edits, begins, defined_by, ends, first_item, is, list, lists, place, span, tokenize,
};
use anyhow::Result;
use externs::{ExternCrate, has_inner_macro_use, macro_use};
use macro_scope::MacroScope;
use proc_macro2::{Delimiter, Group, TokenTree};
use scope::{Context, Scope, bound_by};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What is known of all the crates together.
pub(crate) struct AllCrates<'a> {
    /// By the module of their crate.
    pub(crate) macros: &'a BTreeMap<Option<String>, Vec<Macro>>,
    pub(crate) contested: &'a Contested,
    pub(crate) quoters: &'a Quoters,
    /// See [`type_names`].
    pub(crate) type_names: BTreeSet<String>,
}

/// Each name that may stand for a module, a type or a trait anywhere in `tokens`.
pub(crate) fn type_names(tokens: &[TokenTree]) -> BTreeSet<String> {
    let kinds = ["mod", "struct", "enum", "union", "trait", "type", "as"];
    let lists = lists(tokens);
    let pairs = lists.iter().flat_map(|tokens| tokens.windows(2));
    let named = pairs.filter(|pair| kinds.iter().any(|kind| is(&pair[0], kind)));
    named.map(|pair| pair[1].to_string()).collect()
}

pub(crate) fn relink(source: &str, krate: &Crate, program: &AllCrates) -> Result<String> {
    let (textual, prelude, kept_names, edits) = Default::default();
    let (own, contested) = (&program.macros[&krate.module], program.contested);
    let macros = MacroScope { own, contested, textual, prelude };
    let paths =
        krate.dependencies.iter().map(|(name, module)| (name.clone(), library_path(module)));
    let mut linker = Linker { krate, program, crates: paths.collect(), macros, kept_names, edits };

    let tokens = tokenize(source)?;
    // An `extern crate` counts from the top of the crate, wherever it stands.
    let splits = (0..tokens.len()).map(|index| tokens.split_at(index));
    splits
        .filter_map(|(before, rest)| ExternCrate::at(before, rest))
        .for_each(|it| linker.learn(&it));
    let scope = Scope::of_module(&tokens, Context::default());
    for (name, unique) in &linker.macros.prelude {
        if contested.has(name) && !scope.imported.iter().any(|word| word == name) {
            linker.edits.insert(first_item(source)?, forwarder(name, &format!("crate::{unique}")));
        }
    }
    linker.module(&tokens, Context::default(), source.len());
    Ok(linker.edits.apply(source))
}

struct Linker<'a> {
    krate: &'a Crate<'a>,
    program: &'a AllCrates<'a>,
    /// The new path of each crate, by a name that this crate knows it by.
    crates: BTreeMap<String, String>,
    macros: MacroScope<'a>,
    /// The crates that the present module must import, since a path to them has to stay as it is.
    kept_names: BTreeSet<String>,
    edits: Edits,
}

impl<'a> Linker<'a> {
    fn learn(&mut self, declared: &ExternCrate) {
        let ExternCrate { name, alias, macro_use, .. } = declared;
        let module = self.krate.dependencies.get(name);
        if let Some(module) = module {
            let theirs = self.program.macros[&Some(module.clone())].iter();
            let taken = theirs.filter(|it| it.is_exported && declared.takes(&it.name));
            self.macros
                .prelude
                .extend(taken.filter_map(|it| Some((&*it.name, it.unique.as_deref()?))));
        }
        // Only the root may have the attribute, and std's prelude has the macros of these three.
        let is_std = ["std", "core", "alloc"].contains(&name.as_str());
        if let Some(attribute) = macro_use.filter(|_| module.is_some() || is_std) {
            self.edits.replace(span(attribute), "");
        }
        if alias != name {
            let path = self.bundled_path(name).unwrap_or(format!("::{name}"));
            self.crates.insert(alias.clone(), path);
        }
    }

    /// Where the crate of an `extern crate` now lives, if it is in the bundle.
    fn bundled_path(&self, name: &str) -> Option<String> {
        let dependency = self.krate.dependencies.get(name).map(|module| library_path(module));
        dependency.or((name == "self").then(|| self.krate.path()))
    }

    fn module(&mut self, tokens: &[TokenTree], context: Context, end: usize) {
        let outer = std::mem::take(&mut self.kept_names);
        self.walk(tokens, &Scope::of_module(tokens, context));
        for name in std::mem::replace(&mut self.kept_names, outer) {
            // A glob cannot clash with an import of the module's own.
            let import = format!("mod __{name} {{ pub use {} as {name}; }}", self.crates[&name]);
            let allow = "#[allow(unused_imports)]";
            self.edits.insert(end, format!("\n{allow} {import}\n{allow} use self::__{name}::*;\n"));
        }
    }

    fn walk(&mut self, tokens: &[TokenTree], scope: &Scope) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            index += 1;
            if let TokenTree::Group(group) = token {
                self.group(group, before, scope);
            } else if let Some(declared) = ExternCrate::at(before, rest) {
                index += declared.statement.len();
                if let Some(path) = self.bundled_path(&declared.name) {
                    let allow = if declared.is_private { "#[allow(unused_imports)] " } else { "" };
                    let import = format!("{allow}use {path} as {}", declared.alias);
                    self.edits.replace(span(declared.statement), import);
                }
            } else if is(token, "use") && !begins(rest, &["use", "<"]) && !ends(before, &["$"]) {
                let statement = rest.split(|token| is(token, ";")).next().unwrap_or_default();
                index += statement.len();
                self.use_tree(&statement[1..], scope);
            } else {
                self.path(before, rest, scope);
            }
        }
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], scope: &Scope) {
        let (inside, mut context) = (list(group.stream()), scope.context);
        if let Some(name) = defined_by(before) {
            context.rules = Some(self.macros.define(name));
        }
        context.is_quoted |= self.program.quoters.take_group_after(before);
        let macros_outside = self.macros.textual.len();
        match before {
            // This is text, and no code.
            _ if ends(before, &["stringify", "!"]) => {}
            _ if ends(before, &["pub"]) && inside.len() == 1 && is(&inside[0], "crate") => {
                // Left alone, these items would leak into other crates through `use library::*`.
                if self.krate.module.is_some() {
                    self.edits.replace(span(&inside), format!("in {}", self.krate.path()));
                }
            }
            [heading @ .., word, _] if is(word, "mod") && group.delimiter() == Delimiter::Brace => {
                self.module(&inside, context, place(&group.span_close()).start);
                if macro_use(heading).is_some() || has_inner_macro_use(&inside) {
                    return;
                }
            }
            _ => self.walk(&inside, &scope.with_block(&inside, context)),
        }
        self.macros.textual.truncate(macros_outside);
    }

    /// Outside `use`: rewrites the first of `rest` if it starts a path that has moved.
    fn path(&mut self, before: &[TokenTree], rest: &[TokenTree], scope: &Scope) {
        let TokenTree::Ident(ident) = &rest[0] else { return };
        let name = ident.to_string();
        let is_method = ends(before, &["."]) && !ends(before, &[".", "."]);
        let (after_colons, after_dollar) = (ends(before, &[":", ":"]), ends(before, &["$"]));
        if name == "crate" && (after_dollar || self.krate.module.is_some()) {
            self.rewrite(place(ident), self.krate.path(), scope);
        } else if is_method || after_dollar {
        } else if matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!")) {
            if let Some(unique) = self.macros.of_call(&name, scope).filter(|_| !after_colons) {
                self.edits.replace(place(ident), format!("crate::{unique}"));
            }
        } else if let Some(path) = self.crates.get(&name).cloned()
            && begins(&rest[1..], &[":", ":"])
            && !begins(&rest[3..], &["<"])
        {
            if after_colons && !before[..before.len() - 2].last().is_some_and(is_segment) {
                let start = place(&before[before.len() - 2]).start;
                self.rewrite(start..place(ident).end, path, scope);
            } else if after_colons || scope.declared.contains(&name) {
            } else if (scope.context.is_quoted && scope.context.rules.is_none())
                || self.may_be_imported(&name, scope)
            {
                self.kept_names.insert(name);
            } else {
                self.rewrite(place(ident), path, scope);
            }
        }
    }

    /// Whether an import here may give a crate's name to something else. Only rustc can tell, so
    /// the name stays, and the crate comes in by a glob, which any other import hides.
    fn may_be_imported(&self, name: &str, scope: &Scope) -> bool {
        scope.bound.iter().any(|it| it == name || it == "*")
            && self.program.type_names.contains(name)
    }

    fn rewrite(&mut self, head: Range<usize>, path: String, scope: &Scope) {
        let mark = if scope.context.is_quoted { MISQUOTED } else { "" };
        self.edits.replace(head, format!("{mark}{path}"));
    }

    /// Makes an import absolute or `self::`, the two forms that mean the same in every edition.
    fn use_tree(&mut self, tree: &[TokenTree], scope: &Scope) {
        let colons = if begins(tree, &[":", ":"]) { 2 } else { 0 };
        let ident = match &tree[colons..] {
            [TokenTree::Group(group)] => {
                let trees = list(group.stream());
                return trees
                    .split(|token| is(token, ","))
                    .for_each(|tree| self.use_tree(tree, scope));
            }
            [TokenTree::Ident(ident), ..] => ident,
            [dollar, TokenTree::Ident(ident), ..] if is(dollar, "$") && ident == "crate" => ident,
            _ => return,
        };
        let name = ident.to_string();
        let head = if colons == 0 { place(ident) } else { span(&tree[..=colons]) };
        let goes_on = begins(&tree[colons + 1..], &[":"]);
        let keep_name =
            if tree.len() == colons + 1 { format!(" as {name}") } else { String::new() };
        let is_fixed = ["self", "super", "std", "core", "alloc"].contains(&name.as_str())
            || self.krate.provided.contains_key(&name);
        let is_hidden = colons == 0 && scope.declared.contains(&name);
        let moved = if name == "crate" {
            self.krate.path()
        } else if colons == 0
            && self.crates.contains_key(&name)
            && self.krate.edition() != cargo_metadata::Edition::E2015
            && scope.bound.contains(&name)
            && !bound_by(tree).contains(&name)
            && self.may_be_imported(&name, scope)
        {
            self.kept_names.insert(name.clone());
            format!("{}{name}", if scope.block_names.contains(&name) { "" } else { "self::" })
        } else if let Some(path) = self.crates.get(&name).filter(|_| !is_hidden) {
            format!("{path}{keep_name}")
        } else if let Some(unique) = self.macros.of_import(&name).filter(|_| !goes_on) {
            format!("crate::{unique}{keep_name}")
        } else if (is_fixed && !is_hidden) || scope.block_names.contains(&name) {
            return;
        } else if goes_on && !is_hidden && (name == "Option" || name == "Result") {
            // These come from the prelude, which `self::` does not reach.
            format!("std::{}::{name}", name.to_lowercase())
        } else if self.krate.edition() == cargo_metadata::Edition::E2015 {
            format!("{}::{name}", self.krate.path())
        } else {
            format!("self::{name}")
        };
        self.edits.replace(head, moved);
    }
}

/// Whether a `::` after this token goes on with a path, unlike that of `as ::library::Type`.
fn is_segment(token: &TokenTree) -> bool {
    let is_keyword = || syn::parse2::<syn::Ident>(token.clone().into()).is_err();
    let is_root = ["crate", "self", "super", "Self"].iter().any(|word| is(token, word));
    matches!(token, TokenTree::Ident(_)) && (is_root || !is_keyword())
}
