//! The crate and the case folder of a new problem.

use super::{home::Home, name};
use crate::companion::message::{DIALOGUE, Message, Sample};
use crate::{manifest::with_member, user_files};
use anyhow::{Context, Result, ensure};
use judge_bundle::{Site, minor_version};
use judge_core::{Settings, Workspace, cargo, compiler::run_compiler, text::one_line};
use std::collections::BTreeMap;
use std::path::Path;
use toml_edit::{DocumentMut, value};

/// Creates all of it or nothing, and returns its title and limits.
pub(super) fn create(
    home: &Home,
    name: &str,
    url: &str,
    message: Option<&Message>,
    is_parked: bool,
) -> Result<Settings> {
    let Home { root, template, .. } = home;
    let typed = Settings { url: url.into(), ..Settings::usual(name) };
    let settings = message.map_or(Ok(typed), Message::settings)?;
    name::check(name, root)?;
    let mut manifest = template.over(&manifest(name, home.has_replay()))?;
    // What the judge has sent goes before the template.
    let keys = &mut manifest["package"]["metadata"]["judge"];
    let sent: DocumentMut = toml::to_string(&settings)?.parse()?;
    let known = if message.is_some() { 4 } else { usize::from(!url.is_empty()) };
    for key in &["url", "title", "time-limit-ms", "memory-limit-mb"][..known] {
        keys[key] = sent[key].clone();
    }
    let dialogue = message.filter(|it| it.is_interactive()).map(Message::dialogue);
    if is_parked || dialogue.is_some() {
        keys["unsolved"] = value(true);
    }
    // A template may name the judge too. If its keys are wrong, the check below says so.
    let merged = manifest.to_string().parse::<toml::Table>()?;
    let merged = merged["package"]["metadata"]["judge"].clone().try_into().unwrap_or_default();
    fit_to_judge(&mut manifest, Site::all_for(&merged).into_iter().min_by_key(|it| it.rust))?;

    let (krate, cases) = (root.join("crates").join(name), root.join("judge-cases").join(name));
    let mut files = BTreeMap::from([
        (krate.join("Cargo.toml"), manifest.to_string().into()),
        (krate.join("src/main.rs"), solution(&settings).into()),
    ]);
    files
        .extend(template.files.iter().map(|(path, contents)| (krate.join(path), contents.clone())));
    for (number, Sample { input, output }) in
        (1..).zip(message.into_iter().flat_map(Message::cases))
    {
        files.insert(cases.join(format!("sample-{number}.in")), input.clone().into());
        files.insert(cases.join(format!("sample-{number}.out")), output.clone().into());
    }
    files.extend(dialogue.map(|text| (krate.join(DIALOGUE), text.into())));
    // In the order of their paths, folders come before what is in them.
    let mut entries = BTreeMap::from_iter(home.missing().into_iter().chain([(cases, None)]));
    for (file, contents) in files {
        entries.extend(
            file.ancestors().take_while(|it| it.starts_with(&krate)).map(|it| (it.into(), None)),
        );
        entries.insert(file, Some(contents));
    }
    user_files::create(&Vec::from_iter(entries), || {
        for (path, _) in template.files.iter().filter(|(_, contents)| contents.starts_with(b"#!")) {
            fs_err::set_permissions(
                krate.join(path),
                fs_err::metadata(template.folder.join(path))?.permissions(),
            )?;
        }
        let whose = if template.files.is_empty() { "" } else { "; check the template" };
        checked(root, name).with_context(|| format!("the new crate is not usable{whose}"))
    })
}

/// Gives the crate its judge's Rust, as far as the user's toolchain goes, and its judge's proconio.
fn fit_to_judge(manifest: &mut DocumentMut, site: Option<&Site>) -> Result<()> {
    if let Some(version) = site.and_then(|site| site.crates.get("proconio")) {
        let dependency = format!("{{ version = \"={version}\", features = [\"derive\"] }}");
        manifest["dependencies"]["proconio"] = dependency.parse()?;
    }
    let package = &mut manifest["package"];
    if let Some(site) = site {
        package["rust-version"] = value(format!("1.{}", site.rust));
        package["edition"] = value(site.editions.last().map_or("2021", |it| it.as_str()));
    }
    let wanted = package["rust-version"].as_str().and_then(|it| it.split('.').nth(1)?.parse().ok());
    let (Some(wanted), own) = (wanted, minor_version("rustc".as_ref())?) else { return Ok(()) };
    if own < wanted {
        package["rust-version"] = value(format!("1.{own}"));
    }
    if own.min(wanted) < 85 && package["edition"].as_str() == Some("2024") {
        package["edition"] = value("2021");
    }
    Ok(())
}

/// A crate that cargo cannot load or resolve would break every other.
fn checked(root: &Path, name: &str) -> Result<Settings> {
    let usable = |workspace: Workspace| {
        let mut settings = workspace.problem(name)?.settings;
        for file in settings.helpers() {
            ensure!(file.is_file(), "there is no file {}", file.display());
        }
        // Cargo writes in place, so a full disk would leave the lockfile cut off.
        let update = |flags: &[&str]| {
            let mut cargo = cargo::command();
            cargo.args(["update", "--workspace", "--quiet"]).args(flags).current_dir(root);
            user_files::undoing(&root.join("Cargo.lock"), || run_compiler(&mut cargo))
        };
        // The network is only for a dependency that is not there yet.
        update(&["--offline"]).or_else(|_| update(&[])).map(|_| settings)
    };
    let (workspace, top) = (Workspace::open(root)?, &root.join("Cargo.toml"));
    if workspace.packages.contains_key(name) {
        return usable(workspace);
    }
    user_files::undoing(top, || {
        let text = with_member(fs_err::read_to_string(top)?, &format!("crates/{name}"))?;
        user_files::replace(top, text.as_bytes())?;
        usable(Workspace::open(root)?)
    })
}

/// Outside a clone of this repository it needs nothing but proconio.
fn manifest(name: &str, has_replay: bool) -> String {
    let Settings { time_limit_ms, memory_limit_mb, .. } = Settings::usual(name);
    let (shared, rest) = match has_replay {
        true => (
            "version.workspace = true\nlicense.workspace = true",
            WITH_REPLAY.replace("NAME", name),
        ),
        false => ("version = \"0.1.0\"", "proconio = \"0.6\"\n".into()),
    };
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

[dependencies]
{rest}"#
    )
}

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

/// The heading is a plain comment, since rustdoc would read a title as Markdown.
fn solution(settings: &Settings) -> String {
    let lines =
        [settings.title.trim(), settings.url.trim()].into_iter().filter(|line| !line.is_empty());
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
