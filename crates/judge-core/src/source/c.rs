//! C and C++, as the judges' older compilers take them.

use super::c_compiler::Compiler;
use super::file::{Source, in_any_version};
use crate::compiler::{Compiled, Failure, in_new_folder};
use crate::language::Language;
use anyhow::Result;
use bstr::ByteSlice;
use std::process::Command;

const CHECKS: [&str; 5] = [
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-O1",
    "-g",
];

/// What became an error in GCC 14 and clang 16 is a warning again.
const AS_OF_OLD: [&str; 7] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-Wno-return-mismatch",
    "-Wno-unknown-warning-option",
];

/// The folder of the headers that we supply, for a compiler that lacks them.
const SUPPLIED: &str = "supplied";
const ALL_OF_STD: (&str, &[u8]) = ("supplied/bits/stdc++.h", include_bytes!("stdc++.h"));

pub(super) fn compile(source: &Source, language: Language) -> Result<Compiled> {
    let compile_as =
        |language| source.blaming_rightly(|source| Unit::new(source, language)?.compile());
    compile_as(language).or_else(|error| {
        let may_be_cpp = language == Language::C && !Compiler::find(language).is_strict();
        if !may_be_cpp || Failure::rejection(&error).is_none() {
            return Err(error);
        }
        let is_cpp = looks_like_cpp(&source.bytes()?);
        let mut compiled =
            compile_as(Language::Cpp).map_err(|as_cpp| if is_cpp { as_cpp } else { error })?;
        compiled.notes.push("compiled as C++, as it is not C; submit it as C++".to_string());
        Ok(compiled)
    })
}

/// The compiler's call, and the text after the preprocessor.
pub(super) fn with_all_it_includes(
    source: &Source,
    language: Language,
) -> Result<Vec<(String, Vec<u8>)>> {
    let unit = Unit::new(source, language)?;
    let mut command = unit.command();
    let call = format!("{command:?}");
    let expanded = unit.run(command.args(["-E", unit.compiler.file_name()]));
    match expanded {
        Ok(expanded) => Ok(vec![(call, expanded.warnings.into())]),
        Err(_) if language == Language::C => with_all_it_includes(source, Language::Cpp),
        // Compiling it will fail too, and say why.
        Err(_) => Ok(Vec::new()),
    }
}

/// A source file, ready for one compiler.
struct Unit<'a> {
    source: &'a Source<'a>,
    language: Language,
    compiler: Compiler,
    text: Vec<u8>,
    flags: Vec<String>,
    notes: Vec<String>,
}

impl<'a> Unit<'a> {
    fn new(source: &'a Source, language: Language) -> Result<Unit<'a>> {
        let (compiler, mut text) = (Compiler::find(language), source.bytes()?);
        let file = std::path::absolute(source.file)?;
        let beside = (!source.is_alone).then(|| file.with_file_name("").display().to_string());
        let mut flags =
            compiler.flags(&Vec::from_iter(beside.into_iter().chain([SUPPLIED.into()])));
        let mut notes = Vec::new();

        let has_formats = replace_windows_formats(&mut text);
        let has_type = !compiler.is_msvc() && uses_windows_type(&text);
        flags.extend(has_type.then(|| "-D__int64=long long".to_string()));
        if has_formats || has_type {
            notes.push("%I64d and __int64 work as on HDU and POJ; UVa has neither".to_string());
        }
        // Errors then name the user's file, not this copy.
        let shown = file.display().to_string().replace('\\', "\\\\").replace(['"', '\n'], "?");
        let text = [format!("#line 1 \"{shown}\"\n").as_bytes(), &text].concat();

        if source.is_checked && has_sanitizers(&compiler, language) {
            flags.extend(CHECKS.map(String::from));
        } else if source.is_checked {
            notes.push("built without sanitizers, which this compiler lacks".to_string());
        }
        Ok(Unit { source, language, compiler, text, flags, notes })
    }

    fn command(&self) -> Command {
        let mut command = self.compiler.command();
        command.args(&self.flags);
        command
    }

    fn run(&self, command: &mut Command) -> Result<Compiled> {
        in_new_folder(command, &[(self.compiler.file_name(), &self.text), ALL_OF_STD])
    }

    fn compile(&self) -> Result<Compiled> {
        let attempt = |version: &str, more_flags: &[&str]| {
            let mut command = self.command();
            command.arg(version).args(more_flags).arg(self.compiler.file_name());
            self.run(command.args(self.compiler.link_flags(self.source.stack)))
        };
        let is_forgiving = self.language == Language::C && !self.compiler.is_strict();
        let mut compiled = in_any_version(&self.compiler.versions(), |version| {
            // Not from the start, since an old compiler refuses flags that it does not know.
            attempt(version, &[]).or_else(|error| {
                let is_by_a_flag = Failure::rejection(&error).is_some_and(|it| it.contains("[-W"));
                let retry = (is_by_a_flag && is_forgiving).then(|| attempt(version, &AS_OF_OLD));
                retry.and_then(Result::ok).ok_or(error)
            })
        })?;
        compiled.notes.extend(self.notes.clone());
        Ok(compiled)
    }
}

fn has_sanitizers(compiler: &Compiler, language: Language) -> bool {
    let files = [(compiler.file_name(), language.shortest_program().as_bytes())];
    !compiler.is_msvc()
        && in_new_folder(compiler.command().args(CHECKS).arg(files[0].0), &files).is_ok()
}

/// Whether it has a line that only C++ has, such as `#include <iostream>`.
fn looks_like_cpp(text: &[u8]) -> bool {
    text.lines().map(<[u8]>::trim_ascii).any(|line| {
        let header =
            line.strip_prefix(b"#include").and_then(|rest| rest.trim_ascii().strip_prefix(b"<"));
        let header = header.and_then(|rest| rest.split_str(">").next());
        line.starts_with(b"using namespace ")
            || header.is_some_and(|name| !name.contains(&b'.') || name.ends_with(b"++.h"))
    })
}

/// Turns `%I64d`, `%020I64u` and the like into their `ll` forms. False if there were none.
fn replace_windows_formats(text: &mut Vec<u8>) -> bool {
    let is_format = |&at: &usize| {
        let before = text[..at].trim_end_with(|c| c.is_ascii_digit() || "-+ #.*".contains(c));
        let percents = before.iter().rev().take_while(|&&byte| byte == b'%').count();
        percents % 2 == 1 && text.get(at + 3).is_some_and(|kind| b"diouxX".contains(kind))
    };
    let places: Vec<usize> = text.find_iter("I64").filter(is_format).collect();
    for &at in places.iter().rev() {
        text.splice(at..at + 3, *b"ll");
    }
    !places.is_empty()
}

/// Whether the text uses `__int64` without a `typedef` of its own for it.
fn uses_windows_type(text: &[u8]) -> bool {
    let is_declared_at =
        |at: usize| text[at + "__int64".len()..].trim_ascii_start().starts_with(b";");
    let is_typedef = |at| {
        let line = text[..at].lines().next_back().unwrap_or_default();
        line.contains_str("typedef") && is_declared_at(at)
    };
    text.contains_str("__int64") && !text.find_iter("__int64").any(is_typedef)
}
