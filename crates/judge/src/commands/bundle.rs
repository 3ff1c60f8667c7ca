//! `cargo judge bundle`

use super::flags::one_of;
use crate::terminal::{progress, table};
use crate::{manifest::unpark, out_folder::OutFolder, run::measured};
use anyhow::{Result, bail, ensure};
use cargo_metadata::Edition;
use judge_bundle::{Submission, Toolchain, submission};
use judge_core::compiler::{Rejected, rejection};
use judge_core::text::{indented, shown};
use judge_core::{Judge, Problem, Submit, Workspace, cases};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// [default: every problem]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The folder to write to [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this language
    #[arg(long, value_parser = one_of::<Submit>(&["rust", "c"]))]
    lang: Option<Submit>,
    /// Print one problem's file alone, in Rust unless --lang says otherwise
    #[arg(long, conflicts_with = "out")]
    stdout: bool,
    /// The compiler to test the Rust file with
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition to test it in [default: the crate's own]
    #[arg(long, value_parser = one_of::<Edition>(&["2015", "2018", "2021", "2024"]))]
    edition: Option<Edition>,
    /// Leave out these crates, which the judge has [default: the problem's `provided`]
    #[arg(long, value_name = "CRATE,...", value_delimiter = ',')]
    provided: Option<Vec<String>>,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let names = super::problems::unparked(workspace, &args.problems)?;
    let is_alone = names.len() == 1;
    ensure!(!args.stdout || is_alone, "--stdout prints one file: name one problem");
    let only = args.lang.or(args.stdout.then_some(Submit::Rust));
    let target = &workspace.folders.target;
    let folder = OutFolder::new(args.out.clone().unwrap_or(target.join("submissions")), target);
    let mut files = Vec::new();
    for name in names {
        let has_twin = workspace.packages[name].manifest_path.with_file_name("twin.c").is_file();
        ensure!(has_twin || !is_alone || only != Some(Submit::C), "{name} has no twin.c");
        for kind in only.map_or(vec![Submit::Rust, Submit::C], |kind| vec![kind]) {
            let exists = kind == Submit::Rust || has_twin;
            files.extend(exists.then_some((name, kind)));
            // Old files go first, so that none outlives a run that fails or is cut short.
            match (args.stdout, exists) {
                (true, _) => {}
                (false, true) => folder.vacate(&kind.file_name(name))?,
                (false, false) => folder.remove_ours(&kind.file_name(name))?,
            }
        }
    }
    // `--provided ""` names no crate.
    let provided = args.provided.as_ref().map(|names| names.join(" "));
    let provided = provided.map(|names| names.split_whitespace().map(String::from).collect());
    let toolchain = Toolchain { rustc: args.rustc.clone(), edition: args.edition, provided };

    let bar = progress(files.len());
    let mut rows = vec!["file\tbytes\tcases passed".to_string()];
    let (mut all_passed, mut is_set_up) = (true, true);
    for (problem, kind) in bar.wrap_iter(files.into_iter()) {
        let name = kind.file_name(problem);
        let path = shown(&folder.path.join(&name));
        match workspace.problem(problem).and_then(|it| Ok((tested(&it, kind, &toolchain)?, it))) {
            Ok(((Submission { text, warnings, .. }, cases), problem)) => {
                bar.suspend(|| eprint!("{warnings}"));
                match args.stdout {
                    true => bar.suspend(|| std::io::stdout().write_all(&text))?,
                    false => folder.write(&name, &text)?,
                }
                rows.push(format!("{path}\t{}\t{cases}", text.len()));
                if kind == Submit::Rust {
                    bar.suspend(|| unpark(&problem))?;
                }
            }
            Err(error) if is_alone && rejection(&error).is_none() => return Err(error),
            // One problem's broken checker must not hide the others.
            Err(error) => {
                (all_passed, is_set_up) = (false, is_set_up && rejection(&error).is_some());
                crate::interrupt::stop_if_interrupted();
                bar.suspend(|| eprintln!("error: no {name}: {error:#}"));
                rows.push(format!("{path}\t-\tfailed"));
            }
        }
    }
    if !args.stdout {
        table(&rows)?;
    }
    ensure!(is_set_up, "some files could not be tested");
    Ok(all_passed)
}

/// The file, and how many cases it has passed. An error other than [`Rejected`] is a fault of the set-up.
fn tested(problem: &Problem, kind: Submit, toolchain: &Toolchain) -> Result<(Submission, usize)> {
    let judge = Judge::new(&problem.settings, Some(problem), measured)?;
    let discover =
        if kind == Submit::C { cases::discover_within_statement } else { cases::discover };
    let cases = discover(&problem.cases).map_err(|error| Rejected(format!("{error:#}")))?;
    let submission = submission(problem, kind, toolchain)?;
    for case in &cases {
        let trial = judge.case(&submission.program, case)?;
        if !trial.passed() {
            let detail = indented(&format!("case: {}\n{}", shown(&case.input), trial.detail()));
            bail!(Rejected(format!("{:?} on case {}\n{detail}", trial.verdict, case.name)));
        }
    }
    Ok((submission, cases.len()))
}
