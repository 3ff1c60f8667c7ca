//! The file to submit, compiled alone as its judge would.

use anyhow::{Result, anyhow};
use judge_bundle::{Bundle, is_called};
use judge_core::cargo;
use judge_core::compile::{Compiled, Failure};
use judge_core::source::Source;
use judge_core::workspace::Problem;
use std::path::Path;

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

pub struct Submission {
    pub source: String,
    pub compiled: Compiled,
    /// Whole lines, those of rustc included.
    pub warnings: String,
}

/// The judge's Rust, where it is not the problem's own.
#[derive(Clone, Copy, Default)]
pub struct Toolchain<'a> {
    pub rustc: Option<&'a Path>,
    pub edition: Option<&'a str>,
    pub provided: Option<&'a [String]>,
}

impl Submission {
    pub fn twin(problem: &Problem) -> Result<Submission> {
        let (source, file) = (problem.twin_source()?, problem.folder().join("twin.c"));
        let compiled = alone(problem, &file, &source).compile()?;
        let warnings =
            compiled.notes.iter().map(|note| format!("note: {}: {note}\n", problem.name)).collect();
        Ok(Submission { source, compiled, warnings })
    }

    /// The solution with what it uses of its libraries or, if that does not compile, all of them.
    pub fn bundle(problem: &Problem, toolchain: Toolchain) -> Result<Submission> {
        let (name, settings) = (&problem.name, problem.settings()?);
        let provided = toolchain.provided.unwrap_or(&settings.provided);
        let solution = cargo::solution(problem)?;
        let built = cargo::build_for_linking(problem)?;
        let metadata = cargo::metadata(&problem.package)?;
        let bundle = Bundle::new(&metadata, &built.artifacts, &problem.package.id, provided)?;

        let mut warnings = String::new();
        for wanted in provided {
            if !bundle.provided.values().any(|id| is_called(&metadata[id], wanted)) {
                warnings +=
                    &format!("warning: {wanted:?} is provided, but {name} does not use it\n");
            }
        }
        let edition = toolchain.edition.unwrap_or(solution.edition.as_str());
        let externs = built.extern_flags(bundle.provided.iter().map(|(name, id)| (&**name, id)));
        let externs = if provided.is_empty() { Vec::new() } else { externs };
        let build = |rustc: &Path, text: &str, edition: &str, flags: &[&str]| {
            let flags: Vec<_> =
                flags.iter().map(|flag| flag.to_string()).chain(externs.clone()).collect();
            let source = alone(problem, Path::new("main.rs"), text);
            Source { rustc, edition: Some(edition), rustc_flags: &flags, ..source }.compile()
        };
        let (our_rustc, judges_rustc) =
            (Path::new("rustc"), toolchain.rustc.unwrap_or(Path::new("rustc")));
        let errors = |error| Failure::rejection(&error).map(str::to_string).ok_or(error);
        let report = |rustc, text: &str, edition: &str, flags: &[&str]| {
            build(rustc, text, edition, flags).map(|compiled| compiled.warnings).or_else(errors)
        };
        let expand = |text: &str| {
            let flags = ["--emit=dep-info", "--error-format=short"];
            build(judges_rustc, text, edition, &flags).err().map(errors).transpose()
        };
        let compile = |bundle: Bundle| {
            let source = bundle.whole()?;
            anyhow::Ok((build(judges_rustc, &source, edition, &[])?, source, bundle))
        };

        let (compiled, source, bundle) = bundle.prune(expand).and_then(compile).or_else(|_| {
            warnings += &format!(
                "warning: {name}.rs holds its libraries whole, as it does not compile once pruned\n"
            );
            compile(bundle.clone()).or_else(|error| {
                let errors = errors(error)?;
                let rustc = |text: &str, edition: &str, flags: &[&str]| {
                    report(judges_rustc, text, edition, flags)
                };
                Err(anyhow!(Failure::Rejected(errors + &bundle.blame(edition, &rustc)?)))
            })
        })?;
        // An old rustc does not know the lints of later editions.
        bundle.check(edition, &|text, edition, flags| report(our_rustc, text, edition, flags))?;
        if source.len() >= PORTABLE_BYTES {
            warnings += &format!(
                "warning: {name}.rs is over {PORTABLE_BYTES} bytes; check your judge's limit\n"
            );
        }
        Ok(Submission { source, warnings: warnings + &compiled.warnings, compiled })
    }
}

fn alone<'a>(problem: &'a Problem, file: &'a Path, text: &'a str) -> Source<'a> {
    Source { text: Some(text), is_alone: true, ..Source::saved(file, Some(problem)) }
}
