//! Scratch folders in which to call the tool.

use assert_cmd::assert::Assert;
use judge::cases::visible_files;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A copy of the workspace, in a folder with a space in its name.
pub struct Scratch(TempDir);

impl Scratch {
    /// A folder outside any workspace.
    pub fn empty() -> Scratch {
        Scratch(TempDir::with_prefix("judge scratch").unwrap())
    }

    /// A folder outside any workspace, with one case in `cases`.
    pub fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Scratch {
        let scratch = Scratch::empty();
        scratch.write("cases/a.in", input);
        scratch.write("cases/a.out", answer);
        scratch
    }

    pub fn new() -> Scratch {
        let scratch = Scratch::empty();
        let root = repository();
        for part in ["Cargo.toml", "Cargo.lock", "crates", "judge-cases"] {
            for file in visible_files(&root.join(part)).unwrap() {
                scratch.write(file.strip_prefix(&root).unwrap(), fs_err::read(&file).unwrap());
            }
        }
        scratch
    }

    /// Adds the problem `mine` by `cargo judge new`, with more metadata, a solution and one case.
    pub fn with_problem(metadata: &str, solution: &str, [input, answer]: [&str; 2]) -> Scratch {
        let scratch = Scratch::new();
        scratch.judge(&["new", "mine"]).success();
        scratch.edit(
            "crates/mine/Cargo.toml",
            "\n[dependencies]",
            &format!("{metadata}\n[dependencies]"),
        );
        scratch.write("crates/mine/src/main.rs", solution);
        scratch.write("judge-cases/mine/a.in", input);
        scratch.write("judge-cases/mine/a.out", answer);
        scratch
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn read(&self, relative: &str) -> String {
        fs_err::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, contents).unwrap();
    }

    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no {old:?}");
        self.write(relative, text.replace(old, new));
    }

    /// Writes `file`: the problem's twin with one edit.
    pub fn wrong_twin(&self, file: &str, problem: &str, right: &str, wrong: &str) {
        self.write(file, self.read(&format!("crates/{problem}/twin.c")));
        self.edit(file, right, wrong);
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(args).current_dir(&self.0).env("CARGO_TARGET_DIR", self.path("target"));
        // Each copy builds from nothing, and no test here is about speed.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, args: &[&str]) -> Assert {
        assert_cmd::Command::from_std(self.command(args)).assert()
    }

    /// `cargo judge test` on the folder `cases`.
    pub fn test(&self, flags: &[&str]) -> Assert {
        self.judge(&[&["test", "--cases", "cases"], flags].concat())
    }
}

/// A path as a word of a shell command.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

pub fn stdout(outcome: &Assert) -> String {
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}

pub fn json(outcome: &Assert) -> serde_json::Value {
    serde_json::from_str(&stdout(outcome)).unwrap()
}

/// The command line of `examples/misbehave.rs`, built from its present source.
pub fn misbehave(behaviour: &str) -> String {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let source = include_str!("../../examples/misbehave.rs");
        let compiled = judge::compile::rust(source, Path::new("rustc"), None).unwrap();
        // Renamed into place, since another test process may be running the last copy.
        let draft = tempfile::tempdir_in(target).unwrap();
        let name = format!("misbehave{}", std::env::consts::EXE_SUFFIX);
        fs_err::copy(&compiled.path, draft.path().join(&name)).unwrap();
        fs_err::rename(draft.path().join(&name), target.join(&name)).unwrap();
        target.join(name)
    });
    format!("{} {behaviour}", quoted(&PROGRAM))
}

pub fn add_crate(scratch: &Scratch, name: &str, rest_of_manifest: &str, files: &[(&str, &str)]) {
    let package = format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2021'\n");
    scratch.write(format!("crates/{name}/Cargo.toml"), package + rest_of_manifest);
    for (path, text) in files {
        scratch.write(format!("crates/{name}/{path}"), text);
    }
}

/// Adds the problem `mine`, whose one case has the input `2 3 4`.
pub fn add_problem(scratch: &Scratch, dependencies: &str, files: &[(&str, &str)], answer: &str) {
    let judge = "[package.metadata.judge]\ntitle = ''\ntime-limit-ms = 9000\nmemory-limit-mb = 64";
    add_crate(scratch, "mine", &format!("{judge}\n[dependencies]\n{dependencies}"), files);
    scratch.write("judge-cases/mine/a.in", "2 3 4\n");
    scratch.write("judge-cases/mine/a.out", answer);
}

/// The widely copied mistake in HDU 2184, as an edit to its twin.
pub const ONE_MOVE_AHEAD: [&str; 2] =
    ["print_state(n, m);", "print_state(n, m + (m > last / 2 && m < last));"];
