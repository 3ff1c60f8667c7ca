//! The libraries' tree of modules, and which type or trait a path means in one of them.
//!
//! An impl can go only if a type or trait in its header is unused. A type of std can be used without
//! being named, and `Drop` always is, so only what is surely a library's own may decide.

use super::expansion::{Expansion, MacroRules, type_name};
use crate::load::graph::HOME;
use crate::syntax::tokens::{name_of, tokens_of, words};
use crate::syntax::use_trees::{self, Import};
use std::collections::{HashMap, HashSet};
use syn::{Item, Visibility};

/// An index into [`Modules`].
pub(super) type ModuleId = usize;

/// The module whose children are the libraries.
pub(super) const TOP: ModuleId = 0;

/// A struct, enum, union or trait of the libraries.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct TypeId {
    pub(super) module: ModuleId,
    pub(super) name: String,
}

/// What a name means among types, traits and modules.
#[derive(Clone, PartialEq)]
pub(super) enum Meaning {
    Type(TypeId),
    Module(ModuleId),
    /// A type alias, which is no trait.
    Alias,
    /// Something from outside the bundle, or something that cannot be told from the text.
    Unknown,
    /// There is none, though there may be a function, a constant or a macro of that name.
    Nothing,
}

pub(super) struct Module<'a> {
    pub(super) parent: ModuleId,
    pub(super) items: &'a [Item],
    /// In the order of their items.
    pub(super) children: Vec<ModuleId>,
    declared: Vec<(String, &'a Visibility, Meaning)>,
    imports: Vec<(Import, &'a Visibility)>,
    /// What its macro calls may define.
    made_by_macros: HashSet<String>,
    /// Whether a macro call in it may import anything.
    has_unseen_imports: bool,
}

pub(super) struct Modules<'a> {
    pub(super) all: Vec<Module<'a>>,
    pub(super) macros: MacroRules,
    /// The names of all structs, enums, unions and traits, and of all that macro calls may define.
    pub(super) own_names: HashSet<String>,
    /// The words behind each type alias and renamed import.
    pub(super) aliases: HashMap<String, Vec<String>>,
}

impl<'a> Modules<'a> {
    pub(super) fn new(libraries: &'a [Item]) -> Modules<'a> {
        let mut macros = MacroRules::default();
        macros.add_all(libraries);
        let mut modules =
            Modules { all: Vec::new(), macros, own_names: HashSet::new(), aliases: HashMap::new() };
        modules.add_module(libraries, TOP);
        modules
    }

    fn add_module(&mut self, items: &'a [Item], parent: ModuleId) -> ModuleId {
        let id = self.all.len();
        self.all.push(Module {
            parent,
            items,
            children: Vec::new(),
            declared: Vec::new(),
            imports: Vec::new(),
            made_by_macros: HashSet::new(),
            has_unseen_imports: false,
        });
        for item in items {
            self.add_item(item, id);
        }
        id
    }

    fn add_item(&mut self, item: &'a Item, id: ModuleId) {
        match item {
            Item::Mod(module) => {
                let items = module.content.as_ref().map_or(&[][..], |(_, items)| items);
                let child = self.add_module(items, id);
                self.all[id].children.push(child);
                self.all[id].declared.push((
                    name_of(&module.ident),
                    &module.vis,
                    Meaning::Module(child),
                ));
            }
            Item::Struct(syn::ItemStruct { vis, .. })
            | Item::Enum(syn::ItemEnum { vis, .. })
            | Item::Union(syn::ItemUnion { vis, .. })
            | Item::Trait(syn::ItemTrait { vis, .. }) => {
                let name = type_name(item).expect("each of these has one");
                self.own_names.insert(name.clone());
                let meaning = Meaning::Type(TypeId { module: id, name: name.clone() });
                self.all[id].declared.push((name, vis, meaning));
            }
            Item::Type(alias) => {
                let name = name_of(&alias.ident);
                self.aliases.entry(name.clone()).or_default().extend(words(&tokens_of(&alias.ty)));
                self.all[id].declared.push((name, &alias.vis, Meaning::Alias));
            }
            Item::Use(item) => {
                for import in use_trees::of(&item.tree) {
                    if let Some(alias) = &import.alias
                        && alias != import.target()
                    {
                        self.aliases.entry(alias.clone()).or_default().push(import.target().into());
                    }
                    self.all[id].imports.push((import, &item.vis));
                }
            }
            Item::Macro(call) if call.ident.is_none() => {
                let expansion = Expansion::of(&tokens_of(call), &self.macros);
                self.own_names.extend(expansion.defined.clone());
                self.all[id].made_by_macros.extend(expansion.defined);
                self.all[id].has_unseen_imports |= expansion.is_always_needed;
            }
            _ => {}
        }
    }

    /// The module and those around it, from the inside out, without [`TOP`].
    pub(super) fn ancestors(&self, mut module: ModuleId) -> Vec<ModuleId> {
        let mut ancestors = Vec::new();
        while module != TOP {
            ancestors.push(module);
            module = self.all[module].parent;
        }
        ancestors
    }

    /// What the path means where it stands in `module`.
    pub(super) fn resolve(&self, path: &[String], module: ModuleId) -> Meaning {
        self.follow(path, module, &mut Vec::new())
    }

    /// `open` has the lookups that are under way, since globs may lead in a circle.
    fn follow(
        &self,
        path: &[String],
        from: ModuleId,
        open: &mut Vec<(ModuleId, String)>,
    ) -> Meaning {
        let (mut meaning, segments) = match path {
            [root, home, rest @ ..] if root == "crate" && home == HOME => {
                (Meaning::Module(TOP), rest)
            }
            // Only macros lie at the root of the bundle.
            [root, _] if root == "crate" => return Meaning::Nothing,
            _ => (Meaning::Module(from), path),
        };
        for (index, segment) in segments.iter().enumerate() {
            let Meaning::Module(module) = meaning else { return Meaning::Unknown };
            meaning = match segment.as_str() {
                "self" => Meaning::Module(module),
                "super" => Meaning::Module(self.all[module].parent),
                name => self.look_up(name, module, from, open),
            };
            // It is another crate, or a name of std's prelude.
            if index == 0 && meaning == Meaning::Nothing {
                return Meaning::Unknown;
            }
        }
        meaning
    }

    /// What `name` means in `module`, as far as `viewer` can see that.
    fn look_up(
        &self,
        name: &str,
        module: ModuleId,
        viewer: ModuleId,
        open: &mut Vec<(ModuleId, String)>,
    ) -> Meaning {
        let lookup = (module, name.to_string());
        if open.contains(&lookup) {
            return Meaning::Nothing;
        }
        open.push(lookup);
        let mut meanings = self.named_in(name, module, viewer, open);
        if meanings.is_empty() {
            meanings = self.globbed_into(name, module, viewer, open);
        }
        open.pop();
        meanings.dedup();
        match meanings.len() {
            0 => Meaning::Nothing,
            1 => meanings.remove(0),
            _ => Meaning::Unknown,
        }
    }

    /// By an item or an import of that name. There may be several, under different conditions.
    fn named_in(
        &self,
        name: &str,
        id: ModuleId,
        viewer: ModuleId,
        open: &mut Vec<(ModuleId, String)>,
    ) -> Vec<Meaning> {
        let module = &self.all[id];
        let mut meanings = Vec::new();
        for (declared, visibility, meaning) in &module.declared {
            if declared == name {
                meanings.push(self.as_seen_by(viewer, id, visibility, meaning.clone()));
            }
        }
        for (import, visibility) in &module.imports {
            if import.alias.as_deref() == Some(name) {
                let meaning = self.follow(&import.path, id, open);
                meanings.push(self.as_seen_by(viewer, id, visibility, meaning));
            }
        }
        meanings.retain(|meaning| *meaning != Meaning::Nothing);
        if meanings.is_empty()
            && (module.has_unseen_imports || module.made_by_macros.contains(name))
        {
            meanings.push(Meaning::Unknown);
        }
        meanings
    }

    fn globbed_into(
        &self,
        name: &str,
        id: ModuleId,
        viewer: ModuleId,
        open: &mut Vec<(ModuleId, String)>,
    ) -> Vec<Meaning> {
        let mut meanings = Vec::new();
        for (glob, visibility) in &self.all[id].imports {
            let is_hidden =
                matches!(visibility, Visibility::Inherited) && !self.is_within(viewer, id);
            if glob.alias.is_some() || is_hidden {
                continue;
            }
            let meaning = match self.follow(&glob.path, id, open) {
                Meaning::Module(source) => self.look_up(name, source, id, open),
                // The variants of an enum are no types.
                Meaning::Type(_) => Meaning::Nothing,
                _ => Meaning::Unknown,
            };
            meanings.push(self.as_seen_by(viewer, id, visibility, meaning));
        }
        meanings.retain(|meaning| *meaning != Meaning::Nothing);
        // If an unknown glob had the name too, rustc would refuse it as ambiguous.
        if meanings.iter().any(|meaning| *meaning != Meaning::Unknown) {
            meanings.retain(|meaning| *meaning != Meaning::Unknown);
        }
        meanings
    }

    /// The meaning of something that `owner` has with this visibility, if `viewer` surely sees it.
    fn as_seen_by(
        &self,
        viewer: ModuleId,
        owner: ModuleId,
        visibility: &Visibility,
        meaning: Meaning,
    ) -> Meaning {
        let scope = match visibility {
            Visibility::Public(_) => return meaning,
            Visibility::Inherited => Meaning::Module(owner),
            Visibility::Restricted(restricted) => self.resolve(&segments(&restricted.path), owner),
        };
        match scope {
            Meaning::Module(scope) if self.is_within(viewer, scope) => meaning,
            _ if meaning == Meaning::Nothing => Meaning::Nothing,
            // It may still hide a glob's name.
            _ => Meaning::Unknown,
        }
    }

    fn is_within(&self, module: ModuleId, outer: ModuleId) -> bool {
        self.ancestors(module).contains(&outer)
    }

    /// Which names can make use of the type without naming it.
    pub(super) fn members_in_scope(&self, id: &TypeId) -> Members {
        let mut names = Vec::new();
        for item in self.all[id.module].items {
            let Item::Trait(definition) = item else { continue };
            if name_of(&definition.ident) != id.name {
                continue;
            }
            for member in &definition.items {
                match member {
                    syn::TraitItem::Fn(method) => names.push(name_of(&method.sig.ident)),
                    syn::TraitItem::Const(constant) => names.push(name_of(&constant.ident)),
                    syn::TraitItem::Type(_) => {}
                    _ => return Members::Unknown,
                }
            }
        }
        Members::Known(names)
    }
}

/// The methods and constants that a trait brings into scope. Any other type brings none.
pub(super) enum Members {
    Known(Vec<String>),
    /// A macro may add some.
    Unknown,
}

pub(super) fn segments(path: &syn::Path) -> Vec<String> {
    let mut segments = Vec::new();
    if path.leading_colon.is_some() {
        // No module has this name.
        segments.push("::".to_string());
    }
    segments.extend(path.segments.iter().map(|segment| name_of(&segment.ident)));
    segments
}
