//! `cargo judge new`

mod name; // which names a problem may have
mod template; // the user's own files
mod files; // one problem's crate and case folder

use crate::companion::listen::listen;
use crate::companion::message::{Message, Sample};
use crate::terminal::say;
use anyhow::{Context, Result, ensure};
use files::Place;
use judge_core::{Settings, Workspace, text::one_line};
use std::path::PathBuf;
use std::time::Duration;
use template::Template;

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

pub(super) fn run(workspace: &Workspace, mut args: Args) -> Result<bool> {
    // `--from` takes all the words after it, and so also a name that comes last.
    let last_word =
        || Some(args.from.pop().filter(|_| !args.from.is_empty())?.display().to_string());
    let name = &args.name.or_else(last_word).context("give the problem or the contest a NAME")?;
    name::check(name, &workspace.folders.root)?;
    let template = &Template::of_workspace(&workspace.folders.root)?;
    if args.listen {
        let messages = listen(args.port)?;
        let first = messages.recv()?;
        let (id, size) = first.batch();
        if size <= 1 {
            return one(workspace, name, "", Some(&first), template);
        }
        let rest = std::iter::from_fn(|| messages.recv_timeout(SILENCE).ok()).filter(|it| {
            let is_ours = it.batch().0 == id;
            if !is_ours {
                eprintln!("ignored {:?}, which belongs to another batch", it.name);
            }
            is_ours
        });
        let came = contest(workspace, name, [first].into_iter().chain(rest).take(size), template)?;
        ensure!(
            came == size,
            "{} of the {size} problems did not come. To add them, run this again and click again",
            size - came
        );
        return Ok(true);
    }
    let mut messages = Vec::new();
    for file in &args.from {
        let found =
            Message::parse_all(&fs_err::read(file)?).with_context(|| file.display().to_string())?;
        ensure!(!found.is_empty(), "{} holds no problem", file.display());
        messages.extend(found);
    }
    if let Some(size) =
        messages.iter().map(|it| it.batch().1).max().filter(|&it| it > messages.len())
    {
        eprintln!("note: the batch had {size} problems, and these files hold {}", messages.len());
    }
    match messages.len() {
        0 | 1 => one(
            workspace,
            name,
            args.url.as_deref().unwrap_or_default().trim(),
            messages.first(),
            template,
        ),
        _ => contest(workspace, name, messages.into_iter(), template).map(|_| true),
    }
}

fn one(
    workspace: &Workspace,
    name: &str,
    url: &str,
    message: Option<&Message>,
    template: &Template,
) -> Result<bool> {
    announce(
        name,
        &files::create(&workspace.folders.root, name, url, message, template, Place::Alone)?,
        message,
    )?;
    let last = [
        format!("Solve it in crates/{name}/src/main.rs."),
        format!("cargo judge test {name}"),
        format!("cargo judge bundle {name}"),
    ];
    say("Next:")?;
    for (number, step) in (1..).zip(preparations(name, message).chain(last)) {
        say(format!("  {number}. {step}"))?;
    }
    say(format!(
        "To park it, add `unsolved = true` to its metadata. To remove it, delete crates/{name} and \
         judge-cases/{name}.\nTo rename it, rename both folders, and change the name throughout its Cargo.toml."
    ))?;
    Ok(true)
}

/// Makes each problem as it comes, and returns how many came. One that is refused costs no other.
fn contest(
    workspace: &Workspace,
    contest: &str,
    messages: impl Iterator<Item = Message>,
    template: &Template,
) -> Result<usize> {
    let (mut came, mut ready, mut place) = (0, Vec::new(), Place::FirstOfContest);
    for message in messages {
        came += 1;
        let mut add = || {
            let (name, sent) = (format!("{contest}-{}", message.label()?), message.settings()?);
            if workspace.problem(&name).is_ok_and(|it| it.settings.title == sent.title) {
                return say(format!("Kept {name}, which is there already")).map(|()| name);
            }
            announce(
                &name,
                &files::create(
                    &workspace.folders.root,
                    &name,
                    "",
                    Some(&message),
                    template,
                    place,
                )?,
                Some(&message),
            )?;
            place = Place::LaterInContest;
            preparations(&name, Some(&message)).try_for_each(|step| say(format!("  {step}")))?;
            Ok(name)
        };
        match add() {
            Ok(name) => ready.push(name),
            Err(error) => eprintln!(
                "Refused {}: {}",
                one_line(&message.name),
                format!("{error:#}").trim_end()
            ),
        }
    }
    let first = ready.first().context("no problem was created")?;
    files::update_lockfile(&workspace.folders.root)?;
    say(format!(
        "The new problems are parked, so `cargo test` ignores them. `test` or `bundle` unparks each once it \
         passes.\nNext, solve crates/{first}/src/main.rs, and type:\n  cargo judge test {first}"
    ))?;
    Ok(came)
}

fn announce(name: &str, settings: &Settings, message: Option<&Message>) -> Result<()> {
    let Settings { title, time_limit_ms, memory_limit_mb, .. } = settings;
    let (title, count) = (one_line(title), message.map_or(0, |it| it.tests.len()));
    say(format!(
        "Created {name}: {title} ({time_limit_ms} ms, {memory_limit_mb} MB, samples: {count})"
    ))
}

/// What is left to do before solving it.
fn preparations(name: &str, message: Option<&Message>) -> impl Iterator<Item = String> {
    let samples: &[Sample] = message.map_or(&[], |it| &it.tests);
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
        (samples.is_empty(), format!("Add cases to judge-cases/{name}, as NAME.in and NAME.out.")),
    ];
    steps.into_iter().filter_map(|(remains, step)| remains.then_some(step))
}
