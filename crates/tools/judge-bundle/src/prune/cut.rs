//! Cutting the libraries into parts, and saying what each needs in order to stay.

use super::expansion::{Expansion, hides_an_impl, is_linker_attribute, type_name};
use super::headers::{Body, Header};
use super::mentions::{self, Mention};
use super::modules::{Meaning, Members, ModuleId, Modules, TOP, TypeId};
use super::parts::{Fact, Part};
use crate::syntax::macros::{calls, rules};
use crate::syntax::tokens::{list, name_of, place, span, tokens_of};
use crate::syntax::use_trees::{self, Import};
use proc_macro2::{Ident, TokenTree};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use syn::{
    ImplItem, Item, ItemImpl, ItemMacro, ItemMod, ItemTrait, ItemUse, TraitItem, UseTree,
    Visibility,
};

/// What is known beside the text of the libraries.
pub(super) struct Knowledge<'a> {
    pub(super) solution: &'a [TokenTree],
    /// The macros of a provided crate may call any method of a type.
    pub(super) has_unseen_macros: bool,
    /// The places of the names and imports that rustc has found unused.
    pub(super) unused: &'a [Range<usize>],
}

pub(super) struct Cut<'a> {
    pub(super) parts: Vec<Part>,
    /// Each `use` tree, and the part of its first import. The others follow that.
    pub(super) imports: Vec<(&'a UseTree, usize)>,
    /// The imported names that may be traits with any methods.
    pub(super) unknown_traits: Vec<String>,
    modules: &'a Modules<'a>,
    knowledge: &'a Knowledge<'a>,
    /// The modules whose items call each macro. The solution counts as [`TOP`].
    callers: HashMap<String, Vec<ModuleId>>,
    /// The library that is being cut.
    library: String,
}

/// A method or an associated constant.
struct Member<'a> {
    ident: &'a Ident,
    tokens: Vec<TokenTree>,
}

impl Member<'_> {
    fn part(&self, block_stays: &Fact) -> Part {
        let mut part = Part::at(span(&self.tokens));
        part.gives.extend(mentions::of(&self.tokens).into_iter().map(Fact::Mentions));
        part.needing(block_stays.clone()).needing(Fact::member(&name_of(self.ident)))
    }
}

impl<'a> Cut<'a> {
    pub(super) fn new(modules: &'a Modules<'a>, knowledge: &'a Knowledge<'a>) -> Cut<'a> {
        let callers = callers_of_macros(modules, knowledge.solution);
        let mut cut = Cut {
            parts: Vec::new(),
            imports: Vec::new(),
            unknown_traits: Vec::new(),
            modules,
            knowledge,
            callers,
            library: String::new(),
        };
        cut.items_of(TOP);
        cut
    }

    /// Adds a part that can stay only if its library is mentioned. Returns the fact that it stays.
    fn add(&mut self, part: Part) -> Fact {
        let library = Fact::Mentions(Mention::Library(self.library.clone()));
        self.parts.push(part.needing(library));
        Fact::Stays(self.parts.len() - 1)
    }

    /// The part at `place` that has these tokens, in `module`.
    fn code(&self, place: Range<usize>, tokens: &[TokenTree], module: ModuleId) -> Part {
        let mut part = Part::at(place).giving(Fact::NeedsModule(module));
        part.gives.extend(mentions::of(tokens).into_iter().map(Fact::Mentions));
        for outer in self.modules.ancestors(module) {
            part.gives.extend([Fact::HasCodeIn(outer), Fact::SeesInto(outer)]);
        }
        part
    }

    fn is_unused(&self, offset: usize) -> bool {
        self.knowledge.unused.iter().any(|place| place.contains(&offset))
    }

    fn items_of(&mut self, id: ModuleId) {
        let module = &self.modules.all[id];
        let mut children = module.children.iter();
        for item in module.items {
            match item {
                Item::Mod(child) => {
                    self.module(child, *children.next().expect("each has an id"), id)
                }
                Item::Use(import) => self.use_item(import, id),
                Item::Macro(item) if item.ident.is_some() => self.macro_definition(item, id),
                Item::Macro(call) => self.macro_call(call, id),
                _ => self.item(item, id),
            }
        }
    }

    fn module(&mut self, module: &ItemMod, id: ModuleId, parent: ModuleId) {
        let name = name_of(&module.ident);
        let mut when_named =
            Part::default().giving(Fact::NeedsModule(id)).giving(Fact::SeesInto(id));
        if parent == TOP {
            self.library = name;
        } else {
            when_named = when_named.needing(Fact::Mentions(Mention::Module(name)));
            when_named = when_named.needing(Fact::SeesInto(parent));
        }
        self.add(when_named);
        let text = Part::at(place_of_module(module));
        self.parts.push(text.needing(Fact::NeedsModule(id)).giving(Fact::NeedsModule(parent)));
        self.items_of(id);
    }

    fn item(&mut self, item: &'a Item, module: ModuleId) {
        let tokens = tokens_of(item);
        let mut part = self.code(span(&tokens), &tokens, module);
        if let Some(name) = type_name(item) {
            part.gives.push(Fact::HasType(TypeId { module, name }));
        }
        let has_linker_attribute = part.gives.iter().any(
            |fact| matches!(fact, Fact::Mentions(Mention::Word(word)) if is_linker_attribute(word)),
        );
        if has_linker_attribute || hides_an_impl(item, &self.modules.macros) {
            self.add(part);
            return;
        }
        let name = match item {
            Item::Impl(block) => return self.implementation(block, span(&tokens), module),
            Item::Trait(block) => return self.trait_definition(block, span(&tokens), module),
            Item::Fn(function) => {
                let name = name_of(&function.sig.ident);
                if matches!(function.vis, Visibility::Inherited) {
                    part = part.needing(Fact::HasCodeIn(module));
                }
                if self.is_unused(place(&function.sig.ident).start) {
                    part = part.needing(Fact::Mentions(Mention::Imported(name.clone())));
                }
                Some(name)
            }
            Item::Const(constant) if constant.ident != "_" => Some(name_of(&constant.ident)),
            Item::Static(variable) => Some(name_of(&variable.ident)),
            Item::Type(alias) => Some(name_of(&alias.ident)),
            _ => type_name(item),
        };
        if let Some(name) = name {
            part = part.needing(Fact::word(&name)).needing(Fact::SeesInto(module));
        }
        self.add(part);
    }

    fn trait_definition(&mut self, block: &'a ItemTrait, whole: Range<usize>, module: ModuleId) {
        let mut heading = ItemTrait { items: Vec::new(), ..block.clone() };
        let mut members = Vec::new();
        for item in &block.items {
            match item {
                TraitItem::Fn(method) => {
                    members.push(Member { ident: &method.sig.ident, tokens: tokens_of(item) })
                }
                TraitItem::Const(constant) => {
                    members.push(Member { ident: &constant.ident, tokens: tokens_of(item) })
                }
                _ => heading.items.push(item.clone()),
            }
        }
        let id = TypeId { module, name: name_of(&block.ident) };
        // Code in its own module, or with a glob of that, may use it without naming it.
        if !self.is_unused(place(&block.ident).start) {
            let by_member = self.needing_a_member_of(&id, Part::default());
            self.add(by_member.needing(Fact::SeesInto(module)).giving(Fact::word(&id.name)));
        }
        let part = self.code(whole, &tokens_of(&heading), module);
        let part = part.needing(Fact::word(&id.name)).needing(Fact::SeesInto(module));
        let stays = self.add(part.giving(Fact::HasType(id.clone())));
        for member in members {
            let part =
                member.part(&stays).giving(Fact::HasMember(id.clone(), name_of(member.ident)));
            let is_unused = self.is_unused(place(member.ident).start);
            self.add(if is_unused { part.doomed() } else { part });
        }
    }

    /// The part, which also needs a call that may go to one of the trait's methods.
    fn needing_a_member_of(&self, id: &TypeId, part: Part) -> Part {
        let part = part.needing(Fact::Implements(id.name.clone()));
        match self.modules.members_in_scope(id) {
            Members::Known(names) => {
                part.needing_any(names.iter().map(|name| Fact::member(name)).collect())
            }
            Members::Unknown => part,
        }
    }

    fn implementation(&mut self, block: &'a ItemImpl, whole: Range<usize>, module: ModuleId) {
        let header = Header::of(block, module, self.modules);
        let is_inherent = block.trait_.is_none();
        // std calls the methods of its traits out of our sight, overrides included.
        let may_lose_members = if is_inherent {
            !self.knowledge.has_unseen_macros
        } else {
            header.own_trait.is_some()
        };

        let mut heading = ItemImpl { items: Vec::new(), ..block.clone() };
        let mut members = Vec::new();
        for item in &block.items {
            let ident = match item {
                ImplItem::Fn(method) => Some(&method.sig.ident),
                ImplItem::Const(constant) => Some(&constant.ident),
                _ => None,
            };
            match ident {
                Some(ident) if is_inherent && self.is_unused(place(ident).start) => {
                    self.parts.push(Part::at(place(item)).doomed());
                }
                Some(ident) if may_lose_members => {
                    members.push(Member { ident, tokens: tokens_of(item) })
                }
                _ => heading.items.push(item.clone()),
            }
        }

        let mut part =
            self.code(whole, &tokens_of(&heading), module).needing_types(&header.own_types);
        if let Some(own_trait) = header.own_trait.clone() {
            let implements = Fact::Implements(own_trait.name.clone());
            self.add(Part::default().needing_types(&header.own_types).giving(implements));
            part = part.needing(Fact::HasType(own_trait));
        }
        if is_inherent && heading.items.is_empty() {
            part = part.needing_any(
                members.iter().map(|member| Fact::member(&name_of(member.ident))).collect(),
            );
        }
        let stays = self.add(part);
        for member in members {
            let mut part = member.part(&stays);
            if let Some(id) = &header.own_trait
                && matches!(self.modules.members_in_scope(id), Members::Known(_))
            {
                part = part.needing(Fact::HasMember(id.clone(), name_of(member.ident)));
            }
            self.add(part);
        }
    }

    /// The impls in its rules stay only with their traits and types.
    fn macro_definition(&mut self, item: &ItemMacro, module: ModuleId) {
        let name = item.ident.as_ref().map(name_of).unwrap_or_default();
        let callers = self.callers.get(&name).cloned().unwrap_or_default();
        let mut tokens = Vec::new();
        let mut cuttables = Vec::new();
        for rule in rules(&list(item.mac.tokens.clone())) {
            let body = Body::cut(&rule.body, &callers, self.modules);
            tokens.extend(rule.matcher);
            tokens.extend(body.rest);
            cuttables.extend(body.cuttables);
        }
        // Its rules are not code of this module, but of those that call it.
        let mut part = Part::at(place(item)).giving(Fact::NeedsModule(module));
        part.gives.extend(mentions::of(&tokens).into_iter().map(Fact::Mentions));
        // An exported macro is called by a path that does not lead through its library.
        let part = part.needing(Fact::Mentions(Mention::Macro(name)));
        if item.attrs.iter().any(|attribute| attribute.path().is_ident("macro_export")) {
            self.parts.push(part);
        } else {
            self.add(part);
        }
        let stays = Fact::Stays(self.parts.len() - 1);

        for cuttable in cuttables {
            let mut any_impl = Vec::new();
            for types in &cuttable.impls {
                any_impl.push(Fact::Stays(self.parts.len()));
                self.parts.push(Part::default().needing_types(types));
            }
            let mut part = Part::at(cuttable.place).needing(stays.clone()).needing_any(any_impl);
            part.gives.extend(mentions::of(&cuttable.tokens).into_iter().map(Fact::Mentions));
            self.parts.push(part);
        }
    }

    /// One call can make many items, and stays if any of them may be needed. Rust lets an impl stand
    /// only where its header names a type or trait of that crate, so those names tell.
    fn macro_call(&mut self, call: &ItemMacro, module: ModuleId) {
        let tokens = tokens_of(call);
        let expansion = Expansion::of(&tokens, &self.modules.macros);
        let mut names = self.own_names_behind(&expansion.in_impl_headers);
        names.extend(expansion.defined.iter().map(String::as_str));

        let implements = names.iter().map(|&name| Fact::Implements(name.into())).collect();
        self.add(Part { gives: implements, ..Part::default() });
        let mut part = self.code(span(&tokens), &tokens, module);
        if !expansion.is_always_needed && !names.is_empty() {
            part = part.needing_any(names.into_iter().map(Fact::word).collect());
        }
        self.add(part);
    }

    /// The libraries' own names among these words, and behind any aliases among them.
    fn own_names_behind<'b>(&self, words: &'b [String]) -> HashSet<&'b str>
    where
        'a: 'b,
    {
        let mut names = HashSet::new();
        let mut pending: Vec<&String> = words.iter().collect();
        while let Some(word) = pending.pop() {
            if names.insert(word.as_str()) {
                pending.extend(self.modules.aliases.get(word).into_iter().flatten());
            }
        }
        names.retain(|&name| self.modules.own_names.contains(name));
        names
    }

    fn use_item(&mut self, item: &'a ItemUse, module: ModuleId) {
        let imports = use_trees::of(&item.tree);
        let has_users = match item.vis {
            Visibility::Inherited => Fact::HasCodeIn(module),
            _ => Fact::SeesInto(module),
        };
        let mut parts = Vec::new();
        for import in &imports {
            let part = self.import(import, module).needing(has_users.clone());
            parts.push(if self.is_unused(import.offset) { part.doomed() } else { part });
        }
        self.imports.push((&item.tree, self.parts.len()));
        let any_import = parts.into_iter().map(|part| self.add(part)).collect();
        self.add(Part::at(place(item)).needing_any(any_import).giving(Fact::NeedsModule(module)));
    }

    fn import(&mut self, import: &Import, module: ModuleId) -> Part {
        let mut part = Part { gives: self.facts_of(import, module), ..Part::default() };
        let Some(alias) = &import.alias else { return part };
        let mut uses = vec![Fact::word(alias)];
        match self.modules.resolve(&import.path, module) {
            // A trait is imported for its methods, and never named again.
            Meaning::Type(id) => {
                uses.push(Fact::Stays(self.parts.len()));
                // The impls of another library count only once that is mentioned, as this import does.
                let by_member = match self.modules.members_in_scope(&id) {
                    Members::Known(names) => Part::default()
                        .needing_any(names.iter().map(|name| Fact::member(name)).collect()),
                    Members::Unknown => Part::default(),
                };
                self.parts.push(by_member);
            }
            Meaning::Unknown if may_be_a_trait(import, self.modules) => {
                self.unknown_traits.push(import.target().into());
                return part;
            }
            _ => {}
        }
        part.needs.push(uses);
        part
    }

    /// What is true once this import stays.
    fn facts_of(&self, import: &Import, module: ModuleId) -> Vec<Fact> {
        let mut facts = Vec::new();
        if ["std", "core", "alloc"]
            .iter()
            .any(|root| import.path.first().is_some_and(|first| first == root))
        {
            return facts;
        }
        for segment in &import.path {
            facts.push(Fact::word(segment));
            facts.push(Fact::Mentions(Mention::Module(segment.clone())));
        }
        let target = import.target().to_string();
        facts.push(Fact::Mentions(Mention::Macro(target.clone())));
        facts.push(Fact::Mentions(Mention::Imported(target)));
        if let [_, home, library, ..] = &import.path[..]
            && home == crate::load::graph::HOME
        {
            facts.push(Fact::Mentions(Mention::Library(library.clone())));
        }
        if import.path.iter().any(|segment| segment == "super") {
            for outer in self.modules.ancestors(module) {
                facts.extend([Fact::SeesInto(outer), Fact::HasCodeIn(outer)]);
            }
        }
        // The next import on the way may be a private one of this module.
        facts.extend([Fact::SeesInto(module), Fact::HasCodeIn(module)]);
        facts
    }
}

/// For an import that leads to something unknown. Outside the bundle, traits have capitals.
fn may_be_a_trait(import: &Import, modules: &Modules) -> bool {
    import.target().starts_with(char::is_uppercase)
        || modules.own_names.contains(import.target())
        || modules.aliases.contains_key(import.target())
}

/// It is far quicker than [`place`], which would go through the whole module.
fn place_of_module(module: &ItemMod) -> Range<usize> {
    let heading = ItemMod {
        content: None,
        attrs: module.attrs.clone(),
        vis: module.vis.clone(),
        ident: module.ident.clone(),
        ..*module
    };
    let start = span(&tokens_of(&heading)[..1]).start;
    match &module.content {
        Some((braces, _)) => start..braces.span.close().byte_range().end,
        None => place(module),
    }
}

fn callers_of_macros(modules: &Modules, solution: &[TokenTree]) -> HashMap<String, Vec<ModuleId>> {
    let mut callers: HashMap<String, Vec<ModuleId>> = HashMap::new();
    for call in calls(solution) {
        callers.entry(call.name).or_default().push(TOP);
    }
    for (id, module) in modules.all.iter().enumerate() {
        for item in module.items {
            if let Item::Macro(item) = item {
                for call in calls(&tokens_of(item)) {
                    callers.entry(call.name).or_default().push(id);
                }
            }
        }
    }
    for modules in callers.values_mut() {
        modules.dedup();
    }
    callers
}
