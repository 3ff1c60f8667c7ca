//! A problem's known mistakes: the wrong solutions that its `mistakes.toml` describes.
//!
//! It is a crate of its own so that `cargo test` needs no command line, and replaying cases no TOML.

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

    fn file_to_edit(&self, problem: &Problem) -> Result<PathBuf> {
        if let Some(file) = &self.file {
            return Ok(problem.folder().join(file));
        }
        if let Some(twin) = problem.twin() {
            return Ok(twin);
        }
        Ok(problem.solution()?.src_path.clone().into())
    }
}

/// The solution that a problem's mistakes edit, and each mistake with its program.
pub struct Edited {
    /// The source of `right`.
    pub file: PathBuf,
    pub right: Program,
    pub wrong: Vec<(Mistake, Program)>,
}

/// `None` if the problem lists no mistake. They are kept under `target`, and built only after a change.
pub fn build(problem: &Problem) -> Result<Option<Edited>> {
    let list = List::of(problem)?;
    if list.mistake.is_empty() {
        return Ok(None);
    }
    let file = list.file_to_edit(problem)?;
    ensure!(
        file.is_file(),
        "{}'s mistakes.toml edits {}, which is missing; name another `file`, or delete the list",
        problem.name,
        file.display()
    );
    let mut source = Source::saved(&file, Some(problem));
    let library_flags;
    if let Some(target) = problem.target_from(&file) {
        library_flags = cargo::library_flags(problem)?;
        source.rustc_flags = &library_flags;
        source.edition = Some(target.edition.as_str());
    }
    let builder = Builder {
        problem,
        source,
        right_text: String::from_utf8_lossy(&as_clean_file(&fs_err::read(&file)?)).into(),
        folder: problem.folders.target.join("judge/mistakes").join(&problem.name),
    };
    fs_err::create_dir_all(&builder.folder)?;
    let wrong_files = builder.build_all(&list.mistake)?;
    let right_file = builder.build_text(&builder.right_text)?;

    for old in visible_files(&builder.folder)? {
        if old != right_file && !wrong_files.contains(&old) {
            // Another run may have removed it.
            let _ = std::fs::remove_file(old);
        }
    }
    let mut wrong = Vec::new();
    for (mistake, file) in list.mistake.into_iter().zip(wrong_files) {
        wrong.push((mistake, Program::copy_of(&file)?));
    }
    Ok(Some(Edited { file, right: Program::copy_of(&right_file)?, wrong }))
}

/// Compiles edits of the right solution into `folder`.
struct Builder<'a> {
    problem: &'a Problem,
    source: Source<'a>,
    right_text: String,
    folder: PathBuf,
}

impl Builder<'_> {
    /// The executable of each, in order. Each core builds a share of them.
    fn build_all(&self, mistakes: &[Mistake]) -> Result<Vec<PathBuf>> {
        let share = mistakes.len().div_ceil(thread::available_parallelism()?.get());
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for some in mistakes.chunks(share) {
                workers.push(scope.spawn(|| self.build_each(some)));
            }
            let mut files = Vec::new();
            for worker in workers {
                files.extend(worker.join().expect("no worker panics")?);
            }
            Ok(files)
        })
    }

    fn build_each(&self, mistakes: &[Mistake]) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for mistake in mistakes {
            let file = self.build_edit(mistake).with_context(|| {
                format!("cannot build {}'s mistake {:?}", self.problem.name, mistake.name)
            })?;
            files.push(file);
        }
        Ok(files)
    }

    fn build_edit(&self, Mistake { replace, with, .. }: &Mistake) -> Result<PathBuf> {
        let count = self.right_text.matches(replace).count();
        ensure!(
            count == 1,
            "{} has {replace:?} {count} times, not once",
            self.source.file.display()
        );
        self.build_text(&self.right_text.replace(replace, with))
    }

    fn build_text(&self, text: &str) -> Result<PathBuf> {
        Source { text: Some(text.as_bytes()), ..self.source }.kept_in(&self.folder)
    }
}
