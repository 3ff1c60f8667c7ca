//! Which files of a folder make up a case, in the layouts that judges and editors use.

use super::case::{Case, Kind, role};
use crate::{language::is_source, text::one_line};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What a case folder holds.
pub struct Folder {
    /// In order of name.
    pub cases: Vec<Case>,
    /// The files that belong to no case, each with the reason.
    pub unused: Vec<(PathBuf, &'static str)>,
}

/// A case that has a file missing.
pub struct Unfinished {
    /// As in [`Case`].
    pub name: String,
    /// One of the files that it has.
    pub file: PathBuf,
    /// What is missing, in words.
    pub complaint: String,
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

/// The name of a file's case, and which part of it the file is.
type Marked = Option<(PathBuf, Part)>;

/// Files pair up by the plainest layout that completes a case, whatever else their names suggest.
const LAYOUTS: [fn(&Path) -> Marked; 3] = [by_extension, by_extension_or_folder, by_prefix_too];

/// Every file in and below `folder` that is not hidden.
pub fn visible_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |path: &Path| {
        path != folder && path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.')
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            // An editor's lock is a hidden link to nowhere, which fails before it is filtered.
            Err(error) if error.path().is_some_and(is_hidden) => {}
            entry => files.extend(Some(entry?).filter(|entry| entry.file_type().is_file())),
        }
    }
    Ok(files.into_iter().map(|file| file.into_path()).collect())
}

/// Pairs up the files in and below `folder`. It is an error if a case has a file missing.
pub fn scan(folder: &Path) -> Result<Folder> {
    let (found, unfinished) = pair_up(folder)?;
    let complaints: Vec<_> = unfinished.into_iter().map(|case| case.complaint).collect();
    ensure!(complaints.is_empty(), complaints.join("\n"));
    Ok(found)
}

/// Like [`scan`], but returns the cases that have a file missing too.
pub fn pair_up(folder: &Path) -> Result<(Folder, Vec<Unfinished>)> {
    ensure!(folder.is_dir(), "there is no case folder {}", folder.display());
    let tests_a_validator = |file: &PathBuf| {
        let mut names = file.iter().skip(folder.iter().count());
        names.any(|name| VALIDATOR_FOLDERS.iter().any(|known| name == *known))
    };
    let (unused, mut rest): (Vec<_>, _) =
        visible_files(folder)?.into_iter().partition(tests_a_validator);
    let unused = unused.into_iter().map(|file| (file, "it tests a validator")).collect();
    let mut found = Folder { cases: Vec::new(), unused };
    let mut unfinished = Vec::new();
    for (nth, layout) in (1..).zip(LAYOUTS) {
        let mut by_name: BTreeMap<PathBuf, Files> = BTreeMap::new();
        for file in std::mem::take(&mut rest) {
            let Some((name, part)) = layout(file.strip_prefix(folder)?) else {
                rest.push(file);
                continue;
            };
            if let Some(rival) = by_name.entry(name).or_default().insert(part, file.clone()) {
                let (rival, file) = (rival.display(), file.display());
                bail!("{rival} and {file} are the same part of one case; keep one");
            }
        }
        // Whole cases come first, since they decide what the other files are.
        let mut by_name = Vec::from_iter(by_name);
        by_name.sort_by_key(|(name, files)| missing_part(name, files).is_some());
        for (name, files) in by_name {
            match missing_part(&name, &files) {
                None => found.add(&name, files),
                Some(_) if nth < LAYOUTS.len() => rest.extend(files.into_values()),
                Some(part) => match found.reason_to_pass_over(&name, &files) {
                    Some(reason) => found.unused.extend(files.into_values().map(|it| (it, reason))),
                    None => unfinished.push(Unfinished {
                        complaint: format!("case {} has no {part}", folder.join(&name).display()),
                        name: with_slashes(&name),
                        file: files.into_values().next().expect("a file gave it its name"),
                    }),
                },
            }
        }
    }
    found.unused.extend(rest.into_iter().map(|file| (file, "it fits no known layout")));
    found.cases.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
    Ok((found, unfinished))
}

/// Bytes that are not UTF-8 are escaped, so that two such names stay apart.
fn with_slashes(name: &Path) -> String {
    let bytes = name.iter().map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
    let chunks = bytes.utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

fn part_named(word: &std::ffi::OsStr) -> Option<Part> {
    WORDS.iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|&(_, part)| part)
}

/// `NAME.in`
fn by_extension(file: &Path) -> Marked {
    role(file)?;
    Some((file.with_extension(""), part_named(file.extension()?)?))
}

/// `NAME.in.txt`, `in/NAME.txt`, `in/NAME.in`
fn by_extension_or_folder(file: &Path) -> Marked {
    let (name, part) = without_marks(file)?;
    Some((name, part?))
}

/// `input00.txt`, `input/input00.txt`
fn by_prefix_too(file: &Path) -> Marked {
    let (path, part) = without_marks(file)?;
    let name = path.file_name()?.to_string_lossy();
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
    let Some(by_prefix) = part_named(word.as_ref()) else { return Some((path.clone(), part?)) };
    let rest = rest.trim_start_matches(['_', '-', '.', ' ']);
    let name = if rest.is_empty() { "input" } else { rest };
    Some((path.with_file_name(name), part.unwrap_or(by_prefix)))
}

/// The path without `.txt` and without the extension and folders that mark a part, and that part.
fn without_marks(file: &Path) -> Option<(PathBuf, Option<Part>)> {
    if is_no_case(file) {
        return None;
    }
    let is_txt = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let file = if is_txt { file.with_extension("") } else { file.to_owned() };
    let by_extension = file.extension().and_then(part_named);
    let name = if by_extension.is_some() { file.file_stem()? } else { file.file_name()? };
    let folders = file.parent()?.iter();
    let by_folder = folders.clone().rev().find_map(part_named);
    let folder: PathBuf = folders.filter(|folder| part_named(folder).is_none()).collect();
    Some((folder.join(name), by_extension.or(by_folder)))
}

fn is_no_case(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    is_source(file) || NOT_CASES.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
}

/// What a C compiler calls a program unless it is told otherwise.
fn is_a_out(file: &Path) -> bool {
    file.ends_with("a.out") && std::fs::read(file).is_ok_and(|bytes| bytes.contains(&0))
}

/// In a folder such as `in`, even a `.json` or a `.png` may have been meant as a case.
fn may_be_a_case(file: &Path) -> bool {
    let is_among_cases = file.parent().and_then(Path::file_name).and_then(part_named).is_some();
    let is_about_them = is_source(file) || file.extension().is_some_and(|it| it == "md");
    !is_a_out(file) && (!is_no_case(file) || (is_among_cases && !is_about_them))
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
        (!has(Part::Answer) && !has(Part::Output)).then_some("answer (.out or .ans); keep an input that has none outside the case folder, and run it with \
             `cargo judge test PROBLEM --input FILE`")
    }
}

impl Folder {
    /// Why these files, which make no whole case, are not an unfinished one either.
    fn reason_to_pass_over(&self, name: &Path, files: &Files) -> Option<&'static str> {
        let has_plain_cases = self.cases.iter().any(|case| role(&case.input).is_some());
        if files.values().all(|file| is_a_out(file)) {
            Some("it is a program")
        } else if has_plain_cases && name.parent().is_some_and(|folder| folder.ends_with("gen")) {
            Some("it belongs to a generator")
        } else {
            // Beside `NAME.in` cases, a lone `input.txt` is someone's scratch file.
            let is_scratch = has_plain_cases && files.values().all(|file| role(file).is_none());
            is_scratch.then_some("it has no pair")
        }
    }

    fn add(&mut self, name: &Path, mut files: Files) {
        self.cases.push(Case {
            name: with_slashes(name),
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
        for (file, reason) in self.unused.iter().filter(|(file, _)| may_be_a_case(file)) {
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
