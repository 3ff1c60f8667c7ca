//! The parts of the libraries, each of which stays or goes, and finding those that stay.

use super::mentions::Mention;
use super::modules::{ModuleId, TypeId};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// Something that is true of the code that stays.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Fact {
    Mentions(Mention),
    /// The part of this index stays.
    Stays(usize),
    /// The type or trait stays.
    HasType(TypeId),
    /// The trait's method or constant of this name stays.
    HasMember(TypeId, String),
    /// The trait may have an impl for a type that stays. It goes by name, since macros make impls too.
    Implements(String),
    /// The module has to exist, even if it is empty.
    NeedsModule(ModuleId),
    /// A path, a glob or code within it may name the module's items.
    SeesInto(ModuleId),
    /// There is code in the module or below it, which may use its private imports.
    HasCodeIn(ModuleId),
}

impl Fact {
    pub(super) fn word(name: &str) -> Fact {
        Fact::Mentions(Mention::Word(name.into()))
    }

    pub(super) fn member(name: &str) -> Fact {
        Fact::Mentions(Mention::Member(name.into()))
    }
}

/// An item, a method, an imported name, or a mere step from some facts to others.
#[derive(Default)]
pub(super) struct Part {
    /// The text to remove if it goes.
    pub place: Option<Range<usize>>,
    /// It stays once each of these lists has a true fact.
    pub needs: Vec<Vec<Fact>>,
    /// What is true if it stays.
    pub gives: Vec<Fact>,
}

impl Part {
    pub(super) fn at(place: Range<usize>) -> Part {
        Part { place: Some(place), ..Part::default() }
    }

    pub(super) fn needing(self, fact: Fact) -> Part {
        self.needing_any(vec![fact])
    }

    pub(super) fn needing_any(mut self, facts: Vec<Fact>) -> Part {
        self.needs.push(facts);
        self
    }

    /// The same part, which goes whatever else is true.
    pub(super) fn doomed(self) -> Part {
        self.needing_any(Vec::new())
    }

    pub(super) fn needing_types(mut self, types: &[TypeId]) -> Part {
        for id in types {
            self.needs.push(vec![Fact::HasType(id.clone())]);
        }
        self
    }

    pub(super) fn giving(mut self, fact: Fact) -> Part {
        self.gives.push(fact);
        self
    }
}

/// What follows from some facts.
pub(super) struct Reach {
    /// For each part.
    pub(super) stays: Vec<bool>,
    pub(super) facts: HashSet<Fact>,
}

impl Reach {
    pub(super) fn new(parts: &[Part], mut facts: HashSet<Fact>) -> Reach {
        let mut waiting: HashMap<&Fact, Vec<usize>> = HashMap::new();
        for (index, part) in parts.iter().enumerate() {
            for fact in part.needs.iter().flatten() {
                waiting.entry(fact).or_default().push(index);
            }
        }
        let mut stays = vec![false; parts.len()];
        let mut to_check: Vec<usize> = (0..parts.len()).collect();
        while let Some(index) = to_check.pop() {
            let part = &parts[index];
            let is_met = |any_of: &Vec<Fact>| any_of.iter().any(|fact| facts.contains(fact));
            if stays[index] || !part.needs.iter().all(is_met) {
                continue;
            }
            stays[index] = true;
            for fact in part.gives.iter().chain([&Fact::Stays(index)]) {
                if !facts.contains(fact) {
                    facts.insert(fact.clone());
                    to_check.extend(waiting.get(fact).into_iter().flatten());
                }
            }
        }
        Reach { stays, facts }
    }
}
