//! The parts of a program, each of which stays or goes, and the facts that decide it.

use super::definitions::{CallSite, Definitions};
use crate::syntax::items::{Kind, items};
use crate::syntax::scopes::{Name, ScopeId, Scopes};
use crate::syntax::use_trees::Import;
use proc_macro2::TokenTree;
use std::collections::HashMap;
use std::ops::Range;

/// An index into [`Outline::parts`].
pub(super) type PartId = usize;

/// An item, a method or an import, as it was written or as a macro call has made it.
pub(super) struct Part {
    pub(super) role: Role,
    /// The module, impl, trait, `use` or macro call that holds it.
    pub(super) parent: Option<PartId>,
    /// The text to remove if it goes. That may lie in the rule of a macro, and then other parts share
    /// it. With no place, it stays whenever its parent does.
    pub(super) place: Option<Range<usize>>,
    pub(super) site: CallSite,
    /// The module of its library. A part of the solution has none.
    pub(super) library: Option<PartId>,
    /// Its tokens, without those of the parts that it holds.
    pub(super) code: Vec<TokenTree>,
}

impl Part {
    /// Whether it is a macro call that could not be expanded.
    pub(super) fn is_a_call(&self) -> bool {
        items(&self.code).first().is_some_and(|item| item.kind == Kind::MacroCall)
    }
}

/// What a part is, as far as that decides when it is needed.
pub(super) enum Role {
    /// It has an effect that no name tells of.
    Always,
    /// It is needed only for the parts that it holds.
    Holder,
    /// A macro call by this path, which holds the parts that it makes.
    ExpandedCall(Vec<String>),
    Named(Name),
    /// A struct, an enum, a union or a trait.
    Type(Name),
    Import(Import),
    /// With the tokens between `impl` and its block.
    Impl(Vec<TokenTree>),
    /// A method or a constant of an impl or a trait. Anything else in one has no name.
    Member {
        owner: PartId,
        name: Option<String>,
    },
}

/// A program, cut into parts.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) parts: Vec<Part>,
    pub(super) scopes: Scopes,
    pub(super) macros: Definitions,
    /// What follows the name of each type alias.
    pub(super) aliases: HashMap<Name, Vec<TokenTree>>,
    /// The tree of each `use` in the libraries' own text, which can lose single imports.
    pub(super) use_trees: Vec<Vec<TokenTree>>,
}

/// Something that is true of the code that stays.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    /// The name is looked up in that scope.
    Wants(Name),
    /// A name is found through the glob at this offset.
    UsesGlob(ScopeId, usize),
    /// The word stands somewhere.
    Word(String),
    /// A macro may look any word up in this module.
    IsOpen(ScopeId),
    /// Some code may mean a method or an associated constant of this name.
    Member(String),
    /// That code is in this scope, whose traits it can therefore call.
    MemberIn(ScopeId, String),
    /// There is such code in this scope, for any name.
    HasCalls(ScopeId),
    /// The type or the trait stays.
    HasType(Name),
    /// The solution cannot do without the part.
    Needs(PartId),
    /// The text at this place stays.
    Keeps(Range<usize>),
    /// All the text of the macro that this part defines stays.
    KeepsWhole(PartId),
    /// The part is in the file, be it only because it shares its text with one that is needed.
    Has(PartId),
}
