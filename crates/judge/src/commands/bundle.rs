//! `cargo judge bundle`

use crate::out_folder::OutFolder;
use crate::run::measured;
use crate::submission::{Submission, Toolchain};
use crate::terminal::{progress, say, shown, table};
use anyhow::{Result, ensure};
use judge_core::cases;
use judge_core::compile::Failure;
use judge_core::program::{Limits, Program};
use judge_core::text::indented;
use judge_core::verdict::{Judge, Verdict};
use judge_core::workspace::{Language, Problem, Workspace};
use std::path::PathBuf;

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
    /// The edition to test it in [default: the crate's own]
    #[arg(long, value_parser = ["2015", "2018", "2021", "2024"])]
    edition: Option<String>,
    /// Leave out these crates, which the judge has [default: the problem's `provided`]
    #[arg(long, value_name = "CRATE,...", value_delimiter = ',')]
    provided: Option<Vec<String>>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let problems = super::problems::unparked(workspace, &args.problems)?;
    let is_alone = problems.len() == 1;
    ensure!(!args.stdout || problems.len() == 1, "--stdout prints one file: name one problem");
    let languages = match args.lang.or(args.stdout.then_some(Language::Rust)) {
        Some(language) => vec![language],
        None => vec![Language::Rust, Language::C],
    };
    if let ([Language::C], [problem]) = (&languages[..], &problems[..]) {
        ensure!(problem.twin().is_some(), "{} has no twin.c", problem.name);
    }
    let folder = args.out.clone().unwrap_or(workspace.target.join("submissions"));
    let folder = OutFolder::new(folder, &workspace.target);
    let mut files = Vec::new();
    for problem in problems {
        for &language in &languages {
            let exists = language == Language::Rust || problem.twin().is_some();
            files.extend(exists.then_some((problem, language)));
            // Old files go first, so that none outlives a run that fails or is cut short.
            match (args.stdout, exists) {
                (true, _) => {}
                (false, true) => folder.vacate(&problem.file_name(language))?,
                (false, false) => folder.remove_ours(&problem.file_name(language))?,
            }
        }
    }
    // `--provided ""` names no crate.
    let provided: Option<Vec<String>> = args.provided.as_ref().map(|names| {
        names.iter().flat_map(|name| name.split_whitespace()).map(String::from).collect()
    });
    let (edition, provided) = (args.edition.as_deref(), provided.as_deref());
    let toolchain = Toolchain { rustc: Some(&args.rustc), edition, provided };

    let bar = progress(files.len());
    let mut rows = vec!["file\tbytes\tcases passed".to_string()];
    let (mut all_passed, mut is_set_up) = (true, true);
    for (problem, language) in bar.wrap_iter(files.into_iter()) {
        let name = problem.file_name(language);
        let path = shown(&folder.path.join(&name));
        let outcome = match tested(problem, language, toolchain) {
            // One problem's broken checker must not hide the others.
            Err(error) if !is_alone => {
                is_set_up = false;
                Ok(Outcome::Failed(format!("{error:#}")))
            }
            outcome => outcome,
        };
        match outcome? {
            Outcome::Passed(Submission { source, warnings, .. }, cases) => {
                bar.suspend(|| eprint!("{warnings}"));
                if args.stdout {
                    return bar.suspend(|| say(source.trim_end())).map(|()| true);
                }
                folder.write(&name, &source)?;
                rows.push(format!("{path}\t{}\t{cases}", source.len()));
            }
            Outcome::Failed(reason) => {
                all_passed = false;
                crate::interrupt::stop_if_interrupted();
                bar.suspend(|| eprintln!("error: no {name}: {reason}"));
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

enum Outcome {
    /// With the number of its cases.
    Passed(Submission, usize),
    /// With the reason.
    Failed(String),
}

/// An error is a fault of the set-up.
fn tested(problem: &Problem, language: Language, toolchain: Toolchain) -> Result<Outcome> {
    let limits = Limits::of(&problem.statement);
    let judge = Judge::new(&problem.settings()?, Some(problem), limits, measured)?;
    let made = || match language {
        Language::Rust => {
            anyhow::Ok((cases::discover(&problem.cases)?, Submission::bundle(problem, toolchain)?))
        }
        Language::C => {
            Ok((cases::discover_within_statement(&problem.cases)?, Submission::twin(problem)?))
        }
    };
    let (cases, submission) = match made() {
        Ok(made) => made,
        Err(error) if matches!(error.downcast_ref(), Some(Failure::Missing(_))) => {
            return Err(error);
        }
        Err(error) => return Ok(Outcome::Failed(format!("{error:#}"))),
    };
    let program = Program::new(&submission.compiled.path);
    for case in &cases {
        let judgement = judge.case(&program, case)?.judgement;
        if judgement.verdict != Verdict::AC {
            let detail = indented(&format!("case: {}\n{}", shown(&case.input), judgement.detail()));
            return Ok(Outcome::Failed(format!(
                "{:?} on case {}\n{detail}",
                judgement.verdict, case.name
            )));
        }
    }
    Ok(Outcome::Passed(submission, cases.len()))
}
