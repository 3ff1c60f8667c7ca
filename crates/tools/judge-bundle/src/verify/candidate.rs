//! What every check of this stage looks at.

use crate::judges::rustc::origins;
use crate::judges::sites::Site;
use crate::link::Linked;
use crate::link::code::Code;
use crate::syntax::marks::Origin;
use cargo_metadata::diagnostic::Diagnostic;

/// A file on its way to one judge.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) code: &'a Code,
    pub(super) linked: &'a Linked<'a>,
    pub(super) site: Option<&'a Site>,
}

impl<'a> Candidate<'a> {
    /// The places in the user's files that a diagnostic about the marked code points at.
    pub(super) fn origins(&self, diagnostic: &Diagnostic) -> Vec<Origin<'a>> {
        origins(diagnostic, &self.code.marked, &self.linked.files)
    }
}
