//! Building C and C++, as leniently as the judges' older compilers do.

use super::c_compiler::Compiler;
use super::c_text::{looks_like_cpp, replace_windows_formats, uses_windows_type};
use super::file::{Source, in_any_version};
use crate::compiler::{BuildFolder, Rejected, oversized_globals, rejection};
use crate::{language::Language, program::Program};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use std::process::Command;

const SANITIZER_FLAGS: [&str; 5] = [
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    "-O1",
    "-g",
];

/// What became an error in GCC 14 and clang 16 is a warning again.
const OLD_ERRORS_AS_WARNINGS: [&str; 8] = [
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

/// Compiles the file in its own language or, if it is not C after all, as C++.
pub(super) fn compile(source: &Source, language: Language) -> Result<Program> {
    let error = match compile_as(source, language) {
        Ok(program) => return Ok(program),
        Err(error) => error,
    };
    // C++ must not be a way round what the user's own flags refuse.
    let is_not_c = rejection(&error).is_some_and(|report| !report.contains("[-Werror"));
    if language != Language::C || !is_not_c || !Compiler::find(language)?.is_free_to_choose() {
        return Err(error);
    }
    match compile_as(source, Language::Cpp) {
        Ok(mut program) => {
            program.notes.push("compiled as C++, as it is not C; submit it as C++".into());
            Ok(program)
        }
        Err(as_cpp) if looks_like_cpp(&source.bytes()?) => Err(as_cpp),
        Err(_) => Err(error),
    }
}

fn compile_as(source: &Source, language: Language) -> Result<Program> {
    if source.is_debug
        && let Ok(program) = Unit::new(source, language)?.compile_with_sanitizers()
    {
        return Ok(program);
    }
    let mut program = source.build_with(|source| Unit::new(source, language)?.compile())?;
    if source.is_debug {
        program.notes.push("built without sanitizers, which this compiler lacks".into());
    }
    Ok(program)
}

/// The compiler's call and the text after the preprocessor: all that a build depends on. `None` if
/// the preprocessor fails, and then compiling will fail too, and say why.
pub(super) fn preprocessed(source: &Source, language: Language) -> Result<Option<String>> {
    let unit = Unit::new(source, language)?;
    match unit.preprocess() {
        Ok(text) => Ok(Some(format!("{:?}\n{text}", unit.compiler.command()))),
        Err(_) if language == Language::C => preprocessed(source, Language::Cpp),
        Err(_) => Ok(None),
    }
}

/// A translation unit: a source file, ready for one compiler.
struct Unit<'a> {
    source: &'a Source<'a>,
    language: Language,
    compiler: Compiler,
    text: Vec<u8>,
    flags: Vec<&'static str>,
    notes: Vec<String>,
}

impl<'a> Unit<'a> {
    fn new(source: &'a Source, language: Language) -> Result<Unit<'a>> {
        let compiler = Compiler::find(language)?;
        // With this line, errors name the user's file and not our copy.
        let file = std::path::absolute(source.file)?.display().to_string();
        let file = file.replace('\\', "\\\\").replace(['"', '\n'], "?");
        let mut text = format!("#line 1 \"{file}\"\n").into_bytes();
        text.extend(source.bytes()?);

        let mut unit = Unit { source, language, compiler, text, flags: vec![], notes: vec![] };
        if unit.text.contains_str("I64") || unit.text.contains_str("__int64") {
            unit.allow_windows_spellings();
        }
        Ok(unit)
    }

    fn allow_windows_spellings(&mut self) {
        // Only what is left after the preprocessor counts, as many files spell it both ways.
        let mut in_use = self.preprocess().map_or(self.text.clone(), String::into_bytes);
        let has_type = !self.compiler.is_msvc() && uses_windows_type(&in_use);
        if has_type {
            self.flags.push("-D__int64=long long");
        }
        if replace_windows_formats(&mut in_use) || has_type {
            self.notes.push("%I64d and __int64 work as on HDU and POJ; UVa has neither".into());
        }
        replace_windows_formats(&mut self.text);
    }

    /// Writes the text into `folder`, and returns the compiler's call for it.
    fn prepare(&self, folder: &BuildFolder, flags: &[&str]) -> Result<Command> {
        let copy = folder.path().join(self.compiler.file_name());
        folder.write(&copy, &self.text)?;
        folder.write(format!("{SUPPLIED}/bits/stdc++.h"), include_bytes!("stdc++.h"))?;

        let mut command = self.compiler.command();
        if !self.source.is_alone {
            let users_folder = std::path::absolute(self.source.file)?.with_file_name("");
            command.args(self.compiler.search_flags(&users_folder));
        }
        command.args(self.compiler.search_flags(&folder.path().join(SUPPLIED)));
        command.args(&self.flags).args(flags).arg(copy);
        Ok(command)
    }

    /// The text after the preprocessor, with no name of a temporary file in it.
    fn preprocess(&self) -> Result<String> {
        let flags: &[&str] = if self.compiler.is_msvc() { &["/EP"] } else { &["-E", "-P", "-w"] };
        let folder = BuildFolder::new()?;
        folder.run(&mut self.prepare(&folder, flags)?)
    }

    fn build(&self, flags: &[&str]) -> Result<Program> {
        let folder = BuildFolder::new()?;
        let mut command = self.prepare(&folder, flags)?;
        command.args(self.compiler.link_flags(folder.path(), self.source.stack));
        folder.build(&mut command)
    }

    fn compile_with_sanitizers(mut self) -> Result<Program> {
        if self.compiler.is_msvc() {
            bail!("it would only warn of these flags");
        }
        self.flags.extend(SANITIZER_FLAGS);
        self.compile()
    }

    fn compile(&self) -> Result<Program> {
        let built = match self.compiler.dialects() {
            Some(dialects) => in_any_version(dialects, |dialect| self.build_leniently(&[dialect])),
            None => self.build_leniently(&[]),
        };
        let mut program = built.map_err(|error| self.with_globals_explained(error))?;
        program.notes.extend(self.notes.clone());
        Ok(program)
    }

    /// Builds it, if need be with the errors of newer compilers turned back into warnings. Those
    /// flags are not given from the start, since an old compiler refuses flags that it does not know.
    fn build_leniently(&self, flags: &[&str]) -> Result<Program> {
        let error = match self.build(flags) {
            Ok(program) => return Ok(program),
            Err(error) => error,
        };
        let names_a_warning = rejection(&error).is_some_and(|report| report.contains("[-W"));
        if !names_a_warning || self.language != Language::C || self.compiler.is_strict() {
            return Err(error);
        }
        self.build(&[flags, &OLD_ERRORS_AS_WARNINGS].concat()).or(Err(error))
    }

    /// The linker's page of complaints about relocations does not say what is too large.
    fn with_globals_explained(&self, error: anyhow::Error) -> anyhow::Error {
        if rejection(&error).is_some_and(|report| report.contains("relocation"))
            && let Ok(object) = self.build(&["-c", "-fno-common"])
            && let Some(sentence) = oversized_globals(object.path(), self.source.stack)
        {
            return Rejected(format!("error: it cannot be linked. {sentence}")).into();
        }
        error
    }
}
