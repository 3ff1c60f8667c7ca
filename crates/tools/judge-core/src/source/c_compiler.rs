//! Which C or C++ compiler to call, and with which flags.

use crate::compiler::program_in;
use crate::language::Language;
use crate::program::stack_flag;
use anyhow::{Result, bail};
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
    let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text };
    let Some(words) = shlex::split(&text) else {
        bail!("{variable} has a quote that is not closed");
    };
    Ok(words.into_iter().map(with_home_expanded).collect())
}

fn with_home_expanded(word: String) -> String {
    match (word.strip_prefix("~/"), dirs::home_dir()) {
        (Some(path), Some(home)) => home.join(path).display().to_string(),
        _ => word,
    }
}

/// The program to call when the user names none. The judges that run on Windows have GCC, so that
/// goes before Microsoft's compiler.
fn default_program(is_cpp: bool) -> &'static str {
    let gnu = if is_cpp { "g++" } else { "gcc" };
    if which::which(gnu).is_ok() {
        gnu
    } else if cfg!(windows) {
        "cl"
    } else if is_cpp {
        "c++"
    } else {
        "cc"
    }
}

impl Compiler {
    pub(super) fn find(language: Language) -> Result<Compiler> {
        let is_cpp = language == Language::Cpp;
        let mut words = words_of(if is_cpp { "CXX" } else { "CC" })?;
        if words.is_empty() {
            words.push(default_program(is_cpp).into());
        }
        let mut user_flags = words_of("CPPFLAGS")?;
        user_flags.extend(words_of(if is_cpp { "CXXFLAGS" } else { "CFLAGS" })?);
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
        self.users_words().any(|word| ["-Werror", "-pedantic-errors", "/WX", "-WX"].contains(&word))
    }

    fn has_users_dialect(&self) -> bool {
        let mut options = self.users_words().filter_map(|word| word.split(['=', ':']).next());
        options.any(|option| ["-std", "--std", "/std", "-ansi", "--ansi"].contains(&option))
    }

    /// Whether the user's flags leave it to us to choose the language and its dialect.
    pub(super) fn is_free_to_choose(&self) -> bool {
        !self.is_strict() && !self.has_users_dialect()
    }

    /// The flags of the dialects to try, the usual one first. `None` if the user has chosen one.
    pub(super) fn dialects(&self) -> Option<&'static [&'static str]> {
        if self.has_users_dialect() {
            return None;
        }
        if self.is_msvc() && self.is_cpp {
            Some(&["/std:c++17", "/std:c++20", "/std:c++latest", "/std:c++14"])
        } else if self.is_msvc() {
            Some(&["/std:c17"])
        } else if self.is_cpp {
            Some(&["-std=gnu++17", "-std=gnu++20", "-std=gnu++23", "-std=gnu++11"])
        } else {
            // GNU's dialects declare names that standard C leaves free, such as `index` and `y1`.
            Some(&["-std=gnu17", "-std=c17", "-std=gnu2x", "-std=gnu11", "-std=gnu89"])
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
        command.args(&self.words[1..]);
        // Most judges define ONLINE_JUDGE, and solutions test for it before they open a local file.
        if self.is_msvc() {
            command.args(["/nologo", "/O2", "/DONLINE_JUDGE", "/EHsc", "/utf-8"]);
        } else if self.is_strict() {
            command.args(["-O2", "-DONLINE_JUDGE"]);
        } else {
            command.args(["-O2", "-DONLINE_JUDGE", "-Wall"]);
        }
        command.args(&self.user_flags);
        // Reports are read here, so they have to be in English, and with no colour.
        if !self.is_msvc() {
            command.arg("-fdiagnostics-color=never");
        }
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
        let mut flags = if self.is_msvc() {
            vec![format!("/Fo{program}.obj"), format!("/Fe{program}"), "/link".into()]
        } else {
            vec!["-o".into(), program, "-lm".into()]
        };
        if cfg!(windows) {
            flags.push(stack_flag(self.is_msvc(), stack));
        }
        flags
    }
}
