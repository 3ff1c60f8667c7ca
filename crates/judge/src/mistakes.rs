//! A problem's known mistakes: the wrong solutions that its `mistakes.toml` describes.

use anyhow::{Context, Result, ensure};
use judge_core::cargo;
use judge_core::cases::visible_files;
use judge_core::source::Source;
use judge_core::text::as_clean_file;
use judge_core::workspace::Problem;
use serde::Deserialize;
use std::path::{Path, PathBuf};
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

/// A problem with no `mistakes.toml` has none.
pub fn read(problem: &Problem) -> Result<Vec<Mistake>> {
    Ok(List::of(problem)?.mistake)
}

pub struct Programs {
    /// The solution that the mistakes edit.
    pub right: PathBuf,
    /// One for each mistake.
    pub wrong: Vec<PathBuf>,
}

/// The programs are kept under `target`, and replaced only after a change.
pub fn build(problem: &Problem, mistakes: &[Mistake], target: &Path) -> Result<Programs> {
    let file =
        match List::of(problem)?.file.map(|file| problem.folder().join(file)).or(problem.twin()) {
            Some(file) => file,
            None => cargo::solution(problem)?.src_path.clone().into(),
        };
    let right = String::from_utf8_lossy(&as_clean_file(&fs_err::read(&file)?)).into_owned();
    let binary = cargo::target_from(&problem.package, &file);
    let rustc_flags =
        &binary.map(|_| cargo::library_flags(problem)).transpose()?.unwrap_or_default();
    let edition = binary.map(|binary| binary.edition.as_str());
    let source = Source { edition, rustc_flags, ..Source::saved(&file, Some(problem)) };

    let folder = target.join("judge/mistakes").join(&problem.name);
    fs_err::create_dir_all(&folder)?;
    let program = |text: &str| Source { text: Some(text), ..source }.kept_in(&folder);
    let build_one = |Mistake { name, replace, with, .. }: &Mistake| {
        let build = || {
            let count = right.matches(replace).count();
            ensure!(count == 1, "{} has {replace:?} {count} times, not once", file.display());
            program(&right.replace(replace, with))
        };
        build().with_context(|| format!("cannot build {}'s mistake {name:?}", problem.name))
    };
    let share = mistakes.len().div_ceil(thread::available_parallelism()?.get()).max(1);
    let wrong: Result<_> = thread::scope(|scope| {
        let work = |some| scope.spawn(move || <[_]>::iter(some).map(build_one).collect::<Vec<_>>());
        let workers: Vec<_> = mistakes.chunks(share).map(work).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let built = Programs { wrong: wrong?, right: program(&right)? };
    for file in visible_files(&folder)? {
        if file != built.right && !built.wrong.contains(&file) {
            // Another run may have removed it, or on Windows be using it.
            let _ = std::fs::remove_file(file);
        }
    }
    Ok(built)
}
