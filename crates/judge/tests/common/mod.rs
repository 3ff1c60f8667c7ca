#![allow(dead_code, reason = "each test file uses its own part")]

use judge::cases::visible_files;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A copy of the workspace, in a folder with a space in its name.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        let scratch = Scratch(TempDir::with_prefix("judge scratch").unwrap());
        let root = repository();
        for part in ["Cargo.toml", "Cargo.lock", "crates", "judge-cases"] {
            for file in visible_files(&root.join(part)).unwrap() {
                scratch.write(file.strip_prefix(&root).unwrap(), fs_err::read(&file).unwrap());
            }
        }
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

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(args).current_dir(&self.0).env("CARGO_TARGET_DIR", self.path("target"));
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, args: &[&str]) -> assert_cmd::assert::Assert {
        assert_cmd::Command::from_std(self.command(args)).assert()
    }
}

/// A path as a word of a shell command.
pub fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

pub fn stdout(outcome: &assert_cmd::assert::Assert) -> String {
    String::from_utf8(outcome.get_output().stdout.clone()).unwrap()
}
