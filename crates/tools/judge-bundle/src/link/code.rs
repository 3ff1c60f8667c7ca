//! The text of a file to submit: a solution, and as much of its libraries as it holds so far.

use crate::judges::rustc::FILE_NAME;
use crate::link::contested::made_by_macros;
use crate::link::crates::Linked;
use crate::link::fragments::Callers;
use crate::link::prelude;
use crate::load::graph::HOME;
use crate::syntax::compact;
use crate::syntax::macros::definitions;
use crate::syntax::marks::{Origin, unmarked};
use crate::syntax::quoting;
use crate::syntax::tokens::{first_item, is, mentions, span, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticSpan};
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Bundle<'a> {
    pub(crate) linked: &'a Linked<'a>,
    /// This and `libraries` carry the marks of [`crate::syntax::marks`].
    pub(crate) solution: String,
    pub(crate) libraries: String,
    /// The whole file, with those marks.
    pub(crate) marked: String,
    /// Where the libraries start in it.
    libraries_start: usize,
}

/// What stands before the libraries in the file, and what stands after them.
pub(crate) struct Frame {
    pub(crate) before: String,
    pub(crate) after: String,
}

impl Frame {
    pub(crate) fn new(solution: &str, libraries: &str) -> Result<Frame> {
        let solution = solution.trim();
        let ours = tokenize(solution)?;
        let theirs = tokenize(libraries)?;
        let externs = prelude::extern_crates(&ours, &theirs);
        let opening = |place| {
            let heading =
                format!("// The libraries used {place}, compacted by `cargo judge bundle`.");
            format!("{heading}\n{externs}#[allow(warnings)]\nmod {HOME} {{\n")
        };
        // A macro is in scope from its definition to the end of the file, so the libraries have to
        // come first if they call one that has the name of one of the solution's.
        let mut macros = made_by_macros(&ours);
        macros.extend(definitions(&ours).into_iter().map(|definition| definition.name));
        if macros.iter().any(|name| mentions(&theirs, &[name, "!"])) {
            let (attributes, items) = solution.split_at(first_item(solution)?);
            let before = format!("{attributes}{}", opening("below"));
            return Ok(Frame { before, after: format!("}}\n\n{items}\n") });
        }
        Ok(Frame { before: format!("{solution}\n\n{}", opening("above")), after: "}\n".into() })
    }

    pub(crate) fn around(&self, libraries: &str) -> String {
        format!("{}{libraries}{}", self.before, self.after)
    }
}

impl<'a> Bundle<'a> {
    /// All of the libraries, for a file of this edition.
    pub(crate) fn whole(linked: &'a Linked<'a>, edition: Edition) -> Result<Bundle<'a>> {
        let bundle = Bundle::new(linked, linked.solution.clone(), linked.libraries.clone())?;
        if linked.editions.values().all(|own| *own >= edition) {
            return Ok(bundle);
        }
        let callers = Callers::new(&tokenize(&bundle.marked)?, edition, &linked.files);
        let solution = callers.with_old_meanings(&bundle.solution)?;
        let libraries = callers.with_old_meanings(&bundle.libraries)?;
        if solution == bundle.solution && libraries == bundle.libraries {
            return Ok(bundle);
        }
        Bundle::new(linked, solution, libraries)
    }

    fn new(linked: &'a Linked<'a>, solution: String, libraries: String) -> Result<Bundle<'a>> {
        let frame = Frame::new(&solution, &libraries)?;
        let marked = frame.around(&libraries);
        Ok(Bundle { linked, solution, libraries, marked, libraries_start: frame.before.len() })
    }

    pub(crate) fn with_libraries(&self, libraries: String) -> Result<Bundle<'a>> {
        Bundle::new(self.linked, self.solution.clone(), libraries)
    }

    /// The whole marked file, with other libraries in the same frame.
    pub(crate) fn marked_with(&self, libraries: &str) -> String {
        let end = self.libraries_start + self.libraries.len();
        format!("{}{libraries}{}", &self.marked[..self.libraries_start], &self.marked[end..])
    }

    /// A place in the marked file as one in the libraries, if it lies there.
    pub(crate) fn in_libraries(&self, place: &Range<usize>) -> Option<Range<usize>> {
        let start = place.start.checked_sub(self.libraries_start)?;
        let end = place.end - self.libraries_start;
        if end <= self.libraries.len() { Some(start..end) } else { None }
    }

    /// The file as it is submitted.
    pub(crate) fn text(&self) -> Result<String> {
        let solution = without_marks(&self.solution);
        let libraries = without_marks(&self.libraries);
        let mut modules = String::new();
        // Each is `pub mod NAME { .. }`.
        for module in tokenize(&libraries)?.chunks_exact(4) {
            debug_assert!(is(&module[1], "mod"));
            if let Some(credit) = self.linked.credits.get(&module[2].to_string()) {
                modules += &format!("\n// {credit}\n");
            }
            modules += &compact::compact(&libraries[span(module)], &self.linked.quoters)?;
            modules += "\n";
        }
        if modules.is_empty() {
            return Ok(format!("{}\n", solution.trim()));
        }
        Ok(Frame::new(&solution, &modules)?.around(&modules))
    }

    /// The places in our files that a diagnostic about `marked` points at, the primary one first.
    pub(crate) fn origins(&self, marked: &str, diagnostic: &Diagnostic) -> Vec<Origin<'a>> {
        let mut spans: Vec<_> = diagnostic.spans.iter().collect();
        spans.sort_by_key(|span| !span.is_primary);
        let offsets = spans.into_iter().filter_map(offset_in_the_file);
        offsets.filter_map(|offset| self.linked.files.origin(marked, offset)).collect()
    }
}

fn without_marks(text: &str) -> String {
    unmarked(text).replace(quoting::MISQUOTED, "")
}

/// That of the span or, if it lies in a macro of another crate, of the call.
fn offset_in_the_file(mut span: &DiagnosticSpan) -> Option<usize> {
    while span.file_name != FILE_NAME {
        span = &span.expansion.as_ref()?.span;
    }
    Some(span.byte_start as usize)
}
