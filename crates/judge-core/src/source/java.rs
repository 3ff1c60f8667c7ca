//! Java, under any file name.

use super::Source;
use crate::compile::{Failure, in_new_folder};
use crate::program::{Program, Runtime};
use crate::{cases::visible_files, text::without_byte_order_mark};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use std::path::Path;
use std::process::Command;

pub(super) fn build(source: &mut Source) -> Result<Program> {
    let saved = fs_err::read(source.file)?;
    // A comment in another encoding is no reason to reject a solution.
    let text = without_byte_order_mark(&saved).to_str_lossy();
    let compile = |class: &str| {
        let file = format!("{class}.java");
        let mut javac = Command::new("javac");
        javac.args(["-J-Duser.language=en", "-encoding", "UTF-8", "-d", ".", &file]);
        in_new_folder(&mut javac, &[(&file, text.as_bytes())])
    };
    // javac wants a file named after its public class, and says which name that is.
    let mut public_class = "Main".to_string();
    let compiled = compile(&public_class).or_else(|error| {
        let report = Failure::rejection(&error).unwrap_or_default();
        let wanted = report.split_once("should be declared in a file named ");
        let Some((class, _)) = wanted.and_then(|(_, rest)| rest.split_once(".java")) else {
            return Err(error);
        };
        public_class = class.to_string();
        compile(class)
    })?;
    let folder = compiled.path.with_file_name("");
    let class = main_class(&folder, &public_class)?;
    let java = Program::new("java").with_args(source.debug.then_some("-ea"));
    let java =
        java.with_args(["-DONLINE_JUDGE=true", "-cp"]).with_args([folder]).with_args([class]);
    Ok(java.on(Runtime::Java).keeping(compiled))
}

/// The class to start, with its package: the public one, or else the only one with a `main`.
fn main_class(folder: &Path, public_class: &str) -> Result<String> {
    let mut classes = Vec::new();
    for file in visible_files(folder)? {
        // A class file lists each name after its length.
        if file.extension() == Some("class".as_ref())
            && fs_err::read(&file)?.contains_str(b"\0\x04main")
        {
            let path = file.strip_prefix(folder)?.with_extension("");
            classes.push(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "."));
        }
    }
    let public = classes.iter().find(|class| class.rsplit('.').next() == Some(public_class));
    match (public, &classes[..]) {
        (Some(class), _) | (None, [class]) => Ok(class.clone()),
        _ => bail!(Failure::Rejected("it needs a class Main with a method main".to_string())),
    }
}
