//! `cargo judge new` and `cargo judge init`: adding problems, and the workspace for them.

mod template; // the user's own files
mod home; // the workspace that new problems go into
mod name; // which names a problem may have
mod contest; // the names of a contest's problems
mod contents; // the files of a new problem
mod files; // writing them
mod steps; // what is printed

use super::outcome::Outcome;
use crate::companion::listen::receive_batch;
use crate::companion::message::Message;
use crate::terminal::say;
use crate::user_files::Changes;
use anyhow::{Context, Result, bail, ensure};
use contents::Request;
use contest::Name;
use home::Home;
use judge_core::tell;
use judge_core::text::one_line;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The name of the crate and of its case folder. A contest's problems become NAME-a, NAME-b and so on
    #[arg(required_unless_present = "from")]
    name: Option<String>,
    /// The address of its statement, which tells which judge's Rust and crates it is for
    #[arg(long, conflicts_with_all = ["from", "listen"])]
    url: Option<String>,
    /// Take the titles, limits and samples from saved Competitive Companion messages
    #[arg(long, value_name = "FILE.json", num_args = 1.., conflicts_with_all = ["listen", "port"])]
    from: Vec<PathBuf>,
    /// Take the titles, limits and samples from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 10043, requires = "listen")]
    port: u16,
}

pub(super) fn run(mut args: Args) -> Result<Outcome> {
    let name = args.take_name()?;
    let mut home = Home::open()?;
    home.ensure_workspace_or_empty(&args.from)?;
    name::check(&name, &home)?;

    let mut messages = read_messages(&args.from)?;
    let mut missing = 0;
    if args.listen {
        // Other calls must not have to wait for the click.
        drop(home);
        messages = receive_batch(args.port)?;
        missing = messages[0].batch_size().saturating_sub(messages.len());
        home = Home::open()?;
    }
    if messages.len() + missing > 1 || (args.listen && contest::joins(&name, &messages[0])) {
        add_contest(&home, &name, &messages, missing)?;
    } else {
        let url = args.url.as_deref().unwrap_or_default().trim();
        add_problem(&home, Request { name, url, message: messages.first(), is_parked: false })?;
    }
    Ok(Outcome::Passed)
}

/// `cargo judge init`
pub(super) fn init() -> Result<Outcome> {
    let home = Home::open()?;
    if home.has_workspace() {
        say(format!("There is a workspace already, in {}", home.root.display()))?;
    } else {
        steps::announce_workspace(&Changes::all_or_none(|changes| home.create_missing(changes))?)?;
    }
    steps::after_init(&home.root)?;
    Ok(Outcome::Passed)
}

impl Args {
    fn take_name(&mut self) -> Result<String> {
        if let Some(name) = self.name.take() {
            return Ok(name);
        }
        // `--from` takes all the words after it, and so also a name that comes last.
        match self.from.pop() {
            Some(last) if !self.from.is_empty() => Ok(last.display().to_string()),
            _ => bail!("give the problem or the contest a NAME"),
        }
    }
}

fn read_messages(files: &[PathBuf]) -> Result<Vec<Message>> {
    let mut messages = Vec::new();
    for file in files {
        let found =
            Message::parse_all(&fs_err::read(file)?).with_context(|| file.display().to_string())?;
        ensure!(!found.is_empty(), "{} holds no problem", file.display());
        messages.extend(found);
    }
    let sent = messages.iter().map(Message::batch_size).max().unwrap_or(0);
    if sent > messages.len() {
        tell!("note: the batch had {sent} problems, and these files hold {}", messages.len());
    }
    Ok(messages)
}

fn add_problem(home: &Home, request: Request) -> Result<()> {
    let mut creation = files::create_all(home, std::slice::from_ref(&request))?;
    let created = creation.problems.remove(0)?;
    steps::announce_workspace(&creation.workspace_files)?;
    steps::announce(&request, &created)?;
    steps::after_one_problem(&request, &created)
}

/// So many of the contest's problems are `missing` from the messages.
fn add_contest(home: &Home, contest: &str, messages: &[Message], missing: usize) -> Result<()> {
    let mut ready = Vec::new();
    let mut requests = Vec::new();
    let names = contest::names(contest, messages, home.workspace.as_ref())?;
    for (message, name) in messages.iter().zip(names) {
        match name {
            Name::New(name) => {
                requests.push(Request { name, url: "", message: Some(message), is_parked: true })
            }
            Name::Existing(name) => {
                say(format!("Kept {name}, which is there already"))?;
                ready.push(name);
            }
        }
    }
    let creation = files::create_all(home, &requests)?;
    steps::announce_workspace(&creation.workspace_files)?;
    for (request, created) in requests.iter().zip(creation.problems) {
        match created {
            Ok(created) => {
                steps::announce(request, &created)?;
                for step in steps::preparations(request) {
                    say(format!("  {step}"))?;
                }
                ready.push(request.name.clone());
            }
            Err(error) => {
                let title = request.message.map_or(&request.name, |message| &message.name);
                tell!("Refused {}: {}", one_line(title), format!("{error:#}").trim_end());
            }
        }
    }
    if let Some(first) = ready.iter().find(|name| !home.has_unparked(name)) {
        steps::after_a_contest(first)?;
    }

    let size = messages.len() + missing;
    let refused = messages.len() - ready.len();
    let again = "To add them, run this again and click again";
    ensure!(missing == 0, "{missing} of the {size} problems did not come. {again}");
    ensure!(refused == 0, "{refused} of the {size} problems could not be made");
    Ok(())
}
