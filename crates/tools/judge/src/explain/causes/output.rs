//! Causes that show in the files that a program used, and in the size of its global arrays.

use super::place::Place;
use crate::explain::investigation::Failure;
use crate::subject::Subject;
use judge_core::text::one_line;
use judge_core::{Limits, Verdict, compiler::oversized_globals};

/// The calls that open a file, in the five languages.
const OPENERS: [&str; 7] = [
    "open(",
    "fstream",
    "File(",
    "FileReader(",
    "FileInputStream(",
    "read_to_string(",
    "Paths.get(",
];

/// The program used files of its own in place of stdin or stdout.
pub(crate) fn own_files(subject: &Subject, failure: &Failure) -> Option<String> {
    let mut observed = Vec::new();
    observed.extend(reads_a_file(subject, failure));
    observed.extend(writes_a_file(failure));
    if observed.is_empty() {
        return None;
    }
    let advice =
        "Cases are judged through stdin and stdout, so open no file of your own in their place.";
    Some(format!("{}\n{advice}", observed.join("\n")))
}

fn reads_a_file(subject: &Subject, failure: &Failure) -> Option<String> {
    if failure.trial.run.bytes_read > 0 || failure.input.text.is_empty() {
        return None;
    }
    let file = subject.source()?.file;
    let source = std::fs::read(file).ok()?;
    let source = String::from_utf8_lossy(&source);
    // Reading /dev/stdin leaves no trace on the stdin that was given.
    if source.contains("/dev/stdin") {
        return None;
    }
    let place = Place { file, line: line_that_opens_an_input(&source)? };
    Some(format!("It never read its standard input:\n{}", place.with_remark("this opens a file")))
}

fn writes_a_file(failure: &Failure) -> Option<String> {
    let run = &failure.trial.run;
    let is_crash_dump = |name: &String| name.starts_with("core") || name.starts_with("hs_err");
    let names = run.files_left.iter().filter(|name| !is_crash_dump(name));
    let names: Vec<String> = names.take(3).map(|name| one_line(name)).collect();
    if !run.stdout.is_empty() || names.is_empty() {
        return None;
    }
    let names = names.join(", ");
    Some(format!("It printed nothing to its standard output, and made the file {names}."))
}

/// Its number. A line under `#if` is passed over, as that is how a file is opened only at home.
fn line_that_opens_an_input(source: &str) -> Option<usize> {
    let mut open_conditions = 0;
    for (number, line) in (1..).zip(source.lines()) {
        let line = line.trim_start();
        if line.starts_with("#if") {
            open_conditions += 1;
        } else if line.starts_with("#endif") {
            open_conditions -= 1;
        }
        let is_comment = line.starts_with(['/', '#']);
        if open_conditions <= 0 && !is_comment && opens_an_input(line) {
            return Some(number);
        }
    }
    None
}

fn opens_an_input(line: &str) -> bool {
    let Some((_, arguments)) = OPENERS.iter().find_map(|opener| line.split_once(opener)) else {
        return false;
    };
    let is_for_output = ["stdout", "\"w", "'w", "ofstream"].iter().any(|sign| line.contains(sign));
    arguments.contains(['"', '\'']) && !is_for_output
}

/// The system refuses to start a program whose arrays are far too large, and says only SIGSEGV.
pub(crate) fn globals(subject: &Subject, failure: &Failure, limits: Limits) -> Option<String> {
    if !subject.is_native() || !matches!(failure.verdict(), Verdict::RE | Verdict::MLE) {
        return None;
    }
    oversized_globals(subject.program.path(), limits.memory)
}
