//! `cargo judge bundle`: making, testing and writing the files to submit.

mod args; // its arguments, and the files that they ask for
mod listing; // the table of the files
mod tested; // one file, and how it did on its cases

use super::outcome::Outcome;
use super::problems::{self, stray_folder_complaint};
use crate::clipboard;
use crate::interrupt::stop_if_interrupted;
use crate::manifest::unpark;
use crate::out_folder::OutFolder;
use crate::terminal::{counted, progress, say};
use anyhow::{Context, Result, bail, ensure};
pub(super) use args::Args;
use args::File;
use judge_bundle::Submission;
use judge_core::Submit;
use judge_core::compiler::rejection;
use judge_core::tell;
use judge_core::text::{one_line, shown};
use listing::Listing;
use std::io::Write;
use std::path::PathBuf;
use tested::{Cases, Tested, build_and_test};

const NOT_COPIED: &str = "Nothing was copied: the clipboard is as it was.";

/// A file that has been written.
struct Written {
    path: PathBuf,
    text: Vec<u8>,
    /// The address of its problem, or nothing.
    url: String,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let batch = match make_files(args) {
        Ok(batch) => batch,
        Err(error) if args.copy => bail!("{}\n{NOT_COPIED}", format!("{error:#}").trim_end()),
        Err(error) => return Err(error),
    };
    if args.copy {
        match batch.written.first() {
            Some(file) => copy(file)?,
            None => say(NOT_COPIED)?,
        }
    }
    Ok(batch.outcome)
}

fn copy(file: &Written) -> Result<()> {
    let path = shown(&file.path);
    let copied = str::from_utf8(&file.text).context("it is not UTF-8").and_then(clipboard::copy);
    if let Err(error) = copied {
        bail!(
            "the file is {path}, but it may not be on the clipboard: {error:#}\n--stdout prints it instead."
        );
    }
    let name = file.path.file_name().unwrap_or_default().display();
    say(format!("{name} is on the clipboard."))?;
    if !file.url.is_empty() {
        say(one_line(&file.url))?;
    }
    Ok(())
}

fn make_files(args: &Args) -> Result<Batch<'_>> {
    let workspace = problems::workspace()?;
    let selection = problems::select(&workspace, &args.problems, args.workspace)?;
    let folder = args.out_folder(&workspace.folders.target);
    remove_old_files(args, &folder, &selection.names)?;
    let files = args.files_to_make(&workspace, &selection.names)?;
    ensure!(!files.is_empty(), "no problem here has a twin.c");
    if !args.stdout {
        for file in &files {
            folder.vacate(&file.name())?;
        }
    }
    for name in &selection.stray_folders {
        tell!("error: {}", stray_folder_complaint(name));
    }

    let mut batch = Batch {
        args,
        folder,
        is_for_one_problem: selection.names.len() == 1,
        listing: Listing::default(),
        written: Vec::new(),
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
    bar.finish_and_clear();
    if !args.stdout {
        batch.listing.print()?;
    }
    if !batch.written.is_empty() && !args.copy {
        let files = if batch.written.len() == 1 { "The file is" } else { "The files are" };
        say(format!("{files} in {}", shown(&batch.folder.path)))?;
    }
    ensure!(!batch.has_set_up_error, "some files could not be tested");
    Ok(batch)
}

/// No file of an earlier run may outlive a run that fails or is cut short, and neither may that of a
/// twin that has gone since. `--copy` replaces one file, and which is not known yet.
fn remove_old_files(args: &Args, folder: &OutFolder, problems: &[&str]) -> Result<()> {
    if args.stdout || args.copy {
        return Ok(());
    }
    for problem in problems {
        for kind in args.kinds() {
            folder.remove_ours(&kind.file_name(problem))?;
        }
    }
    Ok(())
}

/// What has come of the files so far.
struct Batch<'a> {
    args: &'a Args,
    folder: OutFolder,
    is_for_one_problem: bool,
    listing: Listing,
    written: Vec<Written>,
    outcome: Outcome,
    has_set_up_error: bool,
}

impl Batch<'_> {
    fn deliver(&mut self, file: File, tested: &Tested) -> Result<()> {
        let name = file.name();
        let Submission { text, warnings, caveats, .. } = &tested.submission;
        for line in warnings.lines() {
            tell!("{line}");
        }
        if self.args.stdout {
            std::io::stdout().write_all(text)?;
            if !tested.submission.is_known_to_suit {
                tell!("warning: {name}: {}", caveats.join(" "));
            }
        } else {
            self.folder.write(&name, text)?;
            let url = tested.problem.settings.url.clone();
            self.written.push(Written {
                path: self.folder.path.join(&name),
                text: text.clone(),
                url,
            });
        }
        match &tested.cases {
            Cases::Passed(count) => {
                let passed = format!("{} passed", counted(*count, "case"));
                self.listing.add(&name, &tested.submission, &format!("{passed:>15}"));
                if file.kind == Submit::Rust {
                    unpark(&tested.problem)?;
                }
            }
            Cases::Failed(reason) => {
                self.listing.add(&name, &tested.submission, "forced");
                self.outcome = Outcome::Failed;
                tell!("warning: {name} is forced, despite this: {reason}");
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
        tell!("error: no {}: {error:#}", file.name());
        self.listing.add_failure(&file.name());
        Ok(())
    }
}
