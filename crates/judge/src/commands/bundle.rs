//! `cargo judge bundle`

use crate::run::{Judge, Verdict};
use crate::terminal::{progress, say, table};
use crate::workspace::{Language, Problem, Workspace};
use crate::{build, cases, compile};
use anyhow::{Context, Result, ensure};
use judge_core::program::{Limits, Program};
use judge_core::{rule::Rule, text::indented};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The size that every judge we know of takes.
const PORTABLE_BYTES: usize = 40_000;

#[derive(clap::Args)]
pub struct Args {
    /// [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The folder to write to [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this language
    #[arg(long)]
    lang: Option<Language>,
    /// Print one problem's file alone, in Rust unless --lang says otherwise
    #[arg(long, conflicts_with = "out")]
    stdout: bool,
    /// The compiler to test the Rust file with
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// The edition to test it in [default: 2015, as bare rustc does]
    #[arg(long, value_parser = ["2015", "2018", "2021", "2024"])]
    edition: Option<String>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let problems = workspace.select(&args.problems)?;
    ensure!(!args.stdout || problems.len() == 1, "--stdout prints one file: name one problem");
    let languages = match args.lang.or(args.stdout.then_some(Language::Rust)) {
        Some(language) => vec![language],
        None => vec![Language::Rust, Language::C],
    };
    if let ([Language::C], [problem]) = (&languages[..], &problems[..]) {
        ensure!(problem.twin().is_some(), "{} has no twin.c", problem.name);
    }
    let rustc = locate(&args.rustc)?;
    let folder = args.out.clone().unwrap_or(workspace.target.join("submissions"));
    let mut files = Vec::new();
    for problem in problems {
        for &language in &languages {
            let path = folder.join(problem.file_name(language));
            // Old files go first, so that none outlives a run that is cut short.
            if !args.stdout {
                remove_if_present(&path)?;
            }
            if language == Language::Rust || problem.twin().is_some() {
                files.push((problem, language, path));
            }
        }
    }

    let bar = progress(files.len());
    let mut rows = vec!["file\tbytes\tcases passed".to_string()];
    let mut all_passed = true;
    for (problem, language, path) in bar.wrap_iter(files.into_iter()) {
        let name = problem.file_name(language);
        let shown = path.strip_prefix(std::env::current_dir()?).unwrap_or(&path).display();
        match tested(problem, language, &rustc, args.edition.as_deref()) {
            Ok(Tested { source, cases, warnings }) => {
                bar.suspend(|| eprint!("{warnings}"));
                if args.stdout {
                    return bar.suspend(|| say(source.trim_end())).map(|()| true);
                }
                fs_err::create_dir_all(&folder)?;
                let draft = tempfile::tempdir_in(&folder)?;
                fs_err::write(draft.path().join("draft"), &source)?;
                fs_err::rename(draft.path().join("draft"), &path)?;
                rows.push(format!("{shown}\t{}\t{cases}", source.len()));
            }
            Err(error) => {
                all_passed = false;
                remove_if_present(&path)?;
                bar.suspend(|| eprintln!("error: no {name}: {error:#}"));
                rows.push(format!("{shown}\t-\tfailed"));
            }
        }
    }
    if !args.stdout {
        table(&rows)?;
    }
    Ok(all_passed)
}

struct Tested {
    source: String,
    cases: usize,
    warnings: String,
}

/// The file to submit, once it has compiled alone and passed every case.
fn tested(
    problem: &Problem,
    language: Language,
    rustc: &Path,
    edition: Option<&str>,
) -> Result<Tested> {
    let (source, compiled, cases);
    if language == Language::Rust {
        cases = cases::discover(&problem.cases)?;
        source = build::bundled_source(problem)?;
        let year = edition.unwrap_or("2015");
        compiled = compile::rust(&source, rustc, edition)
            .with_context(|| format!("in edition {year} (--edition picks another)"))?;
    } else {
        cases = cases::discover_within_statement(&problem.cases)?;
        source = problem.twin_source()?;
        compiled = compile::c(&source)?;
    }
    let program = Program::new(&compiled.path);
    let rule = Rule::new(&problem.settings()?, Some(problem))?;
    let judge = Judge { rule, limits: Limits::of(&problem.statement) };
    for case in &cases {
        let judgement = judge.case(&program, case)?.judgement;
        let (verdict, detail) = (judgement.verdict, indented(&judgement.detail));
        ensure!(verdict == Verdict::AC, "{verdict:?} on case {}\n{detail}", case.name);
    }
    let mut warnings = compiled.warnings;
    if source.len() >= PORTABLE_BYTES {
        let name = problem.file_name(language);
        warnings +=
            &format!("warning: {name} is over {PORTABLE_BYTES} bytes; check your judge's limit\n");
    }
    Ok(Tested { source, cases: cases.len(), warnings })
}

/// Checks that `rustc` runs, and names it in a way that holds in another folder.
fn locate(rustc: &Path) -> Result<PathBuf> {
    Command::new(rustc)
        .arg("--version")
        .output()
        .with_context(|| format!("cannot run {}", rustc.display()))?;
    Ok(if rustc.components().count() > 1 { std::path::absolute(rustc)? } else { rustc.into() })
}

fn remove_if_present(path: &Path) -> Result<()> {
    if path.exists() {
        fs_err::remove_file(path)?;
    }
    Ok(())
}
