//! Rust, by `rustc -O`.

use super::file::{Source, in_any_version};
use crate::cases::visible_files;
use crate::compiler::in_new_folder;
use crate::program::{Program, from_any_folder, rustc_stack_flag};
use anyhow::Result;
use std::path::PathBuf;
use std::process::Command;

pub(super) fn compile(source: &Source) -> Result<Program> {
    let files = files(source)?;
    let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let root = match source.text {
        Some(_) => PathBuf::from(files[0].0),
        // The file is compiled where it lies, so that its modules are found and errors name it.
        None => std::path::absolute(source.file)?,
    };
    let any = ["2021", "2024", "2015"];
    let editions = source.edition.as_ref().map_or(&any[..], std::slice::from_ref);
    let flags: Vec<_> = editions.iter().map(|edition| format!("--edition={edition}")).collect();
    in_any_version(&flags.iter().map(String::as_str).collect::<Vec<_>>(), |edition| {
        let mut rustc = Command::new(from_any_folder(source.rustc));
        rustc.args(["-O", "--crate-name=main", edition]).arg(&root).args(source.rustc_flags);
        rustc.args(source.is_checked.then_some("-Cdebug-assertions"));
        // What cargo tells this tool about its package must not satisfy an `env!` in the source.
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
                rustc.env_remove(name);
            }
        }
        rustc.envs(source.rust_version.map(|version| ("CARGO_PKG_RUST_VERSION", version)));
        rustc.args(rustc_stack_flag(source.stack));
        in_new_folder(&mut rustc, &files, |rustc, folder| _ = rustc.current_dir(folder))
    })
}

/// A text that stands in for the file, and then the files that may be its modules.
pub(super) fn files(source: &Source) -> Result<Vec<(String, Vec<u8>)>> {
    let Some(text) = source.text else { return Ok(Vec::new()) };
    let mut files =
        vec![(source.file.file_name().unwrap_or_default().display().to_string(), text.into())];
    if !source.is_alone {
        let folder = source.file.with_file_name("");
        for file in visible_files(&folder)?.into_iter().filter(|file| file != source.file) {
            files.push((file.strip_prefix(&folder)?.display().to_string(), fs_err::read(file)?));
        }
    }
    Ok(files)
}
