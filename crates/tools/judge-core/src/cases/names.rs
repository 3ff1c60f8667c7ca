//! What a file's path says of it: which case it belongs to, and which part of that case it is.

use crate::language::is_source;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// A part of a case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Input,
    Answer,
    /// The answer, unless there is a [`Role::Answer`] too.
    Output,
    Stderr,
}

/// The words that mark a file's role, as its extension, its folder or the start of its name.
const WORDS: [(&str, Role); 9] = [
    ("input", Role::Input),
    ("inp", Role::Input),
    ("in", Role::Input),
    ("answer", Role::Answer),
    ("ans", Role::Answer),
    ("expected", Role::Answer),
    ("output", Role::Output),
    ("out", Role::Output),
    ("err", Role::Stderr),
];

/// Extensions of what people keep beside their cases.
const NOT_CASES: &str = "md yaml yml toml json pdf html tex png jpg svg desc hint h exe class sh";

/// What a layout makes of a file.
pub(super) struct Part {
    /// The path of its case within the folder.
    pub(super) case: PathBuf,
    pub(super) role: Role,
}

/// Files pair up by the plainest layout that completes a case, whatever else their names suggest.
pub(super) const LAYOUTS: [fn(&Path) -> Option<Part>; 3] =
    [by_extension, by_extension_or_folder, by_any_mark];

/// Whether the file ends in `.in`, `.inp`, `.out`, `.ans` or `.err`.
pub fn has_case_extension(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["in", "inp", "out", "ans", "err"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn role_named(word: &OsStr) -> Option<Role> {
    let (_, role) = WORDS.iter().find(|(known, _)| word.eq_ignore_ascii_case(known))?;
    Some(*role)
}

/// `NAME.in`
fn by_extension(file: &Path) -> Option<Part> {
    if !has_case_extension(file) {
        return None;
    }
    Some(Part { case: file.with_extension(""), role: role_named(file.extension()?)? })
}

/// `NAME.in.txt`, `in/NAME.txt`, `in/NAME.in`
fn by_extension_or_folder(file: &Path) -> Option<Part> {
    let (case, role) = without_marks(file)?;
    Some(Part { case, role: role? })
}

/// `input00.txt`, `input/input00.txt`, `A_input0.txt`, `a.in.1`, and Polygon's `01` and `01.a`
fn by_any_mark(file: &Path) -> Option<Part> {
    let (case, role) = without_marks(file)?;
    if let Some(part) = by_first_word(&case) {
        return Some(Part { role: role.unwrap_or(part.role), ..part });
    }
    if let Some(role) = role {
        return Some(Part { case, role });
    }
    let is_txt = file.extension() == Some("txt".as_ref());
    if !is_txt && let Some(part) = by_number(&case) {
        return Some(part);
    }
    by_middle_word(&case).or_else(|| by_last_word(&case))
}

/// `input00`, `output_big`
fn by_first_word(path: &Path) -> Option<Part> {
    let name = path.file_name()?.to_string_lossy();
    let word_end = name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len());
    let role = role_named(name[..word_end].as_ref())?;
    let rest = name[word_end..].trim_start_matches(['_', '-', '.', ' ']);
    let case_name = if rest.is_empty() { "input" } else { rest };
    Some(Part { case: path.with_file_name(case_name), role })
}

/// `01`, `01.a`
fn by_number(path: &Path) -> Option<Part> {
    let name = path.file_name()?.to_str()?;
    if name.parse::<u64>().is_ok() {
        return Some(Part { case: path.into(), role: Role::Input });
    }
    name.strip_suffix(".a")?.parse::<u64>().ok()?;
    Some(Part { case: path.with_extension(""), role: Role::Answer })
}

/// `a.in.1`, `a.dummy.in.2b`
fn by_middle_word(path: &Path) -> Option<Part> {
    let number = path.extension()?.to_str()?;
    if !number.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let marked = path.with_extension("");
    let role = role_named(marked.extension()?)?;
    Some(Part { case: marked.with_extension(number), role })
}

/// `A_input0`, `test_input`
fn by_last_word(path: &Path) -> Option<Part> {
    let name = path.file_name()?.to_string_lossy();
    let words = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &name[words.len()..];
    let (first, last) = words.trim_end_matches(['_', '-']).rsplit_once(['_', '-'])?;
    let role = role_named(last.as_ref())?;
    let case_name = if number.is_empty() { first.into() } else { format!("{first}_{number}") };
    Some(Part { case: path.with_file_name(case_name), role })
}

/// The path without `.txt` and without the extension and folders that mark a role, and that role.
fn without_marks(file: &Path) -> Option<(PathBuf, Option<Role>)> {
    if is_no_case(file) {
        return None;
    }
    let is_txt = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let file = if is_txt { file.with_extension("") } else { file.to_owned() };
    let by_extension = file.extension().and_then(role_named);
    let name = if by_extension.is_some() { file.file_stem()? } else { file.file_name()? };

    let mut case = PathBuf::new();
    let mut by_folder = None;
    for folder in file.parent()? {
        match role_named(folder) {
            Some(role) => by_folder = Some(role),
            None => case.push(folder),
        }
    }
    Some((case.join(name), by_extension.or(by_folder)))
}

fn is_no_case(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    is_source(file) || NOT_CASES.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}

/// Whether it is the program that a C compiler writes unless it is told another name.
pub(super) fn is_a_out(file: &Path) -> bool {
    file.ends_with("a.out") && std::fs::read(file).is_ok_and(|bytes| bytes.contains(&0))
}

/// Whether its owner may have meant the file as a part of a case.
pub(super) fn may_be_a_case(file: &Path) -> bool {
    if is_a_out(file) || is_source(file) || file.extension() == Some("md".as_ref()) {
        return false;
    }
    // In a folder such as `in`, even a `.json` or a `.png` may be one.
    let folder = file.parent().and_then(Path::file_name);
    !is_no_case(file) || folder.and_then(role_named).is_some()
}
