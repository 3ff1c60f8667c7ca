//! The files of a new problem, before they are written.

use super::home::Home;
use crate::companion::message::Message;
use anyhow::Result;
use judge_bundle::{RUST_OF_2024, Site};
use judge_core::DIALOGUE;
use judge_core::Settings;
use judge_core::text::{is_hidden, one_line};
use std::collections::BTreeMap;
use std::path::PathBuf;
use toml_edit::{DocumentMut, Item, Table, value};

/// A problem that the user has asked for.
pub(super) struct Request<'a> {
    pub name: String,
    /// From `--url`.
    pub url: &'a str,
    pub message: Option<&'a Message>,
    pub is_parked: bool,
}

/// The contents of a folder, by their paths within it.
pub(super) type Files = BTreeMap<PathBuf, Vec<u8>>;

pub(super) struct Contents {
    pub of_crate: Files,
    pub of_case_folder: Files,
}

impl Contents {
    /// `own_rust` is the user's version, as 95 for 1.95.
    pub(super) fn new(request: &Request, home: &Home, own_rust: u64) -> Result<Contents> {
        let settings = match request.message {
            Some(message) => message.settings()?,
            None => Settings { url: request.url.into(), ..Settings::usual(&request.name) },
        };
        let mut manifest = home.template.over(&manifest(request, home.has_replay()))?;
        set_metadata(&mut manifest, request, &settings)?;
        fit_to_judge(&mut manifest)?;
        fit_to_toolchain(&mut manifest, own_rust);
        if home.has_lints() {
            manifest.entry("lints").or_insert_with(no_lints);
        }

        let mut of_crate = Files::new();
        of_crate.insert("Cargo.toml".into(), manifest.to_string().into());
        of_crate.insert("src/main.rs".into(), solution(&settings).into());
        of_crate.extend(home.template.files.clone());
        let mut of_case_folder = Files::new();
        if let Some(message) = request.message {
            for (number, sample) in (1..).zip(message.cases()) {
                of_case_folder
                    .insert(format!("sample-{number}.in").into(), sample.input.clone().into());
                of_case_folder
                    .insert(format!("sample-{number}.out").into(), sample.output.clone().into());
            }
            if message.is_interactive() {
                of_crate.insert(DIALOGUE.into(), message.dialogue().into());
            }
        }
        Ok(Contents { of_crate, of_case_folder })
    }
}

/// What the judge has sent goes before the template.
fn set_metadata(manifest: &mut DocumentMut, request: &Request, settings: &Settings) -> Result<()> {
    let table = &mut manifest["package"]["metadata"]["judge"];
    if request.message.is_some() || !request.url.is_empty() {
        table["url"] = escaped(&settings.url)?;
    }
    if request.message.is_some() {
        table["title"] = escaped(&settings.title)?;
        table["time-limit-ms"] = value(settings.time_limit_ms as i64);
        table["memory-limit-mb"] = value(settings.memory_limit_mb as i64);
    }
    if request.is_parked || request.message.is_some_and(Message::is_interactive) {
        table["unsolved"] = value(true);
    }
    Ok(())
}

/// A TOML string. toml_edit would leave in a character that turns the direction of text, and newer
/// cargos refuse a manifest that has one.
fn escaped(text: &str) -> Result<Item> {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            _ if is_hidden(character) => escaped += &format!("\\u{:04X}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    Ok(format!("\"{escaped}\"").parse()?)
}

/// Gives the crate its judge's Rust and proconio. Of several judges, the oldest Rust counts.
fn fit_to_judge(manifest: &mut DocumentMut) -> Result<()> {
    // A template may name the judge too. If its keys are wrong, that shows once the crate is read.
    let merged: toml::Table = manifest.to_string().parse()?;
    let settings = merged["package"]["metadata"]["judge"].clone().try_into().unwrap_or_default();
    let Some(site) = Site::all_for(&settings).into_iter().min_by_key(|site| site.rust) else {
        return Ok(());
    };
    if let Some(version) = site.crates.get("proconio") {
        let dependency = format!("{{ version = \"={version}\", features = [\"derive\"] }}");
        manifest["dependencies"]["proconio"] = dependency.parse()?;
    }
    let edition = site.editions.last().map_or("2021", |edition| edition.as_str());
    manifest["package"]["rust-version"] = value(format!("1.{}", site.rust));
    manifest["package"]["edition"] = value(edition);
    Ok(())
}

/// Cargo refuses a crate that asks for a later Rust than the user's.
fn fit_to_toolchain(manifest: &mut DocumentMut, own_rust: u64) {
    let package = &mut manifest["package"];
    let Some(wanted) = package["rust-version"].as_str().and_then(minor_of) else { return };
    if own_rust < wanted {
        package["rust-version"] = value(format!("1.{own_rust}"));
    }
    if own_rust.min(wanted) < RUST_OF_2024 && package["edition"].as_str() == Some("2024") {
        package["edition"] = value("2021");
    }
}

/// Newer cargos warn of a crate that does not say whether it takes its workspace's lints.
fn no_lints() -> Item {
    let mut table = Table::new();
    table.decor_mut().set_prefix("\n# `workspace = true` here turns on the workspace's lints.\n");
    Item::Table(table)
}

fn minor_of(version: &str) -> Option<u64> {
    version.split('.').nth(1)?.parse().ok()
}

/// Outside a clone of this repository it needs nothing but proconio.
fn manifest(request: &Request, has_replay: bool) -> String {
    let name = &request.name;
    let mut comments = COMMENTED_KEYS.to_string();
    if request.message.is_some_and(Message::is_interactive) {
        comments += COMMENTED_INTERACTOR;
    }
    let Settings { time_limit_ms, memory_limit_mb, .. } = Settings::usual(name);
    let mut shared = "version = \"0.1.0\"";
    let mut rest = "proconio = \"0.6\"\n".to_string();
    if has_replay {
        shared = "version.workspace = true\nlicense.workspace = true";
        rest = WITH_REPLAY.replace("NAME", name);
    }
    format!(
        r#"[package]
name = "{name}"
{shared}
edition = "2024"
rust-version = "1.88"
default-run = "{name}"

[package.metadata.judge]
title = "{name}"
url = ""
time-limit-ms = {time_limit_ms}
memory-limit-mb = {memory_limit_mb}
compare = "lines"
{comments}
[dependencies]
{rest}"#
    )
}

const COMMENTED_KEYS: &str = r#"# tolerance = 1e-6
# checker = "check.py"  # called as: check INPUT OUTPUT ANSWER; status 0 accepts, and 1 rejects
# needs-answer = false  # only if that checker never reads ANSWER
"#;

const COMMENTED_INTERACTOR: &str = r#"# interactor = "interactor.py"  # called as: interactor INPUT OUTPUT; it talks on stdin and stdout
"#;

const WITH_REPLAY: &str = r#"proconio.workspace = true

[dev-dependencies]
judge-replay = { path = "../judge-replay" }

# The target below runs its unit tests, so that it need not compile while it is parked.
[[bin]]
name = "NAME"
path = "src/main.rs"
test = false

# Makes a test of each case. As a [[test]], it would have cargo build the solution even when that
# is parked.
[[example]]
name = "NAME-cases"
path = "../judge-replay/cases.rs"
test = true
harness = false
"#;

const SOLUTION: &str = r#"use proconio::input;

fn main() {
    input! { first: String }
    todo!("solve the problem; its input starts with {}", first);
}
"#;

/// The heading is a plain comment, since rustdoc would read a title as Markdown.
fn solution(settings: &Settings) -> String {
    let mut heading = String::new();
    for line in [settings.title.trim(), settings.url.trim()] {
        if !line.is_empty() {
            heading += &format!("// {}\n", one_line(line));
        }
    }
    format!("{heading}\n{SOLUTION}").trim_start().to_string()
}
