//! Following the facts from the solution, until all the text that has to stay is found.

use super::headers::{Header, Implemented};
use super::mentions::Mentions;
use super::parts::{Fact, Outline, PartId, Role};
use crate::syntax::globs::{Provider, names_in, providers};
use crate::syntax::resolve::Resolver;
use crate::syntax::scopes::{Meaning, Name, ScopeId};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// No code has this name. To want it is to want each glob that may bring in a trait from outside.
const ANY_TRAIT: &str = "any trait";

/// The places of the text that stays. With `has_unseen_macros`, any method of a type may be called.
pub(super) fn kept_places(outline: &mut Outline, has_unseen_macros: bool) -> HashSet<Range<usize>> {
    let mut reach = Reach::new(outline);
    for id in 0..reach.outline.parts.len() {
        reach.add_rules_of(id, has_unseen_macros);
    }
    reach.learn(Fact::Wants(Name { scope: 0, name: "main".into() }));
    while let Some(fact) = reach.new_facts.pop() {
        reach.follow(&fact);
    }
    let places = reach.facts.into_iter().filter_map(|fact| match fact {
        Fact::Keeps(place) => Some(place),
        _ => None,
    });
    places.collect()
}

/// Once all of its conditions are true, so is its result.
struct Rule {
    conditions: Vec<Fact>,
    result: Fact,
}

struct Reach<'a> {
    outline: &'a mut Outline,
    facts: HashSet<Fact>,
    /// The facts whose results have not been followed yet.
    new_facts: Vec<Fact>,
    /// Each rule waits for one of its conditions.
    waiting: HashMap<Fact, Vec<Rule>>,
    headers: HashMap<PartId, Header>,
    /// The members of each trait. One with no name may be anything.
    members: HashMap<Name, Vec<Option<String>>>,
    open_modules: Vec<ScopeId>,
    words: Vec<String>,
}

impl<'a> Reach<'a> {
    fn new(outline: &'a mut Outline) -> Reach<'a> {
        let mut headers = HashMap::new();
        let mut members: HashMap<Name, Vec<Option<String>>> = HashMap::new();
        for (id, part) in outline.parts.iter().enumerate() {
            match &part.role {
                Role::Impl(header) => {
                    headers.insert(id, Header::of(header, part.site.scope, outline));
                }
                Role::Member { owner, name } => {
                    if let Role::Type(its_trait) = &outline.parts[*owner].role
                        && (name.is_some() || part.is_a_call())
                    {
                        members.entry(its_trait.clone()).or_default().push(name.clone());
                    }
                }
                _ => {}
            }
        }
        Reach {
            outline,
            facts: HashSet::new(),
            new_facts: Vec::new(),
            waiting: HashMap::new(),
            headers,
            members,
            open_modules: Vec::new(),
            words: Vec::new(),
        }
    }

    fn learn(&mut self, fact: Fact) {
        if self.facts.insert(fact.clone()) {
            self.new_facts.push(fact);
        }
    }

    fn add_rule(&mut self, mut conditions: Vec<Fact>, result: Fact) {
        conditions.retain(|condition| !self.facts.contains(condition));
        match conditions.pop() {
            Some(awaited) => {
                self.waiting.entry(awaited).or_default().push(Rule { conditions, result })
            }
            None => self.learn(result),
        }
    }

    /// The rules that say when the part is needed, and when it is in the file.
    fn add_rules_of(&mut self, id: PartId, has_unseen_macros: bool) {
        let part = &self.outline.parts[id];
        let mut is_there: Vec<Fact> = part.parent.map(Fact::Has).into_iter().collect();
        is_there.extend(part.place.clone().map(Fact::Keeps));
        let is_needed = self.conditions_of(id, has_unseen_macros);
        self.add_rule(is_there, Fact::Has(id));
        if let Some(conditions) = is_needed {
            self.add_rule(conditions, Fact::Needs(id));
        }
    }

    /// Returns `None` for a part that is needed only for the sake of others.
    fn conditions_of(&self, id: PartId, has_unseen_macros: bool) -> Option<Vec<Fact>> {
        let part = &self.outline.parts[id];
        // A library that nothing names is not even linked.
        let mut conditions: Vec<Fact> = part.library.map(Fact::Has).into_iter().collect();
        let own_types =
            |impl_id| self.headers[&impl_id].own_types.iter().cloned().map(Fact::HasType);
        let is_inherent = |impl_id| self.headers[&impl_id].implemented == Implemented::Inherent;
        match &part.role {
            Role::Always => {}
            Role::Holder | Role::ExpandedCall(_) => return None,
            Role::Named(name) | Role::Type(name) => return Some(vec![Fact::Wants(name.clone())]),
            Role::Import(import) => conditions.push(match import.binding() {
                Some(name) => Fact::Wants(Name { scope: part.site.scope, name }),
                None => Fact::UsesGlob(part.site.scope, import.offset),
            }),
            // An impl inside a function has no parts for its members.
            Role::Impl(_) if is_inherent(id) && !part.code.is_empty() => return None,
            Role::Impl(_) => conditions.extend(own_types(id)),
            Role::Member { owner, name } => {
                let implemented = self.headers.get(owner).map(|header| &header.implemented);
                let goes_unless_named = match implemented {
                    Some(Implemented::Inherent) => !has_unseen_macros,
                    Some(Implemented::OwnTrait) | None => true,
                    Some(Implemented::OutsideTrait | Implemented::UnknownTrait) => false,
                };
                if goes_unless_named {
                    conditions.extend(name.clone().map(Fact::Member));
                }
                if implemented == Some(&Implemented::Inherent) {
                    conditions.extend(own_types(*owner));
                } else {
                    conditions.push(Fact::Has(*owner));
                }
            }
        }
        Some(conditions)
    }

    fn follow(&mut self, fact: &Fact) {
        for Rule { conditions, result } in self.waiting.remove(fact).unwrap_or_default() {
            self.add_rule(conditions, result);
        }
        match fact {
            Fact::Needs(id) => {
                let part = &self.outline.parts[*id];
                for result in [part.place.clone().map(Fact::Keeps), part.parent.map(Fact::Needs)]
                    .into_iter()
                    .flatten()
                {
                    self.learn(result);
                }
            }
            Fact::Has(id) => self.read(*id),
            Fact::KeepsWhole(id) => self.keep_all_within(*id),
            Fact::Wants(name) => self.follow_globs(name),
            Fact::HasCalls(scope) => {
                self.watch_traits(*scope, |member| Fact::MemberIn(*scope, member))
            }
            Fact::IsOpen(module) => {
                self.open_modules.push(*module);
                self.watch_traits(*module, Fact::Member);
                for name in self.words.clone() {
                    self.learn(Fact::Wants(Name { scope: *module, name }));
                }
            }
            Fact::Word(word) => {
                self.words.push(word.clone());
                for scope in self.open_modules.clone() {
                    self.learn(Fact::Wants(Name { scope, name: word.clone() }));
                }
            }
            _ => {}
        }
    }

    /// Learns all that a part in the file mentions.
    fn read(&mut self, id: PartId) {
        let Outline { parts, scopes, macros, .. } = &mut *self.outline;
        let part = &parts[id];
        let mut mentions = Mentions::new(scopes, macros);
        mentions.code(&part.code, part.site);
        match &part.role {
            Role::Type(name) => mentions.facts.push(Fact::HasType(name.clone())),
            Role::ExpandedCall(path) => mentions.expanded_call(path, part.site),
            Role::Import(import) => drop(mentions.import(import, part.site.scope)),
            // A trait and its impls have to agree on their members.
            Role::Member { owner, name: Some(name) } => {
                let implemented = self.headers.get(owner).map(|header| &header.implemented);
                if !matches!(implemented, Some(Implemented::Inherent | Implemented::OutsideTrait)) {
                    mentions.facts.push(Fact::Member(name.clone()));
                }
            }
            _ => {}
        }
        for fact in mentions.facts {
            self.learn(fact);
        }
    }

    fn keep_all_within(&mut self, definition: PartId) {
        let rules = self.outline.macros.place_of_rules(definition);
        let places = self.outline.parts.iter().filter_map(|part| part.place.clone());
        let within: Vec<_> = places.filter(|place| rules.contains(&place.start)).collect();
        for place in within {
            self.learn(Fact::Keeps(place));
        }
    }

    /// A name that is wanted in a scope is wanted in each module whose glob may bring it there.
    fn follow_globs(&mut self, Name { scope, name }: &Name) {
        let scopes = &self.outline.scopes;
        let mut resolver = Resolver::new(scopes);
        let mut results = Vec::new();
        for Provider { glob, is_open_ended } in providers(scopes, *scope, name) {
            let has_it = glob
                .source
                .is_some_and(|source| !resolver.in_scope(name, source, *scope).is_empty());
            if has_it || is_open_ended {
                results.push(Fact::UsesGlob(*scope, glob.import.offset));
                results.extend(
                    glob.source.map(|scope| Fact::Wants(Name { scope, name: name.clone() })),
                );
            }
        }
        for result in results {
            self.learn(result);
        }
    }

    /// A trait is imported for its methods, and never named again. So each trait that the scope has is
    /// wanted once `is_called` is true of one of its members.
    fn watch_traits(&mut self, scope: ScopeId, is_called: impl Fn(String) -> Fact) {
        let mut resolver = Resolver::new(&self.outline.scopes);
        let mut rules = vec![(None, ANY_TRAIT.to_string())];
        for name in &names_in(&self.outline.scopes, scope) {
            for meaning in resolver.in_scope(name, scope, scope) {
                let members = match meaning {
                    Meaning::Type(found) => self.members.get(&found).cloned().unwrap_or_default(),
                    // Outside the program, a trait has a capital.
                    Meaning::Outside(name) if name.starts_with(char::is_uppercase) => vec![None],
                    Meaning::Unknown => vec![None],
                    _ => Vec::new(),
                };
                rules.extend(members.into_iter().map(|member| (member, name.clone())));
            }
        }
        for (member, name) in rules {
            self.add_rule(
                member.map(&is_called).into_iter().collect(),
                Fact::Wants(Name { scope, name }),
            );
        }
    }
}
