//! The modules and blocks of a program, and the names that each declares or imports. What a path
//! means among them is in `resolve.rs`.

use super::items::{Item, Kind, items};
use super::tokens::{is_any, words};
use super::use_trees::{self, Import};
use proc_macro2::TokenTree;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// An index into [`Scopes`].
pub(crate) type ScopeId = usize;

/// A name in one scope.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Name {
    pub(crate) scope: ScopeId,
    pub(crate) name: String,
}

/// What a name may stand for. It can have several meanings, since types, values and macros do not
/// clash, and neither do items under different conditions.
#[derive(Clone, PartialEq)]
pub(crate) enum Meaning {
    Module(ScopeId),
    /// A struct, an enum, a union or a trait, where it is declared.
    Type(Name),
    Alias(Name),
    Value,
    /// An exported macro, by the name of its definition.
    Macro(String),
    /// Something of std's or of a crate that is left out, by its own name.
    Outside(String),
    /// A macro call that could not be expanded may declare it.
    Unknown,
}

pub(super) enum Visibility {
    Everywhere,
    /// In this module and those within it.
    Within(ScopeId),
}

pub(super) enum Target {
    Declared(Meaning),
    Imported(Import),
}

pub(super) struct Binding {
    pub(super) target: Target,
    pub(super) visibility: Visibility,
}

pub(crate) struct Glob {
    pub(crate) import: Import,
    pub(super) visibility: Visibility,
    /// The module whose names it brings in, once that is known. It stays `None` for an enum, and for
    /// what lies outside the program.
    pub(crate) source: Option<ScopeId>,
}

/// The question what a name means in one scope.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Query {
    pub(super) name: Name,
    /// See [`Scopes::viewer_of`].
    pub(super) viewer: Option<ScopeId>,
    /// The offset of an import that does not count, since the name stands in its own path.
    pub(super) without: Option<usize>,
}

/// Which globs of a scope, by their indexes, may bring in a name.
#[derive(Default)]
pub(super) struct GlobIndex {
    pub(super) by_name: HashMap<String, Vec<usize>>,
    /// These may bring in names that cannot be listed.
    pub(super) open_ended: Vec<usize>,
}

/// What has been worked out about a scope. It holds until an earlier scope or its own crate changes.
#[derive(Default)]
pub(super) struct Memo {
    pub(super) answers: HashMap<Query, Vec<Meaning>>,
    pub(super) glob_index: Option<Rc<GlobIndex>>,
}

#[derive(Default)]
pub(crate) struct Scope {
    parent: Option<ScopeId>,
    is_block: bool,
    pub(super) bindings: HashMap<String, Vec<Binding>>,
    pub(crate) globs: Vec<Glob>,
    /// It has a macro call that could not be expanded.
    pub(super) has_unseen_items: bool,
    /// For the root of a crate: the crates that any path in it may start with.
    pub(super) externs: HashMap<String, Meaning>,
    /// For the root of a crate: whether its imports start from there, as in edition 2015.
    pub(super) imports_start_here: bool,
    pub(super) memo: RefCell<Memo>,
}

#[derive(Default)]
pub(crate) struct Scopes {
    pub(crate) all: Vec<Scope>,
}

impl Scopes {
    /// Returns its root. `externs` has the root of each crate that it depends on.
    pub(crate) fn add_crate(&mut self, externs: &[(&str, ScopeId)], is_2015: bool) -> ScopeId {
        let externs = externs.iter().map(|&(name, root)| (name.into(), Meaning::Module(root)));
        self.add(Scope {
            externs: externs.collect(),
            imports_start_here: is_2015,
            ..Scope::default()
        })
    }

    /// The scope inside a group that has these tokens, which is `outer` unless they declare something.
    pub(crate) fn add_block(&mut self, outer: ScopeId, tokens: &[TokenTree]) -> ScopeId {
        let keywords = ["use", "mod", "struct", "enum", "union", "trait", "type", "extern"];
        if !tokens.iter().any(|token| is_any(token, &keywords)) {
            return outer;
        }
        let block = self.add(Scope { parent: Some(outer), is_block: true, ..Scope::default() });
        self.declare_items(block, tokens);
        block
    }

    /// The scope of an item that has these generic parameters.
    pub(crate) fn add_generics(&mut self, outer: ScopeId, names: &[String]) -> ScopeId {
        let scope = self.add(Scope { parent: Some(outer), is_block: true, ..Scope::default() });
        for name in names {
            let target = Target::Declared(Meaning::Type(Name { scope, name: name.clone() }));
            let binding = Binding { target, visibility: Visibility::Everywhere };
            self.all[scope].bindings.insert(name.clone(), vec![binding]);
        }
        scope
    }

    fn add(&mut self, scope: Scope) -> ScopeId {
        self.all.push(scope);
        self.all.len() - 1
    }

    /// Declares the items among these tokens, and those of the modules among them.
    pub(crate) fn add_items(&mut self, scope: ScopeId, tokens: &[TokenTree]) {
        self.declare_items(scope, tokens);
        self.forget_from(self.root_of(scope));
    }

    /// Takes note of a macro call that could not be expanded.
    pub(crate) fn add_unseen_items(&mut self, scope: ScopeId) {
        self.all[scope].has_unseen_items = true;
        self.forget_from(self.root_of(scope));
    }

    /// Drops what has been worked out about this scope and the later ones.
    pub(super) fn forget_from(&mut self, first: ScopeId) {
        for scope in &mut self.all[first..] {
            scope.memo.take();
        }
    }

    fn declare_items(&mut self, scope: ScopeId, tokens: &[TokenTree]) {
        for item in items(tokens) {
            if !item.is_switched_off() {
                self.add_item(scope, &item);
            }
        }
    }

    fn add_item(&mut self, scope: ScopeId, item: &Item) {
        let name = Name { scope, name: item.name.clone() };
        let meaning = match item.kind {
            Kind::Module => {
                // Modules of one name under different conditions count as one.
                let module = match self.child(scope, &item.name) {
                    Some(module) => module,
                    None => self.add(Scope { parent: Some(scope), ..Scope::default() }),
                };
                self.bind(scope, &item.name, Target::Declared(Meaning::Module(module)), item);
                return self.declare_items(module, &item.body());
            }
            Kind::Use => return self.add_imports(scope, item),
            Kind::ExternCrate => return self.add_extern_crate(scope, item),
            Kind::ExternBlock => return self.declare_items(scope, &item.body()),
            Kind::MacroDefinition if item.has_attribute("macro_export") => {
                let target = Target::Declared(Meaning::Macro(item.name.clone()));
                let binding = Binding { target, visibility: Visibility::Everywhere };
                let root = self.root_of(scope);
                // It may stand in a block, and those are added while names are being looked up.
                if self.all[scope].is_block {
                    self.forget_from(root);
                }
                return self.all[root].bindings.entry(name.name).or_default().push(binding);
            }
            Kind::Type | Kind::Trait => Meaning::Type(name),
            Kind::Alias => Meaning::Alias(name),
            Kind::Function | Kind::Variable => Meaning::Value,
            Kind::Impl | Kind::MacroDefinition | Kind::MacroCall | Kind::Other => return,
        };
        self.bind(scope, &item.name, Target::Declared(meaning), item);
    }

    fn add_imports(&mut self, scope: ScopeId, item: &Item) {
        for import in use_trees::imports(item.without_semicolon()) {
            if let Some(name) = import.binding() {
                self.bind(scope, &name, Target::Imported(import), item);
            } else {
                let visibility = self.visibility_of(item, scope);
                self.all[scope].globs.push(Glob { import, visibility, source: None });
            }
        }
    }

    fn add_extern_crate(&mut self, scope: ScopeId, item: &Item) {
        let root = self.root_of(scope);
        let meaning = match self.all[root].externs.get(&item.name) {
            _ if item.name == "self" => Meaning::Module(root),
            Some(meaning) => meaning.clone(),
            None => Meaning::Outside(item.name.clone()),
        };
        let alias = words(item.rest).pop().unwrap_or(item.name.clone());
        if scope == root {
            self.all[root].externs.insert(alias.clone(), meaning.clone());
        }
        self.bind(scope, &alias, Target::Declared(meaning), item);
    }

    fn bind(&mut self, scope: ScopeId, name: &str, target: Target, item: &Item) {
        let visibility = self.visibility_of(item, scope);
        self.all[scope]
            .bindings
            .entry(name.into())
            .or_default()
            .push(Binding { target, visibility });
    }

    fn visibility_of(&self, item: &Item, scope: ScopeId) -> Visibility {
        let mut module = self.module_of(scope);
        let words = words(item.visibility);
        if words == ["pub"] {
            return Visibility::Everywhere;
        }
        // What `pub(..)` names is always a module around the item.
        for word in words.iter().skip(1) {
            module = match word.as_str() {
                "crate" => self.root_of(module),
                "super" => self.parent_module(module),
                name => self.child(module, name).unwrap_or(module),
            };
        }
        Visibility::Within(module)
    }

    /// The module of this name that is declared in the scope.
    pub(crate) fn child(&self, scope: ScopeId, name: &str) -> Option<ScopeId> {
        for binding in self.all[scope].bindings.get(name)? {
            if let Target::Declared(Meaning::Module(module)) = binding.target
                && self.all[module].parent == Some(scope)
            {
                return Some(module);
            }
        }
        None
    }

    /// The scopes whose names code here can use with no path: its blocks, and then its module.
    pub(crate) fn around(&self, mut scope: ScopeId) -> Vec<ScopeId> {
        let mut scopes = vec![scope];
        while self.all[scope].is_block {
            scope = self.all[scope].parent.expect("a block lies in a module");
            scopes.push(scope);
        }
        scopes
    }

    pub(crate) fn module_of(&self, scope: ScopeId) -> ScopeId {
        self.around(scope).pop().expect("the last is the module")
    }

    /// What `super` means in this module.
    pub(super) fn parent_module(&self, module: ScopeId) -> ScopeId {
        self.all[module].parent.map_or(module, |parent| self.module_of(parent))
    }

    pub(crate) fn root_of(&self, mut scope: ScopeId) -> ScopeId {
        while let Some(parent) = self.all[scope].parent {
            scope = parent;
        }
        scope
    }

    /// The innermost scope around both, or `None` if they lie in two crates. It sees just those names
    /// of `scope` that `viewer` does, so many viewers share one answer.
    pub(super) fn viewer_of(&self, scope: ScopeId, viewer: Option<ScopeId>) -> Option<ScopeId> {
        let viewer = viewer?;
        self.ancestors(scope).find(|&outer| self.ancestors(viewer).any(|other| other == outer))
    }

    pub(super) fn can_see(&self, viewer: Option<ScopeId>, visibility: &Visibility) -> bool {
        let Visibility::Within(module) = *visibility else { return true };
        viewer.is_some_and(|viewer| self.ancestors(viewer).any(|scope| scope == module))
    }

    /// The scope itself, and all those around it.
    fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.all[scope].parent)
    }

    /// Whether an item or an import that code here can see has this name. A glob does not count.
    pub(crate) fn is_bound(&self, name: &str, scope: ScopeId) -> bool {
        self.around(scope).into_iter().any(|scope| self.all[scope].bindings.contains_key(name))
    }

    /// Whether a `use` that code here can see binds this name, and not by a glob.
    pub(crate) fn is_imported(&self, name: &str, scope: ScopeId) -> bool {
        let scopes = self.around(scope).into_iter();
        let mut bindings = scopes.filter_map(|scope| self.all[scope].bindings.get(name)).flatten();
        bindings.any(|binding| matches!(binding.target, Target::Imported(_)))
    }
}
