//! Which macro a name with no path means, at each point of a walk through a crate.

use crate::link::contested::Contested;
use crate::link::shared_macros::Macro;
use std::collections::BTreeMap;

/// What becomes of some tokens.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// `None` outside the rules of a macro.
    pub(super) rules: Option<Rules>,
    /// They are the arguments of a macro that may turn them into text.
    pub(super) is_quoted: bool,
    /// They are the arguments of a macro that is not one of std's.
    pub(super) is_argument: bool,
    /// They are what a rule matches, in which a name names nothing.
    pub(super) is_matcher: bool,
}

/// Where the rules of a macro look up the macros that they call.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    AtTheCall,
    InTheirOwnCrate,
}

pub(super) struct MacroScope<'a> {
    pub(super) own: &'a [Macro],
    pub(super) contested: &'a Contested,
    /// The `macro_rules!` in scope, latest last.
    pub(super) textual: Vec<InScope<'a>>,
    /// The new names of the macros from `#[macro_use] extern crate`.
    pub(super) prelude: BTreeMap<&'a str, &'a str>,
}

pub(super) struct InScope<'a> {
    name: String,
    /// Its new name, if it has moved.
    unique: Option<&'a str>,
}

impl<'a> MacroScope<'a> {
    /// Brings a macro into scope, by the name that its definition now has.
    pub(super) fn define(&mut self, written: String) -> Rules {
        let Some(moved) = self.own.iter().find(|own| own.unique.as_ref() == Some(&written)) else {
            self.textual.push(InScope { name: written, unique: None });
            return Rules::AtTheCall;
        };
        self.textual.push(InScope { name: moved.name.clone(), unique: moved.unique.as_deref() });
        if moved.calls_its_own { Rules::InTheirOwnCrate } else { Rules::AtTheCall }
    }

    /// The new name of the macro that a call means. `None` leaves the call to rustc.
    pub(super) fn of_call(
        &self,
        name: &str,
        context: Context,
        is_imported: bool,
    ) -> Option<&'a str> {
        let mut namesakes = self.own.iter().filter(|own| own.name == name);
        if context.rules == Some(Rules::InTheirOwnCrate) {
            return namesakes.find(|own| own.is_exported)?.unique.as_deref();
        }
        if context.is_quoted || self.contested.may_be_made(name) {
            return None;
        }
        if context.rules == Some(Rules::AtTheCall) {
            if self.contested.has(name) {
                return None;
            }
            let own = namesakes.find_map(|own| own.unique.as_deref());
            return own.or(self.prelude.get(name).copied());
        }
        // An import hides a macro of `#[macro_use] extern crate`.
        if is_imported {
            return self.latest(name)?.unique;
        }
        self.of_import(name)
    }

    /// The new name of the macro that `use name;` means.
    pub(super) fn of_import(&self, name: &str) -> Option<&'a str> {
        match self.latest(name) {
            Some(in_scope) => in_scope.unique,
            None => self.prelude.get(name).copied(),
        }
    }

    fn latest(&self, name: &str) -> Option<&InScope<'a>> {
        self.textual.iter().rfind(|in_scope| in_scope.name == name)
    }
}
