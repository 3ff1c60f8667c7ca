//! Pairing up the files of a folder into cases, in the layouts that judges and editors use.

use super::case::{Case, Kind};
use super::names::{LAYOUTS, Part, Role, has_case_extension, is_a_out, may_be_a_case};
use crate::files::visible_files;
use crate::text::{one_line, shown, tool};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Kattis keeps the tests of its validators in these.
const VALIDATOR_FOLDERS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];

/// How many unused files a warning names.
const FILES_NAMED: usize = 5;

/// What a case folder holds.
#[derive(Default)]
pub struct Folder {
    /// In order of name, in which 2 comes before 10.
    pub cases: Vec<Case>,
    /// Those that have a file missing.
    pub unfinished: Vec<Unfinished>,
    /// The files that belong to no case, each with the reason.
    pub unused: Vec<(PathBuf, Unused)>,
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

/// Why a file belongs to no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unused {
    /// It is an input in Library Checker's folder `gen`.
    ForGenerator,
    /// Its name marks no part of a case.
    UnknownLayout,
    /// It is a lone file such as `input.txt`, beside cases that are called `NAME.in`.
    Scratch,
    /// It is a compiler's `a.out`.
    Program,
    /// It lies in one of Kattis's folders for the tests of a validator.
    ForValidator,
    /// It is a `.out` beside a `.ans`, which Kattis shows in the statement.
    BesideAnswer,
}

impl Unused {
    fn in_words(self) -> &'static str {
        match self {
            Unused::ForGenerator => "it belongs to a generator",
            Unused::UnknownLayout => "it fits no known layout",
            Unused::Scratch => "it has no pair",
            Unused::Program => "it is a program",
            Unused::ForValidator => "it tests a validator",
            Unused::BesideAnswer => "its .ans is the answer",
        }
    }
}

/// The files that one layout takes for the parts of one case.
struct Group {
    /// The path of the case within the folder.
    name: PathBuf,
    files: BTreeMap<Role, PathBuf>,
}

/// Pairs up the files in and below `folder`. With a checker or an interactor, an
/// `input_is_enough` to make a case.
pub fn scan(folder: &Path, input_is_enough: bool) -> Result<Folder> {
    ensure!(!folder.is_file(), "{} is a file; unpack it, and name the folder", shown(folder));
    ensure!(folder.is_dir(), "there is no case folder {}", shown(folder));
    let mut found = Folder::default();
    let mut ungrouped = Vec::new();
    for file in visible_files(folder)? {
        if tests_a_validator(file.strip_prefix(folder)?) {
            found.unused.push((file, Unused::ForValidator));
        } else {
            ungrouped.push(file);
        }
    }

    let mut incomplete: Vec<Group> = Vec::new();
    for layout in LAYOUTS {
        // What one layout could not complete, the next may.
        for group in incomplete.drain(..) {
            ungrouped.extend(group.files.into_values());
        }
        for group in take_groups(folder, &mut ungrouped, layout)? {
            match group.missing_role() {
                None => found.add_case(group),
                Some(_) => incomplete.push(group),
            }
        }
    }
    for group in incomplete {
        found.add_incomplete(folder, group, input_is_enough);
    }
    for file in ungrouped {
        found.unused.push((file, Unused::UnknownLayout));
    }
    found.cases.sort_by_cached_key(|case| (natural_order(&case.name), case.name.clone()));
    Ok(found)
}

/// The name with each number padded to one width, so that numbers sort by their values.
fn natural_order(name: &str) -> PathBuf {
    let mut padded = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            padded.extend(b"0".repeat(20_usize.saturating_sub(run.len())));
        }
        padded.extend(run);
    }
    String::from_utf8_lossy(&padded).into_owned().into()
}

fn tests_a_validator(file: &Path) -> bool {
    VALIDATOR_FOLDERS.iter().any(|known| file.iter().any(|name| name == *known))
}

/// Takes from `files` those that fit the layout, and groups them by case.
fn take_groups(
    folder: &Path,
    files: &mut Vec<PathBuf>,
    layout: fn(&Path) -> Option<Part>,
) -> Result<Vec<Group>> {
    let mut by_case: BTreeMap<PathBuf, BTreeMap<Role, PathBuf>> = BTreeMap::new();
    for file in std::mem::take(files) {
        let Some(part) = layout(file.strip_prefix(folder)?) else {
            files.push(file);
            continue;
        };
        let parts = by_case.entry(part.case).or_default();
        if let Some(rival) = parts.get(&part.role) {
            bail!("{} and {} are the same part of one case; keep one", shown(rival), shown(&file));
        }
        parts.insert(part.role, file);
    }
    Ok(by_case.into_iter().map(|(name, files)| Group { name, files }).collect())
}

impl Group {
    fn kind(&self) -> Kind {
        let top_folder = self.name.parent().and_then(|folders| folders.iter().next()?.to_str());
        match top_folder {
            Some("lenient") => Kind::Lenient,
            Some("invalid") => Kind::Invalid,
            _ => Kind::Statement,
        }
    }

    fn has(&self, role: Role) -> bool {
        self.files.contains_key(&role)
    }

    fn missing_role(&self) -> Option<Role> {
        if !self.has(Role::Input) {
            return Some(Role::Input);
        }
        match self.kind() {
            Kind::Invalid if self.has(Role::Stderr) => None,
            Kind::Invalid => Some(Role::Stderr),
            _ if self.has(Role::Answer) || self.has(Role::Output) => None,
            _ => Some(Role::Answer),
        }
    }

    /// The name with `/` between its parts. Bytes that are not UTF-8 are escaped, so that two such
    /// names stay apart.
    fn printable_name(&self) -> String {
        let parts: Vec<&[u8]> = self.name.iter().map(|part| part.as_encoded_bytes()).collect();
        let mut name = String::new();
        for chunk in parts.join(&b'/').utf8_chunks() {
            name += &one_line(chunk.valid());
            name += &chunk.invalid().escape_ascii().to_string();
        }
        name
    }
}

impl Folder {
    fn add_case(&mut self, mut group: Group) {
        let name = group.printable_name();
        let kind = group.kind();
        let files = &mut group.files;
        self.cases.push(Case {
            name,
            kind,
            input: files.remove(&Role::Input).expect("a case has an input"),
            answer: files.remove(&Role::Answer).or_else(|| files.remove(&Role::Output)),
            message: files.remove(&Role::Stderr),
        });
        self.add_unused(group, Unused::BesideAnswer);
    }

    fn add_unused(&mut self, group: Group, reason: Unused) {
        for file in group.files.into_values() {
            self.unused.push((file, reason));
        }
    }

    fn add_incomplete(&mut self, folder: &Path, group: Group, input_is_enough: bool) {
        if let Some(reason) = self.reason_to_pass_over(&group) {
            return self.add_unused(group, reason);
        }
        let missing = match group.missing_role() {
            Some(Role::Input) => "input (.in)".to_string(),
            Some(Role::Stderr) => "message (.err)".to_string(),
            _ if input_is_enough => return self.add_case(group),
            _ => format!(
                "answer (.out or .ans); keep an input that has none outside the case folder, and \
                 run it with `{} test PROBLEM --input FILE`",
                tool()
            ),
        };
        self.unfinished.push(Unfinished {
            complaint: format!("case {} has no {missing}", shown(&folder.join(&group.name))),
            name: group.printable_name(),
            file: group.files.into_values().next().expect("a group has a file"),
        });
    }

    /// Why these files, which make no whole case, are not an unfinished one either.
    fn reason_to_pass_over(&self, group: &Group) -> Option<Unused> {
        if group.files.values().all(|file| is_a_out(file)) {
            return Some(Unused::Program);
        }
        if !self.cases.iter().any(|case| has_case_extension(&case.input)) {
            return None;
        }
        if group.name.parent().is_some_and(|folder| folder.ends_with("gen")) {
            return Some(Unused::ForGenerator);
        }
        if !group.files.values().any(|file| has_case_extension(file)) {
            return Some(Unused::Scratch);
        }
        None
    }

    /// A line for each reason that a file which might be a case is unused.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut by_reason: BTreeMap<Unused, Vec<String>> = BTreeMap::new();
        for (file, reason) in &self.unused {
            if may_be_a_case(file) {
                by_reason.entry(*reason).or_default().push(shown(file));
            }
        }
        let mut warnings = Vec::new();
        for (reason, mut files) in by_reason {
            if files.len() > FILES_NAMED {
                let more = files.split_off(FILES_NAMED).len();
                files.push(format!("and {more} more"));
            }
            warnings.push(format!("not used, since {}: {}", reason.in_words(), files.join(", ")));
        }
        warnings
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
            fs_err::create_dir_all(path.with_file_name("")).unwrap();
            fs_err::write(path, file).unwrap();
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
    #[case::number_last("sum.in.1", "sum.out.1", "sum.1")]
    #[case::number_and_letter_last("sum.dummy.in.2b", "sum.dummy.out.2b", "sum.dummy.2b")]
    #[case::inp("SUM.INP", "SUM.OUT", "SUM")]
    #[case::word_last("test_input.txt", "test_output.txt", "test")]
    #[case::word_and_number_last("test_input_2.txt", "test_output_2.txt", "test_2")]
    #[cfg_attr(unix, case::escape("\x1b[2J.in", "\x1b[2J.out", "\\u{1b}[2J"))]
    fn files_pair_up(#[case] input: &str, #[case] answer: &str, #[case] name: &str) {
        let (found, _kept) = folder_with(&["a.in", "a.out", input, answer]);
        assert_eq!((found.cases.len(), found.unfinished.len(), found.warnings().len()), (2, 0, 0));
        let case = found.cases.iter().find(|case| case.name == name).unwrap();
        assert_eq!(case.stdin().unwrap().trim_ascii(), input.as_bytes());
        assert_eq!(case.expected().unwrap().answer.unwrap(), answer.as_bytes());
    }

    #[test]
    fn cases_stand_in_the_order_of_their_numbers() {
        let names = ["1", "2", "03", "10", "11", "group2/9", "group2/10", "group10/1"];
        let files = names.map(|name| [format!("{name}.in"), format!("{name}.out")]);
        let files: Vec<&str> = files.iter().flatten().map(String::as_str).collect();
        let (found, _kept) = folder_with(&files);
        assert_eq!(found.cases.iter().map(|case| &case.name).collect::<Vec<_>>(), names);
    }

    #[rstest]
    #[case::kattis_display_file("a.out", "its .ans is the answer")]
    #[case::kattis_validator_test("invalid_input/b.in", "tests a validator")]
    #[case::unknown_layout("libm.a", "fits no known layout")]
    #[case::backup("a.in.bak", "fits no known layout")]
    #[case::scratch_file("input.txt", "has no pair")]
    #[case::unknown_kind_among_cases("in/2.json", "fits no known layout")]
    #[case::library_checkers_generator("gen/example_00.in", "belongs to a generator")]
    fn a_file_that_is_not_used_is_named(#[case] file: &str, #[case] reason: &str) {
        let (found, _kept) = folder_with(&["a.in", "a.ans", file]);
        let warnings = found.warnings().concat();
        let name = file.rsplit('/').next().unwrap();
        assert_eq!((found.cases.len(), found.unfinished.len()), (1, 0));
        assert!(warnings.contains(reason) && warnings.contains(name), "{warnings}");
    }
}
