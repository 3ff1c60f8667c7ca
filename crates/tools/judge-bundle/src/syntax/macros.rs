//! Finding the calls and the definitions of macros among tokens.

use crate::syntax::tokens::{ends, groups, is, lists, mentions, name_of, place, starts_attribute};
use proc_macro2::TokenTree;

/// The macros of std's prelude, with spaces between them.
pub(crate) const STD_MACROS: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
    debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
    include include_bytes include_str line matches module_path option_env panic print println \
    stringify thread_local todo unimplemented unreachable vec write writeln";

/// `name!(arguments)`
pub(crate) struct Call {
    pub(crate) name: String,
    /// That of its `!`.
    pub(crate) offset: usize,
    /// Whether `::` stands before the name.
    pub(crate) has_path: bool,
    pub(crate) arguments: Vec<TokenTree>,
}

/// `macro_rules! name { inside }`
pub(crate) struct Definition {
    /// It is `$` if a variable of another macro gives it.
    pub(crate) name: String,
    pub(crate) inside: Vec<TokenTree>,
}

/// `(matcher) => { body }`
pub(crate) struct Rule {
    pub(crate) matcher: Vec<TokenTree>,
    pub(crate) body: Vec<TokenTree>,
}

/// `original as name`
pub(crate) struct Alias {
    pub(crate) original: String,
    pub(crate) name: String,
}

pub(crate) fn is_std_macro(name: &str) -> bool {
    STD_MACROS.split_whitespace().any(|known| known == name)
}

/// Each call at any depth, outside attributes.
pub(crate) fn calls(tokens: &[TokenTree]) -> Vec<Call> {
    let mut found = Vec::new();
    for (before, inside) in groups(tokens) {
        if starts_attribute(before) {
            continue;
        }
        found.extend(calls(&inside));
        if let Some(name) = called_by(before) {
            found.push(Call {
                name,
                offset: place(&before[before.len() - 1]).start,
                has_path: path_before(before).len() > 1,
                arguments: inside,
            });
        }
    }
    found
}

/// The name of the macro whose arguments follow `before`.
pub(crate) fn called_by(before: &[TokenTree]) -> Option<String> {
    match before {
        [.., TokenTree::Ident(name), bang] if is(bang, "!") => Some(name.to_string()),
        _ => None,
    }
}

/// Each definition at any depth.
pub(crate) fn definitions(tokens: &[TokenTree]) -> Vec<Definition> {
    let mut found = Vec::new();
    for (before, inside) in groups(tokens) {
        found.extend(definitions(&inside));
        if let Some(name) = defined_by(before) {
            found.push(Definition { name, inside });
        }
    }
    found
}

/// The name of the macro whose rules follow `before`.
pub(crate) fn defined_by(before: &[TokenTree]) -> Option<String> {
    let (name, heading) = before.split_last()?;
    if ends(heading, &["macro_rules", "!"]) {
        return Some(name.to_string());
    }
    if ends(heading, &["macro_rules", "!", "$"]) {
        return Some("$".to_string());
    }
    None
}

/// Whether the rules of a macro with `#[macro_export]` follow `before`.
pub(crate) fn is_exported_by(before: &[TokenTree]) -> bool {
    if defined_by(before).is_none() {
        return false;
    }
    let attributes = before[..before.len() - 3].rchunks_exact(2);
    attributes.take_while(|pair| is(&pair[0], "#")).any(|pair| mentions(pair, &["macro_export"]))
}

/// The rules in the inside of a definition.
pub(crate) fn rules(inside: &[TokenTree]) -> Vec<Rule> {
    let mut rules = Vec::new();
    let mut parts = groups(inside).map(|(_, part)| part);
    while let (Some(matcher), Some(body)) = (parts.next(), parts.next()) {
        rules.push(Rule { matcher, body });
    }
    rules
}

/// Each `a as b` at any depth, since an import may give a macro another name.
pub(crate) fn aliases(tokens: &[TokenTree]) -> Vec<Alias> {
    let mut found = Vec::new();
    for tokens in lists(tokens) {
        for window in tokens.windows(3) {
            if let [TokenTree::Ident(original), word, TokenTree::Ident(name)] = window
                && is(word, "as")
            {
                found.push(Alias { original: original.to_string(), name: name.to_string() });
            }
        }
    }
    found
}

/// The path of the macro whose arguments follow `before`.
pub(crate) fn path_before(before: &[TokenTree]) -> Vec<String> {
    let mut path = Vec::new();
    let mut tokens = &before[..before.len() - 1];
    while let [earlier @ .., TokenTree::Ident(segment)] = tokens {
        path.insert(0, name_of(segment));
        if !ends(earlier, &[":", ":"]) {
            break;
        }
        tokens = &earlier[..earlier.len() - 2];
    }
    path
}

/// Each definition with `#[macro_export]`, in modules and functions too.
pub(crate) fn exported_definitions(tokens: &[TokenTree]) -> Vec<Definition> {
    let mut found = Vec::new();
    for (before, inside) in groups(tokens) {
        match defined_by(before) {
            Some(name) if is_exported_by(before) => found.push(Definition { name, inside }),
            _ => found.extend(exported_definitions(&inside)),
        }
    }
    found
}
