//! The solution and as much of its libraries as a stage has left, in one file.

use super::contested::made_by_macros;
use super::prelude;
use crate::load::graph::HOME;
use crate::syntax::macros::definitions;
use crate::syntax::tokens::{first_item, mentions, tokenize};
use anyhow::Result;
use std::ops::Range;

/// Its texts carry the marks of [`crate::syntax::marks`].
#[derive(Clone)]
pub(crate) struct Code {
    pub(crate) solution: String,
    /// One `pub mod NAME { .. }` for each library.
    pub(crate) libraries: String,
    /// The whole file.
    pub(crate) marked: String,
    /// Where the libraries start in `marked`.
    pub(crate) libraries_start: usize,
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

impl Code {
    pub(crate) fn new(solution: String, libraries: String) -> Result<Code> {
        let frame = Frame::new(&solution, &libraries)?;
        let marked = frame.around(&libraries);
        Ok(Code { solution, libraries, marked, libraries_start: frame.before.len() })
    }

    pub(crate) fn with_libraries(&self, libraries: String) -> Result<Code> {
        Code::new(self.solution.clone(), libraries)
    }

    /// Where the libraries lie in `marked`.
    pub(crate) fn place_of_libraries(&self) -> Range<usize> {
        self.libraries_start..self.libraries_start + self.libraries.len()
    }

    /// The libraries in a copy of `marked` in which nothing else has been edited.
    pub(crate) fn libraries_in<'a>(&self, edited: &'a str) -> &'a str {
        let length_after = self.marked.len() - self.place_of_libraries().end;
        &edited[self.libraries_start..edited.len() - length_after]
    }

    /// The whole marked file, with other libraries in the same frame.
    pub(crate) fn marked_with(&self, libraries: &str) -> String {
        let end = self.place_of_libraries().end;
        format!("{}{libraries}{}", &self.marked[..self.libraries_start], &self.marked[end..])
    }
}
