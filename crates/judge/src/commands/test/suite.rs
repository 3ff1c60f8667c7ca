//! What `cargo judge test` is to judge: the cases, and the programs.

use super::args::Args;
use crate::subject::Subject;
use crate::terminal::with_short_paths;
use anyhow::{Result, ensure};
use judge_core::cases::{self, Case, Kind, visible_files};
use judge_core::compile::Failure;
use judge_core::program::Limits;
use judge_core::source::{ensure_program, is_source};
use judge_core::verdict::Judge;
use judge_core::workspace::Problem;
use std::path::{Path, PathBuf};

/// A problem's cases, and the programs to judge on them.
pub struct Suite<'a> {
    pub problem: Option<&'a Problem>,
    pub judge: Judge,
    pub cases: Vec<Case>,
    pub entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub source: Option<&'a Path>,
    pub build: Build<'a>,
}

pub enum Build<'a> {
    Ready(Subject<'a>),
    /// With the compiler's report.
    Rejected(String),
    /// A file among a class's that is no program, and why.
    Unfit(String),
    /// A file among a class's that this machine cannot build or run, and why.
    Unsupported(String),
}

impl Entry<'_> {
    pub fn subject(&self) -> Option<&Subject<'_>> {
        if let Build::Ready(subject) = &self.build { Some(subject) } else { None }
    }
}

/// The files that `--source` names, itself or by their folder.
pub struct Sources {
    /// Each with whether it was named itself.
    files: Vec<(PathBuf, bool)>,
    /// They get a row each, and none stops the others.
    pub is_class: bool,
}

impl Sources {
    pub fn new(paths: &[PathBuf]) -> Result<Sources> {
        let mut files = Vec::new();
        for path in paths {
            if path.is_dir() {
                let found = visible_files(path)?;
                ensure!(!found.is_empty(), "there is no file in {}", path.display());
                files.extend(found.into_iter().map(|file| (file, false)));
            } else {
                ensure!(path.is_file(), "there is no file {}", path.display());
                files.push((path.clone(), true));
            }
        }
        Ok(Sources { files, is_class: paths.len() > 1 || paths.iter().any(|path| path.is_dir()) })
    }
}

impl<'a> Suite<'a> {
    /// `None` if `--case` matches none of its cases.
    pub fn new(
        problem: Option<&'a Problem>,
        args: &Args,
        sources: &'a Sources,
    ) -> Result<Option<Suite<'a>>> {
        let folder = args.cases.as_ref().or(problem.map(|problem| &problem.cases));
        let folder = folder.expect("without a problem there is --cases");
        // A part of a case's name will do, and so will its label or its path as a report shows them.
        let mut cases = cases::discover_among(folder, |name, file| {
            let label = problem.map(|problem| format!("{}/{name}", problem.name));
            let is_named =
                |it: &String| name.contains(it) || label.as_ref() == Some(it) || file.ends_with(it);
            args.case.as_ref().is_none_or(is_named)
        })?;
        cases.retain(|case| case.kind == Kind::Statement || !args.is_for_another_program());
        if cases.is_empty() {
            ensure!(
                args.case.is_some(),
                "{} has no cases outside lenient/ and invalid/",
                folder.display()
            );
            return Ok(None);
        }
        let judge = args.judge.judge(problem)?;
        let entries = entries(problem, args, sources, judge.limits)?;
        Ok(Some(Suite { problem, judge, cases, entries }))
    }
}

fn entries<'a>(
    problem: Option<&'a Problem>,
    args: &Args,
    sources: &'a Sources,
    limits: Limits,
) -> Result<Vec<Entry<'a>>> {
    if sources.files.is_empty() {
        let build = Build::Ready(args.program.build(None, problem, limits)?);
        return Ok(vec![Entry { source: None, build }]);
    }
    let build = |file: &'a Path, is_named: bool| {
        if let (true, Err(reason)) = (sources.is_class, ensure_program(file)) {
            return Ok(Build::Unfit(reason.to_string()));
        }
        if !is_named && !is_source(file) {
            return Ok(Build::Unfit(
                "it is a program, which is run only if it is named".to_string(),
            ));
        }
        match args.program.build(Some(file), problem, limits) {
            Ok(subject) => Ok(Build::Ready(subject)),
            Err(error) => match Failure::rejection(&error) {
                Some(report) => Ok(Build::Rejected(with_short_paths(report))),
                None if sources.is_class => Ok(Build::Unsupported(format!("{error:#}"))),
                None => Err(error),
            },
        }
    };
    let entry = |(file, is_named): &'a (PathBuf, bool)| {
        Ok(Entry { source: Some(file), build: build(file, *is_named)? })
    };
    sources.files.iter().map(entry).collect()
}
