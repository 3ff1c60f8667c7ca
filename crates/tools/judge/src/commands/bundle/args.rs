//! The arguments of `cargo judge bundle`, and the files that they ask for.

use crate::commands::flags::one_of;
use crate::out_folder::OutFolder;
use anyhow::{Result, bail, ensure};
use cargo_metadata::Edition;
use judge_bundle::Toolchain;
use judge_core::text::one_line;
use judge_core::{Problem, Submit, Workspace};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A problem's name or number, such as hdu2184, or a contest's name. Inside a contest, a letter will
    /// do [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    pub(super) problems: Vec<String>,
    /// Take every problem that is not parked, even inside one problem's folder
    #[arg(long, conflicts_with = "problems")]
    pub(super) workspace: bool,
    /// The folder to write to [default: target/submissions]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Write only the files in this language
    #[arg(long, value_parser = one_of::<Submit>(&["rust", "c"]))]
    pub(super) lang: Option<Submit>,
    /// Print one problem's file alone, in Rust unless --lang says otherwise
    #[arg(long, conflicts_with = "out")]
    pub(super) stdout: bool,
    /// Put one problem's file on the clipboard too, and print the problem's address
    #[arg(long, conflicts_with = "stdout")]
    pub(super) copy: bool,
    /// Write a file that compiles even if it fails a case or has none. The exit status is then 1
    #[arg(long)]
    pub(super) force: bool,
    /// Compile the Rust file with this compiler, such as the judge's own version
    #[arg(long, value_name = "PATH")]
    pub(super) rustc: Option<PathBuf>,
    /// The edition to test it in [default: the judge's, or else the crate's own]
    #[arg(long, value_parser = one_of::<Edition>(&["2015", "2018", "2021", "2024"]))]
    pub(super) edition: Option<Edition>,
    /// Leave out these crates, which the judge has [default: the problem's `provided`, or else
    /// those that its judge is known to have]
    #[arg(long, value_name = "CRATE,...", value_delimiter = ',')]
    pub(super) provided: Option<Vec<String>>,
}

/// A file to submit.
#[derive(Clone, Copy)]
pub(super) struct File<'a> {
    pub(super) problem: &'a str,
    pub(super) kind: Submit,
}

impl File<'_> {
    pub(super) fn name(self) -> String {
        self.kind.file_name(self.problem)
    }
}

impl Args {
    pub(super) fn out_folder(&self, target: &Path) -> OutFolder {
        OutFolder::new(self.out.clone().unwrap_or(target.join("submissions")), target)
    }

    pub(super) fn kinds(&self) -> Vec<Submit> {
        match self.lang {
            Some(kind) => vec![kind],
            None if self.stdout => vec![Submit::Rust],
            None => vec![Submit::Rust, Submit::C],
        }
    }

    pub(super) fn files_to_make<'a>(
        &self,
        workspace: &Workspace,
        names: &[&'a str],
    ) -> Result<Vec<File<'a>>> {
        ensure!(!self.stdout || names.len() == 1, "--stdout prints one file: name one problem");
        if self.copy {
            let [problem] = names else { bail!("--copy takes one file: name one problem") };
            let kind = self.kind_to_copy(&workspace.problem(problem)?)?;
            ensure!(kind == Submit::Rust || workspace.has_twin(problem), "{problem} has no twin.c");
            return Ok(vec![File { problem, kind }]);
        }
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

    /// The file that the problem's judges take.
    fn kind_to_copy(&self, problem: &Problem) -> Result<Submit> {
        if let Some(kind) = self.lang {
            return Ok(kind);
        }
        let mut choices = Vec::new();
        let mut kinds = Vec::new();
        for (judge, &kind) in &problem.settings.submit {
            choices.push(format!("{} takes {}", one_line(judge), kind.file_name(&problem.name)));
            kinds.push(kind);
        }
        kinds.dedup();
        match kinds[..] {
            [] => Ok(Submit::Rust),
            [kind] => Ok(kind),
            _ => bail!("{}; choose with --lang rust or --lang c", choices.join(", ")),
        }
    }

    pub(super) fn toolchain(&self) -> Toolchain {
        let mut provided = None;
        if let Some(names) = &self.provided {
            // `--provided ""` names no crate.
            let words = names.iter().flat_map(|name| name.split_whitespace());
            provided = Some(words.map(String::from).collect());
        }
        Toolchain { rustc: self.rustc.clone(), edition: self.edition, provided }
    }
}
