//! A problem's known mistakes: the wrong solutions that its `mistakes.toml` describes.

use anyhow::{Context, Result, ensure};
use judge_core::{Problem, Program, Source, cargo, files::visible_files, text::as_clean_file};
use serde::Deserialize;
use std::path::PathBuf;
use std::thread;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mistake {
    pub name: String,
    /// One sentence for a student on what goes wrong.
    pub explanation: String,
    /// Text that stands once in the right solution.
    replace: String,
    with: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct List {
    /// The right solution. Without this key it is the twin or, if there is none, `src/main.rs`.
    file: Option<PathBuf>,
    mistake: Vec<Mistake>,
}

impl List {
    fn of(problem: &Problem) -> Result<List> {
        let path = problem.folder().join("mistakes.toml");
        if !path.exists() {
            return Ok(List::default());
        }
        let list = toml::from_slice(&as_clean_file(&fs_err::read(&path)?));
        list.with_context(|| format!("cannot read {}", path.display()))
    }
}

/// The solution that a problem's mistakes edit, and each mistake with its program.
pub struct Edited {
    pub right: Program,
    pub wrong: Vec<(Mistake, Program)>,
}

/// `None` if the problem lists no mistake. They are kept under `target`, and built only after a change.
pub fn build(problem: &Problem) -> Result<Option<Edited>> {
    let List { file, mistake: mistakes } = List::of(problem)?;
    let file = match file.map(|file| problem.folder().join(file)).or(problem.twin()) {
        _ if mistakes.is_empty() => return Ok(None),
        Some(file) => file,
        None => problem.solution()?.src_path.clone().into(),
    };
    let right = String::from_utf8_lossy(&as_clean_file(&fs_err::read(&file)?)).into_owned();
    let binary = problem.target_from(&file);
    let rustc_flags =
        &binary.map(|_| cargo::library_flags(problem)).transpose()?.unwrap_or_default();
    let edition = binary.map(|binary| binary.edition.as_str());
    let source = Source { edition, rustc_flags, ..Source::saved(&file, Some(problem)) };

    let folder = problem.folders.target.join("judge/mistakes").join(&problem.name);
    fs_err::create_dir_all(&folder)?;
    let program = |text: &str| Source { text: Some(text.as_bytes()), ..source }.kept_in(&folder);
    let build_one = |Mistake { name, replace, with, .. }: &Mistake| {
        let build = || {
            let count = right.matches(replace).count();
            ensure!(count == 1, "{} has {replace:?} {count} times, not once", file.display());
            program(&right.replace(replace, with))
        };
        build().with_context(|| format!("cannot build {}'s mistake {name:?}", problem.name))
    };
    let share = mistakes.len().div_ceil(thread::available_parallelism()?.get()).max(1);
    let wrong: Result<Vec<_>> = thread::scope(|scope| {
        let work = |some| scope.spawn(move || <[_]>::iter(some).map(build_one).collect::<Vec<_>>());
        let workers: Vec<_> = mistakes.chunks(share).map(work).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let (wrong, right) = (wrong?, program(&right)?);
    for file in visible_files(&folder)?.iter().filter(|&it| *it != right && !wrong.contains(it)) {
        // Another run may have removed it.
        let _ = std::fs::remove_file(file);
    }
    let wrong =
        mistakes.into_iter().zip(wrong).map(|(it, file)| Ok((it, Program::copy_of(&file)?)));
    Ok(Some(Edited { right: Program::copy_of(&right)?, wrong: wrong.collect::<Result<_>>()? }))
}
