//! Which language a file is in, or whether it is a program already.

use anyhow::{Result, ensure};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Language {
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
    pub(crate) fn of(file: &Path) -> Option<Language> {
        let written = file.extension()?.to_str()?;
        // `.C` is C++, so the spelling as written goes first.
        for extension in [written, &written.to_lowercase()] {
            for (extensions, language) in EXTENSIONS {
                if extensions.contains(&extension) {
                    return Some(language);
                }
            }
        }
        None
    }

    /// A program that any working compiler takes.
    pub(crate) fn shortest_program(self) -> &'static str {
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

/// Documents from a memory stick or an archive often have the permission too.
#[cfg(unix)]
fn is_executable(file: &Path) -> Result<bool> {
    use std::io::Read;
    use std::os::unix::fs::MetadataExt;
    // A script, and the executables of Linux and of macOS.
    const STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    let mut start = Vec::new();
    fs_err::File::open(file)?.take(4).read_to_end(&mut start)?;
    let mode = fs_err::metadata(file)?.mode();
    if mode & 0o111 == 0 {
        return Ok(false);
    }
    let is_script = file.extension().is_none_or(|extension| extension == "sh");
    Ok(is_script || STARTS.iter().any(|known| start.starts_with(known)))
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> Result<bool> {
    let extension = file.extension().unwrap_or_default();
    Ok(["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
