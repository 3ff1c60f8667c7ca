//! `cargo judge bundle`

use super::flags::one_of;
use super::outcome::Outcome;
use super::problems::{self, stray_folder_complaint};
use crate::interrupt::stop_if_interrupted;
use crate::manifest::unpark;
use crate::out_folder::OutFolder;
use crate::run::measured;
use crate::terminal::{progress, table};
use anyhow::{Result, bail, ensure};
use cargo_metadata::Edition;
use judge_bundle::{Submission, Toolchain, submission};
use judge_core::compiler::{Rejected, rejection};
use judge_core::text::{indented, shown};
use judge_core::{Judge, Problem, Program, Submit, Workspace, cases};
use std::io::Write;
use std::path::{Path, PathBuf};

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

/// A file to submit.
#[derive(Clone, Copy)]
struct File<'a> {
    problem: &'a str,
    kind: Submit,
}

impl File<'_> {
    fn name(self) -> String {
        self.kind.file_name(self.problem)
    }
}

/// A file that compiles, and how it did on its cases.
struct Tested {
    problem: Problem,
    submission: Submission,
    cases: Cases,
}

enum Cases {
    /// So many.
    Passed(usize),
    /// It failed one, or there are none.
    Failed { reason: String, may_need_a_checker: bool },
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let workspace = match problems::workspace() {
        Ok(workspace) => workspace,
        Err(error) => {
            remove_old_files_without_cargo(args)?;
            return Err(error);
        }
    };
    let selection = problems::select(&workspace, &args.problems, args.workspace)?;
    let folder = args.out_folder(&workspace.folders.target);
    let files = args.files_to_make(&workspace, &selection.names)?;
    if !args.stdout {
        args.remove_old_files(&folder, &selection.names, &files)?;
    }
    ensure!(!files.is_empty(), "no problem here has a twin.c");
    for name in &selection.stray_folders {
        eprintln!("error: {}", stray_folder_complaint(name));
    }

    let mut batch = Batch {
        args,
        folder,
        is_for_one_problem: selection.names.len() == 1,
        rows: vec!["file\tbytes\tcases passed\tfor".to_string()],
        outcome: Outcome::Passed,
        has_set_up_error: !selection.stray_folders.is_empty(),
    };
    let bar = progress(files.len());
    for file in bar.wrap_iter(files.into_iter()) {
        let tested = build_and_test(&workspace, file, args);
        bar.suspend(|| match tested {
            Ok(tested) => batch.deliver(file, &tested),
            Err(error) => batch.report_failure(file, error),
        })?;
    }
    if !args.stdout {
        table(&batch.rows)?;
    }
    ensure!(!batch.has_set_up_error, "some files could not be tested");
    Ok(batch.outcome)
}

impl Args {
    fn out_folder(&self, target: &Path) -> OutFolder {
        OutFolder::new(self.out.clone().unwrap_or(target.join("submissions")), target)
    }

    fn kinds(&self) -> Vec<Submit> {
        match self.lang {
            Some(kind) => vec![kind],
            None if self.stdout => vec![Submit::Rust],
            None => vec![Submit::Rust, Submit::C],
        }
    }

    fn files_to_make<'a>(&self, workspace: &Workspace, names: &[&'a str]) -> Result<Vec<File<'a>>> {
        ensure!(!self.stdout || names.len() == 1, "--stdout prints one file: name one problem");
        if let [name] = names
            && self.lang == Some(Submit::C)
        {
            ensure!(workspace.has_twin(name), "{name} has no twin.c");
        }
        let mut files = Vec::new();
        for &problem in names {
            for kind in self.kinds() {
                if kind == Submit::Rust || workspace.has_twin(problem) {
                    files.push(File { problem, kind });
                }
            }
        }
        Ok(files)
    }

    /// Old files go first, so that none outlives a run that fails or is cut short.
    fn remove_old_files(&self, folder: &OutFolder, names: &[&str], to_make: &[File]) -> Result<()> {
        for file in to_make {
            folder.vacate(&file.name())?;
        }
        // So does the file of a twin that has gone.
        if self.kinds().contains(&Submit::C) {
            for name in names {
                folder.remove_ours(&Submit::C.file_name(name))?;
            }
        }
        Ok(())
    }

    fn toolchain(&self) -> Toolchain {
        let mut provided = None;
        if let Some(names) = &self.provided {
            // `--provided ""` names no crate.
            let words = names.iter().flat_map(|name| name.split_whitespace());
            provided = Some(words.map(String::from).collect());
        }
        Toolchain { rustc: self.rustc.clone(), edition: self.edition, provided }
    }
}

/// When cargo cannot read the workspace, the usual places of its target folder are searched. The
/// files of the named problems go or, unless each name has one, all that the tool wrote.
fn remove_old_files_without_cargo(args: &Args) -> Result<()> {
    if args.stdout {
        return Ok(());
    }
    let mut targets: Vec<PathBuf> =
        std::env::var_os("CARGO_TARGET_DIR").into_iter().map(Into::into).collect();
    for folder in std::env::current_dir()?.ancestors() {
        if folder.join("Cargo.toml").exists() {
            targets.push(folder.join("target"));
        }
    }
    let is_file_of =
        |name: &str, problem: &str| Path::new(name).file_stem() == Some(problem.as_ref());
    for target in targets {
        let folder = args.out_folder(&target);
        let mut names = folder.names_written();
        let has_a_file = |problem: &String| names.iter().any(|name| is_file_of(name, problem));
        if !args.problems.is_empty() && args.problems.iter().all(has_a_file) {
            names.retain(|name| args.problems.iter().any(|problem| is_file_of(name, problem)));
        }
        for name in names {
            folder.remove_ours(&name)?;
        }
    }
    Ok(())
}

/// An error other than [`Rejected`] is a fault of the set-up.
fn build_and_test(workspace: &Workspace, file: File, args: &Args) -> Result<Tested> {
    let problem = workspace.problem(file.problem)?;
    let judge = Judge::new(&problem.settings, Some(&problem), measured)?;
    let submission = submission(&problem, file.kind, &args.toolchain())?;
    let cases = run_cases(&problem, file.kind, &judge, &submission.program)?;
    if let Cases::Failed { reason, may_need_a_checker } = &cases
        && !args.force
    {
        let mut report = format!("{reason}\n--force writes the file all the same.");
        if *may_need_a_checker {
            report += " Only if the problem has several right answers, give it a `checker`.";
        }
        bail!(Rejected(report));
    }
    Ok(Tested { problem, submission, cases })
}

fn run_cases(problem: &Problem, kind: Submit, judge: &Judge, program: &Program) -> Result<Cases> {
    let cases = match kind {
        Submit::Rust => cases::discover(problem),
        Submit::C => cases::discover_within_statement(problem),
    };
    let cases = match cases {
        Ok(cases) => cases,
        Err(error) => {
            return Ok(Cases::Failed { reason: format!("{error:#}"), may_need_a_checker: false });
        }
    };
    for case in &cases {
        let trial = judge.case(program, case)?;
        if !trial.passed() {
            let detail = indented(&format!("case: {}\n{}", shown(&case.input), trial.detail()));
            return Ok(Cases::Failed {
                reason: format!("{:?} on case {}\n{detail}", trial.verdict, case.name),
                may_need_a_checker: trial.verdict.is_wrong_output() && trial.line.is_some(),
            });
        }
    }
    Ok(Cases::Passed(cases.len()))
}

/// What has come of the files so far.
struct Batch<'a> {
    args: &'a Args,
    folder: OutFolder,
    is_for_one_problem: bool,
    rows: Vec<String>,
    outcome: Outcome,
    has_set_up_error: bool,
}

impl Batch<'_> {
    fn deliver(&mut self, file: File, tested: &Tested) -> Result<()> {
        let name = file.name();
        let Submission { text, warnings, destination, .. } = &tested.submission;
        eprint!("{warnings}");
        if self.args.stdout {
            std::io::stdout().write_all(text)?;
            if !tested.submission.is_checked {
                eprintln!("warning: {name} is for {destination}");
            }
        } else {
            self.folder.write(&name, text)?;
        }
        match &tested.cases {
            Cases::Passed(count) => {
                self.add_row(file, &format!("{}\t{count}\t{destination}", text.len()));
                if file.kind == Submit::Rust {
                    unpark(&tested.problem)?;
                }
            }
            Cases::Failed { reason, .. } => {
                self.add_row(file, &format!("{}\tforced\t{destination}", text.len()));
                self.outcome = Outcome::Failed;
                eprintln!("warning: {name} is forced, despite this: {reason}");
            }
        }
        Ok(())
    }

    /// One problem's broken checker must not hide the others.
    fn report_failure(&mut self, file: File, error: anyhow::Error) -> Result<()> {
        if rejection(&error).is_none() {
            if self.is_for_one_problem {
                return Err(error);
            }
            self.has_set_up_error = true;
        }
        self.outcome = Outcome::Failed;
        stop_if_interrupted();
        eprintln!("error: no {}: {error:#}", file.name());
        self.add_row(file, "-\tfailed");
        Ok(())
    }

    fn add_row(&mut self, file: File, cells: &str) {
        self.rows.push(format!("{}\t{cells}", shown(&self.folder.path.join(file.name()))));
    }
}
