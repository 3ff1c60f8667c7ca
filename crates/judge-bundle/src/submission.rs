//! The file to submit, compiled alone as its judge would.

use crate::rustc::{Rustc, minor_version, refuse};
use crate::{bundle::Bundle, graph::is_called, sites::Site};
use anyhow::{Context, Result};
use cargo_metadata::{Edition, Package};
use judge_core::compiler::{Rejected, rejection};
use judge_core::{Problem, Program, Source, Submit, cargo, text::as_clean_file};
use std::path::{Path, PathBuf};

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

pub struct Submission {
    pub text: Vec<u8>,
    /// The text, compiled alone.
    pub program: Program,
    /// The judge, the Rust and the edition that it was checked for.
    pub checked_for: String,
    /// Whether the judge's version of Rust was checked in any way.
    pub is_version_checked: bool,
    /// Whole lines, those of rustc included.
    pub warnings: String,
}

/// What the user says of the judge's Rust. It goes before the problem's word, and the judge's row.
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
    Ok(Submission {
        text,
        warnings: warnings.collect(),
        program,
        checked_for: String::new(),
        is_version_checked: true,
    })
}

/// The one file has to suit each of the problem's judges.
fn bundle(problem: &Problem, toolchain: &Toolchain) -> Result<Submission> {
    let exact = toolchain.rustc.as_deref().map(minor_version).transpose()?;
    let (built, metadata) = cargo::build_for_linking(problem)?;
    let (sites, own) = (Site::all_for(&problem.settings), problem.solution()?.edition);
    let named = toolchain.provided.as_ref().or(problem.settings.provided.as_ref());
    let is_provided = |package: &Package| match named {
        Some(names) => names.iter().any(|name| is_called(package, name)),
        None => !sites.is_empty() && sites.iter().all(|site| site.has(package)),
    };
    let whole = Bundle::new(&metadata, &built.artifacts, &problem.package.id, &is_provided);
    let whole = whole.map_err(|error| Rejected(format!("{error:#}")))?;
    let externs = judge_core::cargo::extern_flags(
        &built.artifacts,
        whole.provided.iter().map(|(name, id)| (&**name, id)),
    );

    let told = problem.package.rust_version.as_ref().map(|it| it.minor);
    let for_site = |site: Option<&Site>| {
        let version = exact.or(told).or(site.map(|it| it.rust)).map(|minor| format!("1.{minor}"));
        let edition = site.map_or(own, |site| site.edition_for(own, told.is_some()));
        let latest = if exact.is_some_and(|minor| minor < 85) { Edition::E2021 } else { edition };
        let rustc = Rustc {
            path: toolchain.rustc.as_deref().unwrap_or(Path::new("rustc")),
            edition: toolchain.edition.unwrap_or(edition.min(latest)),
            rust_version: version.as_deref().filter(|_| exact.is_none()),
            externs: if whole.provided.is_empty() { &[] } else { &externs },
            site,
            problem,
        };
        let judge = site.map_or("no known judge", |site| &site.name);
        let rust = version.as_ref().map_or("your own Rust".into(), |it| format!("Rust {it}"));
        let checked_for = format!("{judge}: {rust}, edition {}", rustc.edition);
        compile(&whole.in_edition(rustc.edition)?, rustc, &checked_for).map_err(|error| {
            match rejection(&error) {
                Some(why) => Rejected(format!("{why}\nThe file is for {checked_for}.")).into(),
                None => error,
            }
        })
    };
    let mut file = for_site(sites.first().copied())?;
    for &site in sites.iter().skip(1) {
        file.checked_for += &format!("; {}", for_site(Some(site))?.checked_for);
    }
    let is_behind = |site: &&&Site| told.is_some_and(|own| own > site.rust);
    for Site { name, rust, .. } in sites.iter().filter(is_behind) {
        file.warnings +=
            &format!("warning: `rust-version` is later than {name}'s last known, 1.{rust}\n");
    }
    for wanted in named.into_iter().flatten() {
        if !whole.provided.values().any(|id| is_called(&metadata[id], wanted)) {
            let name = &problem.name;
            file.warnings +=
                &format!("warning: {wanted:?} is provided, but {name} does not use it\n");
        }
    }
    // Cargo's warnings are the same, and name the user's own files.
    let by_cargo = Some(&built.program.warnings).filter(|it| !it.is_empty());
    file.warnings +=
        &(by_cargo.unwrap_or(&file.program.warnings).clone() + &whole.debug_output()?);
    Ok(file)
}

/// The solution with what it uses of its libraries or, if that does not compile, all of them.
fn compile(whole: &Bundle, rustc: Rustc, checked_for: &str) -> Result<Submission> {
    let (name, mut warnings) = (&rustc.problem.name, String::new());
    let mut pruned = whole.pruned(rustc).unwrap_or_else(|_| whole.clone());
    pruned.check_text(whole, rustc)?;
    let compile = |bundle: &Bundle| rustc.compile(&bundle.text()?, &[]);
    let program = compile(&pruned).or_else(|_| {
        pruned = pruned.with_explicit_patterns(rustc)?;
        compile(&pruned)
    });
    let (bundle, program) = match program {
        Ok(program) => (&pruned, program),
        Err(error) => {
            let errors = rejection(&error).map(str::to_string).ok_or(error)?;
            let Ok(program) = whole.check_text(whole, rustc).and_then(|()| compile(whole)) else {
                refuse!("{}", pruned.blame(&errors, rustc)?)
            };
            let why = "as it does not compile once pruned";
            warnings += &format!("warning: {name}.rs holds its libraries whole, {why}\n");
            (whole, program)
        }
    };
    // An old rustc does not know the lints of later editions.
    bundle.check_editions(Rustc { path: Path::new("rustc"), ..rustc })?;
    let is_checked = rustc.rust_version.is_none() || bundle.check_version(rustc)?;
    let caveat = if is_checked { "" } else { " (the version was not checked: that needs clippy)" };
    let text = bundle.text()?.into_bytes();
    let limit = rustc.site.and_then(|site| site.bytes);
    if let Some(limit) = limit.filter(|&limit| text.len() > limit) {
        refuse!("it has {} bytes, and the limit is {limit}.", text.len());
    } else if limit.is_none() && text.len() >= PORTABLE_BYTES {
        let advice = "check your judge's limit";
        warnings += &format!("warning: {name}.rs is over {PORTABLE_BYTES} bytes; {advice}\n");
    }
    Ok(Submission {
        text,
        program,
        checked_for: format!("{checked_for}{caveat}"),
        warnings,
        is_version_checked: is_checked,
    })
}
