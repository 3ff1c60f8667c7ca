//! What `cargo judge new` prints: what it has made, and the steps that remain.

use super::contents::Request;
use super::files::Created;
use crate::companion::message::Message;
use crate::terminal::say;
use anyhow::Result;
use judge_core::DIALOGUE;
use judge_core::Settings;
use judge_core::text::{one_line, tool};
use std::path::Path;

pub(super) fn announce_workspace(files: &[&str]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    say(format!("Created a workspace in this folder: {}", files.join(", ")))
}

pub(super) fn after_init(root: &Path) -> Result<()> {
    // A file of the user's own has stayed as it was.
    let ignored = std::fs::read_to_string(root.join(".gitignore")).unwrap_or_default();
    if !ignored.contains("target") {
        say("Add the line /target to your .gitignore.")?;
    }
    say(format!("Next, add a problem or a contest:\n  {} new NAME --listen", tool()))
}

pub(super) fn announce(request: &Request, created: &Created) -> Result<()> {
    let name = &request.name;
    if created.was_listed {
        say(format!("Added crates/{name} to the members of the workspace"))?;
    }
    let Settings { title, time_limit_ms, memory_limit_mb, .. } = &created.settings;
    let title = one_line(title);
    let samples = request.message.map_or(0, |message| message.cases().len());
    say(format!(
        "Created {name}: {title} ({time_limit_ms} ms, {memory_limit_mb} MB, samples: {samples})"
    ))
}

pub(super) fn after_one_problem(request: &Request, created: &Created) -> Result<()> {
    let name = &request.name;
    let mut steps = preparations(request);
    steps.push(format!("Solve it in crates/{name}/src/main.rs."));
    steps.push(format!("{} test {name}", tool()));
    steps.push(format!("{} bundle {name}", tool()));
    say("Next:")?;
    for (number, step) in (1..).zip(steps) {
        say(format!("  {number}. {step}"))?;
    }
    let mut removal = format!("delete crates/{name} and judge-cases/{name}");
    let mut renaming = "change the name throughout its Cargo.toml".to_string();
    if created.was_listed {
        removal += ", and take it out of the workspace's `members`";
        renaming += " and in `members`";
    }
    say(format!("To park it, add `unsolved = true` to its metadata. To remove it, {removal}."))?;
    say(format!("To rename it, rename both folders, and {renaming}."))
}

pub(super) fn after_a_contest(first: &str) -> Result<()> {
    say("Each new problem is parked until `test` or `bundle` sees it pass.")?;
    say(format!("Next, solve crates/{first}/src/main.rs, and type:\n  {} test {first}", tool()))
}

/// What is left to do before solving it.
pub(super) fn preparations(Request { name, message, .. }: &Request) -> Vec<String> {
    let samples = message.map_or(&[][..], Message::cases);
    let mut steps = Vec::new();
    if !message.is_some_and(Message::has_limits) {
        steps.push(format!("Set the limits in crates/{name}/Cargo.toml to the statement's."));
    }
    if samples.iter().any(|sample| sample.output.split_whitespace().any(is_decimal)) {
        steps.push(format!(
            "A sample has decimals. If the problem allows an error, uncomment this line of \
             crates/{name}/Cargo.toml: `tolerance = 1e-6`."
        ));
    }
    if message.is_some_and(Message::is_interactive) {
        steps.push(format!(
            "It is interactive, so it is parked, and its samples are in crates/{name}/{DIALOGUE}. \
             To test it, uncomment `interactor` in its Cargo.toml, write that file, and add cases with \
             `{tool} add {name}`; `{tool} run {name}` needs neither.",
            tool =
            tool()
        ));
    } else if samples.is_empty() {
        steps.push(format!("Add cases with `{} add {name}`.", tool()));
    }
    steps
}

fn is_decimal(token: &str) -> bool {
    token.trim_end_matches('.').contains('.') && token.parse::<f64>().is_ok()
}
