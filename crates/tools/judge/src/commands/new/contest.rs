//! The names of a contest's problems.

use crate::companion::message::Message;
use anyhow::{Result, bail};
use judge_core::{Workspace, text::one_line};
use std::collections::BTreeSet;

/// What stands between a problem's letter and its title.
const MARKS: [&str; 3] = [". ", ": ", " - "];

/// All that tells one problem from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Page<'a> {
    title: &'a str,
    url: &'a str,
}

impl<'a> Page<'a> {
    fn of(message: &'a Message) -> Page<'a> {
        Page { title: &message.name, url: message.url() }
    }

    /// `c1` for "C1. Title", if that is the `mark`.
    fn letter(self, mark: &str) -> Option<String> {
        let title = self.title.replace(char::is_whitespace, " ");
        let (letter, _) = title.trim_start().trim_start_matches("Problem ").split_once(mark)?;
        match letter.trim_end_matches(|c: char| c.is_ascii_digit()).as_bytes() {
            [b'A'..=b'Z'] | b"Ex" => Some(letter.to_lowercase()),
            // AtCoder's longer series have titles such as "001 - Title" and "EX1 - Title".
            [] | [b'A'..=b'Z', b'A'..=b'Z'] if mark == " - " && !letter.is_empty() => {
                Some(letter.to_lowercase())
            }
            _ => None,
        }
    }

    /// The problem's number, in an address such as `?pid=1001`.
    fn number(self) -> Option<String> {
        for pair in parts(self.url).windows(2) {
            if let [value, key @ ("pid" | "id" | "problem")] = pair
                && self.url.contains(&format!("{key}="))
            {
                return Some(as_label(value));
            }
        }
        None
    }

    /// The label that it would have alone. It may be empty.
    fn own_label(self) -> String {
        let path = self.url.split('?').next().unwrap_or_default();
        let end_of_path = parts(path).first().map(|part| as_label(part));
        // On a judge that has numbers, "A - B Problem" is a whole title.
        let label =
            self.letter(". ").or(self.letter(": ")).or(self.number()).or(self.letter(" - "));
        label.or(end_of_path).unwrap_or_default()
    }

    /// The first of these that tells it from its rivals: a part of its address, its title, a checksum.
    fn label_among(self, rivals: &BTreeSet<Page>) -> String {
        let tells_apart = |label_of: &dyn Fn(&Page) -> String| {
            let labels: BTreeSet<String> = rivals.iter().map(label_of).collect();
            labels.len() == rivals.len() && !labels.contains("")
        };
        for index in 0..parts(self.url).len() {
            let by_part = |page: &Page| as_label(parts(page.url).get(index).unwrap_or(&""));
            if tells_apart(&by_part) {
                return by_part(&self);
            }
        }
        if tells_apart(&|page| as_label(page.title)) {
            return as_label(self.title);
        }
        // Unlike std's hash, it is the same in every release.
        let mut checksum: u32 = 0;
        for byte in self.title.bytes().chain(self.url.bytes()) {
            checksum = checksum.wrapping_mul(31) ^ u32::from(byte);
        }
        format!("{checksum:x}")
    }
}

/// The parts of an address, the last first.
fn parts(url: &str) -> Vec<&str> {
    let url = url.split('#').next().unwrap_or_default();
    url.rsplit(['/', '?', '&', '=']).filter(|part| !part.is_empty()).collect()
}

fn as_label(text: &str) -> String {
    let text = text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    let words: Vec<&str> = text.split('-').filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(32).collect()
}

/// Each problem's letter, or else whatever tells it from the others. Its place in the batch will
/// not do, as the extension leaves out a page that it cannot read.
fn labels(pages: &[Page]) -> Vec<String> {
    let mut labels = Vec::new();
    for page in pages {
        let label = page.own_label();
        let rivals: BTreeSet<Page> =
            pages.iter().copied().filter(|other| other.own_label() == label).collect();
        let is_letter = MARKS.iter().any(|mark| page.letter(mark).as_ref() == Some(&label));
        if rivals.len() == 1 && !label.is_empty() {
            labels.push(label);
            continue;
        }
        // Problems of several contests may share a letter, and those of one contest share the rest.
        let distinction = page.label_among(&rivals);
        let has_the_letter = distinction.split(['-', '_']).any(|word| word == label);
        if is_letter && !has_the_letter {
            labels.push(format!("{distinction}-{label}"));
        } else {
            labels.push(distinction);
        }
    }
    labels
}

/// The part of an address that names the contest, if it is that of a contest's problem.
fn contest_in(url: &str) -> Option<String> {
    let host = url.split('/').find(|part| part.contains('.')).unwrap_or_default();
    for pair in parts(url).windows(2) {
        // AtCoder keeps its tutorials among the contests.
        if let [id, "contest" | "contests" | "gym" | "cid" | "contestId"] = pair
            && !id.starts_with("practice")
        {
            return Some(format!("{host}/{id}"));
        }
    }
    None
}

/// Whether a problem that comes alone is to be named after the contest `name`. It is not if `name`
/// ends with its letter already, as `abc400-a` and `abc400a` do.
pub(super) fn joins(name: &str, message: &Message) -> bool {
    let page = Page::of(message);
    let is_named_in_full = match name.to_lowercase().strip_suffix(&page.own_label()) {
        Some(start) => !start.ends_with(char::is_alphabetic),
        None => false,
    };
    contest_in(page.url).is_some() && !is_named_in_full
}

/// The name of one of a contest's problems.
#[derive(PartialEq)]
pub(super) enum Name {
    New(String),
    /// An earlier run has made it.
    Existing(String),
}

/// The name of each problem. It is an error if `contest` is the name of another contest.
pub(super) fn names(
    contest: &str,
    messages: &[Message],
    workspace: Option<&Workspace>,
) -> Result<Vec<Name>> {
    let sent: Vec<Page> = messages.iter().map(Page::of).collect();
    let existing = workspace.map(|workspace| problems_of(contest, workspace)).unwrap_or_default();
    let mut names = Vec::new();
    for (page, label) in sent.iter().zip(labels(&sent)) {
        match existing.iter().find(|(_, other)| other == page) {
            Some((name, _)) => names.push(Name::Existing(name.to_string())),
            None => names.push(Name::New(format!("{contest}-{label}"))),
        }
    }
    let is_second_run = names.iter().any(|name| matches!(name, Name::Existing(_)));
    for (name, page) in existing {
        let is_of_this_contest = is_second_run || is_of_the_same_contest(page, &sent);
        if !is_of_this_contest || names.contains(&Name::New(name.into())) {
            let title = one_line(page.title);
            bail!("{name} is \"{title}\", of another contest; give this one another name");
        }
    }
    Ok(names)
}

/// The problems whose names start with the contest's.
fn problems_of<'a>(contest: &str, workspace: &'a Workspace) -> Vec<(&'a str, Page<'a>)> {
    let mut problems = Vec::new();
    for (name, package) in &workspace.packages {
        if name.starts_with(&format!("{contest}-")) {
            let table = &package.metadata["judge"];
            let title = table["title"].as_str().unwrap_or_default();
            let url = table["url"].as_str().unwrap_or_default();
            problems.push((name.as_str(), Page { title, url }));
        }
    }
    problems
}

fn is_of_the_same_contest(page: Page, sent: &[Page]) -> bool {
    if let Some(contest) = contest_in(page.url)
        && contest_in(sent[0].url) == Some(contest)
    {
        return true;
    }
    // The problems of one contest share all but one part of their addresses.
    let mut shared = parts(sent[0].url);
    shared.retain(|part| sent.iter().all(|other| parts(other.url).contains(part)));
    !shared.is_empty() && shared.iter().all(|part| parts(page.url).contains(part))
}

#[cfg(test)]
mod tests {
    use super::Page;
    use rstest::rstest;

    fn labels_of(problems: [[&str; 2]; 2]) -> Vec<String> {
        super::labels(&problems.map(|[title, url]| Page { title, url }))
    }

    #[rstest]
    #[case::atcoder([["A - Day", "https://x/tasks/abc096_c"], [" Ex\u{a0}- Last", "https://x/tasks/abc096_h"]], "a ex")]
    #[case::luogu([["P1001 A+B", "https://x/problem/P1001?contestId=7"], ["P2790 积木", "https://x/problem/P2790"]], "p1001 p2790")]
    #[case::hdu([["A - B Problem", "https://x/problem?cid=9&pid=1001"], ["汉诺塔", "http://x/problem?id=1002"]], "1001 1002")]
    #[case::domjudge([["A: Sum", "https://x/7/text"], ["B: Paths", ""]], "a b")]
    #[case::hustoj([["A: Sum", "https://x/p?cid=1&pid=0"], ["B: Paths", "https://x/p?cid=1&pid=1"]], "a b")]
    #[case::kattis([["Problem A - Sum", "https://x/sum"], ["Problem B - Paths", "https://x/paths"]], "a b")]
    #[case::lanqiao([["和", "https://x/problems/11/learning/"], ["路", "https://x/problems/12/learning/"]], "11 12")]
    #[case::usaco([["Sum", "https://x/index.php?page=v&cpid=11"], ["Paths", "https://x/index.php?page=v&cpid=12"]], "11 12")]
    #[case::numbered([["001 - Yokan", "https://x/tasks/typical90_a"], ["002 - Two", "https://x/tasks/typical90_b"]], "001 002")]
    #[case::exercises([["A - 1.00. Start", "https://x/tasks/APG4b_a"], ["EX1 - Print", "https://x/tasks/APG4b_cv"]], "a ex1")]
    #[case::two_contests([["A. One", "https://x/contest/7/problem/A"], ["A. Two", "https://x/contest/9/problem/A"]], "7-a 9-a")]
    #[case::two_at_atcoder([["A - One", "https://x/tasks/abc1_a"], ["A - Two", "https://x/tasks/abc2_a"]], "abc1_a abc2_a")]
    #[case::titles_alone([["Two Sums", ""], ["Paths", ""]], "two-sums paths")]
    fn labels(#[case] problems: [[&str; 2]; 2], #[case] expected: &str) {
        assert_eq!(labels_of(problems).join(" "), expected);
    }

    #[test]
    fn titles_with_no_ascii_still_differ() {
        let labels = labels_of([["和", ""], ["路", ""]]);
        assert!(labels[0] != labels[1] && !labels.contains(&String::new()), "{labels:?}");
    }
}
