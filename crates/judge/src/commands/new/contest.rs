//! The names of a contest's problems.

use crate::companion::message::Message;
use anyhow::{Result, bail};
use judge_core::{Workspace, text::one_line};
use std::collections::BTreeSet;

/// The parts of an address, the last first.
fn parts(url: &str) -> Vec<&str> {
    let url = url.split('#').next().unwrap_or_default();
    url.rsplit(['/', '?', '&', '=']).filter(|part| !part.is_empty()).collect()
}

fn as_label(text: &str) -> String {
    let text = text.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    text.trim_matches('-').chars().take(32).collect()
}

/// Unlike std's hash, it is the same in every release.
fn checksum(sum: u32, byte: u8) -> u32 {
    sum.wrapping_mul(31) ^ u32::from(byte)
}

/// `C1` for "C1. Title", if that is the `mark`.
fn letter(title: &str, mark: &str) -> Option<String> {
    let title = title.replace(char::is_whitespace, " ");
    let (letter, _) = title.trim_start().trim_start_matches("Problem ").split_once(mark)?;
    let letters = letter.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_letter = letters.len() == 1 && letters.starts_with(|c: char| c.is_ascii_uppercase());
    (is_letter || letters == "Ex").then(|| letter.to_lowercase())
}

/// Each problem's letter, or else whatever tells it from the others. Its place in the batch will
/// not do, as the extension leaves out a page that it cannot read.
fn labels(problems: &[[&str; 2]]) -> Vec<String> {
    let own = |&[title, url]: &[&str; 2]| {
        let is_key = |pair: &&[&str]| {
            ["pid", "id", "problem"].contains(&pair[1]) && url.contains(&format!("{}=", pair[1]))
        };
        let number = parts(url).windows(2).find(is_key).map(|pair| as_label(pair[0]));
        let last = parts(url.split('?').next()?).first().map(|part| as_label(part));
        // On a judge that has numbers, "A - B Problem" is a whole title.
        letter(title, ". ").or(letter(title, ": ")).or(number).or(letter(title, " - ")).or(last)
    };
    let labels = Vec::from_iter(problems.iter().map(|it| own(it).unwrap_or_default()));
    let settled = |(problem, label): (&[&str; 2], &String)| {
        let rivals = BTreeSet::from_iter(
            problems.iter().zip(&labels).filter(|it| it.1 == label).map(|it| it.0),
        );
        let is_letter =
            [". ", ": ", " - "].iter().any(|mark| letter(problem[0], mark).as_ref() == Some(label));
        if is_letter || (rivals.len() == 1 && !label.is_empty()) {
            return label.clone();
        }
        let count = parts(problem[1]).len();
        let by = |way: usize, &[title, url]: &[&str; 2]| match way {
            _ if way < count => as_label(parts(url).get(way).unwrap_or(&"")),
            _ if way == count => as_label(title),
            _ => format!("{:x}", [title, url].concat().bytes().fold(0, checksum)),
        };
        let tells_apart = |&way: &usize| {
            let labels = BTreeSet::from_iter(rivals.iter().map(|it| by(way, it)));
            labels.len() == rivals.len() && !labels.contains("")
        };
        by((0..=count).find(tells_apart).unwrap_or(count + 1), problem)
    };
    problems.iter().zip(&labels).map(settled).collect()
}

/// The name of each problem, and whether it is there already. It is an error if `contest` names another.
pub(super) fn names(
    contest: &str,
    messages: &[Message],
    workspace: Option<&Workspace>,
) -> Result<Vec<(String, bool)>> {
    let sent = Vec::from_iter(messages.iter().map(|it| [&*it.name, it.url()]));
    let packages = workspace.into_iter().flat_map(|it| &it.packages);
    let packages = packages.filter(|(name, _)| name.starts_with(&format!("{contest}-")));
    let tables = packages.map(|(name, package)| (name, &package.metadata["judge"]));
    let known =
        tables.map(|(name, it)| (name, ["title", "url"].map(|key| it[key].as_str().unwrap_or(""))));
    let known = Vec::from_iter(known);
    let name =
        |(problem, label): (&[&str; 2], String)| match known.iter().find(|it| it.1 == *problem) {
            Some((name, _)) => (name.to_string(), true),
            None => (format!("{contest}-{label}"), false),
        };
    let names = Vec::from_iter(sent.iter().zip(labels(&sent)).map(name));
    // The problems of one contest share all but one part of their addresses.
    let mut shared = parts(sent[0][1]);
    shared.retain(|part| sent.iter().all(|[_, url]| parts(url).contains(part)));
    let is_second_run = names.iter().any(|(_, is_there)| *is_there);
    for (name, [title, url]) in known {
        let is_kin = !shared.is_empty() && shared.iter().all(|part| parts(url).contains(part));
        if names.contains(&(name.clone(), false)) || !(is_second_run || is_kin) {
            let title = one_line(title);
            bail!("{name} is \"{title}\", of another contest; give this one another name");
        }
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    #[rstest]
    #[case::atcoder([["A - Day", "https://x/tasks/abc096_c"], [" Ex\u{a0}- Last", "https://x/tasks/abc096_h"]], "a ex")]
    #[case::luogu([["P1001 A+B", "https://x/problem/P1001?contestId=7"], ["P2790 积木", "https://x/problem/P2790"]], "p1001 p2790")]
    #[case::hdu([["A - B Problem", "https://x/problem?cid=9&pid=1001"], ["汉诺塔", "http://x/problem?id=1002"]], "1001 1002")]
    #[case::domjudge([["A: Sum", "https://x/7/text"], ["B: Paths", ""]], "a b")]
    #[case::hustoj([["A: Sum", "https://x/p?cid=1&pid=0"], ["B: Paths", "https://x/p?cid=1&pid=1"]], "a b")]
    #[case::kattis([["Problem A - Sum", "https://x/sum"], ["Problem B - Paths", "https://x/paths"]], "a b")]
    #[case::lanqiao([["和", "https://x/problems/11/learning/"], ["路", "https://x/problems/12/learning/"]], "11 12")]
    #[case::usaco([["Sum", "https://x/index.php?page=v&cpid=11"], ["Paths", "https://x/index.php?page=v&cpid=12"]], "11 12")]
    #[case::titles_alone([["Two Sums", ""], ["Paths", ""]], "two-sums paths")]
    fn labels(#[case] problems: [[&str; 2]; 2], #[case] expected: &str) {
        assert_eq!(super::labels(&problems).join(" "), expected);
    }

    #[test]
    fn titles_with_no_ascii_still_differ() {
        let labels = super::labels(&[["和", ""], ["路", ""]]);
        assert!(labels[0] != labels[1] && !labels.contains(&String::new()), "{labels:?}");
    }
}
