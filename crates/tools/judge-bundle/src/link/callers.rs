//! Which crates expand each exported macro.
//!
//! Such a macro belongs to its caller. In its rules, a bare `crate`, `pub(crate)`, the name of a
//! dependency and a feature all mean what they do in the crate where the outermost call stands.

use super::unit::Unit;
use crate::syntax::cfg::settle_rules;
use crate::syntax::macros::{
    Alias, Definition, aliases, calls, definitions, exported_definitions, is_std_macro,
};
use crate::syntax::marks::DISPUTED;
use crate::syntax::tokens::{Edits, span, words};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, BTreeSet};

/// A crate, and the macros that it exports.
struct Exporter<'a> {
    unit: &'a Unit,
    macros: Vec<Definition>,
    aliases: Vec<Alias>,
}

impl Exporter<'_> {
    /// What the crate imports under this other name.
    fn originals_of(&self, name: &str) -> Vec<String> {
        let aliases = self.aliases.iter().filter(|alias| alias.name == name);
        aliases.map(|alias| alias.original.clone()).collect()
    }
}

/// The crates that call each macro, by the module of its own crate and by its name.
pub(super) struct Callers<'a>(BTreeMap<(Option<String>, String), Vec<&'a Unit>>);

impl<'a> Callers<'a> {
    /// `tokens` has those of each unit.
    pub(super) fn find(units: &'a [Unit], tokens: &[Vec<TokenTree>]) -> Callers<'a> {
        let mut exporters = Vec::new();
        for (unit, tokens) in units.iter().zip(tokens) {
            exporters.push(Exporter {
                unit,
                macros: exported_definitions(tokens),
                aliases: aliases(tokens),
            });
        }
        let mut callers = Callers(BTreeMap::new());
        for (caller, tokens) in exporters.iter().zip(tokens) {
            callers.add_calls_of(caller, tokens, &exporters);
        }
        callers
    }

    fn add_calls_of(&mut self, caller: &Exporter<'a>, tokens: &[TokenTree], all: &[Exporter]) {
        let own_names: BTreeSet<String> =
            definitions(tokens).into_iter().map(|own| own.name).collect();
        let exported_rules: Vec<_> = caller
            .macros
            .iter()
            .filter(|own| !own.inside.is_empty())
            .map(|own| span(&own.inside))
            .collect();
        let reachable = reachable_from(caller.unit, all);
        // Each is a name, and whether only a macro of the caller's own can be meant by it.
        let mut pending = Vec::new();
        for call in calls(tokens) {
            if !exported_rules.iter().any(|rules| rules.contains(&call.offset)) {
                pending.push((call.name.clone(), !call.has_path && own_names.contains(&call.name)));
                // Its arguments may name a macro for it to call.
                if !is_std_macro(&call.name) {
                    pending.extend(
                        words(&call.arguments)
                            .into_iter()
                            .map(|word| (word.clone(), own_names.contains(&word))),
                    );
                }
            }
        }
        let mut seen = BTreeSet::new();
        while let Some((name, is_own)) = pending.pop() {
            if !seen.insert((name.clone(), is_own)) {
                continue;
            }
            let mut originals = caller.originals_of(&name);
            if originals.is_empty() && !is_own {
                originals.extend(reachable.iter().flat_map(|other| other.originals_of(&name)));
            }
            pending.extend(originals.into_iter().map(|original| (original, false)));
            for owner in
                reachable.iter().filter(|owner| !is_own || owner.unit.module == caller.unit.module)
            {
                for called in owner.macros.iter().filter(|called| called.name == name) {
                    self.0
                        .entry((owner.unit.module.clone(), name.clone()))
                        .or_default()
                        .push(caller.unit);
                    pending
                        .extend(calls(&called.inside).into_iter().map(|call| (call.name, false)));
                }
            }
        }
    }

    /// The callers of the owner's exported macro. For one that nothing calls, the owner stands in.
    pub(super) fn of(&self, owner: &'a Unit, name: &str) -> Vec<&'a Unit> {
        self.0.get(&(owner.module.clone(), name.into())).cloned().unwrap_or(vec![owner])
    }

    /// The owner's source, with the callers' features in the rules of its exported macros.
    pub(super) fn with_their_features(
        &self,
        owner: &'a Unit,
        source: &str,
        tokens: &[TokenTree],
    ) -> String {
        let mut edits = Edits::default();
        for Definition { name, inside } in exported_definitions(tokens) {
            let callers = self.of(owner, &name);
            let settled = settle_rules(&inside, &callers[0].features);
            for other in &callers[1..] {
                for offset in settled.differences_from(&settle_rules(&inside, &other.features)) {
                    edits.insert(offset, DISPUTED);
                }
            }
            edits.extend(settled);
        }
        edits.apply(source)
    }
}

/// The unit itself, and all that it depends on, directly or not.
fn reachable_from<'e, 'a>(unit: &Unit, all: &'e [Exporter<'a>]) -> Vec<&'e Exporter<'a>> {
    let mut modules = BTreeSet::from([unit.module.as_ref()]);
    let mut reachable = Vec::new();
    // Each crate comes after those that it uses.
    for exporter in all.iter().rev() {
        if modules.contains(&exporter.unit.module.as_ref()) {
            modules.extend(exporter.unit.dependencies.values().map(Some));
            reachable.push(exporter);
        }
    }
    reachable
}
