//! Points every path at the place where its crate now lives.
//!
//! This works on tokens, so that it reaches the bodies and arguments of macros.

use super::externs::{ExternCrate, has_inner_macro_use, macro_use};
use super::macro_scope::MacroScope;
use super::scope::{Context, Scope, bound_by};
use crate::link::contested::Contested;
use crate::link::shared_macros::{Macro, forwarder};
use crate::load::graph::{Crate, library_path};
use crate::syntax::macros::defined_by;
use crate::syntax::quoting::{MISQUOTED, Quoters};
use crate::syntax::tokens::{
    Edits, begins, ends, first_item, is, is_any, list, lists, place, span, tokenize,
};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, Group, TokenTree};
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
    let mut names = BTreeSet::new();
    for tokens in lists(tokens) {
        for pair in tokens.windows(2) {
            if let [kind, TokenTree::Ident(name)] = pair
                && is_any(kind, &kinds)
            {
                names.insert(name.to_string());
            }
        }
    }
    names
}

pub(crate) fn relink(source: &str, krate: &Crate, program: &AllCrates) -> Result<String> {
    let mut linker = Linker::new(krate, program);
    let tokens = tokenize(source)?;
    // An `extern crate` counts from the top of the crate, wherever it stands.
    for index in 0..tokens.len() {
        if let Some(declared) = ExternCrate::at(&tokens[..index], &tokens[index..]) {
            linker.learn(&declared);
        }
    }
    // The calls of a contested macro keep its name, which therefore has to be in scope.
    let scope = Scope::of_module(&tokens, Context::default());
    for (name, unique) in &linker.macros.prelude {
        if program.contested.has(name) && !scope.imported.iter().any(|word| word == name) {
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
    fn new(krate: &'a Crate<'a>, program: &'a AllCrates<'a>) -> Linker<'a> {
        let mut crates = BTreeMap::new();
        for (name, module) in &krate.dependencies {
            crates.insert(name.clone(), library_path(module));
        }
        let macros = MacroScope {
            own: &program.macros[&krate.module],
            contested: program.contested,
            textual: Vec::new(),
            prelude: BTreeMap::new(),
        };
        Linker {
            krate,
            program,
            crates,
            macros,
            kept_names: BTreeSet::new(),
            edits: Edits::default(),
        }
    }

    /// Takes note of the name and the macros that an `extern crate` brings in.
    fn learn(&mut self, declared: &ExternCrate) {
        let ExternCrate { name, alias, macro_use, .. } = declared;
        let module = self.krate.dependencies.get(name);
        if let Some(module) = module {
            for theirs in &self.program.macros[&Some(module.clone())] {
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
            return Some(self.krate.path());
        }
        Some(library_path(self.krate.dependencies.get(name)?))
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
        let inside = list(group.stream());
        let mut context = scope.context;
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
        // `$crate` moves even in the solution, whose macros a library may call.
        let is_variable = ends(before, &["$"]);
        if name == "crate" && (is_variable || self.krate.module.is_some()) {
            return self.rewrite(place(ident), &self.krate.path(), scope);
        }
        let is_method = ends(before, &["."]) && !ends(before, &[".", "."]);
        if is_method || is_variable {
            return;
        }
        if matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!")) {
            if !ends(before, &[":", ":"])
                && let Some(unique) = self.macros.of_call(&name, scope)
            {
                self.edits.replace(place(ident), format!("crate::{unique}"));
            }
            return;
        }
        let starts_a_path = begins(&rest[1..], &[":", ":"]) && !begins(&rest[3..], &["<"]);
        if starts_a_path && self.crates.contains_key(&name) {
            self.path_into_a_crate(name, place(ident), before, scope);
        }
    }

    /// `name`, at `place`, is that of a crate, and `::` follows it.
    fn path_into_a_crate(
        &mut self,
        name: String,
        place: Range<usize>,
        before: &[TokenTree],
        scope: &Scope,
    ) {
        let new_path = self.crates[&name].clone();
        if ends(before, &[":", ":"]) {
            let (earlier, colons) = before.split_at(before.len() - 2);
            // Otherwise it is a later segment of some other path.
            if !earlier.last().is_some_and(is_segment) {
                self.rewrite(span(colons).start..place.end, &new_path, scope);
            }
            return;
        }
        if scope.declared.contains(&name) {
            return;
        }
        let is_quoted_argument = scope.context.is_quoted && scope.context.rules.is_none();
        if is_quoted_argument || self.may_be_imported(&name, scope) {
            self.kept_names.insert(name);
        } else {
            self.rewrite(place, &new_path, scope);
        }
    }

    /// Whether an import here may give a crate's name to something else. Only rustc can tell, so
    /// the name stays, and the crate comes in by a glob, which any other import hides.
    fn may_be_imported(&self, name: &str, scope: &Scope) -> bool {
        scope.bound.iter().any(|bound| bound == name || bound == "*")
            && self.program.type_names.contains(name)
    }

    fn rewrite(&mut self, head: Range<usize>, path: &str, scope: &Scope) {
        let mark = if scope.context.is_quoted { MISQUOTED } else { "" };
        self.edits.replace(head, format!("{mark}{path}"));
    }

    /// Makes an import absolute or `self::`, the two forms that mean the same in every edition.
    fn use_tree(&mut self, tree: &[TokenTree], scope: &Scope) {
        let colons = if begins(tree, &[":", ":"]) { 2 } else { 0 };
        let ident = match &tree[colons..] {
            [TokenTree::Group(group)] => {
                for tree in list(group.stream()).split(|token| is(token, ",")) {
                    self.use_tree(tree, scope);
                }
                return;
            }
            [TokenTree::Ident(ident), ..] => ident,
            [dollar, TokenTree::Ident(ident), ..] if is(dollar, "$") && ident == "crate" => ident,
            _ => return,
        };
        let head = if colons == 0 { place(ident) } else { span(&tree[..=colons]) };
        if let Some(new_head) = self.head_of_import(&ident.to_string(), tree, colons, scope) {
            self.edits.replace(head, new_head);
        }
    }

    /// What takes the place of `name`, the first segment of the tree, and of the `colons` before it.
    /// `None` if they stay.
    fn head_of_import(
        &mut self,
        name: &str,
        tree: &[TokenTree],
        colons: usize,
        scope: &Scope,
    ) -> Option<String> {
        if name == "crate" {
            return Some(self.krate.path());
        }
        let is_among = |names: &[String]| names.iter().any(|other| other == name);
        let is_2015 = self.krate.edition() == Edition::E2015;
        // Another import here may have taken the crate's name.
        if colons == 0
            && !is_2015
            && self.crates.contains_key(name)
            && is_among(&scope.bound)
            && !is_among(&bound_by(tree))
            && self.may_be_imported(name, scope)
        {
            self.kept_names.insert(name.into());
            let prefix = if is_among(&scope.block_names) { "" } else { "self::" };
            return Some(format!("{prefix}{name}"));
        }

        let is_declared_here = colons == 0 && is_among(&scope.declared);
        let goes_on = begins(&tree[colons + 1..], &[":"]);
        let old_name = if tree.len() == colons + 1 { format!(" as {name}") } else { String::new() };
        if !is_declared_here && let Some(path) = self.crates.get(name) {
            return Some(format!("{path}{old_name}"));
        }
        if !goes_on && let Some(unique) = self.macros.of_import(name) {
            return Some(format!("crate::{unique}{old_name}"));
        }
        let has_not_moved = ["self", "super", "std", "core", "alloc"].contains(&name)
            || self.krate.provided.contains_key(name);
        if (has_not_moved && !is_declared_here) || is_among(&scope.block_names) {
            return None;
        }
        if goes_on && !is_declared_here && (name == "Option" || name == "Result") {
            // These come from the prelude, which `self::` does not reach.
            return Some(format!("std::{}::{name}", name.to_lowercase()));
        }
        let start = if is_2015 { self.krate.path() } else { "self".into() };
        Some(format!("{start}::{name}"))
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
