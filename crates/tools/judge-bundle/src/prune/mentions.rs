//! The names that a piece of code uses.

use crate::load::graph::HOME;
use crate::syntax::tokens::{begins, ends, is, is_any, list, name_of};
use proc_macro2::TokenTree;

/// A use of a name. Code mentions a name in each way in which it may be meant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    /// In any way.
    Word(String),
    /// As a method or an associated item. A variable of that name does not count.
    Member(String),
    /// As a macro.
    Macro(String),
    /// As a module on the way to something else.
    Module(String),
    /// As a library. Without this, nothing in it can be reached.
    Library(String),
    /// In a `use`, or in the arguments of a macro, which may make one of it.
    Imported(String),
}

pub(super) fn of(tokens: &[TokenTree]) -> Vec<Mention> {
    let mut mentions = Vec::new();
    collect(tokens, false, &mut mentions);
    mentions
}

/// An import, or the argument of a macro, is opaque: a name in it may be of any kind.
fn collect(tokens: &[TokenTree], all_are_opaque: bool, mentions: &mut Vec<Mention>) {
    let mut is_in_import = false;
    for (index, token) in tokens.iter().enumerate() {
        is_in_import = is(token, "use") || (is_in_import && !is(token, ";"));
        let is_opaque = all_are_opaque || is_in_import;
        let before = &tokens[..index];
        match token {
            TokenTree::Group(group) => {
                collect(&list(group.stream()), is_opaque || ends(before, &["!"]), mentions);
            }
            TokenTree::Ident(ident) => {
                add_name(name_of(ident), before, &tokens[index + 1..], is_opaque, mentions);
            }
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                    mentions.extend(in_format_string(&text.value()));
                }
            }
            TokenTree::Punct(_) => {}
        }
    }
}

fn add_name(
    name: String,
    before: &[TokenTree],
    after: &[TokenTree],
    is_opaque: bool,
    mentions: &mut Vec<Mention>,
) {
    let may_be_a_member = ends(before, &[":", ":"])
        || before.last().is_some_and(|last| is_any(last, &[".", "fn", "const"]));
    if is_opaque || may_be_a_member {
        mentions.push(Mention::Member(name.clone()));
    }
    if is_opaque || begins(after, &["!"]) {
        mentions.push(Mention::Macro(name.clone()));
    }
    if is_opaque || begins(after, &[":", ":"]) {
        mentions.push(Mention::Module(name.clone()));
    }
    if is_opaque {
        mentions.push(Mention::Imported(name.clone()));
    }
    if name == "write" || name == "writeln" {
        // Alone among std's macros, these call a method of their argument.
        mentions.push(Mention::Member("write_fmt".into()));
    }
    if ends(before, &[HOME, ":", ":"]) {
        mentions.push(Mention::Library(name.clone()));
    }
    mentions.push(Mention::Word(name));
}

/// Every word between braces, as in `{TOTAL:>0WIDTH$}`.
fn in_format_string(text: &str) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for after_brace in text.split('{').skip(1) {
        let placeholder = after_brace.split('}').next().unwrap_or_default();
        for word in placeholder.split(|c: char| !c.is_alphanumeric() && c != '_') {
            mentions.push(Mention::Word(word.trim_start_matches(char::is_numeric).into()));
        }
    }
    mentions
}
