//! Which C or C++ compiler to call, and with which flags.

use crate::language::Language;
use crate::program::stack_flag;
use std::path::Path;
use std::process::Command;

/// What the choice depends on.
pub(super) struct Machine<'a> {
    is_windows: bool,
    variable: &'a dyn Fn(&str) -> Option<String>,
    /// Whether a program is on the PATH, or at this path.
    has: &'a dyn Fn(&str) -> bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct Compiler {
    /// The program, and any words that follow it in `CC`.
    words: Vec<String>,
    /// From `CPPFLAGS`, and `CFLAGS` or `CXXFLAGS`.
    user_flags: Vec<String>,
    is_cpp: bool,
    is_windows: bool,
}

impl Compiler {
    pub(super) fn find(language: Language) -> Compiler {
        let has = |program: &str| {
            let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
            let path = std::env::var_os("PATH").unwrap_or_default();
            Path::new(program).is_file()
                || std::env::split_paths(&path).any(|it| it.join(&file).is_file())
        };
        let variable = |name: &str| std::env::var(name).ok();
        Compiler::on(
            &Machine { is_windows: cfg!(windows), variable: &variable, has: &has },
            language,
        )
    }

    /// The judges that run on Windows have GCC, so that goes before Microsoft's compiler.
    fn on(machine: &Machine, language: Language) -> Compiler {
        let (is_cpp, is_windows) = (language == Language::Cpp, machine.is_windows);
        let [chosen, flags, gnu, usual] =
            if is_cpp { ["CXX", "CXXFLAGS", "g++", "c++"] } else { ["CC", "CFLAGS", "gcc", "cc"] };
        let split = |text: String| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        let words = match (machine.variable)(chosen).filter(|text| !text.trim().is_empty()) {
            Some(path) if (machine.has)(&path) => vec![path],
            Some(command) => split(command),
            None if (machine.has)(gnu) => vec![gnu.into()],
            None => vec![if is_windows { "cl" } else { usual }.into()],
        };
        let user_flags =
            ["CPPFLAGS", flags].into_iter().filter_map(machine.variable).flat_map(split);
        Compiler { words, user_flags: user_flags.collect(), is_cpp, is_windows }
    }

    pub(super) fn is_msvc(&self) -> bool {
        let name = self.words[0].rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        ["cl", "clang-cl"].contains(&name.trim_end_matches(".exe"))
    }

    /// The user wants warnings to fail, so nothing is forgiven and no warning is added.
    pub(super) fn is_strict(&self) -> bool {
        self.user_flags.iter().any(|flag| ["-Werror", "-pedantic-errors", "/WX"].contains(&&**flag))
    }

    /// The versions of the language to try, the usual one first.
    pub(super) fn versions(&self) -> Vec<&str> {
        let is_version = |flag: &&String| flag.starts_with("-std") || flag.starts_with("/std");
        let chosen = self.words.iter().chain(&self.user_flags).rfind(is_version);
        match (chosen, self.is_msvc(), self.is_cpp) {
            (Some(version), ..) => vec![version],
            (None, true, true) => vec!["/std:c++17", "/std:c++20", "/std:c++14"],
            (None, true, false) => vec!["/std:c17"],
            (None, false, true) => vec!["-std=gnu++17", "-std=gnu++20", "-std=gnu++11"],
            (None, false, false) => vec!["-std=gnu17", "-std=gnu2x", "-std=gnu11", "-std=gnu89"],
        }
    }

    pub(super) fn file_name(&self) -> &'static str {
        if self.is_cpp { "main.cpp" } else { "main.c" }
    }

    /// The flags that come before the file. `<name>` is looked for in the folders of `headers` only
    /// after the system's, or a program called `queue` would hide `<queue>`.
    pub(super) fn flags(&self, headers: &[String]) -> Vec<String> {
        // Most judges define ONLINE_JUDGE, and solutions test for it before they open a local file.
        let (usual, searches): (&[&str], &[&str]) = match self.is_msvc() {
            true => (&["/nologo", "/O2", "/DONLINE_JUDGE", "/EHsc", "/utf-8"], &["/I"]),
            false if self.is_strict() => (&["-O2", "-DONLINE_JUDGE"], &["-iquote", "-idirafter"]),
            false => (&["-O2", "-DONLINE_JUDGE", "-Wall"], &["-iquote", "-idirafter"]),
        };
        let searches = headers
            .iter()
            .flat_map(|folder| searches.iter().map(move |it| format!("{it}{folder}")));
        usual
            .iter()
            .map(|flag| flag.to_string())
            .chain(searches)
            .chain(self.user_flags.clone())
            .collect()
    }

    /// The flags that come last, and make a program called `main`.
    pub(super) fn link_flags(&self, stack: u64) -> Vec<String> {
        let usual: &[&str] = if self.is_msvc() { &["/link"] } else { &["-o", "main", "-lm"] };
        let stack = self.is_windows.then(|| stack_flag(self.is_msvc(), stack));
        usual.iter().map(|flag| flag.to_string()).chain(stack).collect()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        // Outside a developer prompt, `cl` is not on the PATH and does not know its own headers.
        #[cfg(windows)]
        if self.words[0] == "cl" {
            command = find_msvc_tools::find(std::env::consts::ARCH, "cl.exe").unwrap_or(command);
        }
        // Reports are read here, so they have to be in English.
        command.args(&self.words[1..]).env("LC_ALL", "C").env("VSLANG", "1033");
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(
        is_windows: bool,
        programs: &[&str],
        variables: &[(&str, &str)],
        language: Language,
    ) -> String {
        let variable =
            |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_string());
        let has = |program: &str| programs.contains(&program);
        let compiler =
            Compiler::on(&Machine { is_windows, variable: &variable, has: &has }, language);
        let version = vec![compiler.versions()[0].to_string()];
        let flags = compiler.flags(&["h".to_string()]);
        [compiler.words.clone(), flags, version, compiler.link_flags(64 << 20)].concat().join("|")
    }

    #[test]
    fn windows_takes_gcc_first_and_asks_for_the_stack() {
        assert_eq!(
            call(true, &["cl", "g++"], &[("CXX", " ")], Language::Cpp),
            "g++|-O2|-DONLINE_JUDGE|-Wall|-iquoteh|-idirafterh|-std=gnu++17|-o|main|-lm|-Wl,--stack,67108864"
        );
        assert!(call(true, &["cl", "gcc"], &[], Language::C).starts_with("gcc|"));
    }

    #[test]
    fn microsofts_compiler_gets_the_flags_for_the_language() {
        let flags = "/nologo|/O2|/DONLINE_JUDGE|/EHsc|/utf-8|/Ih|/std:c++17|/link|/STACK:67108864";
        assert_eq!(call(true, &["gcc"], &[], Language::Cpp), format!("cl|{flags}"));
        let path = r"C:\Program Files\VC\CL.exe";
        assert_eq!(
            call(true, &["g++", path], &[("CXX", path)], Language::Cpp),
            format!("{path}|{flags}")
        );
    }

    #[test]
    fn the_users_choice_goes_first_and_no_warning_is_silenced() {
        let variables =
            [("CC", "ccache clang"), ("CFLAGS", "-Werror -std=c89"), ("CXXFLAGS", "-x")];
        assert_eq!(
            call(false, &["gcc"], &variables, Language::C),
            "ccache|clang|-O2|-DONLINE_JUDGE|-iquoteh|-idirafterh|-Werror|-std=c89|-std=c89|-o|main|-lm"
        );
        assert!(call(false, &[], &[], Language::Cpp).starts_with("c++|"));
    }
}
