//! Java, under any file name.

use super::file::Source;
use crate::cases::visible_files;
use crate::compiler::{Rejected, in_new_folder, rejection, run_compiler};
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
    let (saved, path) = (source.bytes()?, std::path::absolute(source.file)?);
    // A comment in another encoding is no reason to reject a solution.
    let text = saved.to_str_lossy();
    let compile = |class: &str| {
        let file = format!("{class}.java");
        let mut javac = Command::new("javac");
        javac.args(["-J-Duser.language=en", "-encoding", "UTF-8", "-d", ".", "-cp", "."]);
        javac.args(["-Xlint:divzero,empty,fallthrough", &file]);
        // Reports then name the user's file, not this copy.
        let renamed =
            |report: &str| report.replace(&format!("{file}:"), &format!("{}:", path.display()));
        let files = [(&*file, text.as_bytes())];
        match in_new_folder(&mut javac, &files, |javac, folder| _ = javac.current_dir(folder)) {
            Ok(compiled) => Ok(Program { warnings: renamed(&compiled.warnings), ..compiled }),
            Err(error) => Err(rejection(&error)
                .map(|report| with_neighbour_named(renamed(report), &path))
                .map_or(error, |it| Rejected(it).into())),
        }
    };
    // javac wants a file named after its public class, and says which name that is.
    let mut public_class = "Main".to_string();
    let compiled = compile(&public_class).or_else(|error| {
        let report = rejection(&error).unwrap_or_default();
        let wanted = report.split_once("should be declared in a file named ");
        let Some((class, _)) = wanted.and_then(|(_, rest)| rest.split_once(".java")) else {
            return Err(error);
        };
        public_class = class.to_string();
        compile(class)
    })?;
    let folder = compiled.path().with_file_name("");
    let class = main_class(&folder, &public_class)?;
    let java = Program { name: "java".into(), ..compiled };
    let java = java.with_args(source.is_checked.then_some("-ea"));
    let java = java.with_args(PROPERTIES).with_args(["-cp"]).with_args([folder]).with_args([class]);
    Ok(java.on(Runtime::Java))
}

/// The report, after a line on a class that it misses and that another file has.
fn with_neighbour_named(report: String, source: &Path) -> String {
    let missing =
        report.lines().filter_map(|line| line.trim().strip_prefix("symbol:")?.rsplit(' ').next());
    let mut files = missing.map(|name| source.with_file_name(format!("{name}.java")));
    match files.find(|file| file.is_file() && file != source) {
        Some(file) => format!(
            "a judge takes one file, so move what it needs from {} into it\n{report}",
            file.display()
        ),
        None => report,
    }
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
            classes.extend(members.stdout.contains_str(" void main(").then_some(class));
        }
    }
    let public = classes.iter().find(|class| class.rsplit('.').next() == Some(public_class));
    match (public, &classes[..]) {
        (Some(class), _) | (None, [class]) => Ok(class.clone()),
        _ => bail!(Rejected("it needs a class Main with a method main".to_string())),
    }
}
