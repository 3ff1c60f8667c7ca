//! The fourth stage: the text to submit, with the solution as it was written and the libraries
//! compacted.

pub(crate) mod older_edition; // lints the crates of one edition
mod patterns; // spells out what edition 2024 would refuse
mod compact; // strips a library of comments, docs and spaces

use crate::judges::rustc::Rustc;
use crate::link::Linked;
use crate::link::code::{Code, Frame};
use crate::syntax::marks::unmarked;
use crate::syntax::tokens::{span, tokenize};
use anyhow::Result;
use compact::compact;

pub(crate) struct Emitted {
    /// The file as it is submitted.
    pub(crate) text: String,
    /// The same code with its marks, which lead from an error back to its line.
    pub(crate) code: Code,
}

pub(crate) fn emit(code: Code, linked: &Linked, rustc: &Rustc) -> Result<Emitted> {
    let code = patterns::with_explicit_patterns(code, linked, rustc)?;
    let solution = unmarked(&code.solution);
    let libraries = unmarked(&code.libraries);
    let mut modules = String::new();
    // Each library is the four tokens `pub mod NAME { .. }`.
    for module in tokenize(&libraries)?.chunks_exact(4) {
        if let Some(credit) = linked.credits.get(&module[2].to_string()) {
            modules += &format!("\n// {credit}\n");
        }
        modules += &compact(&libraries[span(module)], &linked.quoters)?;
        modules += "\n";
    }
    if modules.is_empty() {
        return Ok(Emitted { text: format!("{}\n", solution.trim()), code });
    }
    Ok(Emitted { text: Frame::new(&solution, &modules)?.around(&modules), code })
}
