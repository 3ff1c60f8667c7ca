//! Causes that show in how a program ended, and in what it printed and where.

use super::place::at_line;
use crate::explain::hunt::Failure;
use crate::subject::Subject;
use judge_core::text::one_line;
use judge_core::{Limits, Trial, Verdict, compiler::oversized_globals};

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
    let run = &failure.trial.run;
    let mut seen = Vec::new();
    if let Some(source) =
        subject.source().filter(|_| !run.has_read && !failure.probe.input.is_empty())
    {
        let text = String::from_utf8_lossy(&std::fs::read(source.file).ok()?).into_owned();
        // Reading /dev/stdin leaves no trace on the stdin that was given.
        let line = line_that_opens_an_input(&text).filter(|_| !text.contains("/dev/stdin"));
        let line = line.map(|index| at_line(source.file, index + 1, "this opens a file"));
        seen.extend(line.map(|line| format!("It never read its standard input:\n{line}")));
    }
    // A crash may leave a core dump.
    let files: Vec<_> = run
        .files_left
        .iter()
        .filter(|it| !it.starts_with("core") && !it.starts_with("hs_err"))
        .take(3)
        .map(|it| one_line(it))
        .collect();
    if run.stdout.is_empty() && !files.is_empty() {
        seen.push(format!(
            "It printed nothing to its standard output, and made the file {}.",
            files.join(", ")
        ));
    }
    let advice =
        "Cases are judged through stdin and stdout, so open no file of your own in their place.";
    (!seen.is_empty()).then(|| format!("{}\n{advice}", seen.join("\n")))
}

/// Its index. A line under `#if` is passed over, as that is how a file is opened only at home.
fn line_that_opens_an_input(source: &str) -> Option<usize> {
    let mut conditions = 0;
    source.lines().map(str::trim_start).position(|line| {
        conditions += i32::from(line.starts_with("#if")) - i32::from(line.starts_with("#endif"));
        let arguments = OPENERS.iter().find_map(|opener| Some(line.split_once(opener)?.1));
        let is_for_output = ["stdout", "\"w", "'w", "ofstream"].iter().any(|it| line.contains(it));
        let is_comment = line.starts_with(['/', '#']);
        arguments.is_some_and(|it| it.contains(['"', '\'']))
            && !(is_for_output || is_comment || conditions > 0)
    })
}

/// The system refuses to start a program whose arrays are far too large, and says only SIGSEGV.
pub(crate) fn globals(subject: &Subject, failure: &Failure, limits: Limits) -> Option<String> {
    let is_native = subject.source()?.has_checked_build();
    let may_matter = is_native && matches!(failure.verdict(), Verdict::RE | Verdict::MLE);
    may_matter.then(|| oversized_globals(subject.program.path(), limits.memory))?
}

/// The verdict's own grounds, where they say more than the two outputs do.
pub(crate) fn ending(trial: &Trial) -> Option<String> {
    let detail = trial.detail();
    Some(match trial.verdict {
        Verdict::RE => format!("It ended with {detail}"),
        Verdict::PE if trial.line.is_some() => {
            format!("Only the white space differs, first at {detail}")
        }
        Verdict::OLE => format!("It {detail}"),
        Verdict::TLE | Verdict::MLE | Verdict::PE => format!("{:?}: {detail}", trial.verdict),
        Verdict::AC | Verdict::WA | Verdict::CE => return None,
    })
}
