//! Which files of a folder make up a case, in the layouts that judges and editors use.

use super::{Case, Kind, role, visible_files};
use crate::{source::is_source, text::one_line};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Folder {
    pub cases: Vec<Case>,
    /// The files that belong to no case, each with the reason.
    pub unused: Vec<(PathBuf, &'static str)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Input,
    Answer,
    /// The answer, unless there is an [`Part::Answer`] too.
    Output,
    Message,
}

/// The words that mark a file's part, as its extension, its folder or the start of its name.
const WORDS: [(&str, Part); 8] = [
    ("input", Part::Input),
    ("in", Part::Input),
    ("answer", Part::Answer),
    ("ans", Part::Answer),
    ("expected", Part::Answer),
    ("output", Part::Output),
    ("out", Part::Output),
    ("err", Part::Message),
];

/// Kattis keeps the tests of its validators in these.
const VALIDATOR_FOLDERS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// Extensions of what people keep beside their cases.
const NOT_CASES: &str = "md yaml yml toml json pdf html tex png jpg svg desc hint h exe class sh";

type Files = BTreeMap<Part, PathBuf>;

pub fn scan(folder: &Path) -> Result<Folder> {
    ensure!(folder.is_dir(), "there is no case folder {}", folder.display());
    let mut found = Folder { cases: Vec::new(), unused: Vec::new() };
    // Plain NAME.in and NAME.out pair up first, whatever else their names suggest.
    let mut rest = visible_files(folder)?;
    let mut has_plain_cases = false;
    for is_plain_pass in [true, false] {
        let mut by_name: BTreeMap<PathBuf, Files> = BTreeMap::new();
        for file in std::mem::take(&mut rest) {
            let within = file.strip_prefix(folder)?;
            let marked = if is_plain_pass { by_extension(within) } else { by_any_word(within) };
            if within.iter().any(|name| VALIDATOR_FOLDERS.iter().any(|known| name == *known)) {
                found.unused.push((file, "it tests a validator"));
            } else if let Some((name, part)) = marked {
                if let Some(rival) = by_name.entry(name).or_default().insert(part, file.clone()) {
                    let (rival, file) = (rival.display(), file.display());
                    bail!("{rival} and {file} are the same part of one case; keep one");
                }
            } else {
                rest.push(file);
            }
        }
        for (name, files) in by_name {
            match missing_part(&name, &files) {
                None => found.add(&name, files),
                Some(_) if is_plain_pass => rest.extend(files.into_values()),
                // Beside plain cases, a lone input.txt is someone's scratch file.
                Some(_) if has_plain_cases && files.values().all(|file| role(file).is_none()) => {
                    found.unused.extend(files.into_values().map(|file| (file, "it has no pair")));
                }
                Some(part) => bail!("case {} has no {part}", folder.join(name).display()),
            }
        }
        has_plain_cases = !found.cases.is_empty();
    }
    found.unused.extend(rest.into_iter().map(|file| (file, "it fits no known layout")));
    found.cases.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
    Ok(found)
}

fn part_named(word: &std::ffi::OsStr) -> Option<Part> {
    WORDS.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|&(_, part)| part)
}

/// `NAME.in`
fn by_extension(file: &Path) -> Option<(PathBuf, Part)> {
    role(file)?;
    Some((file.with_extension(""), part_named(file.extension()?)?))
}

/// `NAME.in.txt`, `in/NAME.txt`, `input/input00.txt`, `input00.txt`
fn by_any_word(file: &Path) -> Option<(PathBuf, Part)> {
    if is_no_case(file) {
        return None;
    }
    let is_txt = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let file = if is_txt { file.with_extension("") } else { file.to_owned() };
    let by_extension = file.extension().and_then(part_named);
    let name = if by_extension.is_some() { file.file_stem()? } else { file.file_name()? };
    let name = name.to_string_lossy();

    let folders = file.parent()?.iter();
    let by_folder = folders.clone().rev().find_map(part_named);
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
    let by_prefix = part_named(word.as_ref());

    let name = match (by_prefix, rest.trim_start_matches(['_', '-', '.', ' '])) {
        (None, _) => &name,
        (Some(_), "") => "input",
        (Some(_), rest) => rest,
    };
    let folder: PathBuf = folders.filter(|folder| part_named(folder).is_none()).collect();
    Some((folder.join(name), by_extension.or(by_folder).or(by_prefix)?))
}

fn is_no_case(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    is_source(file) || NOT_CASES.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}

fn kind_of(name: &Path) -> Kind {
    match name.parent().and_then(|folders| folders.iter().next()?.to_str()) {
        Some("lenient") => Kind::Lenient,
        Some("invalid") => Kind::Invalid,
        _ => Kind::Statement,
    }
}

fn missing_part(name: &Path, files: &Files) -> Option<&'static str> {
    let has = |part| files.contains_key(&part);
    if !has(Part::Input) {
        Some("input (.in)")
    } else if kind_of(name) == Kind::Invalid {
        (!has(Part::Message)).then_some("message (.err)")
    } else {
        (!has(Part::Answer) && !has(Part::Output)).then_some("answer (.out or .ans)")
    }
}

impl Folder {
    fn add(&mut self, name: &Path, mut files: Files) {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        self.cases.push(Case {
            name: parts.join("/"),
            kind: kind_of(name),
            input: files.remove(&Part::Input).expect("the case is complete"),
            answer: files.remove(&Part::Answer).or_else(|| files.remove(&Part::Output)),
            message: files.remove(&Part::Message),
        });
        let beside_the_answer = files.into_values();
        self.unused.extend(beside_the_answer.map(|file| (file, "its .ans is the answer")));
    }

    /// A line for each reason that a file which might be a case is unused.
    pub fn warnings(&self) -> Vec<String> {
        const NAMED: usize = 5;
        let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (file, reason) in self.unused.iter().filter(|(file, _)| !is_no_case(file)) {
            by_reason.entry(reason).or_default().push(one_line(&file.to_string_lossy()));
        }
        let warning = |(reason, mut files): (&str, Vec<String>)| {
            if files.len() > NAMED {
                let more = files.split_off(NAMED).len();
                files.push(format!("and {more} more"));
            }
            format!("not used, since {reason}: {}", files.join(", "))
        };
        by_reason.into_iter().map(warning).collect()
    }
}
