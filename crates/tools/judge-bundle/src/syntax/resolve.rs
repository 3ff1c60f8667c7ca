//! The one answer to "what does this path name", which linking and pruning share.
//!
//! Each name is looked up once in each scope, and the answer is kept there. Imports may lead in a
//! circle. A lookup that comes back to one that is still open gets nothing from it, so its own answer
//! is partial: it serves only until that one is done.

use super::globs::providers;
use super::scopes::{Meaning, Name, Query, ScopeId, Scopes, Target};
use super::use_trees::{Import, LEADING_COLONS};
use std::collections::{HashMap, HashSet};

/// What a path means, and how that was found.
#[derive(Default)]
pub(crate) struct Resolution {
    pub(crate) meanings: Vec<Meaning>,
    /// Each segment, in each scope where it was looked for.
    pub(crate) trail: Vec<Name>,
    /// The segments that follow something other than a module, such as `new` in `Vec::new`.
    pub(crate) members: Vec<String>,
}

/// Looks names up.
pub(crate) struct Resolver<'a> {
    scopes: &'a Scopes,
    /// The import whose path is being resolved, and its scope.
    importing: Option<(&'a Import, ScopeId)>,
    /// The lookups that are open, and those that have come back to one.
    partial: HashMap<Query, Partial>,
    /// The number of the earliest open lookup that the present one has come back to.
    awaited: Option<usize>,
    lookups_started: usize,
}

struct Partial {
    meanings: Vec<Meaning>,
    awaited: usize,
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
    loop {
        let mut settled = Vec::new();
        for scope in first..scopes.all.len() {
            for (index, glob) in scopes.all[scope].globs.iter().enumerate() {
                if glob.source.is_some() {
                    continue;
                }
                let mut meanings = Resolver::new(scopes).import(&glob.import, scope).meanings;
                meanings.retain(may_start_a_path);
                if let [Meaning::Module(source)] = meanings[..] {
                    settled.push((scope, index, source));
                }
            }
        }
        if settled.is_empty() {
            return;
        }
        for (scope, index, source) in settled {
            scopes.all[scope].globs[index].source = Some(source);
        }
        scopes.forget_from(first);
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
        let partial = HashMap::new();
        Resolver { scopes, importing: None, partial, awaited: None, lookups_started: 0 }
    }

    /// The same resolver, for the path of this import, which cannot start with what the import binds.
    pub(crate) fn without(mut self, import: &'a Import, scope: ScopeId) -> Resolver<'a> {
        self.importing = Some((import, scope));
        self
    }

    pub(crate) fn import(&mut self, import: &'a Import, scope: ScopeId) -> Resolution {
        let outer_import = self.importing.replace((import, scope));
        let outer_awaited = self.awaited.take();
        let resolution = self.path(&import.path, self.start_of(import, scope));
        self.importing = outer_import;
        self.wait_for(outer_awaited);
        resolution
    }

    fn wait_for(&mut self, lookup: Option<usize>) {
        self.awaited = self.awaited.into_iter().chain(lookup).min();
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
        for (index, segment) in rest.iter().enumerate() {
            // The last segment of an import is its own name as a rule, and all importers share that lookup.
            if index + 1 == rest.len() {
                self.importing = None;
            }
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
            if next.is_empty() && self.awaited.is_none() {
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
                    && self.awaited.is_none()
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
        let mut without = None;
        if let Some((import, its_scope)) = self.importing
            && its_scope == scope
            && import.alias.as_deref() == Some(name)
        {
            without = Some(import.offset);
        }
        let viewer = self.scopes.viewer_of(scope, Some(viewer));
        self.answer(Query { name: Name { scope, name: name.into() }, viewer, without })
    }

    fn answer(&mut self, query: Query) -> Vec<Meaning> {
        let memo = &self.scopes.all[query.name.scope].memo;
        if let Some(meanings) = memo.borrow().answers.get(&query) {
            return meanings.clone();
        }
        if let Some(Partial { meanings, awaited }) = self.partial.get(&query) {
            let meanings = meanings.clone();
            self.wait_for(Some(*awaited));
            return meanings;
        }
        let number = self.lookups_started;
        self.lookups_started += 1;
        self.partial.insert(query.clone(), Partial { meanings: Vec::new(), awaited: number });
        let outer_awaited = self.awaited.take();
        let meanings = self.search(&query, query.name.scope, query.viewer, &mut HashSet::new());

        if let Some(awaited) = self.awaited.filter(|&awaited| awaited < number) {
            self.partial.insert(query, Partial { meanings: meanings.clone(), awaited });
        } else {
            self.awaited = None;
            self.partial.retain(|_, partial| partial.awaited < number);
            memo.borrow_mut().answers.insert(query, meanings.clone());
        }
        self.wait_for(outer_awaited);
        meanings
    }

    /// Looks in the scope `id`, and in those that its globs lead to.
    fn search(
        &mut self,
        query: &Query,
        id: ScopeId,
        viewer: Option<ScopeId>,
        searched: &mut HashSet<(ScopeId, Option<ScopeId>)>,
    ) -> Vec<Meaning> {
        if !searched.insert((id, viewer)) {
            return Vec::new();
        }
        let scopes = self.scopes;
        let scope = &scopes.all[id];
        let without = query.without.filter(|_| id == query.name.scope);
        let mut meanings = Vec::new();
        // Even a name that the viewer cannot see hides those of the globs.
        let mut hiding = Vec::new();
        for binding in scope.bindings.get(&query.name.name).into_iter().flatten() {
            let found = match &binding.target {
                Target::Declared(meaning) => vec![meaning.clone()],
                Target::Imported(import) if without == Some(import.offset) => continue,
                Target::Imported(import) => self.import(import, id).meanings,
            };
            hiding.extend(found.clone());
            if scopes.can_see(viewer, &binding.visibility) {
                add_unhidden(&mut meanings, &[], found);
            }
        }
        if hiding.is_empty() && scope.has_unseen_items {
            meanings.push(Meaning::Unknown);
        }
        for provider in providers(scopes, id, &query.name.name) {
            if let Some(source) = provider.glob.source
                && scopes.can_see(viewer, &provider.glob.visibility)
            {
                let found = self.search(query, source, scopes.viewer_of(source, viewer), searched);
                add_unhidden(&mut meanings, &hiding, found);
            }
        }
        meanings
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

    /// Tried one after another, the orders of these imports would take for ever.
    #[rstest]
    #[case::private_import("use crate::Poly;")]
    #[case::public_import("pub use crate::Poly;")]
    #[case::private_glob("use super::*;")]
    #[case::public_glob("pub use super::*;")]
    #[case::from_a_neighbour("pub use super::*; pub use crate::mNEXT::Poly;")]
    fn a_circle_of_many_modules_gives_one_meaning(#[case] import: &str) {
        let mut source = "pub struct Poly; mod m100 { pub use crate::Poly; }".to_string();
        for n in 0..100 {
            let import = import.replace("NEXT", &(n + 1).to_string());
            source += &format!("mod m{n} {{ {import} }} pub use m{n}::*;");
        }
        let mut scopes = Scopes::default();
        let root = scopes.add_crate(&[], false);
        scopes.add_items(root, &tokenize(&source).unwrap());
        settle_globs(&mut scopes, root);
        let poly = Meaning::Type(Name { scope: root, name: "Poly".into() });
        for scope in (0..scopes.all.len()).rev() {
            assert!(
                Resolver::new(&scopes).path(&["Poly".into()], scope).meanings == [poly.clone()]
            );
        }
    }
}
