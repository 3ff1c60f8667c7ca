//! The names that a piece of code uses.

use crate::graph::HOME;
use crate::text::{begins, ends, is, list};
use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;

pub(super) fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// How a method or an associated constant is mentioned. A variable of that name does not count.
pub(super) fn member(name: &str) -> String {
    format!(".{name}")
}

/// How a macro is mentioned. A function of that name does not count.
pub(super) fn macro_named(name: &str) -> String {
    format!("{name}!")
}

/// How a library is mentioned. Without this, nothing in it can be reached.
pub(super) fn library(name: &str) -> String {
    format!("{HOME}::{name}")
}

pub(super) fn of(tokens: &[TokenTree]) -> Vec<String> {
    let mut names = Vec::new();
    collect(tokens, false, &mut names);
    names
}

/// An import, or the argument of a macro, is opaque: a name in it may be of any kind.
fn collect(tokens: &[TokenTree], all_opaque: bool, names: &mut Vec<String>) {
    let mut in_import = false;
    for (index, token) in tokens.iter().enumerate() {
        in_import = is(token, "use") || (in_import && !is(token, ";"));
        let is_opaque = all_opaque || in_import;
        let after = |words: &[&str]| ends(&tokens[..index], words);
        match token {
            TokenTree::Group(group) => {
                collect(&list(group.stream()), is_opaque || after(&["!"]), names);
            }
            TokenTree::Ident(ident) => {
                let name = name(ident);
                let member_marks: [&[&str]; 4] = [&["."], &[":", ":"], &["fn"], &["const"]];
                if is_opaque || member_marks.into_iter().any(after) {
                    names.push(member(&name));
                }
                if is_opaque || begins(&tokens[index + 1..], &["!"]) {
                    names.push(macro_named(&name));
                }
                if name == "write" || name == "writeln" {
                    // Alone among std's macros, these call a method of their argument.
                    names.push(member("write_fmt"));
                }
                if after(&[HOME, ":", ":"]) {
                    names.push(library(&name));
                }
                names.push(name);
            }
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                    names.extend(in_format_string(&text.value()));
                }
            }
            TokenTree::Punct(_) => {}
        }
    }
}

/// Every word between braces, as in `{TOTAL:>0WIDTH$}`.
fn in_format_string(text: &str) -> Vec<String> {
    let holes = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
    let words = holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.map(|word| word.trim_start_matches(char::is_numeric).to_string()).collect()
}
