//! Which macro a name with no path means, at each point of a walk through a crate.

use super::scope::{Rules, Scope};
use crate::contested::Contested;
use crate::macros::Macro;
use std::collections::BTreeMap;

pub(super) struct MacroScope<'a> {
    pub(super) own: &'a [Macro],
    pub(super) contested: &'a Contested,
    /// The `macro_rules!` in scope, latest last, with the new names of those that have moved.
    pub(super) textual: Vec<(String, Option<&'a str>)>,
    /// The new names of the macros from `#[macro_use] extern crate`.
    pub(super) prelude: BTreeMap<&'a str, &'a str>,
}

impl<'a> MacroScope<'a> {
    /// Brings a macro into scope, by the name that its definition now has.
    pub(super) fn define(&mut self, written: String) -> Rules {
        let moved = self.own.iter().find(|it| it.unique.as_ref() == Some(&written));
        self.textual
            .push(moved.map_or((written, None), |it| (it.name.clone(), it.unique.as_deref())));
        match moved {
            Some(moved) if moved.calls_its_own => Rules::InTheirOwnCrate,
            _ => Rules::AtTheCall,
        }
    }

    /// The new name of the macro that a call means. `None` leaves the call to rustc.
    pub(super) fn of_call(&self, name: &str, scope: &Scope) -> Option<&'a str> {
        let mut own = self.own.iter().filter(|it| it.name == name);
        match scope.context.rules {
            Some(Rules::InTheirOwnCrate) => own.find(|it| it.is_exported)?.unique.as_deref(),
            _ if scope.context.is_quoted || self.contested.may_be_made(name) => None,
            Some(Rules::AtTheCall) if self.contested.has(name) => None,
            Some(Rules::AtTheCall) => {
                own.find_map(|it| it.unique.as_deref()).or(self.prelude.get(name).copied())
            }
            None if scope.imported.iter().any(|word| word == name) => self.textual(name)?,
            None => self.of_import(name),
        }
    }

    /// The new name of the macro that `use name;` means.
    pub(super) fn of_import(&self, name: &str) -> Option<&'a str> {
        self.textual(name).unwrap_or(self.prelude.get(name).copied())
    }

    fn textual(&self, name: &str) -> Option<Option<&'a str>> {
        self.textual.iter().rfind(|(old, _)| old == name).map(|(_, unique)| *unique)
    }
}
