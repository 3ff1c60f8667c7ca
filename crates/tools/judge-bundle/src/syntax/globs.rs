//! Which globs of a scope may bring in a name, so that a lookup need not try them all.

use super::scopes::{Glob, GlobIndex, ScopeId, Scopes};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

/// A glob that may bring in some name.
pub(crate) struct Provider<'a> {
    pub(crate) glob: &'a Glob,
    /// It may bring in names that cannot be listed.
    pub(crate) is_open_ended: bool,
}

/// The globs of the scope that may bring in this name, in their order.
pub(crate) fn providers<'a>(scopes: &'a Scopes, scope: ScopeId, name: &str) -> Vec<Provider<'a>> {
    let index = index_of(scopes, scope);
    let listed = index.by_name.get(name).into_iter().flatten();
    let numbers: BTreeSet<usize> = listed.chain(&index.open_ended).copied().collect();
    let mut providers = Vec::new();
    for number in numbers {
        let is_open_ended = index.open_ended.binary_search(&number).is_ok();
        providers.push(Provider { glob: &scopes.all[scope].globs[number], is_open_ended });
    }
    providers
}

/// Every name that the scope may have, by a glob too.
pub(crate) fn names_in(scopes: &Scopes, scope: ScopeId) -> BTreeSet<String> {
    let index = index_of(scopes, scope);
    scopes.all[scope].bindings.keys().chain(index.by_name.keys()).cloned().collect()
}

fn index_of(scopes: &Scopes, scope: ScopeId) -> Rc<GlobIndex> {
    let mut memo = scopes.all[scope].memo.borrow_mut();
    let index = memo.glob_index.get_or_insert_with(|| {
        let mut index = GlobIndex::default();
        for number in 0..scopes.all[scope].globs.len() {
            add_glob(&mut index, scopes, scope, number);
        }
        Rc::new(index)
    });
    index.clone()
}

/// Adds what the scope can see in each module that this glob leads to, directly or not.
fn add_glob(index: &mut GlobIndex, scopes: &Scopes, scope: ScopeId, number: usize) {
    let mut is_open_ended = false;
    // A circle that comes back to the scope brings nothing new.
    let mut seen = HashSet::from([scope]);
    let mut pending = vec![&scopes.all[scope].globs[number]];
    while let Some(glob) = pending.pop() {
        let Some(source) = glob.source else {
            is_open_ended = true;
            continue;
        };
        if !seen.insert(source) {
            continue;
        }
        let module = &scopes.all[source];
        is_open_ended |= module.has_unseen_items;
        for (name, bindings) in &module.bindings {
            if bindings.iter().any(|binding| scopes.can_see(Some(scope), &binding.visibility)) {
                index.by_name.entry(name.clone()).or_default().push(number);
            }
        }
        let further = module.globs.iter();
        pending.extend(further.filter(|glob| scopes.can_see(Some(scope), &glob.visibility)));
    }
    if is_open_ended {
        index.open_ended.push(number);
    }
}
