//! Points every path at the place where its crate now lives.
//!
//! This works on tokens, so that it reaches the bodies and arguments of macros.

use crate::graph::{Crate, library_path};
use crate::macros::Macros;
use crate::scope::Scope;
use crate::text::{Edits, begins, ends, is, list, place, span, tokenize};
use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenTree};
use std::collections::BTreeMap;

pub fn relink(
    source: &str,
    krate: &Crate,
    macros: &Macros,
    macros_by_library: &BTreeMap<Option<String>, Macros>,
) -> Result<String> {
    let mut linker = Linker {
        krate,
        macros_by_library,
        dependencies: krate.dependencies.clone(),
        macros: macros.renamed.clone(),
        edits: Edits::default(),
    };
    let tokens = tokenize(source)?;
    // An `extern crate` counts from the top of the crate, wherever it stands.
    (0..tokens.len()).for_each(|index| linker.learn_extern_crate(&tokens, index));
    linker.walk(&tokens, &Scope::of_module(&tokens));
    Ok(linker.edits.apply(source))
}

struct Linker<'a> {
    krate: &'a Crate<'a>,
    macros_by_library: &'a BTreeMap<Option<String>, Macros>,
    dependencies: BTreeMap<String, String>,
    /// The bundle's name for each macro that this crate may call with no path.
    macros: BTreeMap<String, String>,
    edits: Edits,
}

impl Linker<'_> {
    fn learn_extern_crate(&mut self, tokens: &[TokenTree], index: usize) {
        let Some((module, alias)) = self.extern_crate(&tokens[index..]) else { return };
        let before = without_visibility(&tokens[..index]);
        let mut attributes = before.rchunks_exact(2).take_while(|pair| is(&pair[0], "#"));
        if let Some(pair) = attributes.find(|pair| is_macro_use(&pair[1])) {
            self.edits.replace(span(pair), "");
            let theirs = &self.macros_by_library[&Some(module.clone())];
            for name in &theirs.exported {
                self.macros.entry(name.clone()).or_insert_with(|| theirs.renamed[name].clone());
            }
        }
        self.dependencies.insert(alias, module);
    }

    /// The module and the local name, if `tokens` begin with `extern crate` of a dependency.
    fn extern_crate(&self, tokens: &[TokenTree]) -> Option<(String, String)> {
        let statement = tokens.split(|token| is(token, ";")).next()?;
        let name = statement.get(2).filter(|_| begins(statement, &["extern", "crate"]))?;
        let module = self.krate.dependencies.get(&name.to_string())?;
        Some((module.clone(), statement.last()?.to_string()))
    }

    fn walk(&mut self, tokens: &[TokenTree], scope: &Scope) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (before, rest) = tokens.split_at(index);
            let statement = || rest.split(|token| is(token, ";")).next().unwrap_or_default();
            index += 1;
            if let TokenTree::Group(group) = token {
                self.group(group, before, scope);
            } else if begins(rest, &["extern", "crate"]) {
                index += statement().len();
                if let Some((module, alias)) = self.extern_crate(rest) {
                    let path = library_path(&module);
                    let is_private = without_visibility(before).len() == before.len();
                    let allow = if is_private { "#[allow(unused_imports)] " } else { "" };
                    self.edits.replace(span(statement()), format!("{allow}use {path} as {alias}"));
                }
            } else if is(token, "use") && !begins(rest, &["use", "<"]) && !ends(before, &["$"]) {
                index += statement().len();
                self.use_tree(&statement()[1..], scope);
            } else {
                self.path(before, rest, scope);
            }
        }
    }

    fn group(&mut self, group: &Group, before: &[TokenTree], scope: &Scope) {
        let inside = list(group.stream());
        let is_braced = group.delimiter() == Delimiter::Brace;
        if ends(before, &["pub"]) && inside.len() == 1 && is(&inside[0], "crate") {
            // Left alone, these items would leak into other crates through `use library::*`.
            if self.krate.module.is_some() {
                self.edits.replace(span(&inside), format!("in {}", self.krate.path()));
            }
        } else if is_braced && before.len() >= 2 && is(&before[before.len() - 2], "mod") {
            self.walk(&inside, &Scope::of_module(&inside));
        } else {
            self.walk(&inside, &scope.with_block(&inside));
        }
    }

    /// Outside `use`: rewrites the first of `rest` if it starts a path that has moved.
    fn path(&mut self, before: &[TokenTree], rest: &[TokenTree], scope: &Scope) {
        let TokenTree::Ident(ident) = &rest[0] else { return };
        let name = ident.to_string();
        if name == "crate" {
            return self.edits.replace(place(ident), self.krate.path());
        }
        let is_method = ends(before, &["."]) && !ends(before, &[".", "."]);
        if is_method || ends(before, &["$"]) {
            return;
        }
        let after_colons = ends(before, &[":", ":"]);
        if let Some(unique) = self.macros.get(&name)
            && matches!(rest, [_, bang, TokenTree::Group(_), ..] if is(bang, "!"))
        {
            if !after_colons {
                self.edits.replace(place(ident), format!("crate::{unique}"));
            }
        } else if let Some(module) = self.dependencies.get(&name)
            && begins(&rest[1..], &[":", ":"])
            && !begins(&rest[3..], &["<"])
        {
            if !after_colons && !scope.declared.contains(&name) {
                self.edits.replace(place(ident), library_path(module));
            } else if after_colons && !before[..before.len() - 2].last().is_some_and(is_segment) {
                let start = place(&before[before.len() - 2]).start;
                self.edits.replace(start..place(ident).end, library_path(module));
            }
        }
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
        } else if let Some(module) = self.dependencies.get(&name).filter(|_| !is_hidden) {
            library_path(module) + &keep_name
        } else if let Some(unique) = self.macros.get(&name).filter(|_| !goes_on) {
            format!("crate::{unique}{keep_name}")
        } else if (is_fixed && !is_hidden) || scope.block_names.contains(&name) {
            return;
        } else if goes_on && !is_hidden && (name == "Option" || name == "Result") {
            // These come from the prelude, which `self::` does not reach.
            format!("std::{}::{name}", name.to_lowercase())
        } else if self.krate.artifact.target.edition == cargo_metadata::Edition::E2015 {
            format!("{}::{name}", self.krate.path())
        } else {
            format!("self::{name}")
        };
        self.edits.replace(head, moved);
    }
}

fn without_visibility(tokens: &[TokenTree]) -> &[TokenTree] {
    match tokens {
        [rest @ .., word] | [rest @ .., word, TokenTree::Group(_)] if is(word, "pub") => rest,
        _ => tokens,
    }
}

fn is_macro_use(attribute: &TokenTree) -> bool {
    matches!(attribute, TokenTree::Group(group) if begins(&list(group.stream()), &["macro_use"]))
}

/// Whether a `::` after this token goes on with a path, unlike that of `as ::library::Type`.
fn is_segment(token: &TokenTree) -> bool {
    let is_keyword = || syn::parse2::<syn::Ident>(token.clone().into()).is_err();
    let is_root = ["crate", "self", "super", "Self"].iter().any(|word| is(token, word));
    matches!(token, TokenTree::Ident(_)) && (is_root || !is_keyword())
}
