//! Macro calls that may take another rule in another edition. From 2024 on an `expr` matches `_` and
//! `const {}` too, and from 2021 on a `pat` matches `a | b`.

use crate::syntax::macros::{Call, Definition, calls, definitions, rules};
use crate::syntax::marks::Files;
use crate::syntax::quoting::Forwarding;
use crate::syntax::tokens::{Edits, begins, ends, is, is_any, list, place, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use proc_macro2::{Delimiter, TokenTree};

/// A kind of fragment that an edition has widened.
struct Widened {
    kind: &'static str,
    since: Edition,
    /// With this after its name, it keeps its old meaning.
    suffix: &'static str,
    /// Whether tokens begin with something that only the wider meaning matches.
    is_new: fn(&[TokenTree]) -> bool,
}

const WIDENED: [Widened; 2] = [
    Widened { kind: "expr", since: Edition::E2024, suffix: "_2021", is_new: is_new_expression },
    Widened { kind: "pat", since: Edition::E2021, suffix: "_param", is_new: is_alternative },
];

fn is_new_expression(tokens: &[TokenTree]) -> bool {
    match tokens {
        [word, TokenTree::Group(_), ..] if is(word, "const") => true,
        // That `_` is a pattern or a type.
        [_, next, ..] if is_any(next, &[":", "|", ">"]) => false,
        _ => begins(tokens, &["_"]),
    }
}

fn is_alternative(tokens: &[TokenTree]) -> bool {
    begins(tokens, &["|"])
}

/// A token, and the innermost bracket around it. `$(..)` is no bracket.
struct Found {
    offset: usize,
    bracket: Delimiter,
}

/// The macro calls of a file of some edition.
pub(crate) struct MacroCalls<'a> {
    edition: Edition,
    files: &'a Files,
    calls: Vec<Call>,
    forwarding: Forwarding,
}

/// A call that has a token which the macro's edition and the file's read differently.
struct Conflict {
    widened: &'static Widened,
    is_of_older_macro: bool,
    /// In the macro's rules.
    fragments: Vec<Found>,
    /// In the call.
    token: Found,
}

impl<'a> MacroCalls<'a> {
    pub(crate) fn new(tokens: &[TokenTree], edition: Edition, files: &'a Files) -> MacroCalls<'a> {
        MacroCalls { edition, files, calls: calls(tokens), forwarding: Forwarding::of(tokens) }
    }

    /// Gives the macros of older editions in `marked` their old meanings, but only where a call may
    /// need that: an old compiler does not know `expr_2021`.
    pub(crate) fn with_old_meanings(&self, marked: &str) -> Result<String> {
        let mut edits = Edits::default();
        for Conflict { widened, is_of_older_macro, fragments, .. } in self.conflicts(marked)? {
            if is_of_older_macro {
                for fragment in fragments {
                    edits.insert(fragment.offset + widened.kind.len(), widened.suffix);
                }
            }
        }
        Ok(edits.apply(marked))
    }

    /// The offset of a token for which a macro of a newer edition in `marked` needs the wider
    /// meaning, which has no spelling.
    pub(crate) fn misread_token(&self, marked: &str) -> Result<Option<usize>> {
        let conflicts = self.conflicts(marked)?;
        let conflict = conflicts.iter().find(|conflict| !conflict.is_of_older_macro);
        Ok(conflict.map(|conflict| conflict.token.offset))
    }

    fn conflicts(&self, marked: &str) -> Result<Vec<Conflict>> {
        let mut conflicts = Vec::new();
        for definition in definitions(&tokenize(marked)?) {
            let Some(first_token) = definition.inside.first() else { continue };
            let Some(origin) = self.files.origin(marked, place(first_token).start) else {
                continue;
            };
            for widened in &WIDENED {
                let is_of_older_macro = origin.file.edition < widened.since;
                if is_of_older_macro == (self.edition < widened.since) {
                    continue;
                }
                let fragments = fragments_of(&definition, widened.kind, marked);
                if let Some(token) = self.new_token(&definition.name, widened, &fragments) {
                    conflicts.push(Conflict { widened, is_of_older_macro, fragments, token });
                }
            }
        }
        Ok(conflicts)
    }

    /// A token that may reach one of the macro's fragments, and that only the wider meaning matches.
    fn new_token(&self, name: &str, widened: &Widened, fragments: &[Found]) -> Option<Found> {
        if fragments.is_empty() {
            return None;
        }
        let leading_here = self.forwarding.leading_to(&[name]);
        for call in self.calls.iter().filter(|call| leading_here.has(&call.name)) {
            for token in find(&call.arguments, Delimiter::None, &widened.is_new) {
                if fragments.iter().any(|fragment| fragment.bracket == token.bracket) {
                    return Some(token);
                }
            }
        }
        None
    }
}

/// Each `kind` of a `$name:kind` in the macro's matchers.
fn fragments_of(definition: &Definition, kind: &str, marked: &str) -> Vec<Found> {
    let mut fragments = Vec::new();
    for rule in rules(&definition.inside) {
        fragments.extend(find(&rule.matcher, Delimiter::None, &|rest| begins(rest, &[kind])));
    }
    fragments.retain(|fragment| marked[..fragment.offset].trim_end().ends_with(':'));
    fragments
}

/// Each place at any depth where `starts` holds.
fn find(
    tokens: &[TokenTree],
    bracket: Delimiter,
    starts: &dyn Fn(&[TokenTree]) -> bool,
) -> Vec<Found> {
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        // These open a closure's parameters and a type's.
        let is_parameter = ends(before, &["|"]) || ends(before, &["<"]);
        if let TokenTree::Group(group) = token {
            let inner = if ends(before, &["$"]) { bracket } else { group.delimiter() };
            found.extend(find(&list(group.stream()), inner, starts));
        } else if !is_parameter && starts(&tokens[index..]) {
            found.push(Found { offset: place(token).start, bracket });
        }
    }
    found
}
