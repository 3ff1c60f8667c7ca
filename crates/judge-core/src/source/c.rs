//! C and C++, as the judges' older compilers take them.

use super::c_compiler::Compiler;
use super::file::{Source, in_any_version};
use crate::compiler::{Rejected, in_new_folder, oversized_globals, rejection};
use crate::{language::Language, program::Program};
use anyhow::Result;
use bstr::ByteSlice;
use std::path::PathBuf;

const CHECKS: [&str; 5] = [
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-O1",
    "-g",
];

/// What became an error in GCC 14 and clang 16 is a warning again.
const AS_OF_OLD: [&str; 8] = [
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-Wno-return-mismatch",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-unknown-warning-option",
];

/// The folder of the headers that we supply, for a compiler that lacks them.
const SUPPLIED: &str = "supplied";
const ALL_OF_STD: (&str, &[u8]) = ("supplied/bits/stdc++.h", include_bytes!("stdc++.h"));

pub(super) fn compile(source: &Source, language: Language) -> Result<Program> {
    let compile_as = |language| {
        let checked = source.is_checked.then(|| Unit::new(source, language)?.with_checks());
        checked.and_then(Result::ok).map(Ok).unwrap_or_else(|| {
            let mut program = source.blaming_rightly(|it| Unit::new(it, language)?.compile())?;
            let note = "built without sanitizers, which this compiler lacks";
            program.notes.extend(source.is_checked.then(|| note.into()));
            anyhow::Ok(program)
        })
    };
    compile_as(language).or_else(|error| {
        // C++ must not be a way round what the user's own flags refuse.
        let compiler = Compiler::find(language)?;
        let is_not_c = rejection(&error).is_some_and(|report| !report.contains("[-Werror"));
        if language != Language::C
            || !is_not_c
            || compiler.is_strict()
            || compiler.has_users_dialect()
        {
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
    match unit.expanded() {
        Ok(expanded) => Ok(vec![(format!("{:?}", unit.compiler.command()), expanded)]),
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
    /// The folder of the user's headers.
    beside: Option<PathBuf>,
    flags: Vec<&'static str>,
    notes: Vec<String>,
}

impl<'a> Unit<'a> {
    fn new(source: &'a Source, language: Language) -> Result<Unit<'a>> {
        let (compiler, file) = (Compiler::find(language)?, std::path::absolute(source.file)?);
        let beside = (!source.is_alone).then(|| file.with_file_name(""));
        // Errors then name the user's file, not this copy.
        let shown = file.display().to_string().replace('\\', "\\\\").replace(['"', '\n'], "?");
        let text = [format!("#line 1 \"{shown}\"\n").as_bytes(), &source.bytes()?].concat();
        let (flags, notes) = Default::default();
        let mut unit = Unit { source, language, compiler, text, beside, flags, notes };
        if unit.text.contains_str("I64") || unit.text.contains_str("__int64") {
            unit.allow_windows_spellings();
        }
        Ok(unit)
    }

    /// Only what is left after the preprocessor counts, as many files spell it both ways.
    fn allow_windows_spellings(&mut self) {
        let mut in_use = self.expanded().unwrap_or(self.text.clone());
        let has_type = !self.compiler.is_msvc() && uses_windows_type(&in_use);
        self.flags.extend(has_type.then_some("-D__int64=long long"));
        if replace_windows_formats(&mut in_use) || has_type {
            self.notes
                .push("%I64d and __int64 work as on HDU and POJ; UVa has neither".to_string());
        }
        replace_windows_formats(&mut self.text);
    }

    /// Calls the compiler on `text`, and links a program if there is a `stack` for it.
    fn run(&self, text: &[u8], flags: &[&str], stack: Option<u64>) -> Result<Program> {
        let (compiler, name) = (&self.compiler, self.compiler.file_name());
        in_new_folder(&mut compiler.command(), &[(name, text), ALL_OF_STD], |command, folder| {
            let headers = [self.beside.clone(), Some(folder.join(SUPPLIED))];
            command.args(headers.iter().flatten().flat_map(|it| compiler.search_flags(it)));
            command.args(self.flags.iter().chain(flags).filter(|it| !it.is_empty()));
            command.arg(folder.join(name));
            command.args(stack.into_iter().flat_map(|stack| compiler.link_flags(folder, stack)));
        })
    }

    /// The text after the preprocessor, with no name of a temporary file in it.
    fn expanded(&self) -> Result<Vec<u8>> {
        let flags: &[&str] = if self.compiler.is_msvc() { &["/EP"] } else { &["-E", "-P", "-w"] };
        Ok(self.run(&self.text, flags, None)?.warnings.into())
    }

    fn with_checks(mut self) -> Result<Program> {
        anyhow::ensure!(!self.compiler.is_msvc(), "it would only warn of these flags");
        self.flags.extend(CHECKS);
        self.compile()
    }

    fn compile(&self) -> Result<Program> {
        let attempt = |flags: &[&str]| self.run(&self.text, flags, Some(self.source.stack));
        let is_forgiving = self.language == Language::C && !self.compiler.is_strict();
        let mut compiled = in_any_version(self.compiler.dialects(), |dialect| {
            // Not from the start, since an old compiler refuses flags that it does not know.
            attempt(&[dialect]).or_else(|error| {
                let is_by_a_flag = rejection(&error).is_some_and(|it| it.contains("[-W"));
                let retry = (is_by_a_flag && is_forgiving)
                    .then(|| attempt(&[&[dialect][..], &AS_OF_OLD].concat()));
                retry.and_then(Result::ok).ok_or(error)
            })
        })
        .map_err(|error| {
            // The linker's page of complaints does not say what is too large.
            let is_too_far = rejection(&error).is_some_and(|it| it.contains("relocation"));
            let object = is_too_far.then(|| attempt(&["-c", "-fno-common"]).ok()).flatten();
            let sentence = object.and_then(|it| oversized_globals(it.path(), self.source.stack));
            sentence
                .map_or(error, |it| Rejected(format!("error: it cannot be linked. {it}")).into())
        })?;
        compiled.notes.extend(self.notes.clone());
        Ok(compiled)
    }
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
    let is_in_a_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let uses = text.find_iter("__int64").map(|at| (&text[..at], &text[at + "__int64".len()..]));
    let uses: Vec<_> = uses.filter(|(_, after)| !after.first().is_some_and(is_in_a_word)).collect();
    let is_typedef = |(before, after): &(&[u8], &[u8])| {
        let line = before.lines().next_back().unwrap_or_default();
        line.contains_str("typedef") && after.trim_ascii_start().starts_with(b";")
    };
    !uses.is_empty() && !uses.iter().any(is_typedef)
}
