//! Running rustc's lints on the crates of one edition, in a file that has crates of several.
//!
//! The lints about a change of edition work only in the edition before it.

use crate::judges::rustc::{Rustc, first_error};
use crate::link::Linked;
use crate::link::code::{Code, Frame};
use crate::link::prelude::extern_crates;
use crate::load::graph::HOME;
use crate::syntax::tokens::{Edits, first_item, is, lists, place, span, tokenize};
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// The crate that stands in for those of other editions. A call of it is shorter than any module.
const OTHERS: &str = "_o";

/// What the lints found, and the text that they are about.
pub(crate) struct LintRun {
    pub(crate) text: String,
    /// Where the libraries start in that text. Within them, each offset is as it was.
    pub(crate) libraries_start: usize,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// The editions of the libraries that have not been pruned away.
pub(crate) fn editions_of_libraries(code: &Code, linked: &Linked) -> Result<BTreeSet<Edition>> {
    let mut editions = BTreeSet::new();
    // Each library is the four tokens `pub mod NAME { .. }`.
    for module in tokenize(&code.libraries)?.chunks_exact(4) {
        editions.extend(linked.editions.get(&Some(module[2].to_string())));
    }
    Ok(editions)
}

/// Runs the lints for the crates of edition `own`. `rustc` is in the file's edition.
pub(crate) fn lint(
    code: &Code,
    linked: &Linked,
    own: Edition,
    lints: &[&str],
    rustc: &Rustc,
) -> Result<LintRun> {
    let older = own.min(rustc.edition);
    let linter = rustc.in_edition(older.max(Edition::E2018.min(rustc.edition)));
    let diagnostics = linter.diagnose(&code.marked, lints)?;
    if own > rustc.edition || first_error(&diagnostics).is_none() {
        return Ok(LintRun {
            text: code.marked.clone(),
            libraries_start: code.libraries_start,
            diagnostics,
        });
    }
    // The other crates do not suit that edition.
    let mut others = OtherEditions::default();
    let (text, libraries_start) = with_only_edition(code, linked, own, &mut others)?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("libothers.rmeta").display().to_string();
    rustc.report(&others.source, &["--crate-type=lib", &format!("--emit=metadata={file}")])?;
    let linter = linter.with_flags(&[format!("--extern={OTHERS}={file}")]);
    Ok(LintRun { diagnostics: linter.diagnose(&text, lints)?, text, libraries_start })
}

/// Returns the file with a macro call for each crate of another edition, and where its libraries start.
fn with_only_edition(
    code: &Code,
    linked: &Linked,
    own: Edition,
    others: &mut OtherEditions,
) -> Result<(String, usize)> {
    let libraries = tokenize(&code.libraries)?;
    let mut edits = Edits::default();
    for module in libraries.chunks_exact(4) {
        if linked.editions.get(&Some(module[2].to_string())).is_some_and(|edition| *edition != own)
        {
            let call = others.add(&code.libraries[span(module)])?;
            let padding = " ".repeat(span(module).len() - call.len());
            edits.replace(span(module), call + &padding);
        }
    }
    let edited = edits.apply(&code.libraries);
    if linked.editions[&None] == own {
        return Ok((code.marked_with(&edited), code.libraries_start));
    }
    let (attributes, items) = code.solution.split_at(first_item(&code.solution)?);
    let externs = extern_crates(&tokenize(items)?, &libraries);
    let before = format!("{attributes}{externs}mod {HOME} {{");
    let frame = Frame { before, after: format!("}}{}", others.add(items)?) };
    Ok((frame.around(&edited), frame.before.len()))
}

/// A crate that has code as macros, since code keeps the edition of the macro that it comes from.
#[derive(Default)]
struct OtherEditions {
    source: String,
    count: usize,
}

impl OtherEditions {
    /// Returns the call that gives this code.
    fn add(&mut self, code: &str) -> Result<String> {
        self.count += 1;
        let name = format!("m{}", self.count);
        let code = with_dollars_escaped(code)?;
        self.source +=
            &format!("#[macro_export] macro_rules! {name} {{ ($d:tt) => {{ {code}\n}} }}");
        Ok(format!("{OTHERS}::{name}!{{$}}"))
    }
}

/// A `$` within a macro's rules must come from its argument, `$d`.
fn with_dollars_escaped(code: &str) -> Result<String> {
    let mut edits = Edits::default();
    for pair in lists(&tokenize(code)?).iter().flat_map(|tokens| tokens.windows(2)) {
        if !is(&pair[0], "$") {
            continue;
        }
        if is(&pair[1], "crate") {
            edits.replace(span(pair), " crate");
        } else {
            edits.replace(place(&pair[0]), "$d ");
        }
    }
    Ok(edits.apply(code))
}
