//! What the tests keep from one run to the next: cargo's builds, and programs of their own.

use judge_core::Source;
use judge_core::files::visible_files;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// Newer cargos name it when the test runs, which holds in a checkout that has moved too.
pub fn tool() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_judge").unwrap_or(env!("CARGO_BIN_EXE_judge").into()).into()
}

fn kept(name: &str) -> PathBuf {
    let folder = tool().ancestors().nth(2).unwrap().join("tmp").join(name);
    fs_err::create_dir_all(&folder).unwrap();
    folder
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The program that this Rust source gives.
pub fn compiled(text: &str, edition: &str) -> PathBuf {
    let source = Source::alone(Path::new("main.rs"), text.as_bytes(), None);
    Source { edition: Some(edition), ..source }.kept_in(&kept("programs")).unwrap()
}

/// Lets a call of the tool in the folder `scratch` use the builds of every other.
pub fn share(command: &mut Command, scratch: &Path) {
    // Cargo locks its folder, so with only one the tests would wait for each other.
    let folder = kept(&format!("build-{}", hash(std::thread::current().name()) % 4));
    command.env("CARGO_BUILD_BUILD_DIR", folder).env("XDG_CACHE_HOME", kept("cache"));
    version_by_content(scratch);
    // Beside cargo lies rustc itself, which starts sooner than rustup's stand-in for it.
    let path = std::env::var_os("PATH").unwrap();
    let mut folders = vec![Path::new(env!("CARGO")).with_file_name("")];
    folders.extend(std::env::split_paths(&path));
    command.env("PATH", std::env::join_paths(folders).unwrap());
}

/// Cargo tells the crates in one build folder apart by version, and takes those that are older than
/// their build as unchanged. So the version stands for the sources, and the sources are made old.
fn version_by_content(scratch: &Path) {
    let manifest = scratch.join("Cargo.toml");
    let Ok(text) = fs_err::read_to_string(&manifest) else { return };
    let Some((before, after)) = text.split_once("version = '0.0.") else { return };

    let mut hashes = Vec::new();
    for file in visible_files(&scratch.join("crates")).unwrap() {
        let extension = file.extension().unwrap_or_default();
        if extension != "rs" && extension != "toml" {
            continue;
        }
        let opened = std::fs::File::options().write(true).open(&file).unwrap();
        opened.set_modified(SystemTime::UNIX_EPOCH).unwrap();
        let name = file.strip_prefix(scratch).unwrap();
        hashes.push(hash((name, fs_err::read(&file).unwrap())));
    }
    let version = hash(hashes);
    let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
    fs_err::write(manifest, format!("{before}version = '0.0.{version}{after}")).unwrap();
}
