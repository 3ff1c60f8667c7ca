//! The fourth stage: the text to submit, with the solution as it was written and the libraries
//! compacted.

use crate::link::Linked;
use crate::link::code::{Code, Frame};
use crate::syntax::compact::compact;
use crate::syntax::marks::unmarked;
use crate::syntax::quoting::MISQUOTED;
use crate::syntax::tokens::{span, tokenize};
use anyhow::Result;

pub(crate) struct Emitted {
    /// The file as it is submitted.
    pub(crate) text: String,
    /// The same code with its marks, which lead from an error back to its line.
    pub(crate) code: Code,
}

pub(crate) fn emit(code: Code, linked: &Linked) -> Result<Emitted> {
    let solution = without_marks(&code.solution);
    let libraries = without_marks(&code.libraries);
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

fn without_marks(text: &str) -> String {
    unmarked(text).replace(MISQUOTED, "")
}
