//! The crate and the case folder of a new problem.

use super::{name, template::Template};
use crate::companion::message::{Message, Sample};
use crate::user_files;
use anyhow::{Context, Result, ensure};
use judge_bundle::{Site, minor_version};
use judge_core::{Settings, Workspace, cargo, compiler::run_compiler, text::one_line};
use std::collections::BTreeMap;
use std::path::Path;
use toml_edit::{DocumentMut, value};

/// Where a problem stands among those that one call makes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Alone,
    FirstOfContest,
    /// Its dependencies are those of the first, so they need not be resolved again.
    LaterInContest,
}

/// Creates all of it or nothing, and returns its title and limits.
pub(super) fn create(
    root: &Path,
    name: &str,
    url: &str,
    message: Option<&Message>,
    template: &Template,
    place: Place,
) -> Result<Settings> {
    let typed = Settings { url: url.into(), ..Settings::usual(name) };
    let settings = message.map_or(Ok(typed), Message::settings)?;
    name::check(name, root)?;
    let mut manifest = template.over(&manifest(name))?;
    // What the judge has sent goes before the template.
    let keys = &mut manifest["package"]["metadata"]["judge"];
    let sent: DocumentMut = toml::to_string(&settings)?.parse()?;
    let known = if message.is_some() { 4 } else { usize::from(!url.is_empty()) };
    for key in &["url", "title", "time-limit-ms", "memory-limit-mb"][..known] {
        keys[key] = sent[key].clone();
    }
    if place != Place::Alone {
        keys["unsolved"] = value(true);
    }
    fit_to_judge(&mut manifest, Site::all_for(&settings).pop())?;

    let (krate, cases) = (root.join("crates").join(name), root.join("judge-cases").join(name));
    let mut files = BTreeMap::from([
        (krate.join("Cargo.toml"), manifest.to_string().into()),
        (krate.join("src/main.rs"), solution(&settings).into()),
    ]);
    files
        .extend(template.files.iter().map(|(path, contents)| (krate.join(path), contents.clone())));
    for (number, Sample { input, output }) in
        (1..).zip(message.into_iter().flat_map(|it| &it.tests))
    {
        files.insert(cases.join(format!("sample-{number}.in")), input.clone().into());
        files.insert(cases.join(format!("sample-{number}.out")), output.clone().into());
    }
    // In the order of their paths, folders come before what is in them.
    let mut entries = BTreeMap::from([(cases, None)]);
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
        checked(root, name, place).with_context(|| format!("the new crate is not usable{whose}"))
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
        package["rust-version"] = value(&site.rust);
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
fn checked(root: &Path, name: &str, place: Place) -> Result<Settings> {
    let mut settings = Workspace::open(root)?.problem(name)?.settings;
    for file in settings.helpers() {
        ensure!(file.is_file(), "there is no file {}", file.display());
    }
    if place != Place::LaterInContest {
        update_lockfile(root)?;
    }
    Ok(settings)
}

/// Adds the new crates to Cargo.lock. The network is only for a dependency that is not there yet.
pub(super) fn update_lockfile(root: &Path) -> Result<()> {
    let update = |flags: &[&str]| {
        // Cargo writes in place, so a full disk would leave it cut off.
        let lockfile = root.join("Cargo.lock");
        let spare = user_files::draft(&lockfile, &fs_err::read(&lockfile)?)?;
        let mut cargo = cargo::command();
        cargo.args(["update", "--workspace", "--quiet"]).args(flags).current_dir(root);
        run_compiler(&mut cargo).inspect_err(|_| drop(spare.persist(lockfile)))
    };
    update(&["--offline"]).or_else(|_| update(&[])).map(drop)
}

fn manifest(name: &str) -> String {
    let Settings { time_limit_ms, memory_limit_mb, .. } = Settings::usual(name);
    format!(
        r#"[package]
name = "{name}"
version.workspace = true
edition = "2024"
rust-version = "1.88"
license.workspace = true
default-run = "{name}"

[package.metadata.judge]
title = "{name}"
url = ""
time-limit-ms = {time_limit_ms}
memory-limit-mb = {memory_limit_mb}
compare = "lines"

[dependencies]
proconio.workspace = true

[dev-dependencies]
judge-replay = {{ path = "../judge-replay" }}

# The target below runs its unit tests, so that it need not compile while it is parked.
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
    )
}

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
