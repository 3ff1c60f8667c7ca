//! The solution that is judged is the one on disk, whatever its date.

use crate::common::{Scratch, add_crate, add_problem};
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
    let mut command = assert_cmd::Command::new(crate::shared_builds::tool());
    command.env("CARGO_TARGET_DIR", target_of.path("target")).env_remove("GITHUB_STEP_SUMMARY");
    command.args(["test", "--json"]).current_dir(scratch.path(".")).assert()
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
fn two_checkouts_may_share_a_target_folder_and_nothing_is_built_twice() {
    let (wrong, right) = (workspace(), workspace());
    wrong.edit("crates/mine/src/main.rs", "1", "2");
    test(&right, &right).success();
    test(&wrong, &right).code(1);
    let binary = right.path(format!("target/release/mine{}", std::env::consts::EXE_SUFFIX));
    let built = || binary.metadata().unwrap().modified().unwrap();
    let before = built();
    test(&wrong, &right).code(1);
    assert_eq!(built(), before);
}
