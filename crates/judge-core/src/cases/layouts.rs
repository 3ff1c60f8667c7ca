//! Which files of a folder make up a case, in the layouts that judges and editors use.

use super::case::{Case, Kind, role};
use crate::language::is_source;
use crate::text::{one_line, shown, tool};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// What a case folder holds.
#[derive(Default)]
pub struct Folder {
    /// In order of name.
    pub cases: Vec<Case>,
    /// Those that have a file missing.
    pub unfinished: Vec<Unfinished>,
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
enum Role {
    Input,
    Answer,
    /// The answer, unless there is an [`Role::Answer`] too.
    Output,
    Message,
}

/// The words that mark a file's part, as its extension, its folder or the start of its name.
const WORDS: [(&str, Role); 8] = [
    ("input", Role::Input),
    ("in", Role::Input),
    ("answer", Role::Answer),
    ("ans", Role::Answer),
    ("expected", Role::Answer),
    ("output", Role::Output),
    ("out", Role::Output),
    ("err", Role::Message),
];

/// Kattis keeps the tests of its validators in these.
const VALIDATOR_FOLDERS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// Extensions of what people keep beside their cases.
const NOT_CASES: &str = "md yaml yml toml json pdf html tex png jpg svg desc hint h exe class sh";

type ByRole = BTreeMap<Role, PathBuf>;

/// The name of a file's case, and which part of it the file is.
type Marked = Option<(PathBuf, Role)>;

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

/// Pairs up the files in and below `folder`. If the problem `is_interactive`, an input is enough.
pub fn scan(folder: &Path, is_interactive: bool) -> Result<Folder> {
    ensure!(!folder.is_file(), "{} is a file; unpack it, and name the folder", shown(folder));
    ensure!(folder.is_dir(), "there is no case folder {}", shown(folder));
    let tests_a_validator = |file: &PathBuf| {
        let mut names = file.iter().skip(folder.iter().count());
        names.any(|name| VALIDATOR_FOLDERS.iter().any(|known| name == *known))
    };
    let (unused, mut rest): (Vec<_>, _) =
        visible_files(folder)?.into_iter().partition(tests_a_validator);
    let unused = unused.into_iter().map(|file| (file, "it tests a validator")).collect();
    let mut found = Folder { unused, ..Folder::default() };
    for (nth, layout) in (1..).zip(LAYOUTS) {
        let mut by_name: BTreeMap<PathBuf, ByRole> = BTreeMap::new();
        for file in std::mem::take(&mut rest) {
            let Some((name, part)) = layout(file.strip_prefix(folder)?) else {
                rest.push(file);
                continue;
            };
            if let Some(rival) = by_name.entry(name).or_default().insert(part, file.clone()) {
                let (rival, file) = (shown(&rival), shown(&file));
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
                    None if is_interactive && part.starts_with("answer") => found.add(&name, files),
                    None => found.unfinished.push(Unfinished {
                        complaint: format!("case {} has no {part}", shown(&folder.join(&name)))
                            .replace("`TOOL", &format!("`{}", tool())),
                        name: with_slashes(&name),
                        file: files.into_values().next().expect("a file gave it its name"),
                    }),
                },
            }
        }
    }
    found.unused.extend(rest.into_iter().map(|file| (file, "it fits no known layout")));
    found.cases.sort_by(|a, b| Path::new(&a.name).cmp(Path::new(&b.name)));
    Ok(found)
}

/// Bytes that are not UTF-8 are escaped, so that two such names stay apart.
fn with_slashes(name: &Path) -> String {
    let bytes = name.iter().map(|part| part.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
    let chunks = bytes.utf8_chunks();
    chunks.map(|it| format!("{}{}", one_line(it.valid()), it.invalid().escape_ascii())).collect()
}

fn part_named(word: &std::ffi::OsStr) -> Option<Role> {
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

/// `input00.txt`, `input/input00.txt`, `A_input0.txt`, and Polygon's `01` and `01.a`
fn by_prefix_too(file: &Path) -> Marked {
    let (path, part) = without_marks(file)?;
    let name = path.file_name()?.to_string_lossy();
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic()).unwrap_or(name.len()));
    let Some(by_prefix) = part_named(word.as_ref()) else {
        let head = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let (head, number) = name.split_at(head.len());
        let is_number =
            |text: &str| text.parse::<u64>().is_ok() && !file.ends_with(format!("{name}.txt"));
        return match (part, head.rsplit_once(['_', '-'])) {
            (Some(part), _) => Some((path.clone(), part)),
            _ if is_number(&name) => Some((path.clone(), Role::Input)),
            _ if name.strip_suffix(".a").is_some_and(is_number) => {
                Some((path.with_extension(""), Role::Answer))
            }
            (_, words) => {
                let (first, word) = words.filter(|_| !number.is_empty())?;
                Some((path.with_file_name(format!("{first}_{number}")), part_named(word.as_ref())?))
            }
        };
    };
    let rest = rest.trim_start_matches(['_', '-', '.', ' ']);
    let name = if rest.is_empty() { "input" } else { rest };
    Some((path.with_file_name(name), part.unwrap_or(by_prefix)))
}

/// The path without `.txt` and without the extension and folders that mark a part, and that part.
fn without_marks(file: &Path) -> Option<(PathBuf, Option<Role>)> {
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

fn missing_part(name: &Path, files: &ByRole) -> Option<&'static str> {
    let has = |part| files.contains_key(&part);
    if !has(Role::Input) {
        Some("input (.in)")
    } else if kind_of(name) == Kind::Invalid {
        (!has(Role::Message)).then_some("message (.err)")
    } else {
        (!has(Role::Answer) && !has(Role::Output)).then_some("answer (.out or .ans); keep an input that has none outside the case folder, and run it with \
             `TOOL test PROBLEM --input FILE`")
    }
}

impl Folder {
    /// Why these files, which make no whole case, are not an unfinished one either.
    fn reason_to_pass_over(&self, name: &Path, files: &ByRole) -> Option<&'static str> {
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

    fn add(&mut self, name: &Path, mut files: ByRole) {
        self.cases.push(Case {
            name: with_slashes(name),
            kind: kind_of(name),
            input: files.remove(&Role::Input).expect("the case is complete"),
            answer: files.remove(&Role::Answer).or_else(|| files.remove(&Role::Output)),
            message: files.remove(&Role::Message),
        });
        let beside_the_answer = files.into_values();
        self.unused.extend(beside_the_answer.map(|file| (file, "its .ans is the answer")));
    }

    /// A line for each reason that a file which might be a case is unused.
    pub(super) fn warnings(&self) -> Vec<String> {
        const NAMED: usize = 5;
        let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for (file, reason) in self.unused.iter().filter(|(file, _)| may_be_a_case(file)) {
            by_reason.entry(reason).or_default().push(shown(file));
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

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    /// Each file holds its own name.
    fn folder_with(files: &[&str]) -> (Folder, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let path = folder.path().join(file);
            fs_err::create_dir_all(path.with_file_name(""))
                .and_then(|()| fs_err::write(path, file))
                .unwrap();
        }
        (scan(folder.path(), false).unwrap(), folder)
    }

    #[rstest]
    #[case::plain("sample-1.in", "sample-1.out", "sample-1")]
    #[case::nested("secret/big.01.in", "secret/big.01.ans", "secret/big.01")]
    #[case::capitals("MY CASE.IN", "MY CASE.OUT", "MY CASE")]
    #[case::plain_names_that_look_marked("in/input1.in", "in/input1.out", "in/input1")]
    #[case::notepad("b.in.txt", "b.out.txt", "b")]
    #[case::half_notepad("b.in", "b.out.txt", "b")]
    #[case::hackerrank("input/input00.txt", "output/output00.txt", "00")]
    #[case::typed_by_hand("input00.txt", "output00.txt", "00")]
    #[case::one_pair("input.txt", "output.txt", "input")]
    #[case::short_words("in1.txt", "ans1.txt", "1")]
    #[case::atcoder("in/out_of_range.txt", "out/out_of_range.txt", "out_of_range")]
    #[case::atcoder_with_no_extension("A/in/01", "A/out/01", "A/01")]
    #[case::library_checker("in/max_00.in", "out/max_00.out", "max_00")]
    #[case::polygon("01", "01.a", "01")]
    #[case::lettered("A_input0.txt", "A_output0.txt", "A_0")]
    #[cfg_attr(unix, case::escape("\x1b[2J.in", "\x1b[2J.out", "\\u{1b}[2J"))]
    fn files_pair_up(#[case] input: &str, #[case] answer: &str, #[case] name: &str) {
        let (found, _kept) = folder_with(&["a.in", "a.out", input, answer]);
        assert_eq!((found.cases.len(), found.unfinished.len(), found.warnings().len()), (2, 0, 0));
        let case = found.cases.iter().find(|case| case.name == name).unwrap();
        assert_eq!(case.stdin().unwrap().trim_ascii(), input.as_bytes());
        assert_eq!(case.expected().unwrap().stdout, answer.as_bytes());
    }

    #[rstest]
    #[case::kattis_display_file("a.out", "its .ans is the answer")]
    #[case::kattis_validator_test("invalid_input/b.in", "tests a validator")]
    #[case::unknown_layout("libm.a", "fits no known layout")]
    #[case::scratch_file("input.txt", "has no pair")]
    #[case::unknown_kind_among_cases("in/2.json", "fits no known layout")]
    #[case::library_checkers_generator("gen/example_00.in", "belongs to a generator")]
    fn a_file_that_is_not_used_is_named(#[case] file: &str, #[case] reason: &str) {
        let (found, _kept) = folder_with(&["a.in", "a.ans", file]);
        let (warnings, name) = (found.warnings().concat(), file.rsplit('/').next().unwrap());
        assert_eq!((found.cases.len(), found.unfinished.len()), (1, 0));
        assert!(warnings.contains(reason) && warnings.contains(name), "{warnings}");
    }
}
