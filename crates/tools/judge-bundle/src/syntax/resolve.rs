//! The one answer to "what does this path name", which linking and pruning share.

use super::scopes::{Glob, Meaning, Name, ScopeId, Scopes, Target};
use super::use_trees::{Import, LEADING_COLONS};
use std::collections::{BTreeSet, HashSet};

/// What a path means, and how that was found.
#[derive(Default)]
pub(crate) struct Resolution {
    pub(crate) meanings: Vec<Meaning>,
    /// Each segment, in each scope where it was looked for.
    pub(crate) trail: Vec<Name>,
    /// The segments that follow something other than a module, such as `new` in `Vec::new`.
    pub(crate) members: Vec<String>,
}

/// Looks names up. It remembers the imports that it is following, since they may lead in a circle.
pub(crate) struct Resolver<'a> {
    scopes: &'a Scopes,
    /// Each is a scope, and the offset of an import in it.
    following: Vec<(ScopeId, usize)>,
}

/// Names of different namespaces neither clash nor hide one another.
#[derive(PartialEq)]
enum Namespace {
    Types,
    Values,
    Macros,
}

fn namespace_of(meaning: &Meaning) -> Option<Namespace> {
    match meaning {
        Meaning::Module(_) | Meaning::Type(_) | Meaning::Alias(_) => Some(Namespace::Types),
        Meaning::Value => Some(Namespace::Values),
        Meaning::Macro(_) => Some(Namespace::Macros),
        Meaning::Outside(_) | Meaning::Unknown => None,
    }
}

/// Whether `::` may follow a name that has this meaning.
pub(crate) fn may_start_a_path(meaning: &Meaning) -> bool {
    matches!(namespace_of(meaning), Some(Namespace::Types) | None)
}

/// Adds the outer meanings that no inner one hides.
fn add_unhidden(inner: &mut Vec<Meaning>, hiding: &[Meaning], outer: Vec<Meaning>) {
    for meaning in outer {
        let namespace = namespace_of(&meaning);
        let is_hidden =
            namespace.is_some() && hiding.iter().any(|other| namespace_of(other) == namespace);
        if !is_hidden && !inner.contains(&meaning) {
            inner.push(meaning);
        }
    }
}

/// Finds the source of each glob from the scope `first` on. One glob may lead to the next.
pub(crate) fn settle_globs(scopes: &mut Scopes, first: ScopeId) {
    let mut has_settled_one = true;
    while std::mem::take(&mut has_settled_one) {
        for scope in first..scopes.all.len() {
            for index in 0..scopes.all[scope].globs.len() {
                let glob = &scopes.all[scope].globs[index];
                if glob.source.is_some() {
                    continue;
                }
                let mut meanings = Resolver::new(scopes).import(&glob.import, scope).meanings;
                meanings.retain(may_start_a_path);
                if let [Meaning::Module(source)] = meanings[..] {
                    scopes.all[scope].globs[index].source = Some(source);
                    has_settled_one = true;
                }
            }
        }
    }
}

/// The scope inside a group that has these tokens, with its globs settled.
pub(crate) fn enter_block(
    scopes: &mut Scopes,
    outer: ScopeId,
    tokens: &[proc_macro2::TokenTree],
) -> ScopeId {
    let first_new = scopes.all.len();
    let block = scopes.add_block(outer, tokens);
    settle_globs(scopes, first_new);
    block
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(scopes: &'a Scopes) -> Resolver<'a> {
        Resolver { scopes, following: Vec::new() }
    }

    /// The same resolver, for the path of this import, which cannot start with what the import binds.
    pub(crate) fn without(mut self, import: &Import, scope: ScopeId) -> Resolver<'a> {
        self.following.push((scope, import.offset));
        self
    }

    pub(crate) fn import(&mut self, import: &Import, scope: ScopeId) -> Resolution {
        self.following.push((scope, import.offset));
        let resolution = self.path(&import.path, self.start_of(import, scope));
        self.following.pop();
        resolution
    }

    /// The scope in which the first segment of an import is looked up.
    pub(crate) fn start_of(&self, import: &Import, scope: ScopeId) -> ScopeId {
        let root = self.scopes.root_of(scope);
        let is_relative = import.path[0] == "self" || import.path[0] == "super";
        if self.scopes.all[root].imports_start_here && !is_relative { root } else { scope }
    }

    /// What the path means where it stands.
    pub(crate) fn path(&mut self, path: &[String], scope: ScopeId) -> Resolution {
        let mut resolution = Resolution::default();
        let rest = self.start(path, scope, &mut resolution);
        for segment in rest {
            let mut next = Vec::new();
            for meaning in std::mem::take(&mut resolution.meanings) {
                match meaning {
                    Meaning::Module(module) if segment == "super" => {
                        next.push(Meaning::Module(self.scopes.parent_module(module)));
                    }
                    Meaning::Module(module) => {
                        resolution.trail.push(Name { scope: module, name: segment.clone() });
                        next.extend(self.in_scope(segment, module, scope));
                    }
                    Meaning::Value | Meaning::Macro(_) => {}
                    _ => resolution.members.push(segment.clone()),
                }
            }
            if next.is_empty() {
                next.push(Meaning::Outside(segment.clone()));
            }
            resolution.meanings = next;
        }
        resolution
    }

    /// Resolves the first name of the path, and returns the segments after it.
    fn start<'p>(
        &mut self,
        path: &'p [String],
        scope: ScopeId,
        resolution: &mut Resolution,
    ) -> &'p [String] {
        let (first, rest) = path.split_first().expect("a path has a segment");
        let module = self.scopes.module_of(scope);
        resolution.meanings = match first.as_str() {
            "crate" => vec![Meaning::Module(self.scopes.root_of(scope))],
            "self" => vec![Meaning::Module(module)],
            "super" => vec![Meaning::Module(self.scopes.parent_module(module))],
            LEADING_COLONS => {
                resolution.meanings = vec![self.extern_crate(&rest[0], scope)];
                return &rest[1..];
            }
            name => {
                for scope in self.scopes.around(scope) {
                    resolution.trail.push(Name { scope, name: name.into() });
                }
                let mut meanings = self.local(name, scope);
                if !meanings.iter().any(may_start_a_path)
                    && (!rest.is_empty() || meanings.is_empty())
                {
                    meanings.push(self.extern_crate(name, scope));
                }
                meanings
            }
        };
        rest
    }

    /// What a name means that nothing in scope has: a crate, or something of the prelude.
    pub(crate) fn extern_crate(&self, name: &str, scope: ScopeId) -> Meaning {
        let externs = &self.scopes.all[self.scopes.root_of(scope)].externs;
        externs.get(name).cloned().unwrap_or(Meaning::Outside(name.into()))
    }

    /// What the blocks and the module around this place declare or import under the name.
    pub(crate) fn local(&mut self, name: &str, scope: ScopeId) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for outer in self.scopes.around(scope) {
            let hiding = meanings.clone();
            add_unhidden(&mut meanings, &hiding, self.in_scope(name, outer, outer));
        }
        meanings
    }

    /// What the name means in that one scope, as far as `viewer` can see it.
    pub(crate) fn in_scope(&mut self, name: &str, scope: ScopeId, viewer: ScopeId) -> Vec<Meaning> {
        self.search(name, scope, [viewer, viewer], &mut HashSet::new())
    }

    /// What reaches a glob must be visible both to the first viewer and to the module of that glob.
    fn search(
        &mut self,
        name: &str,
        id: ScopeId,
        viewers: [ScopeId; 2],
        searched: &mut HashSet<(ScopeId, ScopeId)>,
    ) -> Vec<Meaning> {
        if !searched.insert((id, viewers[1])) {
            return Vec::new();
        }
        let scopes = self.scopes;
        let scope = &scopes.all[id];
        let is_visible =
            |visibility| viewers.iter().all(|&viewer| scopes.can_see(viewer, visibility));
        let mut meanings = Vec::new();
        // Even a name that the viewer cannot see hides those of the globs.
        let mut hiding = Vec::new();
        for binding in scope.bindings.get(name).into_iter().flatten() {
            let found = match &binding.target {
                Target::Declared(meaning) => vec![meaning.clone()],
                Target::Imported(import) if self.following.contains(&(id, import.offset)) => {
                    continue;
                }
                Target::Imported(import) => self.import(import, id).meanings,
            };
            hiding.extend(found.clone());
            if is_visible(&binding.visibility) {
                add_unhidden(&mut meanings, &[], found);
            }
        }
        if hiding.is_empty() && scope.has_unseen_items {
            meanings.push(Meaning::Unknown);
        }
        for glob in &scope.globs {
            if let Some(source) = glob.source
                && is_visible(&glob.visibility)
            {
                let found = self.search(name, source, [viewers[0], id], searched);
                add_unhidden(&mut meanings, &hiding, found);
            }
        }
        meanings
    }

    /// The scope, and each module that its globs lead to, directly or not.
    fn sources(&self, scope: ScopeId) -> Vec<ScopeId> {
        let mut sources = vec![scope];
        let mut searched = 0;
        while let Some(&source) = sources.get(searched) {
            for next in self.scopes.all[source].globs.iter().filter_map(|glob| glob.source) {
                if !sources.contains(&next) {
                    sources.push(next);
                }
            }
            searched += 1;
        }
        sources
    }

    /// Every name that the scope may have, by a glob too.
    pub(crate) fn names_in(&self, scope: ScopeId) -> BTreeSet<&'a String> {
        let scopes = self.scopes;
        self.sources(scope)
            .into_iter()
            .flat_map(|source| scopes.all[source].bindings.keys())
            .collect()
    }

    /// Whether a glob of `scope` may bring in names that cannot be listed.
    pub(crate) fn is_open_ended(&self, glob: &Glob, scope: ScopeId) -> bool {
        let Some(source) = glob.source else { return true };
        for module in self.sources(source) {
            let module = &self.scopes.all[module];
            let leads_outside =
                |glob: &Glob| glob.source.is_none() && self.scopes.can_see(scope, &glob.visibility);
            if module.has_unseen_items || module.globs.iter().any(leads_outside) {
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::tokens::tokenize;
    use rstest::rstest;

    const SOURCE: &str = "
        mod a { pub struct Open; struct Drop; pub(super) struct Near; pub fn f() {} pub use super::b::*; }
        mod b { pub use super::a::*; pub struct Own; pub use self::Own as Other; }
        mod c { use crate::b::*; use std::ops::Range; struct Open; mod inner { use super::*; } }";

    #[rstest]
    #[case::by_a_glob("b::Open", "a")]
    #[case::through_a_circle("a::Other", "b")]
    #[case::hidden_by_an_item("c::Open", "c")]
    #[case::restricted("c::Near", "a")]
    #[case::private("c::Drop", "outside")]
    #[case::of_std("c::Range", "outside")]
    #[case::from_a_parent("c::inner::Open", "c")]
    fn a_type_is_found_where_rustc_finds_it(#[case] path: &str, #[case] expected: &str) {
        let mut scopes = Scopes::default();
        let root = scopes.add_crate(&[], false);
        scopes.add_items(root, &tokenize(SOURCE).unwrap());
        settle_globs(&mut scopes, root);
        let mut path: Vec<String> = path.split("::").map(String::from).collect();
        let name = path.split_off(path.len() - 1);
        let scope = path.iter().fold(root, |scope, name| scopes.child(scope, name).unwrap());
        match &Resolver::new(&scopes).path(&name, scope).meanings[..] {
            [Meaning::Type(found)] => assert_eq!(Some(found.scope), scopes.child(root, expected)),
            [Meaning::Outside(_)] => assert_eq!(expected, "outside"),
            others => panic!("it has {} meanings", others.len()),
        }
    }
}
