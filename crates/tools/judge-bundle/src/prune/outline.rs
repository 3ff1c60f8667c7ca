//! Cutting a program into parts. Each macro call among its items is expanded, so that what it makes
//! are parts like any other.

use super::definitions::{CallSite, Definition};
use super::expansion::expand;
use super::parts::{Outline, Part, PartId, Role};
use crate::syntax::items::{Item, Kind, items};
use crate::syntax::resolve::settle_globs;
use crate::syntax::scopes::{Name, ScopeId};
use crate::syntax::tokens::{is_block, mentions, span, words};
use crate::syntax::use_trees;
use proc_macro2::TokenTree;
use std::ops::Range;

/// rustc's default limit on nested macro calls.
const DEEPEST_CALL: usize = 128;

/// The attributes that give an item an effect though nothing names it.
const LINKER_ATTRIBUTES: [&str; 5] =
    ["no_mangle", "export_name", "link_section", "global_allocator", "used"];

/// Where some items stand.
#[derive(Clone, Copy)]
struct Surroundings {
    parent: Option<PartId>,
    scope: ScopeId,
    library: Option<PartId>,
    /// The impl or the trait whose members they are.
    owner: Option<PartId>,
    /// The offset of the outermost macro call that has made them.
    made_at: Option<usize>,
    depth: usize,
    /// Where a macro that is defined here goes out of scope.
    end_of_macros: usize,
}

/// A macro call that waits until all the macros that it may mean are known.
struct PendingCall {
    part: PartId,
    path: Vec<String>,
    arguments: Vec<TokenTree>,
    /// Those of the items that it will make.
    inside: Surroundings,
}

struct Builder {
    outline: Outline,
    /// The place of the libraries in the file. Nothing outside it is cut.
    libraries: Range<usize>,
    pending: Vec<PendingCall>,
}

/// The root of the file is the scope 0.
pub(super) fn outline(file: &[TokenTree], libraries: Range<usize>) -> Outline {
    let mut builder = Builder { outline: Outline::default(), libraries, pending: Vec::new() };
    let root = builder.outline.scopes.add_crate(&[], false);
    builder.outline.scopes.add_items(root, file);
    settle_globs(&mut builder.outline.scopes, root);
    let top = Surroundings {
        parent: None,
        scope: root,
        library: None,
        owner: None,
        made_at: None,
        depth: 0,
        end_of_macros: usize::MAX,
    };
    builder.add_items(file, top);
    builder.expand_pending_calls();
    settle_globs(&mut builder.outline.scopes, root);
    builder.outline
}

impl Builder {
    fn add_items(&mut self, tokens: &[TokenTree], around: Surroundings) {
        for item in items(tokens) {
            if item.is_switched_off() {
                self.add(&item, Role::Holder, &[], around);
            } else if item.kind == Kind::MacroCall {
                self.add_call(&item, around);
            } else if let Some(owner) = around.owner {
                let is_named = matches!(item.kind, Kind::Function | Kind::Variable);
                let name = is_named.then(|| item.name.clone());
                self.add(&item, Role::Member { owner, name }, item.rest, around);
            } else {
                self.add_item(&item, around);
            }
        }
    }

    fn add_item(&mut self, item: &Item, around: Surroundings) {
        let name = Name { scope: around.scope, name: item.name.clone() };
        if item.kind == Kind::Alias {
            self.outline.aliases.entry(name.clone()).or_default().extend_from_slice(item.rest);
        }
        let has_an_effect = LINKER_ATTRIBUTES.iter().any(|word| item.has_attribute(word));
        let role = match item.kind {
            Kind::Module => return self.add_module(item, name, around),
            Kind::Use => return self.add_use(item, around),
            Kind::MacroDefinition => return self.add_definition(item, around),
            Kind::Impl | Kind::Trait if !self.is_in_the_solution(item, around) => {
                return self.add_with_members(item, name, around);
            }
            Kind::ExternBlock => {
                let parent = Some(self.add(item, Role::Holder, &[], around));
                return self.add_items(&item.body(), Surroundings { parent, ..around });
            }
            _ if has_an_effect => Role::Always,
            Kind::Type | Kind::Trait => Role::Type(name),
            Kind::ExternCrate if !item.has_attribute("macro_use") => {
                Role::Named(Name { name: words(item.rest).pop().unwrap_or(name.name), ..name })
            }
            Kind::Alias | Kind::Function | Kind::Variable => Role::Named(name),
            Kind::ExternCrate | Kind::Impl | Kind::MacroCall | Kind::Other => Role::Always,
        };
        self.add(item, role, item.rest, around);
    }

    fn is_in_the_solution(&self, item: &Item, around: Surroundings) -> bool {
        around.made_at.is_none() && !self.libraries.contains(&span(item.tokens).start)
    }

    fn add(&mut self, item: &Item, role: Role, code: &[TokenTree], around: Surroundings) -> PartId {
        let whole = span(item.tokens);
        let is_one_stretch =
            around.made_at.is_none() || self.outline.macros.is_whole_in_a_rule(item.tokens);
        let can_be_cut = is_one_stretch && self.libraries.contains(&whole.start);
        let site = CallSite { scope: around.scope, offset: around.made_at.unwrap_or(whole.start) };
        let code =
            if item.is_switched_off() { Vec::new() } else { [item.attributes, code].concat() };
        let place = can_be_cut.then_some(whole);
        self.outline.parts.push(Part {
            role,
            parent: around.parent,
            place,
            site,
            library: around.library,
            code,
        });
        self.outline.parts.len() - 1
    }

    fn add_module(&mut self, item: &Item, name: Name, around: Surroundings) {
        let part = self.add(item, Role::Named(name), &[], around);
        let body = item.body();
        let scope = self.outline.scopes.child(around.scope, &item.name).unwrap_or(around.scope);
        let mut inside = Surroundings { parent: Some(part), scope, ..around };
        if around.library.is_none()
            && around.made_at.is_none()
            && !self.is_in_the_solution(item, around)
        {
            inside.library = Some(part);
        }
        let first_item = items(&body).first().map_or(usize::MAX, |item| span(item.tokens).start);
        let inner_attributes =
            body.iter().take_while(|token| token.span().byte_range().start < first_item);
        let inner_attributes: Vec<TokenTree> = inner_attributes.cloned().collect();
        if !item.has_attribute("macro_use") && !mentions(&inner_attributes, &["macro_use"]) {
            inside.end_of_macros =
                around.made_at.map_or(span(item.tokens).end, |offset| offset + 1);
        }
        self.add_items(&body, inside);
    }

    fn add_use(&mut self, item: &Item, around: Surroundings) {
        let parent = self.add(item, Role::Holder, &[], around);
        let tree = item.without_semicolon();
        let can_lose_imports = around.made_at.is_none() && !self.is_in_the_solution(item, around);
        if can_lose_imports {
            self.outline.use_trees.push(tree.to_vec());
        }
        for import in use_trees::imports(tree) {
            // An import has no text of its own, so its place only tells it from the others.
            let place = can_lose_imports.then_some(import.offset..import.offset);
            let site = self.outline.parts[parent].site;
            let role = Role::Import(import);
            let library = around.library;
            self.outline.parts.push(Part {
                role,
                parent: Some(parent),
                place,
                site,
                library,
                code: Vec::new(),
            });
        }
    }

    fn add_with_members(&mut self, item: &Item, name: Name, around: Surroundings) {
        let role = if item.kind == Kind::Impl {
            Role::Impl(item.header().to_vec())
        } else {
            Role::Type(name)
        };
        let part = self.add(item, role, item.header(), around);
        if item.rest.last().is_some_and(is_block) {
            self.add_items(
                &item.body(),
                Surroundings { parent: Some(part), owner: Some(part), ..around },
            );
        }
    }

    fn add_definition(&mut self, item: &Item, around: Surroundings) {
        let is_exported = item.has_attribute("macro_export");
        let root = self.outline.scopes.root_of(around.scope);
        let role = if is_exported {
            Role::Named(Name { scope: root, name: item.name.clone() })
        } else {
            Role::Holder
        };
        let part = self.add(item, role, &[], around);
        let in_scope = self.outline.parts[part].site.offset..around.end_of_macros;
        let is_conditional = item.has_attribute("cfg");
        let definition =
            Definition { part, rules: item.body(), in_scope, is_exported, is_conditional };
        self.outline.macros.add(&item.name, definition);
    }

    fn add_call(&mut self, item: &Item, around: Surroundings) {
        let part = self.add(item, Role::Holder, item.rest, around);
        let made_at = Some(self.outline.parts[part].site.offset);
        let inside =
            Surroundings { parent: Some(part), made_at, depth: around.depth + 1, ..around };
        self.pending.push(PendingCall {
            part,
            path: words(item.header()),
            arguments: item.body(),
            inside,
        });
    }

    /// In the order of the text, since one call may define the macro of the next.
    fn expand_pending_calls(&mut self) {
        for call in std::mem::take(&mut self.pending) {
            let Some(expansion) = self.expansion_of(&call) else {
                self.leave_unexpanded(&call);
                continue;
            };
            if call.inside.owner.is_none() {
                self.outline.scopes.add_items(call.inside.scope, &expansion);
            }
            self.add_items(&expansion, call.inside);
            self.expand_pending_calls();
        }
    }

    /// Once a call is expanded, it needs only its macro, and its arguments count where they have gone.
    fn expansion_of(&mut self, call: &PendingCall) -> Option<Vec<TokenTree>> {
        let Outline { parts, macros, scopes, .. } = &mut self.outline;
        let part = &mut parts[call.part];
        let expansion = match macros.meant_by(&call.path, part.site, scopes)[..] {
            _ if call.inside.depth > DEEPEST_CALL => return None,
            [] if call.path.last()? == "thread_local" => call.arguments.clone(),
            [definition] => expand(&definition.rules, &call.arguments)?,
            _ => return None,
        };
        part.role = Role::ExpandedCall(call.path.clone());
        part.code.clear();
        Some(expansion)
    }

    fn leave_unexpanded(&mut self, call: &PendingCall) {
        self.outline.parts[call.part].role = match call.inside.owner {
            Some(owner) => Role::Member { owner, name: None },
            None => {
                self.outline.scopes.add_unseen_items(call.inside.scope);
                Role::Always
            }
        };
    }
}
