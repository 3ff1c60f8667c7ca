//! Building a Java file, whatever its name and that of its class.

use super::file::Source;
use crate::compiler::{BuildFolder, Rejected, rejection, run_compiler};
use crate::files::visible_files;
use crate::program::{Program, Runtime};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use std::path::Path;
use std::process::Command;

/// A judge's streams are UTF-8 and its numbers have a decimal point, whatever the locale is here.
const PROPERTIES: [&str; 6] = [
    "-Duser.language=en",
    "-Duser.country=US",
    "-DONLINE_JUDGE=true",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];

pub(super) fn program(source: &Source) -> Result<Program> {
    // javac wants a file named after its public class, and says which name that is.
    let mut public_class = "Main".to_string();
    let mut compiled = compile(source, &public_class);
    if let Err(error) = &compiled
        && let Some(class) = class_asked_for(error)
    {
        public_class = class;
        compiled = compile(source, &public_class);
    }
    let mut java = compiled?.on(Runtime::Java);
    let folder = java.path().with_file_name("");
    let class = main_class(&folder, &public_class)?;
    java.name = "java".into();
    if source.is_debug {
        java.args.push("-ea".into());
    }
    java.args.extend(PROPERTIES.map(Into::into));
    java.args.extend(["-cp".into(), folder.into(), class.into()]);
    Ok(java)
}

/// Compiles a copy of the source, called `CLASS.java`. The reports name the user's file.
fn compile(source: &Source, class: &str) -> Result<Program> {
    let copy = format!("{class}.java");
    let folder = BuildFolder::new()?;
    // A comment in another encoding is no reason to reject a solution.
    folder.write(&copy, source.bytes()?.to_str_lossy().as_bytes())?;
    let mut javac = Command::new("javac");
    javac.current_dir(folder.path());
    javac.args(["-J-Duser.language=en", "-encoding", "UTF-8", "-d", ".", "-cp", "."]);
    javac.args(["-Xlint:divzero,empty,fallthrough", &copy]);

    let original = std::path::absolute(source.file)?;
    let renamed =
        |report: &str| report.replace(&format!("{copy}:"), &format!("{}:", original.display()));
    match folder.build(&mut javac) {
        Ok(program) => Ok(Program { warnings: renamed(&program.warnings), ..program }),
        Err(error) => match rejection(&error) {
            Some(report) => bail!(Rejected(with_neighbour_named(renamed(report), &original))),
            None => Err(error),
        },
    }
}

fn class_asked_for(error: &anyhow::Error) -> Option<String> {
    let (_, file_name) = rejection(error)?.split_once("should be declared in a file named ")?;
    let (class, _) = file_name.split_once(".java")?;
    Some(class.to_string())
}

/// The report, after a line on a class that it misses and that another file has.
fn with_neighbour_named(report: String, source: &Path) -> String {
    for line in report.lines() {
        let Some(symbol) = line.trim().strip_prefix("symbol:") else { continue };
        let name = symbol.rsplit(' ').next().unwrap_or_default();
        let file = source.with_file_name(format!("{name}.java"));
        if file.is_file() && file != source {
            let file = file.display();
            return format!(
                "a judge takes one file, so move what it needs from {file} into it\n{report}"
            );
        }
    }
    report
}

/// The class to start, with its package: the public one, or else the only one with a `main`.
fn main_class(folder: &Path, public_class: &str) -> Result<String> {
    let mut classes = Vec::new();
    for file in visible_files(folder)? {
        // A class file lists each name after its length, and each text too.
        if file.extension() == Some("class".as_ref())
            && fs_err::read(&file)?.contains_str(b"\0\x04main")
        {
            let path = file.strip_prefix(folder)?.with_extension("");
            classes.push(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "."));
        }
    }
    // javap tells a method from a text, but is too slow to ask for the usual lone class.
    if classes.len() > 1 {
        for class in std::mem::take(&mut classes) {
            let members = run_compiler(Command::new("javap").arg("-cp").arg(folder).arg(&class))?;
            if members.stdout.contains_str(" void main(") {
                classes.push(class);
            }
        }
    }
    let public = classes.iter().find(|class| class.rsplit('.').next() == Some(public_class));
    match (public, &classes[..]) {
        (Some(class), _) | (None, [class]) => Ok(class.clone()),
        _ => bail!(Rejected("it needs a class Main with a method main".to_string())),
    }
}
