//! The solution that is judged is the one on disk, whatever its date.

use crate::support::scratch::Scratch;
use crate::support::workspaces::{add_crate, add_problem};
use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::str::contains;
use rstest::rstest;

const MAIN: &str = r#"#[path = "../../../shared one.rs"] mod shared;
fn main() { println!("{}", 1 + shared::X + lib::X) }"#;

fn workspace() -> Scratch {
    let scratch = Scratch::with(&[]);
    add_crate(&scratch, "lib", "", &[("src/lib.rs", "pub const X: u8 = 1;")]);
    add_problem(&scratch, "lib.path = '../lib'", &[("src/main.rs", MAIN)], "3\n");
    scratch.write("shared one.rs", "pub const X: u8 = 1;");
    scratch
}

/// The shared builds of the other tests tell sources apart by their contents, so they are not used.
fn test(scratch: &Scratch, target_of: &Scratch) -> Assert {
    call(crate::support::shared_builds::tool(), scratch, target_of)
        .args(["test", "--json"])
        .assert()
}

fn call(program: std::path::PathBuf, scratch: &Scratch, target_of: &Scratch) -> Command {
    let mut command = Command::new(program);
    command.env("CARGO_TARGET_DIR", target_of.path("target")).env_remove("GITHUB_STEP_SUMMARY");
    command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").current_dir(scratch.path("."));
    command
}

fn edit_long_ago(scratch: &Scratch, file: &str, old: &str, new: &str) {
    scratch.edit(file, old, new);
    let opened = std::fs::File::options().write(true).open(scratch.path(file)).unwrap();
    opened.set_modified(std::time::UNIX_EPOCH).unwrap();
}

#[rstest]
fn an_older_file_is_built(
    #[values("crates/mine/src/main.rs", "crates/lib/src/lib.rs", "shared one.rs")] file: &str,
) {
    let scratch = workspace();
    test(&scratch, &scratch).success();
    edit_long_ago(&scratch, file, "1", "2");
    test(&scratch, &scratch).code(1).stdout(contains(r#"found    \"4"#));
}

#[test]
fn an_older_library_is_built_before_its_user_is_blamed() {
    let scratch = workspace();
    test(&scratch, &scratch).success();
    edit_long_ago(&scratch, "crates/lib/src/lib.rs", "X", "Y");
    scratch.edit("crates/mine/src/main.rs", "lib::X", "lib::Y");
    test(&scratch, &scratch).success();
}

#[test]
#[cfg(unix)]
fn an_older_file_that_comes_while_rustc_runs_is_built_next_time() {
    let scratch = workspace();
    scratch.write("wrong.rs", MAIN);
    edit_long_ago(&scratch, "wrong.rs", "1", "2");
    let script =
        r#""$@" || exit; case "$*" in *main.rs*) mv wrong.rs crates/mine/src/main.rs;; esac"#;
    scratch.path_with("swapping", script);
    let mut tool = call(crate::support::shared_builds::tool(), &scratch, &scratch);
    tool.env("RUSTC_WRAPPER", scratch.path("bin/swapping")).arg("test").assert().success();
    test(&scratch, &scratch).code(1).stdout(contains(r#"found    \"4"#));
}

#[test]
fn a_build_of_the_users_for_a_named_platform_is_replaced() {
    let scratch = workspace();
    let platform = [("CARGO_BUILD_TARGET", target_tuple::TARGET)];
    let mut cargo = call(env!("CARGO").into(), &scratch, &scratch);
    cargo.envs(platform).args(["build", "--release", "--package=mine"]).assert().success();
    edit_long_ago(&scratch, "crates/lib/src/lib.rs", "1", "2");
    let mut tool = call(crate::support::shared_builds::tool(), &scratch, &scratch);
    tool.envs(platform).arg("test").assert().code(1).stdout(contains("found:\n  > 4"));
}

#[test]
#[cfg(unix)]
fn a_binary_that_another_cargo_has_replaced_is_not_taken() {
    let scratch = workspace();
    let other = [("src/main.rs", "fn main() {}")];
    add_crate(&scratch, "other", "[[bin]]\nname = 'mine'\npath = 'src/main.rs'", &other);
    let real = format!("'{}'", env!("CARGO"));
    let intrude = format!("[ $1 != rustc ] || ! mkdir once || {real} build -q --release -p other");
    scratch.path_with("racing", &format!("{real} \"$@\" && {{ {intrude}; }}"));
    let mut tool = call(crate::support::shared_builds::tool(), &scratch, &scratch);
    tool.env("CARGO", scratch.path("bin/racing")).arg("test").assert().success();
    assert!(scratch.path("once").exists());
}

/// Cargo copies in place of linking when its two folders are on two file systems.
#[test]
fn a_new_copy_of_the_same_binary_needs_no_build() {
    let scratch = workspace();
    test(&scratch, &scratch).success();
    let binary = scratch.path(format!("target/release/mine{}", std::env::consts::EXE_SUFFIX));
    let opened = std::fs::File::options().write(true).open(&binary).unwrap();
    let date = std::time::SystemTime::now() + std::time::Duration::from_secs(100);
    opened.set_modified(date).map(|()| drop(opened)).unwrap();
    let before = binary.metadata().unwrap().modified().unwrap();
    test(&scratch, &scratch).success();
    assert_eq!(binary.metadata().unwrap().modified().unwrap(), before);
}

#[test]
fn two_checkouts_may_share_a_target_folder_and_nothing_is_built_twice() {
    let wrong = workspace();
    let right = workspace();
    wrong.edit("crates/mine/src/main.rs", "1", "2");
    test(&right, &right).success();
    test(&wrong, &right).code(1);
    let binary = right.path(format!("target/release/mine{}", std::env::consts::EXE_SUFFIX));
    let built = || binary.metadata().unwrap().modified().unwrap();
    let before = built();
    test(&wrong, &right).code(1);
    assert_eq!(built(), before);
}
