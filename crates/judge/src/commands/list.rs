//! `cargo judge list`

use crate::terminal::table;
use anyhow::Result;
use judge_core::{Settings, Submit, Workspace, text::one_line};

pub(super) fn run(workspace: &Workspace) -> Result<bool> {
    let mut rows = vec!["problem\ttitle\ttime\tmemory\tsubmit\taddress".to_string()];
    for name in workspace.names() {
        let problem = workspace.problem(name).inspect_err(|error| eprintln!("warning: {error:#}"));
        let Ok(problem) = problem else { continue };
        let Settings { title, url, time_limit_ms, memory_limit_mb, submit, .. } = &problem.settings;
        let mut files: Vec<String> = submit
            .iter()
            .map(|(judge, kind)| format!("{} to {}", kind.file_name(name), one_line(judge)))
            .collect();
        files.extend(files.is_empty().then(|| Submit::Rust.file_name(name)));
        let (title, url) = (one_line(title), one_line(url));
        let name = if problem.settings.unsolved { &format!("{name} (unsolved)") } else { name };
        let limits = format!("{time_limit_ms} ms\t{memory_limit_mb} MB");
        rows.push(format!("{name}\t{title}\t{limits}\t{}\t{url}", files[0]));
        rows.extend(files[1..].iter().map(|file| format!("\t\t\t\t{file}\t")));
    }
    table(&rows).map(|()| true)
}
