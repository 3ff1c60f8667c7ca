//! `cargo judge new`

mod name; // which names a problem may have
mod template; // the user's own files
mod home; // the workspace that they go into
mod contest; // the names of a contest's problems
mod files; // one problem's crate and case folder

use crate::companion::listen::listen;
use crate::companion::message::{DIALOGUE, Message, Sample};
use crate::terminal::say;
use anyhow::{Context, Result, ensure};
use home::Home;
use judge_core::Settings;
use judge_core::text::{one_line, tool};
use std::path::PathBuf;
use std::time::Duration;

/// The extension leaves up to about a second between two problems, and never marks the end.
const SILENCE: Duration = Duration::from_secs(4);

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
    /// Take them from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 10043, requires = "listen")]
    port: u16,
}

pub(super) fn run(mut args: Args) -> Result<bool> {
    // `--from` takes all the words after it, and so also a name that comes last.
    let last_word =
        || Some(args.from.pop().filter(|_| !args.from.is_empty())?.display().to_string());
    let name = &args.name.or_else(last_word).context("give the problem or the contest a NAME")?;
    let home = &Home::find(&args.from)?;
    name::check(name, &home.root)?;
    let (mut messages, mut size) = (Vec::new(), 0);
    if args.listen {
        let coming = listen(args.port)?;
        messages.push(coming.recv()?);
        let id;
        (id, size) = messages[0].batch();
        while let Some(Ok(next)) = (messages.len() < size).then(|| coming.recv_timeout(SILENCE)) {
            match next.batch().0 == id {
                true => messages.push(next),
                false => eprintln!("ignored {:?}, which belongs to another batch", next.name),
            }
        }
    }
    for file in &args.from {
        let found =
            Message::parse_all(&fs_err::read(file)?).with_context(|| file.display().to_string())?;
        ensure!(!found.is_empty(), "{} holds no problem", file.display());
        messages.extend(found);
    }
    let (came, sent) = (messages.len(), messages.iter().map(|it| it.batch().1).max().unwrap_or(0));
    if sent > came && !args.listen {
        eprintln!("note: the batch had {sent} problems, and these files hold {came}");
    }
    match came.max(size) {
        0 | 1 => one(home, name, args.url.as_deref().unwrap_or_default().trim(), messages.first())?,
        _ => contest(home, name, &messages, size.saturating_sub(came))?,
    }
    Ok(true)
}

fn one(home: &Home, name: &str, url: &str, message: Option<&Message>) -> Result<()> {
    create(home, name, url, message, false)?;
    let last = ["test", "bundle"].map(|command| format!("{} {command} {name}", tool()));
    let steps =
        preparations(name, message).chain([format!("Solve it in crates/{name}/src/main.rs.")]);
    say("Next:")?;
    (1..)
        .zip(steps.chain(last))
        .try_for_each(|(number, step)| say(format!("  {number}. {step}")))?;
    say(format!(
        "To park it, add `unsolved = true` to its metadata. To remove it, delete crates/{name} and \
         judge-cases/{name}.\nTo rename it, rename both folders, and change the name throughout its Cargo.toml."
    ))
}

/// One problem that is refused costs no other.
fn contest(home: &Home, contest: &str, messages: &[Message], missing: usize) -> Result<()> {
    let mut ready = Vec::new();
    for (message, (name, is_there)) in
        messages.iter().zip(contest::names(contest, messages, home.workspace.as_ref())?)
    {
        let made = match is_there {
            true => say(format!("Kept {name}, which is there already")),
            false => create(home, &name, "", Some(message), true).and_then(|()| {
                preparations(&name, Some(message)).try_for_each(|step| say(format!("  {step}")))
            }),
        };
        match made {
            Ok(()) => ready.push(name),
            Err(error) => eprintln!(
                "Refused {}: {}",
                one_line(&message.name),
                format!("{error:#}").trim_end()
            ),
        }
    }
    if let Some(first) = ready.first() {
        let parked = "Each new problem is parked until `test` or `bundle` sees it pass.";
        say(format!(
            "{parked}\nNext, solve crates/{first}/src/main.rs, and type:\n  {} test {first}",
            tool()
        ))?;
    }
    let (size, refused) = (messages.len() + missing, messages.len() - ready.len());
    let again = "To add them, run this again and click again";
    ensure!(missing == 0, "{missing} of the {size} problems did not come. {again}");
    ensure!(refused == 0, "{refused} of the {size} problems could not be made");
    Ok(())
}

fn create(
    home: &Home,
    name: &str,
    url: &str,
    message: Option<&Message>,
    is_parked: bool,
) -> Result<()> {
    let (manifest, before) = (home.root.join("Cargo.toml"), home.missing());
    let listed = std::fs::read(&manifest).ok();
    let Settings { title, time_limit_ms, memory_limit_mb, .. } =
        files::create(home, name, url, message, is_parked)?;
    if listed.is_none() {
        let files =
            before.iter().filter(|it| it.1.is_some()).map(|it| judge_core::text::shown(&it.0));
        say(format!("Created a workspace in this folder: {}", Vec::from_iter(files).join(", ")))?;
    } else if listed != std::fs::read(&manifest).ok() {
        say(format!("Added crates/{name} to the members of the workspace"))?;
    }
    let (title, count) = (one_line(&title), message.map_or(0, |it| it.cases().len()));
    say(format!(
        "Created {name}: {title} ({time_limit_ms} ms, {memory_limit_mb} MB, samples: {count})"
    ))
}

/// What is left to do before solving it.
fn preparations(name: &str, message: Option<&Message>) -> impl Iterator<Item = String> {
    let samples: &[Sample] = message.map_or(&[], Message::cases);
    let is_interactive = message.is_some_and(Message::is_interactive);
    let is_decimal =
        |token: &str| token.trim_end_matches('.').contains('.') && token.parse::<f64>().is_ok();
    let has_decimals =
        samples.iter().any(|sample| sample.output.split_whitespace().any(is_decimal));
    let steps = [
        (
            !message.is_some_and(Message::has_limits),
            format!("Set the limits in crates/{name}/Cargo.toml to the statement's."),
        ),
        (
            has_decimals,
            format!(
                "A sample has decimals. If the problem allows an error, give it in \
                 crates/{name}/Cargo.toml, as in `tolerance = 1e-6`."
            ),
        ),
        (
            is_interactive,
            format!(
                "It is interactive, so it is parked, and its samples are in crates/{name}/{DIALOGUE}. \
                 To test it, give it an `interactor` and cases; `{} run {name}` needs neither.",
                tool()
            ),
        ),
        (
            samples.is_empty() && !is_interactive,
            format!("Add cases to judge-cases/{name}, as NAME.in and NAME.out."),
        ),
    ];
    steps.into_iter().filter_map(|(remains, step)| remains.then_some(step))
}
