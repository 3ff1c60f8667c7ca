//! Scratch folders that hold a workspace, with problems of ours or of a test's own.

use super::scratch::{Scratch, repository};
use judge_core::files::visible_files;
use std::sync::LazyLock;

/// The widely copied mistake in HDU 2184, as an edit to its plain.c.
pub const ONE_MOVE_AHEAD: [&str; 2] = ["moves -= middle;", "moves -= middle - (disk == n);"];

/// Our lockfile with proconio alone, so that a test downloads nothing.
static LOCKFILE: LazyLock<String> = LazyLock::new(|| {
    let mut lockfile = read_toml("Cargo.lock");
    let packages = lockfile["package"].as_array_mut().unwrap();
    packages.retain(|package| {
        package["name"].as_str() == Some("proconio") && package["version"].as_str() >= Some("0.6")
    });
    let proconio = packages[0].as_table_mut().unwrap();
    proconio.remove("dependencies");
    lockfile.to_string()
});

/// The manifest that `judge new mine` writes.
static NEW_MANIFEST: LazyLock<String> = LazyLock::new(|| {
    let scratch = Scratch::new();
    scratch.judge(&["new", "mine"]).success();
    scratch.read("crates/mine/Cargo.toml")
});

impl Scratch {
    /// A workspace with hdu2175.
    pub fn new() -> Scratch {
        Scratch::with(&["hdu2175"])
    }

    /// A workspace with copies of these problems of ours, and of none that a user has added.
    pub fn with(problems: &[&str]) -> Scratch {
        let scratch = Scratch::empty();
        for problem in problems {
            scratch.copy_from_the_repository(&format!("crates/{problem}"));
            scratch.copy_from_the_repository(&format!("judge-cases/{problem}"));
        }
        // The problems' manifests name this file and this crate.
        scratch.copy_from_the_repository("crates/judge-replay/cases.rs");
        add_crate(&scratch, "judge-replay", "", &[("src/lib.rs", "")]);
        scratch.write("Cargo.lock", &*LOCKFILE);
        scratch.write("Cargo.toml", workspace_manifest());
        scratch
    }

    /// A workspace with one problem of ours, and those of its known mistakes that have these names.
    pub fn with_mistakes(problem: &str, names: &[&str]) -> Scratch {
        let file = format!("crates/{problem}/mistakes.toml");
        let mut list = read_toml(&file);
        let mistakes = list["mistake"].as_array_mut().unwrap();
        mistakes.retain(|mistake| names.contains(&mistake["name"].as_str().unwrap()));
        assert_eq!(mistakes.len(), names.len());

        let scratch = Scratch::with(&[problem]);
        scratch.write(file, list.to_string());
        scratch
    }

    /// A workspace with the problem `mine` as `judge new` makes it, but with more metadata, this
    /// solution and one case.
    pub fn with_problem(metadata: &str, solution: &str, [input, answer]: [&str; 2]) -> Scratch {
        let scratch = Scratch::new();
        let manifest = "crates/mine/Cargo.toml";
        scratch.write(manifest, &*NEW_MANIFEST);
        scratch.edit(manifest, "\n[dependencies]", &format!("{metadata}\n[dependencies]"));
        scratch.write("crates/mine/src/main.rs", solution);
        scratch.write("judge-cases/mine/a.in", input);
        scratch.write("judge-cases/mine/a.out", answer);
        scratch
    }

    /// Writes `file`, which is the problem's plain.c with one edit.
    pub fn wrong_solution(&self, file: &str, problem: &str, right: &str, wrong: &str) {
        self.write(file, self.read(&format!("crates/{problem}/plain.c")));
        self.edit(file, right, wrong);
    }

    /// A list of mistakes is left out, since any wrong answer would have all of them compiled.
    fn copy_from_the_repository(&self, file_or_folder: &str) {
        let root = repository();
        for file in visible_files(&root.join(file_or_folder)).unwrap() {
            if !file.ends_with("mistakes.toml") {
                self.write(file.strip_prefix(&root).unwrap(), fs_err::read(&file).unwrap());
            }
        }
    }
}

fn read_toml(file_in_the_repository: &str) -> toml::Table {
    let text = fs_err::read_to_string(repository().join(file_in_the_repository)).unwrap();
    text.parse().unwrap()
}

fn workspace_manifest() -> String {
    format!(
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
        path_of_library("hanoi-moves"),
        path_of_library("judge-io"),
    )
}

fn path_of_library(name: &str) -> toml::Value {
    let folder = repository().join("crates").join(name);
    folder.to_str().unwrap().into()
}

/// The crate has edition 2021, unless `rest_of_manifest` starts with another.
pub fn add_crate(scratch: &Scratch, name: &str, rest_of_manifest: &str, files: &[(&str, &str)]) {
    let mut manifest = format!("[package]\nname = '{name}'\nversion.workspace = true\n");
    if !rest_of_manifest.starts_with("edition") {
        manifest += "edition = '2021'\n";
    }
    manifest += rest_of_manifest;
    scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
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
