//! Storing an input and its answer as a new case: both files, or neither.

use crate::interrupt::uninterrupted;
use anyhow::{Context, Result, ensure};
use judge_core::cases::{role, visible_files};
use judge_core::workspace::Problem;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn check_name(problem: &Problem, name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_ .".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "--save takes a plain name, such as off-by-one, not {name:?}"
    );
    fs_err::create_dir_all(&problem.cases)?;
    // Some file systems ignore letter case.
    let stem = problem.cases.join(name).into_os_string();
    let is_it = |file: &PathBuf| file.with_extension("").as_os_str().eq_ignore_ascii_case(&stem);
    let taken =
        visible_files(&problem.cases)?.iter().any(|file| role(file).is_some() && is_it(file));
    ensure!(!taken, "{} has a case called {name} already", problem.name);
    Ok(())
}

pub fn case(folder: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result<()> {
    let write = |made: &mut Vec<PathBuf>, extension: &str, text: &[u8]| {
        let path = folder.join(format!("{name}.{extension}"));
        let mut file = fs_err::File::create_new(&path)?;
        made.push(path);
        file.write_all(text)?;
        // Some file systems report a full disk only now.
        file.sync_all()
    };
    let saved = uninterrupted(|| {
        let mut made = Vec::new();
        let written = write(&mut made, "in", input).and_then(|()| write(&mut made, "out", answer));
        written.or_else(|error| made.iter().try_for_each(fs_err::remove_file).and(Err(error)))
    });
    saved.with_context(|| format!("the case {name} is not saved"))
}
