//! Scratch folders in which to call the tool.

use super::shared_builds::{share, tool};
use assert_cmd::assert::Assert;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Found when the test runs, since the checkout may have moved since it was compiled.
pub fn repository() -> PathBuf {
    std::env::current_dir().unwrap().join("../../..")
}

/// A folder with a space and Chinese in its name.
pub struct Scratch(TempDir);

impl Scratch {
    /// A folder outside any workspace.
    pub fn empty() -> Scratch {
        Scratch(TempDir::with_prefix("judge 汉诺塔").unwrap())
    }

    /// A folder outside any workspace, with one case in `cases`.
    pub fn with_case(input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> Scratch {
        let scratch = Scratch::empty();
        scratch.write("cases/a.in", input);
        scratch.write("cases/a.out", answer);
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

    /// Replaces each `old` in the file, which must have one.
    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no {old:?}");
        self.write(relative, text.replace(old, new));
    }

    /// A call of the tool, not yet started.
    pub fn command(&self, args: &[&str]) -> Command {
        self.call(tool(), args)
    }

    pub fn cargo(&self, args: &[&str]) -> Assert {
        assert_cmd::Command::from_std(self.call(env!("CARGO").into(), args)).assert()
    }

    fn call(&self, program: PathBuf, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.0).env("CARGO_TARGET_DIR", self.path("target"));
        share(&mut command, self.0.path());
        // No test here is about speed.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn judge(&self, args: &[&str]) -> Assert {
        self.judge_with(&[], args)
    }

    /// Calls the tool with these variables in its environment.
    pub fn judge_with(&self, variables: &[(&str, &str)], args: &[&str]) -> Assert {
        let mut command = self.command(args);
        command.envs(variables.iter().copied());
        assert_cmd::Command::from_std(command).assert()
    }

    /// A PATH on which this shell script comes first, under the name `program`.
    #[cfg(unix)]
    pub fn path_with(&self, program: &str, script: &str) -> String {
        // A file that this process has had open for writing may be busy when it is run.
        let write =
            r#"mkdir -p bin && printf '#!/bin/sh\n%s\n' "$1" >"bin/$0" && chmod +x "bin/$0""#;
        let mut shell = Command::new("sh");
        shell.args(["-c", write, program, script]).current_dir(&self.0);
        assert!(shell.status().unwrap().success());
        format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap())
    }

    /// `cargo judge test` on the folder `cases`.
    pub fn test(&self, flags: &[&str]) -> Assert {
        self.judge(&[&["test", "--cases", "cases"], flags].concat())
    }
}
