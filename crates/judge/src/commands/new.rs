//! `cargo judge new`

use crate::companion::listen;
use crate::companion::message::{Message, Sample};
use crate::new_files;
use crate::terminal::say;
use anyhow::{Context, Result, ensure};
use judge_core::text::one_line;
use judge_core::workspace::{Statement, Workspace};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// Names that Rust, cargo's folders or Windows have a claim on, beside the keywords.
const RESERVED: &str =
    "alloc core std test proc_macro build deps examples incremental con prn aux nul";

#[derive(clap::Args)]
pub struct Args {
    /// The name of the crate and of its case folder
    name: String,
    /// Take the title, limits and samples from a saved Competitive Companion message
    #[arg(long, value_name = "FILE.json", conflicts_with_all = ["listen", "port"])]
    from: Option<PathBuf>,
    /// Take them from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 10043, requires = "listen")]
    port: u16,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let name = &args.name;
    check_name(name, &workspace.root)?;
    let message = match &args.from {
        Some(path) => Some(Message::parse(&fs_err::read_to_string(path)?)?),
        None => args.listen.then(|| listen::receive(args.port)).transpose()?,
    };
    let (statement, samples) = match &message {
        Some(message) => (message.statement()?, &message.tests[..]),
        None => (Statement { title: name.clone(), ..Statement::default() }, &[][..]),
    };

    create(&workspace.root, name, &statement, samples)?;
    let Statement { title, time_limit_ms, memory_limit_mb, .. } = &statement;
    let (title, count) = (one_line(title), samples.len());
    say(format!(
        "Created {name}: {title} ({time_limit_ms} ms, {memory_limit_mb} MB, samples: {count})"
    ))?;
    let batch = message.as_ref().and_then(|message| message.batch.as_ref());
    if let Some(size @ 2..) = batch.map(|batch| batch.size) {
        say(format!("It is one of {size} problems that were sent; the others were not taken."))?;
    }
    say("Next:")?;
    let has_limits = message.as_ref().is_some_and(Message::has_limits);
    for (number, step) in (1..).zip(remaining_steps(name, has_limits, samples)) {
        say(format!("  {number}. {step}"))?;
    }
    say(format!(
        "To park it, add `unsolved = true` to its metadata. To remove it, delete crates/{name} and \
         judge-cases/{name}.\nTo rename it, rename both folders, and change the name \
         throughout its Cargo.toml."
    ))?;
    Ok(true)
}

fn remaining_steps(name: &str, has_limits: bool, samples: &[Sample]) -> Vec<String> {
    let is_decimal =
        |token: &str| token.trim_end_matches('.').contains('.') && token.parse::<f64>().is_ok();
    let has_decimals =
        samples.iter().any(|sample| sample.output.split_whitespace().any(is_decimal));
    let steps = [
        (!has_limits, format!("Set the limits in crates/{name}/Cargo.toml.")),
        (
            has_decimals,
            format!(
                "A sample has decimals. If the problem allows an error, give it in \
                 crates/{name}/Cargo.toml, as in `tolerance = 1e-6`."
            ),
        ),
        (samples.is_empty(), format!("Add cases to judge-cases/{name}, as NAME.in and NAME.out.")),
        (true, format!("Solve it in crates/{name}/src/main.rs.")),
        (true, format!("cargo judge test {name}")),
        (true, format!("cargo judge bundle {name}")),
    ];
    steps.into_iter().filter_map(|(remains, step)| remains.then_some(step)).collect()
}

fn check_name(name: &str, root: &Path) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(is_plain)
            && name.len() <= 64,
        "{name:?} is not a crate name: use up to 64 ASCII letters, digits, - and _, a letter first"
    );
    // Some file systems ignore letter case, and rustc reads - as _.
    let folded = |name: &str| name.to_lowercase().replace('-', "_");
    let is_keyword = syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err();
    let is_reserved = is_keyword || RESERVED.split(' ').any(|word| word == folded(name));
    ensure!(!is_reserved, "{name:?} is not a crate name: it is reserved");

    for folder in ["crates", "judge-cases"] {
        // A folder that is missing is reported when it is needed.
        for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten() {
            let taken = entry?.file_name().display().to_string();
            ensure!(folded(&taken) != folded(name), "{folder}/{taken} exists already");
        }
    }
    #[derive(Deserialize)]
    struct Lockfile {
        package: Vec<Locked>,
    }
    #[derive(Deserialize)]
    struct Locked {
        name: String,
    }
    let lockfile: Lockfile = toml::from_str(&fs_err::read_to_string(root.join("Cargo.lock"))?)?;
    for Locked { name: taken } in lockfile.package {
        ensure!(
            folded(&taken) != folded(name),
            "a crate called {taken} exists already in Cargo.lock"
        );
    }
    Ok(())
}

fn create(root: &Path, name: &str, statement: &Statement, samples: &[Sample]) -> Result<()> {
    let (krate, cases) = (root.join("crates").join(name), root.join("judge-cases").join(name));
    let mut entries = vec![
        (krate.clone(), None),
        (krate.join("Cargo.toml"), Some(manifest(name, statement)?.into())),
        (krate.join("src"), None),
        (krate.join("src/main.rs"), Some(solution(statement).into())),
        (cases.clone(), None),
    ];
    for (number, Sample { input, output }) in (1..).zip(samples) {
        entries.push((cases.join(format!("sample-{number}.in")), Some(input.clone().into())));
        entries.push((cases.join(format!("sample-{number}.out")), Some(output.clone().into())));
    }
    new_files::create(&entries, || {
        Workspace::open(root).context("cargo does not take the new crate")?.problem(name).map(drop)
    })
}

fn manifest(name: &str, statement: &Statement) -> Result<String> {
    let statement = toml::to_string(statement)?;
    Ok(format!(
        r#"[package]
name = "{name}"
version.workspace = true
edition = "2021"
license.workspace = true
default-run = "{name}"

[package.metadata.judge]
{statement}compare = "lines"

[dependencies]
proconio.workspace = true

[dev-dependencies]
judge-replay = {{ path = "../judge-replay" }}

# Remove this table if src/main.rs has tests of its own.
[[bin]]
name = "{name}"
path = "src/main.rs"
test = false

# Makes a test of each case. As a [[test]], it would have cargo build the solution even when that
# is parked.
[[example]]
name = "{name}-cases"
path = "../judge-replay/cases.rs"
test = true
harness = false
"#
    ))
}

/// The heading is a plain comment, since rustdoc would read a title as Markdown.
fn solution(statement: &Statement) -> String {
    let lines =
        [statement.title.trim(), statement.url.trim()].into_iter().filter(|line| !line.is_empty());
    let heading: String = lines.map(|line| format!("// {}\n", one_line(line))).collect();
    format!(
        r#"{heading}
use proconio::input;

fn main() {{
    input! {{ first: String }}
    todo!("solve the problem; its input starts with {{}}", first);
}}
"#
    )
    .trim_start()
    .to_string()
}
