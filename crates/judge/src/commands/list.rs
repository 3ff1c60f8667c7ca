//! `cargo judge list`

use crate::terminal::table;
use anyhow::Result;
use judge_core::text::one_line;
use judge_core::workspace::{Language, Statement, Workspace};

pub fn run(workspace: &Workspace) -> Result<bool> {
    let mut rows = vec!["problem\ttitle\ttime\tmemory\tsubmit\taddress".to_string()];
    for problem in &workspace.problems {
        let Statement { title, url, time_limit_ms, memory_limit_mb, submit } = &problem.statement;
        let mut files: Vec<String> = submit
            .iter()
            .map(|(judge, &language)| {
                format!("{} to {}", problem.file_name(language), one_line(judge))
            })
            .collect();
        if files.is_empty() {
            files.push(problem.file_name(Language::Rust));
        }
        let (name, title, url) = (&problem.name, one_line(title), one_line(url));
        let name = if problem.is_parked() { &format!("{name} (unsolved)") } else { name };
        let limits = format!("{time_limit_ms} ms\t{memory_limit_mb} MB");
        rows.push(format!("{name}\t{title}\t{limits}\t{}\t{url}", files[0]));
        rows.extend(files[1..].iter().map(|file| format!("\t\t\t\t{file}\t")));
    }
    table(&rows).map(|()| true)
}
