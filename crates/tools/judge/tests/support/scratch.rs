//! Scratch folders in which to call the tool.

use super::shared_builds::{compiled, share, tool};
use assert_cmd::assert::Assert;
use judge_core::files::visible_files;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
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

    pub fn new() -> Scratch {
        Scratch::with(&["hdu2175"])
    }

    /// A small workspace with copies of these problems of ours, and none that a user has added.
    /// Their lists of mistakes are left out, since a wrong answer has all of those compiled.
    pub fn with(problems: &[&str]) -> Scratch {
        let (scratch, root) = (Scratch::empty(), repository());
        let parts =
            problems.iter().flat_map(|it| [format!("crates/{it}"), format!("judge-cases/{it}")]);
        for part in parts.chain(["crates/judge-replay/cases.rs".to_string()]) {
            let files = visible_files(&root.join(part)).unwrap().into_iter();
            for file in files.filter(|file| !file.ends_with("mistakes.toml")) {
                scratch.write(file.strip_prefix(&root).unwrap(), fs_err::read(&file).unwrap());
            }
        }
        add_crate(&scratch, "judge-replay", "", &[("src/lib.rs", "")]);

        static LOCK: LazyLock<String> = LazyLock::new(|| {
            let text = fs_err::read_to_string(repository().join("Cargo.lock")).unwrap();
            let mut lock: toml::Table = text.parse().unwrap();
            let packages = lock["package"].as_array_mut().unwrap();
            packages.retain(|it| {
                it["name"].as_str() == Some("proconio") && it["version"].as_str() >= Some("0.6")
            });
            packages[0].as_table_mut().unwrap().remove("dependencies");
            lock.to_string()
        });
        scratch.write("Cargo.lock", &*LOCK);
        let library = |name| toml::Value::from(root.join("crates").join(name).to_str().unwrap());
        let manifest = format!(
            "[workspace]
            members = ['crates/*']
            resolver = '2'
            package = {{ version = '0.0.0', edition = '2021', license = 'MIT' }}
            lints = {{}}
            [workspace.dependencies]
            hanoi-moves.path = {}
            judge-io.path = {}
            judge-replay.path = 'crates/judge-replay'
            proconio = '0.6'",
            library("hanoi-moves"),
            library("judge-io"),
        );
        scratch.write("Cargo.toml", manifest);
        scratch
    }

    /// A workspace with one problem of ours, and those of its known mistakes that have these names.
    pub fn with_mistakes(problem: &str, names: &[&str]) -> Scratch {
        let (scratch, file) =
            (Scratch::with(&[problem]), format!("crates/{problem}/mistakes.toml"));
        let mut list: toml::Table =
            fs_err::read_to_string(repository().join(&file)).unwrap().parse().unwrap();
        let mistakes = list["mistake"].as_array_mut().unwrap();
        mistakes.retain(|it| names.contains(&it["name"].as_str().unwrap()));
        assert_eq!(mistakes.len(), names.len());
        scratch.write(file, list.to_string());
        scratch
    }

    /// Adds the problem `mine` as `cargo judge new` makes it, with more metadata, a solution and one case.
    pub fn with_problem(metadata: &str, solution: &str, [input, answer]: [&str; 2]) -> Scratch {
        static NEW: LazyLock<[(String, String); 2]> = LazyLock::new(|| {
            let scratch = Scratch::new();
            scratch.judge(&["new", "mine"]).success();
            let files = ["Cargo.toml", "src/main.rs"];
            files.map(|file| format!("crates/mine/{file}")).map(|it| (scratch.read(&it), it))
        });
        let scratch = Scratch::new();
        NEW.iter().for_each(|(text, file)| scratch.write(file, text));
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

    /// Writes `file`: the problem's plain.c with one edit.
    pub fn wrong_solution(&self, file: &str, problem: &str, right: &str, wrong: &str) {
        self.write(file, self.read(&format!("crates/{problem}/plain.c")));
        self.edit(file, right, wrong);
    }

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

    pub fn judge_with(&self, variables: &[(&str, &str)], args: &[&str]) -> Assert {
        assert_cmd::Command::from_std(self.command(args)).envs(variables.iter().copied()).assert()
    }

    /// A PATH on which this shell script comes first, under the name `program`.
    #[cfg(unix)]
    pub fn path_with(&self, program: &str, script: &str) -> String {
        // A file that this process has had open for writing may be busy when it is run.
        let write =
            r#"mkdir -p bin && printf '#!/bin/sh\n%s\n' "$1" >"bin/$0" && chmod +x "bin/$0""#;
        let written =
            Command::new("sh").args(["-c", write, program, script]).current_dir(&self.0).status();
        assert!(written.unwrap().success());
        format!("{}:{}", self.path("bin").display(), std::env::var("PATH").unwrap())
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

pub fn stderr(outcome: &Assert) -> String {
    String::from_utf8_lossy(&outcome.get_output().stderr).into()
}

pub fn json(outcome: &Assert) -> serde_json::Value {
    serde_json::from_str(&stdout(outcome)).unwrap_or_else(|error| panic!("{error}\n{outcome}"))
}

/// `examples/misbehave.rs`, built from its present source. scripts/windows.sh builds it beforehand.
pub static MISBEHAVE: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = || compiled(include_str!("../../examples/misbehave.rs"), "2021");
    std::env::var_os("MISBEHAVE").map_or_else(build, PathBuf::from)
});

/// A time limit that a program reaches soon, yet not by merely starting, which is slow under Wine.
pub const SHORT_LIMIT: &str = if cfg!(windows) { "1s" } else { "100ms" };

/// Its command line.
pub fn misbehave(behaviour: &str) -> String {
    format!("{} {behaviour}", quoted(&MISBEHAVE))
}

pub fn add_crate(scratch: &Scratch, name: &str, rest_of_manifest: &str, files: &[(&str, &str)]) {
    let package = format!("[package]\nname = '{name}'\nversion.workspace = true\n");
    let edition = if rest_of_manifest.starts_with("edition") { "" } else { "edition = '2021'\n" };
    scratch.write(format!("crates/{name}/Cargo.toml"), package + edition + rest_of_manifest);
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

/// The widely copied mistake in HDU 2184, as an edit to its plain.c.
pub const ONE_MOVE_AHEAD: [&str; 2] = ["moves -= middle;", "moves -= middle - (disk == n);"];
