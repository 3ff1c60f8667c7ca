//! Macro names that may mean more than one thing in the program.
//!
//! A name in a macro's rules is looked up where that macro is called. So only a name with a single
//! meaning can be rewritten there. Any other stays as it is, for rustc to resolve.

use crate::macros::Macro;
use crate::quoting::Quoters;
use crate::text::{calls, definitions, mentions, words};
use proc_macro2::TokenTree;
use std::collections::BTreeSet;

const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str line matches module_path option_env panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

pub(crate) struct Contested {
    names: BTreeSet<String>,
    /// Those that a macro call may define, whose scope cannot be read off the text.
    made: BTreeSet<String>,
}

impl Contested {
    /// `tokens` and `macros` are those of every crate.
    pub(crate) fn of(tokens: &[TokenTree], macros: &[&Macro], quoters: &Quoters) -> Contested {
        let mut names: BTreeSet<_> = STD_MACROS.split_whitespace().map(String::from).collect();
        for (index, one) in macros.iter().enumerate() {
            let differs = |other: &&Macro| other.name == one.name && other.unique != one.unique;
            names.extend(macros[..index].iter().any(differs).then(|| one.name.clone()));
        }
        let calls = calls(tokens);
        for (_, quoted) in calls.iter().filter(|(name, _)| quoters.has(name)) {
            names.extend(crate::text::calls(quoted).into_iter().map(|(name, _)| name));
        }
        let made = made_by_macros(tokens);
        Contested { names: &names | &made, made }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub(crate) fn may_be_made(&self, name: &str) -> bool {
        self.made.contains(name)
    }
}

/// The names that a `macro_rules!` within a macro's rules or arguments may define.
pub(crate) fn made_by_macros(tokens: &[TokenTree]) -> BTreeSet<String> {
    let (calls, outer) = (calls(tokens), definitions(tokens));
    let inner = calls.iter().chain(&outer).flat_map(|(_, inside)| definitions(inside));
    let mut made: BTreeSet<_> = inner.map(|(name, _)| name).collect();
    for (maker, _) in outer.iter().filter(|(_, rules)| mentions(rules, &["macro_rules", "!", "$"]))
    {
        let arguments = calls.iter().filter(|(name, _)| name == maker);
        made.extend(arguments.flat_map(|(_, arguments)| words(arguments)));
    }
    made
}
