//! From a source file in any of five languages to a program.

mod c;
mod java;

use crate::cargo::{self, Profile};
use crate::compile::{self, Compiled, Failure};
use crate::program::{Program, Runtime};
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

type Builder = fn(&mut Source) -> Result<Program>;

/// The file extensions of each language, and how to build it.
const LANGUAGES: [(&[&str], Builder); 5] = [
    (&["c"], |source| c::build(source, false)),
    (&["cpp", "cc", "cxx", "c++", "C"], |source| c::build(source, true)),
    (&["rs"], rust),
    (&["py"], python),
    (&["java"], java::build),
];

struct Source<'a> {
    file: &'a Path,
    debug: bool,
    notes: Vec<String>,
}

fn builder(file: &Path) -> Option<Builder> {
    let written = file.extension()?.to_str()?;
    [written, &written.to_lowercase()].into_iter().find_map(|extension| {
        LANGUAGES.iter().find(|(known, _)| known.contains(&extension)).map(|&(_, build)| build)
    })
}

pub fn is_source(file: &Path) -> bool {
    builder(file).is_some()
}

/// Builds a source file, or takes a program as it is. A binary of the problem's crate is built by
/// cargo, with its dependencies. Notes on how it was built go to stderr.
pub fn build(file: &Path, problem: Option<&Problem>, debug: bool) -> Result<Program> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    if let Some(Problem { package, .. }) = problem
        && let Some(binary) = cargo::binary_from(package, file)
    {
        return with_cargo(package, binary, debug);
    }
    let Some(build) = builder(file) else {
        let known = LANGUAGES.map(|(extensions, _)| extensions[0]).join(", .");
        ensure!(is_executable(file)?, "{} is no program, and none of .{known}", file.display());
        return Ok(Program::new(std::path::absolute(file)?));
    };
    let mut source = Source { file, debug, notes: Vec::new() };
    let program = build(&mut source)?;
    source.notes.iter().for_each(|note| eprintln!("note: {}: {note}", file.display()));
    Ok(program)
}

/// The problem's own solution, freshly built.
pub fn solution(problem: &Problem, debug: bool) -> Result<Program> {
    with_cargo(&problem.package, cargo::solution(problem)?, debug)
}

/// A checker, generator or reference.
pub fn helper(role: &str, file: &Path, problem: Option<&Problem>) -> Result<Program> {
    build(file, problem, false).with_context(|| format!("cannot use the {role} {}", file.display()))
}

fn with_cargo(
    package: &cargo_metadata::Package,
    binary: &cargo_metadata::Target,
    debug: bool,
) -> Result<Program> {
    let profile = if debug { Profile::Checked } else { Profile::Release };
    Ok(Program::new(cargo::build(package, binary, profile)?.binary).on(native(debug)))
}

fn native(debug: bool) -> Runtime {
    if debug { Runtime::Debug } else { Runtime::Plain }
}

#[cfg(unix)]
fn is_executable(file: &Path) -> Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::mode(&fs_err::metadata(file)?) & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> Result<bool> {
    let extension = file.extension().unwrap_or_default();
    Ok(["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

impl Source<'_> {
    /// A judge lets its user pick the language's version. Here the first that takes the file is
    /// used, with a note unless it is the usual one, whose report stands if none does.
    fn in_any_version(
        &mut self,
        [usual, others @ ..]: [&str; 3],
        compile: impl Fn(&str) -> Result<Compiled>,
    ) -> Result<Compiled> {
        compile(usual).or_else(|error| {
            for version in others.iter().filter(|_| Failure::rejection(&error).is_some()) {
                if let Ok(compiled) = compile(version) {
                    self.notes.push(format!("compiled with {version}, as {usual} rejects it"));
                    return Ok(compiled);
                }
            }
            Err(error)
        })
    }
}

fn rust(source: &mut Source) -> Result<Program> {
    let (file, debug) = (std::path::absolute(source.file)?, source.debug);
    let editions = ["--edition=2021", "--edition=2024", "--edition=2015"];
    let compiled = source.in_any_version(editions, |edition| {
        let mut rustc = compile::rustc_command(Path::new("rustc"), None);
        rustc.arg(edition).args(debug.then_some("-Cdebug-assertions"));
        // The file is compiled where it lies, so that its modules are found and errors name it.
        compile::in_new_folder(rustc.arg(&file), &[])
    })?;
    Ok(Program::from(compiled).on(native(debug)))
}

fn python(source: &mut Source) -> Result<Program> {
    // The interpreter's own path skips a version manager's slow wrapper on every case.
    const CHECK_SYNTAX: &str = "import os, sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let name = if cfg!(windows) { "python" } else { "python3" };
    let checked =
        compile::run_compiler(Command::new(name).args(["-Ic", CHECK_SYNTAX]).arg(source.file));
    let interpreter = String::from_utf8(checked?.stdout)?;
    Ok(Program::new(interpreter).with_args(["-B"]).with_args([std::path::absolute(source.file)?]))
}
