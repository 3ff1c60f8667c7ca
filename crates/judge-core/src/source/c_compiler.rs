//! Which C or C++ compiler to call, and with which flags.

use crate::compiler::program_in;
use crate::language::Language;
use crate::program::stack_flag;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

/// It runs in the user's folder, where the paths in `CC` and `CFLAGS` start.
pub(super) struct Compiler {
    /// The program, and any words that follow it in `CC`.
    words: Vec<String>,
    /// From `CPPFLAGS`, and `CFLAGS` or `CXXFLAGS`.
    user_flags: Vec<String>,
    is_cpp: bool,
}

/// The words of a variable, quoted as for a shell. Nothing in it is run.
fn words_of(variable: &str) -> Result<Vec<String>> {
    let text = std::env::var(variable).unwrap_or_default();
    if Path::new(&text).is_file() && text.contains(['/', '\\']) {
        return Ok(vec![text]);
    }
    // On Windows a backslash belongs to a path.
    let words = shlex::split(&text.replace('\\', if cfg!(windows) { "\\\\" } else { "\\" }));
    let words = words.with_context(|| format!("{variable} has a quote that is not closed"))?;
    let in_home =
        |word: &str| Some(dirs::home_dir()?.join(word.strip_prefix("~/")?).display().to_string());
    Ok(words.into_iter().map(|word| in_home(&word).unwrap_or(word)).collect())
}

impl Compiler {
    /// The judges that run on Windows have GCC, so that goes before Microsoft's compiler.
    pub(super) fn find(language: Language) -> Result<Compiler> {
        let is_cpp = language == Language::Cpp;
        let [chosen, flags, gnu, usual] =
            if is_cpp { ["CXX", "CXXFLAGS", "g++", "c++"] } else { ["CC", "CFLAGS", "gcc", "cc"] };
        let mut words = words_of(chosen)?;
        if words.is_empty() {
            let other = if cfg!(windows) { "cl" } else { usual };
            words.push(if which::which(gnu).is_ok() { gnu } else { other }.into());
        }
        let user_flags = [words_of("CPPFLAGS")?, words_of(flags)?].concat();
        Ok(Compiler { words, user_flags, is_cpp })
    }

    pub(super) fn is_msvc(&self) -> bool {
        let name = self.words[0].rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        ["cl", "clang-cl"].contains(&name.trim_end_matches(".exe"))
    }

    fn users_words(&self) -> impl Iterator<Item = &str> {
        self.words[1..].iter().chain(&self.user_flags).map(String::as_str)
    }

    /// The user wants warnings to fail, so nothing is forgiven and no warning is added.
    pub(super) fn is_strict(&self) -> bool {
        self.users_words().any(|it| ["-Werror", "-pedantic-errors", "/WX", "-WX"].contains(&it))
    }

    pub(super) fn has_users_dialect(&self) -> bool {
        let mut options = self.users_words().filter_map(|it| it.split(['=', ':']).next());
        options.any(|it| ["-std", "--std", "/std", "-ansi", "--ansi"].contains(&it))
    }

    /// The dialects to try, the usual one first. An empty one leaves the choice to the user's flags.
    pub(super) fn dialects(&self) -> &[&str] {
        match (self.is_msvc(), self.is_cpp) {
            _ if self.has_users_dialect() => &[""],
            (true, true) => &["/std:c++17", "/std:c++20", "/std:c++latest", "/std:c++14"],
            (true, false) => &["/std:c17"],
            (false, true) => &["-std=gnu++17", "-std=gnu++20", "-std=gnu++23", "-std=gnu++11"],
            // GNU's dialects declare names that standard C leaves free, such as `index` and `y1`.
            (false, false) => &["-std=gnu17", "-std=c17", "-std=gnu2x", "-std=gnu11", "-std=gnu89"],
        }
    }

    pub(super) fn file_name(&self) -> &'static str {
        if self.is_cpp { "main.cpp" } else { "main.c" }
    }

    /// The call, up to the flags for one file.
    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // Outside a developer prompt, `cl` is not on the PATH and does not know its own headers.
        #[cfg(windows)]
        if self.words[0] == "cl" {
            command = find_msvc_tools::find(std::env::consts::ARCH, "cl.exe").unwrap_or(command);
        }
        // Most judges define ONLINE_JUDGE, and solutions test for it before they open a local file.
        command.args(&self.words[1..]).args(match self.is_msvc() {
            true => &["/nologo", "/O2", "/DONLINE_JUDGE", "/EHsc", "/utf-8"][..],
            false if self.is_strict() => &["-O2", "-DONLINE_JUDGE"],
            false => &["-O2", "-DONLINE_JUDGE", "-Wall"],
        });
        // Reports are read here, so they have to be in English, and with no colour.
        command
            .args(&self.user_flags)
            .args((!self.is_msvc()).then_some("-fdiagnostics-color=never"));
        command.env("LC_ALL", "C").env("VSLANG", "1033");
        command
    }

    /// `<name>` is looked for there only after the system's folders, or a program called `queue`
    /// would hide `<queue>`.
    pub(super) fn search_flags(&self, folder: &Path) -> impl Iterator<Item = String> {
        let flags: &[&str] = if self.is_msvc() { &["/I"] } else { &["-iquote", "-idirafter"] };
        flags.iter().map(move |flag| format!("{flag}{}", folder.display()))
    }

    /// The flags that come last, and make the program in `folder`.
    pub(super) fn link_flags(&self, folder: &Path, stack: u64) -> Vec<String> {
        let program = program_in(folder).display().to_string();
        let mut flags = match self.is_msvc() {
            true => vec![format!("/Fo{program}.obj"), format!("/Fe{program}"), "/link".into()],
            false => vec!["-o".into(), program, "-lm".into()],
        };
        flags.extend(cfg!(windows).then(|| stack_flag(self.is_msvc(), stack)));
        flags
    }
}
