//! The steps from a whole bundle to the smallest, and what rustc is asked on the way.

use super::by_names::{names_reached_from, without_unreached_items};
use super::macro_rules;
use crate::judges::rustc::{Linted, Rustc, first_error};
use crate::link::code::Code;
use crate::syntax::configurations::Conditions;
use crate::syntax::marks::unmarked;
use crate::syntax::tokens::{Edits, tokenize};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::HashSet;
use std::ops::Range;

/// How often rustc is asked about a smaller bundle.
const ROUNDS: usize = 4;

const LINTS: [&str; 2] = ["dead_code", "unused_imports"];

/// How far rustc's word on a bundle holds for any judge.
struct Sight {
    /// It has to be asked in each of these.
    configurations: Vec<Vec<String>>,
    /// Code that it cannot see here may use these names.
    unseen_uses: HashSet<String>,
}

impl Sight {
    /// Whether an import or a definition that rustc calls unused surely is.
    fn covers(&self, code: &str) -> bool {
        let mut names = code.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_glob = code.contains('*');
        self.unseen_uses.is_empty()
            || !(is_glob || names.any(|name| self.unseen_uses.contains(name)))
    }
}

/// The code that is being pruned.
#[derive(Clone)]
pub(super) struct Round {
    pub(super) code: Code,
    pub(super) has_unseen_macros: bool,
}

impl Round {
    fn with_libraries(&self, libraries: String) -> Result<Round> {
        Ok(Round { code: self.code.with_libraries(libraries)?, ..*self })
    }

    /// `None` if it does not hold at all.
    fn sight(&self) -> Result<Option<Sight>> {
        let Some(conditions) = Conditions::of(&tokenize(&self.code.marked)?) else {
            return Ok(None);
        };
        let unseen_uses =
            names_reached_from(&conditions.unseen_code, &self.code.solution, &self.code.libraries)?;
        Ok(Some(Sight { configurations: conditions.configurations(), unseen_uses }))
    }

    /// With only what the solution can reach by names and macro rules. It may not compile.
    pub(crate) fn pruned(&self, rustc: &Rustc) -> Result<Round> {
        let by_names = self.without_items(&self.code.libraries, &[])?;
        let Some(sight) = by_names.sight()? else { return Ok(by_names) };
        let flags = ["--emit=dep-info", "--error-format=short", "--cap-lints=allow"];
        let libraries = macro_rules::without_unreached(
            &by_names.code.libraries,
            &sight.unseen_uses,
            |libraries| {
                let mut errors = String::new();
                for configuration in &sight.configurations {
                    errors += &rustc
                        .with_flags(configuration)
                        .report(&by_names.code.marked_with(libraries), &flags)?;
                }
                Ok(errors)
            },
        )?;
        if libraries == by_names.code.libraries {
            return Ok(by_names);
        }
        self.without_items(&libraries, &[])
    }

    fn without_items(&self, libraries: &str, unused: &[Range<usize>]) -> Result<Round> {
        self.with_libraries(without_unreached_items(
            &self.code.solution,
            libraries,
            self.has_unseen_macros,
            unused,
        )?)
    }

    /// Without the functions, traits and imports that rustc finds unused. If it does not compile as
    /// it is, the result has the errors.
    pub(crate) fn without_dead_code(
        &self,
        rustc: &Rustc,
    ) -> Result<Result<Round, Vec<Diagnostic>>> {
        let Some(sight) = self.sight()? else {
            let errors = rustc.diagnose(&self.code.marked, &[])?;
            return Ok(if first_error(&errors).is_some() { Err(errors) } else { Ok(self.clone()) });
        };
        let mut smallest = self.clone();
        let mut unused = match self.unused_places(&sight, rustc)? {
            Linted::Places(places) => places,
            Linted::Errors(errors) => return Ok(Err(errors)),
        };
        for _ in 0..ROUNDS {
            let smaller = smallest.without_items(&smallest.code.libraries, &unused)?;
            // Another round is not worth its time for less than a fiftieth.
            if 50 * smaller.code.libraries.len() >= 49 * smallest.code.libraries.len() {
                break;
            }
            match smaller.unused_places(&sight, rustc)? {
                Linted::Places(places) => {
                    smallest = smaller;
                    unused = places;
                }
                // Dead code that stays by its name may still call dead code that has gone.
                Linted::Errors(errors) => {
                    let count_before = unused.len();
                    unused.retain(|place| {
                        !is_named_in(&errors, &smallest.code.libraries[place.clone()])
                    });
                    if unused.len() == count_before {
                        break;
                    }
                }
            }
        }
        Ok(Ok(smallest))
    }

    /// The places are in the libraries.
    fn unused_places(&self, sight: &Sight, rustc: &Rustc) -> Result<Linted> {
        let mut linted = rustc.lint_in_all(&sight.configurations, &self.code.marked, &LINTS)?;
        if let Linted::Places(places) = &mut linted {
            *places = places.iter().filter_map(|place| self.code.in_libraries(place)).collect();
            places.retain(|place| sight.covers(&self.code.libraries[place.clone()]));
        }
        Ok(linted)
    }

    /// With the libraries' patterns spelt out as rustc suggests, since edition 2024 refuses a `ref` or
    /// `&` within one that borrows by itself. That changes no meaning.
    pub(crate) fn with_explicit_patterns(&self, errors: &[Diagnostic]) -> Result<Round> {
        let mut suggestions = Vec::new();
        for error in errors {
            if error.rendered.as_ref().is_some_and(|text| text.contains("binding mod")) {
                suggestions.extend(error.children.iter().flat_map(|help| &help.spans));
            }
        }
        // A macro's rule gets the same suggestion for each call.
        suggestions.sort_by_key(|span| span.byte_start);
        suggestions.retain(|span| span.suggested_replacement.is_some());
        suggestions.dedup_by_key(|span| span.byte_start);
        let mut edits = Edits::default();
        for span in suggestions {
            if let Some(place) =
                self.code.in_libraries(&(span.byte_start as usize..span.byte_end as usize))
                && let Some(text) = &span.suggested_replacement
            {
                edits.replace(place, text);
            }
        }
        self.with_libraries(edits.apply(&self.code.libraries))
    }
}

/// Whether an error names this definition or import.
fn is_named_in(errors: &[Diagnostic], code: &str) -> bool {
    let code = unmarked(code);
    let name = code.rsplit([':', ' ']).next().unwrap_or_default();
    errors.iter().any(|error| error.message.contains(&format!("`{name}`")))
}
