//! A problem's known mistakes: the wrong solutions that its `mistakes.toml` describes.

use crate::{hash, interrupt::uninterrupted};
use anyhow::{Context, Result, ensure};
use judge_core::cargo::{self, Profile};
use judge_core::cases::visible_files;
use judge_core::compile::{self, Compiled};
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
    /// Text that stands once in the problem's twin or, if it has none, in its solution.
    replace: String,
    with: String,
}

/// A problem with no `mistakes.toml` has none.
pub fn read(problem: &Problem) -> Result<Vec<Mistake>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        #[serde(default)]
        mistake: Vec<Mistake>,
    }
    let path = problem.folder().join("mistakes.toml");
    if !path.exists() {
        return Ok(Vec::new());
    }
    let file = toml::from_slice::<File>(&as_clean_file(&fs_err::read(&path)?));
    Ok(file.with_context(|| format!("cannot read {}", path.display()))?.mistake)
}

pub struct Programs {
    /// The solution that the mistakes edit.
    pub right: PathBuf,
    /// One for each mistake.
    pub wrong: Vec<PathBuf>,
}

/// The programs are kept under `target`, and replaced only after a change.
pub fn build(problem: &Problem, mistakes: &[Mistake], target: &Path) -> Result<Programs> {
    let base = Base::of(problem)?;
    let folder = target.join("judge/mistakes").join(&problem.name);
    fs_err::create_dir_all(&folder)?;
    let build_one = |mistake: &Mistake| {
        (base.edited(mistake).and_then(|source| base.program(&source, &folder)))
            .with_context(|| format!("cannot build {}'s mistake {:?}", problem.name, mistake.name))
    };
    let share = mistakes.len().div_ceil(thread::available_parallelism()?.get()).max(1);
    let wrong: Result<_> = thread::scope(|scope| {
        let work = |some| scope.spawn(move || <[_]>::iter(some).map(build_one).collect::<Vec<_>>());
        let workers: Vec<_> = mistakes.chunks(share).map(work).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let built = Programs { wrong: wrong?, right: base.program(&base.source, &folder)? };
    for file in visible_files(&folder)? {
        if file != built.right && !built.wrong.contains(&file) {
            // Another run may have removed it, or on Windows be using it.
            let _ = std::fs::remove_file(file);
        }
    }
    Ok(built)
}

/// The right solution that the mistakes edit.
struct Base {
    name: String,
    source: String,
    /// `None` for a twin.
    rust: Option<RustBuild>,
}

#[derive(Hash)]
struct RustBuild {
    edition: String,
    flags: Vec<String>,
    /// The other files in the solution's folder, which may be its modules.
    neighbours: Vec<(String, Vec<u8>)>,
    /// It changes when a library does.
    hash_of_binary: u64,
}

impl Base {
    fn of(problem: &Problem) -> Result<Base> {
        if problem.twin().is_some() {
            return Ok(Base { name: "twin.c".into(), source: problem.twin_source()?, rust: None });
        }
        let solution = cargo::solution(problem)?;
        let built = cargo::build(&problem.package, solution, Profile::Release)?;
        let metadata = cargo::metadata(&problem.package)?;
        let graph = metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        let id = &problem.package.id;
        let own = problem.package.targets.iter().filter(|target| target.is_lib());
        let libraries = graph[id].deps.iter().map(|edge| (&*edge.name, &edge.pkg));
        let flags = built.extern_flags(libraries.chain(own.map(|library| (&*library.name, id))));

        let main = solution.src_path.as_std_path();
        let folder = main.with_file_name("");
        let mut neighbours = Vec::new();
        for file in visible_files(&folder)?.into_iter().filter(|file| file != main) {
            let name = file.strip_prefix(&folder)?.to_string_lossy().into_owned();
            neighbours.push((name, fs_err::read(file)?));
        }
        let (edition, hash_of_binary) =
            (solution.edition.to_string(), hash(fs_err::read(&built.binary)?));
        Ok(Base {
            name: "main.rs".into(),
            source: String::from_utf8(as_clean_file(&fs_err::read(main)?).into())?,
            rust: Some(RustBuild { edition, flags, neighbours, hash_of_binary }),
        })
    }

    fn edited(&self, Mistake { replace, with, .. }: &Mistake) -> Result<String> {
        let count = self.source.matches(replace).count();
        ensure!(count == 1, "{} has {replace:?} {count} times, not once", self.name);
        Ok(self.source.replace(replace, with))
    }

    fn program(&self, source: &str, folder: &Path) -> Result<PathBuf> {
        let key = hash((&self.rust, source));
        let path = folder.join(format!("{key:016x}{}", std::env::consts::EXE_SUFFIX));
        if !path.exists() {
            let compiled = self.compile(source)?;
            // Renamed into place, so that a program that is there is whole.
            uninterrupted(|| {
                let draft = tempfile::tempdir_in(folder)?;
                fs_err::copy(&compiled.path, draft.path().join("draft"))?;
                fs_err::rename(draft.path().join("draft"), &path)
            })?;
        }
        Ok(path)
    }

    fn compile(&self, source: &str) -> Result<Compiled> {
        let Some(rust) = &self.rust else { return compile::c(source) };
        let mut rustc = compile::rustc_command(Path::new("rustc"), Some(&rust.edition));
        rustc.args(&rust.flags).args(["--cap-lints=allow", "-Cstrip=debuginfo", &self.name]);
        let neighbours = rust.neighbours.iter().map(|(name, text)| (&**name, &**text));
        let files: Vec<_> = neighbours.chain([(&*self.name, source.as_bytes())]).collect();
        compile::in_new_folder(&mut rustc, &files)
    }
}
