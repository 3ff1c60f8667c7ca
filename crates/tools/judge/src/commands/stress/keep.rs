//! Storing the failure of a stress test as a case, or giving the command that does.

use crate::explain::{Failure, Investigation};
use crate::new_case::NewCase;
use crate::reference::is_over_limit;
use anyhow::Result;
use judge_core::Problem;
use judge_core::files::hashed_name;
use judge_core::text::tool;
use std::path::{Path, PathBuf};

pub(super) enum Keeper<'a> {
    /// For `--save`. The path that is printed starts from `root`.
    Stores { case: NewCase, root: PathBuf },
    /// The files wait under `target`, for `add` to take.
    AdvisesAdd(&'a Problem),
    /// With no problem, the same call has to be repeated, with this seed if it had none.
    AdvisesRepeat(Option<u64>),
}

impl<'a> Keeper<'a> {
    /// It is an error if `name` cannot be that of a new case.
    pub(super) fn new(
        problem: Option<&'a Problem>,
        name: Option<&str>,
        new_seed: Option<u64>,
    ) -> Result<Keeper<'a>> {
        Ok(match (problem, name) {
            (Some(problem), Some(name)) => Keeper::Stores {
                case: NewCase::named(&problem.cases, name)?,
                root: problem.folders.root.clone(),
            },
            (None, Some(name)) => {
                let here = std::env::current_dir()?;
                Keeper::Stores { case: NewCase::named(&here, name)?, root: here }
            }
            (Some(problem), None) => Keeper::AdvisesAdd(problem),
            (None, None) => Keeper::AdvisesRepeat(new_seed),
        })
    }

    /// Returns the last lines of the report.
    pub(super) fn keep(&self, failure: &Failure, investigation: &Investigation) -> Result<String> {
        let input = failure.input.bytes();
        let arguments = match self {
            Keeper::Stores { case, root } => {
                return case.store(
                    input,
                    answer_to_store(failure, investigation)?.as_deref(),
                    root,
                );
            }
            Keeper::AdvisesAdd(problem) => match answer_to_store(failure, investigation) {
                Ok(answer) => arguments_of_add(problem, input, answer.as_deref())?,
                Err(error) if is_over_limit(&error) => {
                    return Ok(
                        "The reference cannot answer this input, so it makes no case.".into()
                    );
                }
                Err(error) => return Err(error),
            },
            Keeper::AdvisesRepeat(seed) => {
                let mut arguments: Vec<String> =
                    std::env::args_os().skip(1).map(|word| word.display().to_string()).collect();
                arguments.extend(seed.map(|seed| format!("--seed={seed}")));
                arguments.push("--save=found".into());
                arguments
            }
        };
        let words: Vec<String> = arguments.iter().map(|word| quoted(word)).collect();
        Ok(format!("To store it as a case:\n  {} {}", tool(), words.join(" ")))
    }
}

fn answer_to_store(failure: &Failure, investigation: &Investigation) -> Result<Option<Vec<u8>>> {
    // The layout tests hold a stored answer to our own model, whatever --reference said.
    if let Some(model) = investigation.helpers.model {
        return Ok(Some(model.answer(&failure.input.text)?.into()));
    }
    if let Some(answer) = &failure.expected.answer {
        return Ok(Some(answer.clone()));
    }
    match &investigation.helpers.reference {
        Some(reference) => Ok(Some(reference.answer(&failure.input)?)),
        None => Ok(None),
    }
}

/// The files are named after their contents, so that an earlier command stays true.
fn arguments_of_add(problem: &Problem, input: &[u8], answer: Option<&[u8]>) -> Result<Vec<String>> {
    let folder = problem.folders.target.join("stress");
    fs_err::create_dir_all(&folder)?;
    let file = folder.join(&hashed_name((input, answer))[..8]).with_extension("in");
    fs_err::write(&file, input)?;
    let mut arguments =
        vec!["add".into(), problem.name.clone(), "--input".into(), from_here(&file)];
    if let Some(answer) = answer {
        let file = file.with_extension("out");
        fs_err::write(&file, answer)?;
        arguments.extend(["--answer".into(), from_here(&file)]);
    }
    Ok(arguments)
}

fn from_here(file: &Path) -> String {
    let relative = std::env::current_dir().ok().and_then(|here| pathdiff::diff_paths(file, here));
    let path = relative.as_deref().unwrap_or(file).display().to_string();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

/// As a word for a shell, which needs no quotes for the `=` of a flag.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c)) {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or_default().into()
}
