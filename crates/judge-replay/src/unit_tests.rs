//! A solution's own tests. Its manifest has `test = false`, or cargo would build it even while it
//! is parked, but cargo still runs the tests of a binary that is named.

use crate::harness::{Test, test};
use anyhow::{Result, ensure};
use judge_core::{Problem, cargo, files::visible_files};

/// Building the tests takes time, so that is done only for a solution whose files have one of these.
const SIGNS: [&str; 5] = ["test]", "test)", "test,", "#[path", "include!"];

/// Each is called `PROBLEM/PATH`.
pub(crate) fn unit_tests(problem: &Problem) -> Result<Vec<Test>> {
    let Ok(solution) = problem.solution() else { return Ok(Vec::new()) };
    let files = visible_files(solution.src_path.with_file_name("").as_ref())?;
    let sources = files.iter().filter(|file| file.extension() == Some("rs".as_ref()));
    let mut texts = sources.flat_map(std::fs::read_to_string);
    if solution.test || !texts.any(|text| SIGNS.iter().any(|sign| text.contains(sign))) {
        return Ok(Vec::new());
    }
    let ignored = harness_says(problem, &["--list", "--ignored"])?;
    let one = |line: &str| {
        let (problem, path) = (problem.clone(), line.strip_suffix(": test")?.to_string());
        let name = format!("{}/{path}", problem.name);
        let run =
            move || harness_says(&problem, &["--include-ignored", "--exact", &path]).map(drop);
        Some(test(&name, run).with_ignored_flag(ignored.lines().any(|it| it == line)))
    };
    Ok(harness_says(problem, &["--list"])?.lines().filter_map(one).collect())
}

fn harness_says(problem: &Problem, arguments: &[&str]) -> Result<String> {
    let mut cargo = cargo::command_for(problem, "test");
    let output = cargo.args(["--bin", &problem.solution()?.name, "--"]).args(arguments).output()?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{stdout}{stderr}");
    Ok(stdout.into())
}
