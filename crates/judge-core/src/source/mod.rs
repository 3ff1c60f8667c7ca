//! From a source file in any of five languages to a program, in one way whoever asks.

mod c;
mod c_compiler;
mod cache;
mod java;
mod python;
pub(crate) mod rust;

use crate::cargo::{self, Profile};
use crate::compile::{Compiled, Failure};
use crate::program::{Limits, Program, Runtime};
pub use crate::released::{build, solution};
use crate::text::without_byte_order_mark;
use crate::workspace::{Problem, Statement};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Hash)]
enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

const EXTENSIONS: [(&[&str], Language); 5] = [
    (&["c"], Language::C),
    (&["cpp", "cc", "cxx", "c++", "C"], Language::Cpp),
    (&["rs"], Language::Rust),
    (&["py"], Language::Python),
    (&["java"], Language::Java),
];

impl Language {
    fn of(file: &Path) -> Option<Language> {
        let written = file.extension()?.to_str()?;
        [written, &written.to_lowercase()].into_iter().find_map(|extension| {
            EXTENSIONS.iter().find(|(known, _)| known.contains(&extension)).map(|&(_, it)| it)
        })
    }

    /// A program that any working compiler takes.
    fn shortest_program(self) -> &'static str {
        match self {
            Language::C | Language::Cpp => "int main(void) { return 0; }\n",
            Language::Rust => "fn main() {}\n",
            Language::Python => "",
            Language::Java => "class Main { public static void main(String[] args) {} }\n",
        }
    }
}

/// Whether the file's extension is that of one of the five languages.
pub fn is_source(file: &Path) -> bool {
    Language::of(file).is_some()
}

/// An error, saying why, unless the file is a source file or can be run as it is.
pub fn ensure_program(file: &Path) -> Result<()> {
    let known = EXTENSIONS.map(|(extensions, _)| extensions[0]).join(", .");
    ensure!(is_source(file) || is_executable(file)?, "it is no program, and none of .{known}");
    Ok(())
}

/// What to build, and how.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// Its extension gives the language, and the compiler's report names it.
    pub file: &'a Path,
    /// What to build in place of the file's own text.
    pub text: Option<&'a str>,
    /// Whether the headers and modules beside the file are out of reach, as on a judge.
    pub is_alone: bool,
    /// A binary or example of this problem's crate is built with its dependencies.
    pub problem: Option<&'a Problem>,
    /// Whether to add overflow checks, and sanitizers where the compiler has them.
    pub is_checked: bool,
    /// The stack in bytes, on Windows, where the linker sets it.
    pub stack: u64,
    /// The compiler for Rust.
    pub rustc: &'a Path,
    /// `None` for the first edition of Rust that takes the file.
    pub edition: Option<&'a str>,
    /// More flags for rustc.
    pub rustc_flags: &'a [String],
}

impl<'a> Source<'a> {
    /// A file as it is saved, with a stack that suits the problem.
    pub fn saved(file: &'a Path, problem: Option<&'a Problem>) -> Source<'a> {
        let default = Statement::default();
        Source {
            file,
            text: None,
            is_alone: false,
            problem,
            is_checked: false,
            stack: Limits::of(problem.map_or(&default, |problem| &problem.statement)).memory,
            rustc: Path::new("rustc"),
            edition: None,
            rustc_flags: &[],
        }
    }

    /// A text with nothing beside it, under the name `file`.
    pub fn alone(file: &'a Path, text: &'a str) -> Source<'a> {
        Source { text: Some(text), is_alone: true, ..Source::saved(file, None) }
    }

    /// Builds a source file, or takes a program as it is.
    pub fn program(&self) -> Result<Program> {
        let Source { file, is_checked, .. } = *self;
        ensure!(file.is_file(), "there is no file {}", file.display());
        let native = if is_checked { Runtime::Debug } else { Runtime::Plain };
        if let Some(problem @ Problem { package, .. }) = self.problem
            && let Some(binary) = cargo::target_from(package, file)
        {
            if binary.is_example() {
                // Cargo would first optimise the dev-dependencies, which takes minutes.
                let (rustc_flags, edition) =
                    (&cargo::library_flags(problem)?, Some(binary.edition.as_str()));
                return Ok(
                    Program::from(Source { rustc_flags, edition, ..*self }.compile()?).on(native)
                );
            }
            let profile = if is_checked { Profile::Checked } else { Profile::Release };
            let built = cargo::build_with(package, binary, profile, self.stack, &[])?;
            return Ok(Program::new(built.binary).on(native));
        }
        match Language::of(file) {
            Some(Language::Python) => python::program(self),
            Some(Language::Java) => self.blaming_rightly(java::program),
            Some(_) => Ok(Program::from(self.compile()?).on(native)),
            None => {
                ensure_program(file).with_context(|| file.display().to_string())?;
                Ok(Program::new(std::path::absolute(file)?))
            }
        }
    }

    /// Whether `is_checked` finds overflow and bad indexes in this language.
    pub fn has_checked_build(&self) -> bool {
        matches!(Language::of(self.file), Some(Language::C | Language::Cpp | Language::Rust))
    }

    /// Compiles C, C++ or Rust. An error that comes from the compiler is a [`Failure`].
    pub fn compile(&self) -> Result<Compiled> {
        match Language::of(self.file) {
            Some(language @ (Language::C | Language::Cpp)) => c::compile(self, language),
            Some(Language::Rust) => self.blaming_rightly(rust::compile),
            _ => bail!("{} is not C, C++ or Rust", self.file.display()),
        }
    }

    /// A rejection is the source's fault only if the compiler takes the shortest program.
    fn blaming_rightly<T>(&self, build: impl Fn(&Source) -> Result<T>) -> Result<T> {
        build(self).map_err(|error| {
            let Some(language) = Failure::rejection(&error).and(Language::of(self.file)) else {
                return error;
            };
            let text = Some(language.shortest_program());
            match build(&Source { text, is_alone: true, ..*self }) {
                Ok(_) => error,
                Err(error) => {
                    Failure::Missing(format!("not even an empty program builds: {error}")).into()
                }
            }
        })
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        match self.text {
            Some(text) => Ok(text.into()),
            None => Ok(without_byte_order_mark(&fs_err::read(self.file)?).into()),
        }
    }
}

/// A checker, generator or reference. One in C or C++ is compiled only after a change.
pub fn helper(role: &str, file: &Path, problem: Option<&Problem>) -> Result<Program> {
    let source = Source::saved(file, problem);
    let is_slow = matches!(Language::of(file), Some(Language::C | Language::Cpp));
    let program = match cache::folder_for_helpers().filter(|_| is_slow && file.is_file()) {
        Some(folder) => source.kept_in(&folder).map(Program::new),
        None => source.program(),
    };
    program.with_context(|| format!("cannot use the {role} {}", file.display()))
}

/// A judge lets its user pick the language's version. Here the first that takes the file is used,
/// with a note unless it is the usual one, whose report stands if none does.
fn in_any_version(
    versions: &[&str],
    compile: impl Fn(&str) -> Result<Compiled>,
) -> Result<Compiled> {
    let usual = versions[0];
    compile(usual).or_else(|error| {
        for version in versions[1..].iter().filter(|_| Failure::rejection(&error).is_some()) {
            if let Ok(mut compiled) = compile(version) {
                compiled.notes.push(format!("compiled with {version}, as {usual} rejects it"));
                return Ok(compiled);
            }
        }
        Err(error)
    })
}

/// Documents from a memory stick or an archive often have the permission too.
#[cfg(unix)]
fn is_executable(file: &Path) -> Result<bool> {
    use std::io::Read;
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = Vec::new();
    fs_err::File::open(file)?.take(4).read_to_end(&mut start)?;
    let is_permitted = std::os::unix::fs::MetadataExt::mode(&fs_err::metadata(file)?) & 0o111 != 0;
    let is_script = file.extension().is_none_or(|extension| extension == "sh");
    Ok(is_permitted && (is_script || STARTS.iter().any(|known| start.starts_with(known))))
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> Result<bool> {
    let extension = file.extension().unwrap_or_default();
    Ok(["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
