//! The file to submit, compiled alone as its judge would.

use crate::{bundle::Bundle, graph::is_called, rustc::Rustc};
use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use judge_core::compiler::{Rejected, rejection};
use judge_core::{Problem, Program, Source, Submit, cargo, text::as_clean_file};
use std::path::{Path, PathBuf};

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

pub struct Submission {
    pub text: Vec<u8>,
    /// The text, compiled alone.
    pub program: Program,
    /// Whole lines, those of rustc included.
    pub warnings: String,
}

/// The judge's Rust, where it is not the problem's own.
#[derive(Default)]
pub struct Toolchain {
    pub rustc: Option<PathBuf>,
    pub edition: Option<Edition>,
    pub provided: Option<Vec<String>>,
}

/// The problem's file of this kind. If its code is the reason that there is none, the error is a
/// [`Rejected`].
pub fn submission(problem: &Problem, kind: Submit, toolchain: &Toolchain) -> Result<Submission> {
    if kind == Submit::Rust {
        return bundle(problem, toolchain);
    }
    let file = problem.twin().with_context(|| format!("{} has no twin.c", problem.name))?;
    // Old compilers stumble over a byte-order mark.
    let text = as_clean_file(&fs_err::read(&file)?).into_owned();
    let program = Source::alone(&file, &text, Some(problem)).compile()?;
    let warnings = program.notes.iter().map(|it| format!("note: {}: {it}\n", problem.name));
    Ok(Submission { text, warnings: warnings.collect(), program })
}

/// The solution with what it uses of its libraries or, if that does not compile, all of them.
fn bundle(problem: &Problem, toolchain: &Toolchain) -> Result<Submission> {
    let (name, (built, metadata)) = (&problem.name, cargo::build_for_linking(problem)?);
    let provided = toolchain.provided.as_ref().or(problem.settings.provided.as_ref());
    let provided = provided.map_or(&[][..], Vec::as_slice);
    let whole = Bundle::new(&metadata, &built.artifacts, &problem.package.id, provided);
    let whole = whole.map_err(|error| Rejected(format!("{error:#}")))?;

    let mut warnings = String::new();
    for wanted in provided {
        if !whole.provided.values().any(|id| is_called(&metadata[id], wanted)) {
            warnings += &format!("warning: {wanted:?} is provided, but {name} does not use it\n");
        }
    }
    let externs = built.extern_flags(whole.provided.iter().map(|(name, id)| (&**name, id)));
    let rustc = Rustc {
        path: toolchain.rustc.as_deref().unwrap_or(Path::new("rustc")),
        edition: toolchain.edition.unwrap_or(problem.solution()?.edition),
        externs: if provided.is_empty() { &[] } else { &externs },
        problem,
    };
    let compile = |bundle: Bundle| {
        let text = bundle.text()?;
        anyhow::Ok((rustc.compile(&text, &[])?, text, bundle))
    };
    let (program, text, bundle) = whole.pruned(rustc).and_then(compile).or_else(|_| {
        let why = "as it does not compile once pruned";
        warnings += &format!("warning: {name}.rs holds its libraries whole, {why}\n");
        compile(whole.clone()).or_else(|error| match rejection(&error) {
            Some(errors) => bail!(Rejected(errors.to_string() + &whole.blame(rustc)?)),
            None => Err(error),
        })
    })?;
    // An old rustc does not know the lints of later editions.
    bundle.check(Rustc { path: Path::new("rustc"), ..rustc })?;
    if text.len() >= PORTABLE_BYTES {
        warnings += &format!(
            "warning: {name}.rs is over {PORTABLE_BYTES} bytes; check your judge's limit\n"
        );
    }
    // Cargo's warnings are the same, and name the user's own files.
    let by_cargo = Some(&built.program.warnings).filter(|it| !it.is_empty());
    warnings += by_cargo.unwrap_or(&program.warnings);
    Ok(Submission { text: text.into(), program, warnings })
}
