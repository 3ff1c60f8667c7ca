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
    /// A crate's name or a judge's number [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Every problem that is not parked, from whichever folder
    #[arg(long, conflicts_with = "problems")]
    workspace: bool,
    /// The folder to write to [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only this language
    #[arg(long, value_parser = one_of::<Submit>(&["rust", "c"]))]
    lang: Option<Submit>,
    /// Print one problem's file alone, in Rust unless --lang says otherwise
    #[arg(long, conflicts_with = "out")]
    stdout: bool,
    /// Write a file that compiles even if it fails a case or has none. The exit status is then 1
    #[arg(long)]
    force: bool,
    /// Compile the Rust file with this compiler, such as the judge's own version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// The edition to test it in [default: the judge's, or else the crate's own]
    #[arg(long, value_parser = one_of::<Edition>(&["2015", "2018", "2021", "2024"]))]
    edition: Option<Edition>,
    /// Leave out these crates, which the judge has [default: the problem's `provided`, or else
    /// those that its judge is known to have]
    #[arg(long, value_name = "CRATE,...", value_delimiter = ',')]
    provided: Option<Vec<String>>,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let names = super::problems::in_hand(workspace, &args.problems, args.workspace)?;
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
    let mut rows = vec!["file\tbytes\tcases passed\tchecked for".to_string()];
    let (mut all_passed, mut is_set_up) = (true, true);
    for (problem, kind) in bar.wrap_iter(files.into_iter()) {
        let name = kind.file_name(problem);
        let path = shown(&folder.path.join(&name));
        let test = |it| Ok((tested(&it, kind, &toolchain, args.force)?, it));
        match workspace.problem(problem).and_then(test) {
            Ok(((Submission { text, warnings, checked_for, .. }, cases), problem)) => {
                bar.suspend(|| eprint!("{warnings}"));
                match args.stdout {
                    true => bar.suspend(|| std::io::stdout().write_all(&text))?,
                    false => folder.write(&name, &text)?,
                }
                let count = cases.as_ref().map_or("forced".into(), usize::to_string);
                rows.push(format!("{path}\t{}\t{count}\t{checked_for}", text.len()));
                if args.stdout && checked_for.contains("not checked") {
                    bar.suspend(|| eprintln!("warning: {name} is for {checked_for}"));
                }
                all_passed &= cases.is_ok();
                match cases {
                    Ok(_) if kind == Submit::Rust => bar.suspend(|| unpark(&problem))?,
                    Ok(_) => {}
                    Err(why) => {
                        bar.suspend(|| eprintln!("warning: {name} is forced, despite this: {why}"))
                    }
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

/// The file, with how many cases it has passed or, if it `is_forced`, why it has not. An error other
/// than [`Rejected`] is a fault of the set-up.
fn tested(
    problem: &Problem,
    kind: Submit,
    toolchain: &Toolchain,
    is_forced: bool,
) -> Result<(Submission, Result<usize, String>)> {
    let judge = Judge::new(&problem.settings, Some(problem), measured)?;
    let submission = submission(problem, kind, toolchain)?;
    let discover =
        if kind == Submit::C { cases::discover_within_statement } else { cases::discover };
    let cases = discover(problem).map_err(|error| format!("{error:#}"));
    let mut outcome = cases.as_ref().map(Vec::len).map_err(String::clone);
    let mut advice = "--force writes the file all the same.".to_string();
    for case in cases.iter().flatten() {
        let trial = judge.case(&submission.program, case)?;
        if !trial.passed() {
            let detail = indented(&format!("case: {}\n{}", shown(&case.input), trial.detail()));
            outcome = Err(format!("{:?} on case {}\n{detail}", trial.verdict, case.name));
            if trial.verdict.is_wrong_output() && trial.line.is_some() {
                advice += " Only if the problem has several right answers, give it a `checker`.";
            }
            break;
        }
    }
    match outcome {
        Err(why) if !is_forced => bail!(Rejected(format!("{why}\n{advice}"))),
        outcome => Ok((submission, outcome)),
    }
}
